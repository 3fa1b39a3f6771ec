#include "search/refinement.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "search/direct.hpp"

namespace navsim {
namespace {

/// A shortcut replaces at most this many runs, and spans at most this many steps. More would gain little.
constexpr std::size_t kMostRunsCut = 3;
constexpr std::int32_t kLongestShortcut = 96;

std::int32_t steps_between(Cell from, Cell to) {
  return std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
}

Move move_toward(Cell from, Cell to) {
  constexpr std::array<Move, 9> kMoves{6, 3, 7, 2, 0, 0, 5, 1, 4};
  return kMoves[3 * sign_of(to.y - from.y) + sign_of(to.x - from.x) + 4];
}

}  // namespace

void RefinedPath::append(const Hierarchy& hierarchy, std::span<const Hop> hops) {
  for (std::size_t i = 1; i < hops.size(); ++i) {
    const Cell from = hops[i - 1].cell;
    const Cell to = hops[i].cell;
    if (hops[i].via == Hop::kByStep) {
      add_step(move_toward(from, to));
    } else if (hops[i].via == Hop::kByLink) {
      end_run();
      corners_.push_back({to, corners_.back().cost + hops[i].cost - hops[i - 1].cost, true});
    } else {
      add_stored_walk(hierarchy.cluster(hops[i].via, space_.map, space_.costs), from, to);
    }
  }
  end_run();
}

void RefinedPath::append(std::span<const Corner> refined) {
  for (std::size_t i = 1; i < refined.size(); ++i) {
    Corner corner = refined[i];
    corner.cost += corners_.back().cost - refined[i - 1].cost;
    if (i < kMostRunsCut && !corner.by_link) {
      add_corner(corner);  // Only the joint can still be straightened.
    } else {
      corners_.push_back(corner);
    }
  }
}

void RefinedPath::add_stored_walk(const Cluster& cluster, Cell from, Cell to) {
  if (const auto node = cluster.node_at(to)) {
    cluster.follow(from, *node, WalkDirection::kToNode, [&](Cell /*cell*/, Move move) { add_step(move); });
  } else if (const auto first = cluster.node_at(from)) {
    cluster.follow(to, *first, WalkDirection::kFromNode,
                   [&](Cell /*cell*/, Move move) { moves_.push_back(move); });
    for (; !moves_.empty(); moves_.pop_back()) {
      add_step(reverse_of(moves_.back()));
    }
  }
}

inline void RefinedPath::add_step(Move move) {
  if (move != run_move_) {
    end_run();
    run_move_ = move;
  }
  const Cell from = run_cost_ == 0 ? corners_.back().cell : run_end_;
  run_end_ = after_move(from, move);
  run_cost_ +=
      space_.costs.steps_into(run_end_)[move] + space_.overlay.step(from, run_end_, space_.costs.unit());
}

void RefinedPath::end_run() {
  if (run_cost_ != 0) {
    add_corner({run_end_, corners_.back().cost + std::exchange(run_cost_, 0)});
  }
}

void RefinedPath::add_corner(const Corner& corner) {
  corners_.push_back(corner);
  for (std::size_t runs = 2; runs <= kMostRunsCut && runs < corners_.size(); ++runs) {
    const std::size_t first = corners_.size() - 1 - runs;
    if (corners_[first + 1].by_link || steps_between(corners_[first].cell, corner.cell) > kLongestShortcut) {
      break;
    }
    const Cell from = corners_[first].cell;
    if (try_shortcut(first, turn_between(from, corner.cell)) ||
        try_shortcut(first, turn_between(corner.cell, from))) {
      runs = corners_.size() - 1 - first;
    }
  }
}

Cell RefinedPath::turn_between(Cell near, Cell far) const {
  const bool has_diagonals = space_.costs.allowed() >> kStraightMoves != 0;
  return has_diagonals ? end_of_diagonal(near, far) : Cell{far.x, near.y, near.z};
}

bool RefinedPath::try_shortcut(std::size_t first, Cell turn) {
  const Corner from = corners_[first];
  const Corner to = corners_.back();
  const bool turns = turn != from.cell && turn != to.cell;
  const bool saves_a_run = first + (turns ? 3 : 2) < corners_.size();
  if ((!saves_a_run && turn == corners_[first + 1].cell) ||
      !is_plain_run(space_.map.clearance(), from.cell, turn) ||
      !is_plain_run(space_.map.clearance(), turn, to.cell)) {
    return false;
  }
  const Cost limit = saves_a_run ? to.cost : to.cost - 1;
  const std::optional<Cost> at_turn = cost_after(from, turn, limit - space_.costs.estimate(turn, to.cell));
  const std::optional<Cost> at_end = at_turn ? cost_after({turn, *at_turn}, to.cell, limit) : std::nullopt;
  if (!at_end) {
    return false;
  }
  corners_.resize(first + 1);
  if (turns) {
    corners_.push_back({turn, at_turn.value_or(0)});
  }
  if (to.cell != from.cell) {
    corners_.push_back({to.cell, *at_end});
  }
  return true;
}

std::optional<Cost> RefinedPath::cost_after(const Corner& from, Cell to, Cost limit) const {
  const auto& [map, costs, overlay] = space_;
  const Cost cost = from.cost + costs.run(from.cell, move_toward(from.cell, to), steps_between(from.cell, to)) +
                    (overlay.empty() ? 0 : overlay.along(std::array{from.cell, to}, costs.unit()));
  // A run between the ends of a link would be taken for the link.
  return cost <= limit && !map.grid().link_between(from.cell, to) ? std::optional(cost) : std::nullopt;
}

CellPath RefinedPath::finish(std::int64_t expanded) const {
  CellPath path{.status = PathStatus::kComplete, .cost = corners_.back().cost, .expanded = expanded};
  path.waypoints.reserve(corners_.size());
  for (const Corner& corner : corners_) {
    add_waypoint(space_.map.grid(), path.waypoints, corner.cell);
  }
  return path;
}

}  // namespace navsim
