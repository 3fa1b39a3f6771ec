#include "search/astar.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace navsim {

template <class Mark>
[[gnu::always_inline]] inline void AStar<Mark>::open(Site site, Cost g, Cost h, Move move) {
  if (marks_[site] == 0) {
    seen_.push_back(site);
  }
  marks_[site] = mark_of(g, move);
  const Entry entry{g + h, h, site};
  if (entry.f >= front_limit_) {
    queue_.push(entry.f, entry);
    return;
  }
  // This is an insertion sort. A new entry is usually nearer the goal than its parent, so it belongs at the
  // back.
  front_.emplace_back();
  auto place = front_.end() - 1;
  for (; place != front_.begin() && place[-1] < entry; --place) {
    *place = place[-1];
  }
  *place = entry;
}

template <class Mark>
bool AStar<Mark>::refill() {
  while (front_.empty() && queue_.advance()) {
    front_limit_ = queue_.ceiling();
    while (!queue_.bucket_is_empty()) {
      if (const Entry entry = queue_.pop(); holds(marks_[entry.site], entry.f - entry.h)) {
        front_.push_back(entry);
      }
    }
    std::ranges::sort(front_, [](const Entry& one, const Entry& other) { return other < one; });
  }
  return !front_.empty();
}

template <class Mark>
void AStar<Mark>::take_links(const SearchSpace& space, Cell cell, Cost g, const auto& estimate) {
  space.map.for_each_link_from(cell, [&](const Link& link) {
    const Site site = space.map.lattice().site(link.to);
    const Cost reached =
        g + space.costs.link(link) + (kIsWide ? space.overlay.arrival(link.to, space.costs.unit()) : 0);
    if (reached < OverlayCosts::kImpassable && is_improved_by(marks_[site], reached) != 0) {
      open(site, reached, estimate(link.to), kByLink);
      links_taken_.emplace_back(link.from, link.to);
    }
  });
}

template <class Mark>
bool AStar<Mark>::explore(const SearchSpace& space, Cell from, const auto& estimate, const auto& visit) {
  const FilteredGrid& map = space.map;
  const StepCosts& costs = space.costs;
  NAVSIM_ASSERT(kIsWide || (space.overlay.empty() && map.grid().added_links().empty()));
  const bool has_links = map.grid().may_have_links();
  const Lattice& lattice = map.lattice();
  for (const Site site : seen_) {
    marks_[site] = 0;
  }
  seen_.clear();
  links_taken_.clear();
  marks_.reserve(lattice.size());
  front_.clear();
  front_limit_ = 0;
  // With about 75 buckets to the cost of one step, each bucket has few entries to sort.
  queue_.reset(estimate(from), 32 - std::countl_zero(static_cast<std::uint32_t>(costs.least(0) / 128)));
  open(lattice.site(from), 0, estimate(from), 0);

  while (!front_.empty() || refill()) {
    const Entry entry = front_.back();
    front_.pop_back();
    const Cost g = entry.f - entry.h;
    if (!holds(marks_[entry.site], g)) {
      continue;
    }
    const Cell cell = lattice.cell(entry.site);
    if (!visit(cell, g, entry.h)) {
      return true;
    }
    // All eight neighbours are compared without a branch before any is opened, because a branch for each would
    // often be mispredicted.
    const MoveSet moves = map.moves(entry.site) & costs.allowed();
    MoveSet better = 0;
#pragma GCC unroll 8
    for (Move move = 0; move < kMoveCount; ++move) {
      better |= is_improved_by(marks_[entry.site + lattice.offset(move)], g + costs.least(move)) << move;
    }
    for_each_bit(moves & better, [&](Move move) {
      const Site site = entry.site + lattice.offset(move);
      const Cell next = after_move(cell, move);
      const Cost extra = kIsWide ? space.overlay.step(cell, next, costs.unit()) : 0;
      const Cost reached = g + costs.step(move, next) + extra;
      if (extra != OverlayCosts::kImpassable && is_improved_by(marks_[site], reached) != 0) {
        NAVSIM_ASSERT(reached + estimate(next) >= entry.f);  // The heuristic is consistent.
        open(site, reached, estimate(next), move);
      }
    });
    if (has_links && map.clearance().link_ends().test(entry.site)) [[unlikely]] {
      take_links(space, cell, g, estimate);
    }
  }
  return false;
}

template <class Mark>
std::vector<Cell> AStar<Mark>::trace(const FilteredGrid& map, Cell from, Cell to) const {
  std::vector<Cell> corners;
  // The links of a path were taken in the path's order, so one pass backward finds them all.
  auto link = links_taken_.rbegin();
  Move last = kByLink;
  for (Cell cell = to; cell != from;) {
    const Move move = move_in(marks_[map.lattice().site(cell)]);
    if (std::exchange(last, move) != move || move == kByLink) {
      corners.push_back(cell);
    }
    if (move == kByLink) {
      link = std::ranges::find(link, links_taken_.rend(), cell, &std::pair<Cell, Cell>::second);
      NAVSIM_ASSERT(link != links_taken_.rend());
    }
    cell = move == kByLink ? link->first : after_move(cell, move, -1);
  }
  corners.push_back(from);
  std::ranges::reverse(corners);
  if (links_taken_.empty()) {
    return corners;
  }
  std::vector<Cell> waypoints;
  for (const Cell corner : corners) {
    add_waypoint(map.grid(), waypoints, corner);
  }
  return waypoints;
}

template <class Mark>
CellPath AStar<Mark>::search(const SearchSpace& space, Cell from, const Heuristic& heuristic,
                             std::int64_t budget) {
  // Without added links the heuristic is the plain estimate, which is quicker to call directly.
  const auto estimate = [&heuristic, &costs = space.costs, to = heuristic.goal()](Cell cell) {
    return kIsWide ? heuristic(cell) : costs.estimate(cell, to);
  };
  CellPath path;
  Cell nearest = from;
  Cost nearest_h = estimate(from);
  const bool stopped = explore(space, from, estimate, [&](Cell cell, Cost g, Cost h) {
    if (std::tie(h, g) < std::tie(nearest_h, path.cost)) {
      nearest = cell;
      nearest_h = h;
      path.cost = g;
    }
    return ++path.expanded < budget && h != 0;
  });
  if (!stopped) {
    return {.expanded = path.expanded};
  }
  path.status = nearest == heuristic.goal() ? PathStatus::kComplete : PathStatus::kPartial;
  path.waypoints = trace(space.map, from, nearest);
  return path;
}

template <class Mark>
std::vector<std::pair<Cell, Cost>> AStar<Mark>::flood(const SearchSpace& space, Cell from, Cost limit) {
  std::vector<std::pair<Cell, Cost>> found;
  explore(
      space, from, [](Cell /*cell*/) { return Cost{0}; },
      [&](Cell cell, Cost g, Cost /*h*/) {
        if (g <= limit) {
          found.emplace_back(cell, g);
        }
        return g <= limit;
      });
  return found;
}

template class AStar<std::uint32_t>;
template class AStar<std::uint64_t>;

}  // namespace navsim
