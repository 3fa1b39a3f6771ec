#include "grid/connectivity.hpp"

#include <algorithm>
#include <utility>

namespace navsim {

Connectivity::Connectivity(const Clearance& clearance) : regions_(clearance.lattice(), clearance.plain()) {
  clearance.lattice().for_each_word([&](Site first) {
    for_each_bit(clearance.gates().word(first) | clearance.stairs().word(first),
                 [&](int bit) { portals_.push_back(first + bit); });
  });
  relink(clearance);
}

void Connectivity::update(const Clearance& clearance, Site site, Footing before) {
  const Footing now = clearance.at(site);
  bool stale = now.plain != before.plain && (now.plain ? regions_.add(site) : regions_.remove(site));

  if (before.gate || before.stairs) {
    portals_.erase(std::ranges::lower_bound(portals_, site));
    stale = true;
  }
  if (now.gate || now.stairs) {
    portals_.insert(std::ranges::lower_bound(portals_, site), site);
    stale = true;
  }
  for (Move move = 0; move < kStraightMoves; ++move) {
    stale = stale || clearance.gates().test(site + clearance.lattice().offset(move));
  }
  linked_ = linked_ && !stale;
}

void Connectivity::relink(const Clearance& clearance) {
  if (std::exchange(linked_, true)) {
    return;
  }
  const Lattice& lattice = clearance.lattice();
  std::vector<std::pair<Place, Place>> pairs;
  const auto join = [&](Site one, Site other) {
    pairs.emplace_back(place(clearance, one), place(clearance, other));
    pairs.emplace_back(pairs.back().second, pairs.back().first);
  };
  for (const Site site : portals_) {
    for (Move move = 0; move < kStraightMoves && clearance.gates().test(site); ++move) {
      if (clearance.fits(site + lattice.offset(move))) {
        join(site, site + lattice.offset(move));
      }
    }
    const Site below = site + lattice.offset(kDownstairs);
    if (below >= 0 && clearance.stairs().test(site) && clearance.stairs().test(below)) {
      join(site, below);
    }
  }
  std::ranges::sort(pairs);
  pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());

  places_.clear();
  first_links_.clear();
  links_.clear();
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (places_.empty() || places_.back() != pairs[i].first) {
      places_.push_back(pairs[i].first);
      first_links_.push_back(i);
    }
  }
  first_links_.push_back(pairs.size());
  for (const auto& pair : pairs) {
    links_.push_back(std::ranges::lower_bound(places_, pair.second) - places_.begin());
  }
}

std::optional<std::size_t> Connectivity::node(Place place) const {
  const auto found = std::ranges::lower_bound(places_, place);
  if (found == places_.end() || *found != place) {
    return std::nullopt;
  }
  return found - places_.begin();
}

Reach::Reach(const Connectivity& connectivity, const FilteredGrid& map, Cell from)
    : graph_(connectivity), map_(map), origin_(connectivity.place(map.clearance(), map.lattice().site(from))) {}

bool Reach::includes(Cell cell) {
  if (!map_.can_stand(cell)) {
    return false;
  }
  const Connectivity::Place wanted = graph_.place(map_.clearance(), map_.lattice().site(cell));
  if (wanted == origin_) {
    return true;
  }
  const std::optional<std::size_t> source = graph_.node(origin_);
  const std::optional<std::size_t> target = graph_.node(wanted);
  if (!source || !target) {
    return false;
  }
  if (seen_.empty()) {
    seen_.resize(graph_.places_.size());
    seen_[*source] = true;
    pending_.push_back(*source);
  }
  while (!seen_[*target] && !pending_.empty()) {
    const std::size_t node = pending_.back();
    pending_.pop_back();
    if (const Connectivity::Place place = graph_.places_[node];
        place < 0 && !map_.can_stand(static_cast<Site>(-place))) {
      continue;
    }
    for (std::size_t i = graph_.first_links_[node]; i < graph_.first_links_[node + 1]; ++i) {
      if (const std::size_t next = graph_.links_[i]; !seen_[next]) {
        seen_[next] = true;
        pending_.push_back(next);
      }
    }
  }
  return seen_[*target];
}

}  // namespace navsim
