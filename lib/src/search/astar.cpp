#include "search/astar.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace navsim {
namespace {

// A mark holds the low 27 bits of g, then the move that gave it, then a one. The marks of neighbours differ
// by a few steps at most, each under 2^23, so the sign of their difference still tells which is the less.
constexpr unsigned kCostShift = 5;

constexpr std::uint32_t mark_of(Cost g, Move move) {
  return static_cast<std::uint32_t>(g) << kCostShift | static_cast<std::uint32_t>(move) << 1U | 1U;
}
constexpr Move move_in(std::uint32_t mark) { return static_cast<Move>(mark % (1U << kCostShift) >> 1U); }
constexpr bool holds(std::uint32_t mark, Cost g) { return (mark ^ mark_of(g, 0)) >> kCostShift == 0; }
constexpr unsigned is_improved_by(std::uint32_t mark, Cost g) {
  return (~mark & 1U) | (mark_of(g + 1, 0) - 2 - mark) >> 31U;
}

}  // namespace

[[gnu::always_inline]] inline void AStar::open(Site site, Cost g, Cost h, Move move) {
  if (marks_[site] == 0) {
    seen_.push_back(site);
  }
  marks_[site] = mark_of(g, move);
  const Entry entry{g + h, h, site};
  if (entry.f >= front_limit_) {
    queue_.push(entry.f, entry);
    return;
  }
  // A new entry is nearer the goal than its parent, so its place is nearly always at the back.
  front_.emplace_back();
  auto place = front_.end() - 1;
  for (; place != front_.begin() && place[-1] < entry; --place) {
    *place = place[-1];
  }
  *place = entry;
}

bool AStar::refill() {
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

void AStar::explore(const FilteredGrid& map, const StepCosts& costs, Cell from, const auto& estimate,
                    const auto& visit) {
  const Lattice& lattice = map.lattice();
  for (const Site site : seen_) {
    marks_[site] = 0;
  }
  seen_.clear();
  marks_.reserve(lattice.size());
  front_.clear();
  front_limit_ = 0;
  // Some 75 buckets to a step leave little to sort.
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
      return;
    }
    // All eight are compared before any is opened: a branch for each would seldom be foreseen.
    const MoveSet moves = map.moves(entry.site) & costs.allowed();
    MoveSet better = 0;
#pragma GCC unroll 8
    for (Move move = 0; move < kLevelMoves; ++move) {
      better |= is_improved_by(marks_[entry.site + lattice.offset(move)], g + costs.least(move)) << move;
    }
    for_each_bit(moves & (better | ~0U << kLevelMoves), [&](Move move) {
      const Site site = entry.site + lattice.offset(move);
      const Cell next = after_move(cell, move);
      if (const Cost reached = g + costs.step(move, next); is_improved_by(marks_[site], reached) != 0) {
        open(site, reached, estimate(next), move);
      }
    });
  }
}

std::vector<Cell> AStar::trace(const Lattice& lattice, Cell from, Cell to) const {
  std::vector<Cell> waypoints;
  Move last = -1;
  for (Cell cell = to; cell != from; cell = after_move(cell, last, -1)) {
    const Move move = move_in(marks_[lattice.site(cell)]);
    if (std::exchange(last, move) != move) {
      waypoints.push_back(cell);
    }
  }
  waypoints.push_back(from);
  std::ranges::reverse(waypoints);
  return waypoints;
}

Walk AStar::search(const FilteredGrid& map, const StepCosts& costs, Cell from, Cell to, std::int64_t budget) {
  Walk walk;
  Cell nearest = from;
  Cost nearest_h = costs.estimate(from, to);
  explore(
      map, costs, from, [&](Cell cell) { return costs.estimate(cell, to); },
      [&](Cell cell, Cost g, Cost h) {
        if (std::tie(h, g) < std::tie(nearest_h, walk.cost)) {
          nearest = cell;
          nearest_h = h;
          walk.cost = g;
        }
        return ++walk.expanded < budget && h != 0;
      });
  walk.status = nearest == to ? PathStatus::kComplete : PathStatus::kPartial;
  walk.waypoints = trace(map.lattice(), from, nearest);
  return walk;
}

std::vector<std::pair<Cell, Cost>> AStar::flood(const FilteredGrid& map, const StepCosts& costs, Cell from,
                                                Cost limit) {
  std::vector<std::pair<Cell, Cost>> found;
  explore(
      map, costs, from, [](Cell /*cell*/) { return Cost{0}; },
      [&](Cell cell, Cost g, Cost /*h*/) {
        if (g <= limit) {
          found.emplace_back(cell, g);
        }
        return g <= limit;
      });
  return found;
}

}  // namespace navsim
