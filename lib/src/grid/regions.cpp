#include "grid/regions.hpp"

#include <algorithm>

namespace navsim {

/// One of the flood fills of race(). While they run, the runs that flood i has reached carry the label ~i.
struct Regions::Flood {
  std::vector<Visit> visits;
  std::size_t done = 0;
  std::size_t part = 0;  ///< Floods that have met are in one component, and share this number.
  Label label = 0;       ///< The label that its runs had before.
  bool whole = false;    ///< Whether its component has been visited in full.

  void relabel(Label to) const {
    for (const Visit& visit : visits) {
      visit.run->label = to;
    }
  }
};

Regions::Regions(const Lattice& lattice, const BitString& members) : lattice_(lattice), rows_(lattice.rows()) {
  lattice.for_each_word([&](Site first) {
    for_each_bit(members.word(first) & ~members.window(first - 1), [&](int bit) {
      const Site site = first + bit;
      const std::int32_t begin = site % lattice.stride();
      rows_[site / lattice.stride()].push_back({begin, begin + members.next(site, false) - site, 0});
    });
  });
  label_all();
}

Regions::Label Regions::label(Site site) const {
  const std::vector<Run>& runs = rows_[site / lattice_.stride()];
  const auto run = std::ranges::upper_bound(runs, site % lattice_.stride(), {}, &Run::end);
  NAVSIM_ASSERT(run != runs.end() && run->begin <= site % lattice_.stride() && run->label > 0);
  return run->label;
}

std::span<Regions::Run> Regions::overlapping(std::int32_t row, std::int32_t begin, std::int32_t end) {
  std::vector<Run>& runs = rows_[row];
  const auto first = std::ranges::upper_bound(runs, begin, {}, &Run::end);
  return {first, std::find_if(first, runs.end(), [&](const Run& run) { return run.begin >= end; })};
}

void Regions::for_each_touching(Visit visit, const auto& touch) {
  for (const std::int32_t row : {visit.row - 1, visit.row + 1}) {
    for (Run& run : overlapping(row, visit.run->begin, visit.run->end)) {
      touch(Visit{&run, row});
    }
  }
}

void Regions::label_all() {
  std::vector<Visit> pending;
  const auto claim = [&](Visit visit) {
    if (visit.run->label == 0) {
      visit.run->label = next_label_;
      pending.push_back(visit);
    }
  };
  for (std::int32_t row = 0; row < lattice_.rows(); ++row) {
    for (Run& run : rows_[row]) {
      claim({&run, row});
      while (!pending.empty()) {
        const Visit visit = pending.back();
        pending.pop_back();
        for_each_touching(visit, claim);
      }
      ++next_label_;
    }
  }
}

std::vector<Regions::Visit> Regions::beside(Site site) {
  std::vector<Visit> found;
  for (Move move = 0; move < kStraightMoves; ++move) {
    const std::int32_t row = site / lattice_.stride() + kSteps[move].y;
    const std::int32_t x = site % lattice_.stride() + kSteps[move].x;
    for (Run& run : overlapping(row, x, x + 1)) {
      found.push_back({&run, row});
    }
  }
  return found;
}

std::vector<Regions::Flood> Regions::race(std::span<const Visit> seeds) {
  std::vector<Flood> floods;
  for (const Visit& seed : seeds) {
    floods.push_back({.visits = {seed}, .part = floods.size(), .label = seed.run->label});
    seed.run->label = ~static_cast<Label>(floods.back().part);
  }
  const auto grow = [&](std::size_t i) {
    for_each_touching(floods[i].visits[floods[i].done++], [&](Visit visit) {
      if (visit.run->label >= 0) {
        visit.run->label = ~static_cast<Label>(i);
        floods[i].visits.push_back(visit);
        return;
      }
      const std::size_t met = floods[~visit.run->label].part;
      for (Flood& flood : floods) {
        flood.part = flood.part == met ? floods[i].part : flood.part;
      }
    });
  };

  unsigned growing = 0;
  for (std::size_t turn = 0;; ++turn) {
    growing = 0;
    for (const Flood& flood : floods) {
      growing |= flood.done < flood.visits.size() ? 1U << flood.part : 0U;
    }
    if (std::popcount(growing) <= 1) {
      break;
    }
    if (const std::size_t i = turn % floods.size(); floods[i].done < floods[i].visits.size()) {
      grow(i);
    }
  }
  for (Flood& flood : floods) {
    flood.whole = (growing >> flood.part & 1U) == 0;
  }
  return floods;
}

bool Regions::add(Site site) {
  std::vector<Visit> seeds;
  for (const Visit& visit : beside(site)) {
    if (std::ranges::none_of(seeds, [&](Visit seed) { return seed.run->label == visit.run->label; })) {
      seeds.push_back(visit);
    }
  }
  const std::vector<Flood> floods = race(seeds);
  const auto largest = std::ranges::find(floods, false, &Flood::whole);
  const Label label = largest != floods.end() ? largest->label : next_label_++;
  for (const Flood& flood : floods) {
    flood.relabel(label);
  }

  const std::int32_t x = site % lattice_.stride();
  std::vector<Run>& runs = rows_[site / lattice_.stride()];
  auto run = runs.insert(std::ranges::upper_bound(runs, x, {}, &Run::end), {x, x + 1, label});
  if (run + 1 != runs.end() && run[1].begin == run->end) {
    run->end = run[1].end;
    runs.erase(run + 1);
  }
  if (run != runs.begin() && run[-1].end == x) {
    run[-1].end = run->end;
    runs.erase(run);
  }
  return seeds.size() > 1;
}

bool Regions::remove(Site site) {
  const std::int32_t x = site % lattice_.stride();
  std::vector<Run>& runs = rows_[site / lattice_.stride()];
  auto run = std::ranges::upper_bound(runs, x, {}, &Run::end);
  const Run rest{x + 1, run->end, run->label};
  run->end = x;
  run = run->begin == x ? runs.erase(run) : run + 1;
  if (rest.begin < rest.end) {
    runs.insert(run, rest);
  }

  const std::vector<Flood> floods = race(beside(site));
  for (const Flood& flood : floods) {
    flood.relabel(flood.whole ? next_label_ + static_cast<Label>(flood.part) : flood.label);
  }
  next_label_ += kStraightMoves;
  return std::ranges::any_of(floods, &Flood::whole);
}

}  // namespace navsim
