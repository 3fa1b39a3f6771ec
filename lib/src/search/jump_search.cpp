#include "search/jump_search.hpp"

#include <algorithm>
#include <limits>

#include "search/direct.hpp"

namespace navsim {
namespace {

/// More than any path costs: 2^26 steps of under 2^12.
constexpr Cost kLongestPath = Cost{1} << 39U;
/// A bucket is about a tenth of a cell wide. Within one, a node may be expanded before its best g is known,
/// and so again; a path is taken only when no bucket below its cost is left.
constexpr unsigned kBucketShift = 8;

}  // namespace

void JumpSearch::prepare(const Clearance& clearance, const JumpTable& table) {
  graph_.attach(clearance, table);
  graph_.complete();
}

Walk JumpSearch::search(const FilteredGrid& map, const JumpTable& table, Cell from, Cell to) {
  trees_.climb(table.dead_ends(), map.lattice(), from, to);
  Walk walk{.status = PathStatus::kComplete, .cost = trees_.cost()};
  corners_.clear();
  if (trees_.entry() != trees_.exit()) {
    graph_.attach(map.clearance(), table);
    search_core(map, trees_.entry(), trees_.exit(), walk);
  }
  walk.waypoints = trees_.join(corners_);
  return walk;
}

void JumpSearch::begin(Cell from, Cell to) {
  if (zero_mark_ < std::numeric_limits<Cost>::min() / 2) {
    std::ranges::for_each(graph_.nodes(), [](JumpGraph::Node& node) { node.mark = 0; });
    zero_mark_ = 0;
  }
  zero_mark_ -= kLongestPath;
  goal_ = to;
  best_ = 0;
  queue_.reset(zero_mark_ + octile(from, to), kBucketShift);
  graph_.nodes()[JumpGraph::kStart] = {.mark = zero_mark_,
                                       .x = static_cast<std::uint16_t>(from.x),
                                       .y = static_cast<std::uint16_t>(from.y),
                                       .z = static_cast<std::uint16_t>(from.z)};
}

[[gnu::always_inline]] inline void JumpSearch::relax(NodeId node, std::span<const JumpGraph::Jump> jumps,
                                                     std::int32_t level, Cost mark) {
  const std::span<JumpGraph::Node> nodes = graph_.nodes();
  const Cell goal = goal_;
  const Cost climb = kStairsCost * std::abs(goal.z - level);
  for (const JumpGraph::Jump& jump : jumps) {
    JumpGraph::Node& target = nodes[jump.target / kStraightMoves];
    if (const Cost reached = mark + jump.cost; reached < target.mark) {
      graph_.prefetch(jump);
      target.mark = reached;
      target.parent = node;
      target.arrival = static_cast<std::uint8_t>(jump.target % kStraightMoves);
      target.open = true;
      queue_.push(reached + climb + octile(goal.x - jump.x, goal.y - jump.y), jump.target / kStraightMoves);
    }
  }
}

[[gnu::always_inline]] inline void JumpSearch::spread(const Clearance& clearance, NodeId node, Move slot) {
  const JumpGraph::Fan& fan = graph_.fan(node, slot);
  const JumpGraph::Node& at = graph_.nodes()[node];
  if (fan.may_cross(goal_) && try_goal(clearance, node)) [[unlikely]] {
    return;
  }
  relax(node, graph_.jumps(fan), at.z, at.mark);
}

bool JumpSearch::try_goal(const Clearance& clearance, NodeId node) {
  const JumpGraph::Node& at = graph_.nodes()[node];
  const Cell cell = at.cell();
  const Cell turn = end_of_diagonal(cell, goal_);
  if (cell != goal_ &&
      (cell.z != goal_.z || !is_plain_run(clearance, cell, turn) || !is_plain_run(clearance, turn, goal_))) {
    return false;
  }
  if (const Cost mark = at.mark + octile(cell, goal_); mark < best_) {
    best_ = mark;
    last_ = node;
  }
  return true;
}

void JumpSearch::take_stairs(NodeId node, MoveSet moves) {
  const JumpGraph::Node at = graph_.nodes()[node];
  for_each_bit(moves >> kLevelMoves << kLevelMoves, [&](Move move) {
    const Cell next = after_move(at.cell(), move);
    const JumpGraph::Jump jump{graph_.node_at(next) * kStraightMoves, kStairsCost, at.x, at.y};
    relax(node, {&jump, 1}, next.z, at.mark);
  });
}

void JumpSearch::expand_junction(const FilteredGrid& map, NodeId node) {
  const Cell cell = graph_.nodes()[node].cell();
  if (cell == goal_ && try_goal(map.clearance(), node)) {
    return;
  }
  const MoveSet moves = map.moves(map.lattice().site(cell));
  for_each_bit(moves % (1U << kLevelMoves), [&](Move move) { spread(map.clearance(), node, move); });
  take_stairs(node, moves);
}

void JumpSearch::search_core(const FilteredGrid& map, Cell from, Cell to, Walk& walk) {
  begin(from, to);
  std::int64_t expanded = 1;
  if (!try_goal(map.clearance(), JumpGraph::kStart)) {
    const MoveSet moves = map.moves(map.lattice().site(from));
    relax(JumpGraph::kStart, graph_.jumps_from(from, moves), from.z, zero_mark_);
    take_stairs(JumpGraph::kStart, moves);
  }
  while (queue_.advance() && queue_.floor() < best_) {
    const NodeId node = queue_.pop();
    JumpGraph::Node& at = graph_.nodes()[node];
    if (!std::exchange(at.open, false)) {
      continue;
    }
    ++expanded;
    if (at.junction) [[unlikely]] {
      expand_junction(map, node);
    } else {
      spread(map.clearance(), node, at.arrival);
    }
  }
  walk.cost += best_ - zero_mark_;
  walk.expanded = expanded;
  trace();
}

void JumpSearch::trace() {
  corners_.push_back(goal_);
  for (NodeId node = last_;; node = graph_.nodes()[node].parent) {
    const Cell cell = graph_.nodes()[node].cell();
    corners_.push_back(end_of_diagonal(cell, corners_.back()));
    corners_.push_back(cell);
    if (node == JumpGraph::kStart) {
      break;
    }
  }
  std::ranges::reverse(corners_);
}

}  // namespace navsim
