#include "bugs/search_planner.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace navsim {
namespace {

/// Breaks the tie between exits that are equally many steps from `start`: the lowest rank wins.
auto exit_rank(Cell start, Cell exit) { return std::tuple(manhattan(start, exit), exit.x, exit.y); }

/// The bounding box of the exits that would win a tie against this one, if there are any.
std::optional<Area> rivals_of(std::span<const Cell> exits, Cell start, Cell exit) {
  std::optional<Area> box;
  for (const Cell other : exits) {
    if (other.z == start.z && exit_rank(start, other) < exit_rank(start, exit)) {
      box = grown_to(box, other);
    }
  }
  return box;
}

}  // namespace

void SearchPlanner::Marks::clear(Site size) {
  for (const Site site : sites_) {
    values_[site] = 0;
  }
  sites_.clear();
  values_.reserve(size);
}

inline void SearchPlanner::Marks::set(Site site, Steps value) {
  if (values_[site] == 0) {
    sites_.push_back(site);
  }
  values_[site] = value;
}

void SearchPlanner::begin_round(const Lattice& lattice) {
  leaving_.clear(lattice.size());
  flooded_field_ = nullptr;
}

BugPath SearchPlanner::trace(const BugView& view, Cell start, Steps length, const auto& steps_left) {
  const Lattice& lattice = view.occupancy.lattice();
  BugPath best;
  Cell best_exit{};
  std::optional<Area> wanted = Area{0, 0, kMaxMapSide, kMaxMapSide};
  BugPath moves;
  Cell cell = start;
  for (Move move = 0; wanted && (move < kStraightMoves || !moves.empty());) {
    if (move == kStraightMoves) {
      cell = after_move(cell, moves.back(), -1);
      move = moves.back() + 1;
      moves.pop_back();
      continue;
    }
    const Cell next = after_move(cell, move);
    const Site site = lattice.site(next);
    const auto steps = static_cast<Steps>(moves.size() + 1);
    const bool known_nearer = reached_.at(site) != 0 && reached_.at(site) <= steps;
    if (known_nearer ||
        steps + std::max<std::int64_t>(steps_left(site), steps_to_area(next, *wanted)) > length) {
      ++move;
      continue;
    }
    reached_.set(site, 1);  // Marking it like the start keeps any other branch from entering it again.
    moves.push_back(static_cast<std::uint8_t>(move));
    cell = next;
    move = 0;
    if (steps == length && (best.empty() || exit_rank(start, cell) < exit_rank(start, best_exit))) {
      best.assign(moves.rbegin(), moves.rend());
      best_exit = cell;
      wanted = rivals_of(view.exits, start, cell);
    }
  }
  return best;
}

std::optional<BugPath> SearchPlanner::answer(const BugView& view, Cell cell, const BugPath& path, bool ready) {
  const Lattice& lattice = view.occupancy.lattice();
  const Site site = lattice.site(cell);
  const auto is_free = [&](const BugPath& way) {
    const Site next = site + lattice.offset(way.back());
    return !view.occupancy.is_taken(next) || leaving_.at(next) != 0;
  };
  std::optional<BugPath> fresh;
  if (path.empty() || (ready && !is_free(path))) {
    fresh = plan(view, cell, path);
  }
  if (const BugPath& way = fresh ? *fresh : path; ready && !way.empty() && is_free(way)) {
    leaving_.set(site, 1);
  }
  return fresh;
}

std::optional<BugPath> SearchPlanner::plan(const BugView& view, Cell cell, const BugPath& path) {
  const Steps shortest = view.field.at(view.occupancy.lattice().site(cell));
  if (shortest >= DistanceField::kNoRoute) {
    return std::nullopt;
  }
  if (std::exchange(flooded_field_, &view.field) != &view.field) {
    flood_.clear(view.occupancy.lattice().size());
    flooding_ = false;
    flooded_ = 0;
  }
  if (std::optional<BugPath> round = path_round_bugs(view, cell)) {
    return round;
  }
  if (path.size() == shortest) {
    return std::nullopt;  // It already has a shortest path through the others.
  }
  reached_.clear(view.occupancy.lattice().size());
  return trace(view, cell, shortest, [&](Site site) { return view.field.at(site); });
}

std::optional<BugPath> SearchPlanner::path_round_bugs(const BugView& view, Cell cell) {
  const Lattice& lattice = view.occupancy.lattice();
  const Site start = lattice.site(cell);
  if (const std::optional<Steps> length = length_by_astar(view, start)) {
    return trace(view, cell, *length, [&](Site site) {
      return view.occupancy.is_taken(site) ? DistanceField::kSolid : view.field.at(site);
    });
  }
  if (!flood_is_done()) {
    return std::nullopt;
  }
  // A site that the flood did not reach has a zero, which wraps round to kSolid.
  const auto steps_left = [&](Site site) { return flood_.at(site) - 1; };
  Steps least = DistanceField::kSolid;
  for (Move move = 0; move < kStraightMoves; ++move) {
    least = std::min(least, steps_left(start + lattice.offset(move)));
  }
  if (least == DistanceField::kSolid) {
    return std::nullopt;
  }
  reached_.clear(lattice.size());
  return trace(view, cell, least + 1, steps_left);
}

std::optional<SearchPlanner::Steps> SearchPlanner::length_by_astar(const BugView& view, Site start) {
  if (flood_is_done()) {
    return std::nullopt;
  }
  const Lattice& lattice = view.occupancy.lattice();
  reached_.clear(lattice.size());
  std::ranges::for_each(open_, [](std::vector<Site>& bucket) { bucket.clear(); });
  const auto open = [&](Site site, Steps steps) {
    reached_.set(site, steps + 1);
    open_[(steps + view.field.at(site)) % open_.size()].push_back(site);
  };
  open(start, 0);
  for (Steps f = view.field.at(start); !std::ranges::all_of(open_, &std::vector<Site>::empty); ++f) {
    for (std::vector<Site>& bucket = open_[f % open_.size()]; !bucket.empty(); advance_flood(view)) {
      const Site site = bucket.back();
      bucket.pop_back();
      if (flood_is_done()) {
        return std::nullopt;
      }
      const Steps steps = reached_.at(site) - 1;
      if (view.field.at(site) == 0) {
        return steps;
      }
      for (Move move = kStraightMoves - 1; move >= 0; --move) {
        const Site next = site + lattice.offset(move);
        if (view.field.at(next) < DistanceField::kNoRoute && !view.occupancy.is_taken(next) &&
            (reached_.at(next) == 0 || reached_.at(next) > steps + 2)) {
          open(next, steps + 1);
        }
      }
    }
  }
  return std::nullopt;
}

void SearchPlanner::advance_flood(const BugView& view) {
  const auto enter = [&](Site site, Steps mark) {
    if (flood_.at(site) == 0 && view.field.at(site) != DistanceField::kSolid &&
        !view.occupancy.is_taken(site)) {
      flood_.set(site, mark);
    }
  };
  if (!flooding_) {
    flooding_ = true;
    for (const Site exit : view.field.goals()) {
      enter(exit, 1);
    }
    return;
  }
  const Site site = flood_.sites()[flooded_++];
  for (Move move = 0; move < kStraightMoves; ++move) {
    enter(site + view.occupancy.lattice().offset(move), flood_.at(site) + 1);
  }
}

}  // namespace navsim
