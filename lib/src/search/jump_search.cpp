#include "search/jump_search.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "search/direct.hpp"

namespace navsim {
namespace {

/// More than any path costs by the map alone: 2^26 steps of under 2^12.
constexpr Cost kLongestPlainPath = Cost{1} << 39U;
/// The same with added links and an overlay, which keep a step under 2^28.
constexpr Cost kLongestPath = Cost{1} << 54U;
/// A bucket of the queue is about a tenth of a cell wide, and is not sorted. So a node may be expanded before
/// its best g is known, and then again, and a path is accepted only when no bucket below its cost is left.
constexpr unsigned kBucketShift = 8;

}  // namespace

void JumpSearch::prepare(const Clearance& clearance, const JumpTable& table) {
  graph_.attach(clearance, table);
  graph_.complete();
}

void JumpSearch::begin(Cost estimate, Cost longest_path) {
  if (zero_mark_ < std::numeric_limits<Cost>::min() / 2) {
    std::ranges::for_each(graph_.nodes(), [](JumpGraph::Node& node) { node.mark = 0; });
    zero_mark_ = 0;
  }
  zero_mark_ -= longest_path;
  goal_ = trees_.exit();
  best_ = 0;
  queue_.reset(zero_mark_ + estimate, kBucketShift);
  const Cell from = trees_.entry();
  graph_.nodes()[JumpGraph::kStart] = {.mark = zero_mark_,
                                       .x = static_cast<std::uint16_t>(from.x),
                                       .y = static_cast<std::uint16_t>(from.y),
                                       .z = static_cast<std::uint16_t>(from.z)};
}

[[gnu::always_inline]] inline void JumpSearch::finish(const auto& expand, CellPath& path) {
  std::int64_t expanded = 1;  // The start.
  while (queue_.advance() && queue_.floor() < best_) {
    const NodeId node = queue_.pop();
    if (JumpGraph::Node& at = graph_.nodes()[node]; std::exchange(at.open, false)) {
      ++expanded;
      expand(node, at);
    }
  }
  path.expanded = expanded;
  if (best_ == 0) {
    path.cost = OverlayCosts::kImpassable;
    return;
  }
  path.cost += best_ - zero_mark_;
  trace();
}

void JumpSearch::trace() {
  corners_.push_back(goal_);
  bool by_link = false;
  for (NodeId node = last_;; node = graph_.nodes()[node].parent) {
    const JumpGraph::Node& at = graph_.nodes()[node];
    if (!by_link) {
      corners_.push_back(end_of_diagonal(at.cell(), corners_.back()));
    }
    corners_.push_back(at.cell());
    if (node == JumpGraph::kStart) {
      break;
    }
    by_link = at.arrival == kByLink;
  }
  std::ranges::reverse(corners_);
}

void JumpSearch::reach(NodeId node, NodeId parent, Move arrival, Cost mark, const auto& estimate) {
  if (JumpGraph::Node& target = graph_.nodes()[node]; mark < target.mark) {
    target.mark = mark;
    target.parent = parent;
    target.arrival = static_cast<std::uint8_t>(arrival);
    target.open = true;
    queue_.push(mark + estimate(target.cell()), node);
  }
}

// This is reach() for a run of jumps, written out because a search spends most of its time here.
[[gnu::always_inline]] inline void JumpSearch::relax(NodeId node, Jumps jumps, std::int32_t level, Cost mark) {
  const std::span<JumpGraph::Node> nodes = graph_.nodes();
  const Cell goal = goal_;
  const Cost climb = kLevelCost * std::abs(goal.z - level);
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

void JumpSearch::take_links(const FilteredGrid& map, NodeId node) {
  const JumpGraph::Node at = graph_.nodes()[node];
  map.for_each_link_from(at.cell(), [&](const Link& link) {
    reach(graph_.node_at(link.to), node, kByLink, at.mark + length_of(link),
          [&](Cell cell) { return octile(cell, goal_); });
  });
}

void JumpSearch::expand_junction(const FilteredGrid& map, NodeId node) {
  const Cell cell = graph_.nodes()[node].cell();
  if (cell == goal_ && try_goal(map.clearance(), node)) {
    return;
  }
  const Site site = map.lattice().site(cell);
  for_each_bit(map.moves(site), [&](Move move) { spread(map.clearance(), node, move); });
  if (map.clearance().link_ends().test(site)) {
    take_links(map, node);
  }
}

void JumpSearch::search_core(const FilteredGrid& map, CellPath& path) {
  const Cell from = trees_.entry();
  begin(octile(from, trees_.exit()), kLongestPlainPath);
  if (!try_goal(map.clearance(), JumpGraph::kStart)) {
    const Site site = map.lattice().site(from);
    relax(JumpGraph::kStart, graph_.jumps_from(from, map.moves(site)), from.z, zero_mark_);
    if (map.clearance().link_ends().test(site)) {
      take_links(map, JumpGraph::kStart);
    }
  }
  finish(
      [&](NodeId node, const JumpGraph::Node& at) {
        if (at.junction) [[unlikely]] {
          expand_junction(map, node);
        } else {
          spread(map.clearance(), node, at.arrival);
        }
      },
      path);
}

CellPath JumpSearch::search(const FilteredGrid& map, const JumpTable& table, Cell from, Cell to) {
  NAVSIM_ASSERT(map.grid().added_links().empty());
  trees_.climb(table.dead_ends(), map.lattice(), from, to);
  CellPath path{.status = PathStatus::kComplete, .cost = trees_.cost()};
  corners_.clear();
  if (trees_.entry() != trees_.exit()) {
    graph_.attach(map.clearance(), table);
    search_core(map, path);
  }
  NAVSIM_ASSERT(path.cost < OverlayCosts::kImpassable);  // Connectivity has promised a path.
  path.waypoints = trees_.join(map.grid(), corners_);
  return path;
}

void JumpSearch::expand(const SearchSpace& space, const Heuristic& heuristic, NodeId node) {
  const JumpGraph::Node at = graph_.nodes()[node];  // A copy, as finding jumps may add nodes.
  const Cell cell = at.cell();
  if (cell == goal_) {
    best_ = at.mark;
    last_ = node;
    return;
  }
  const auto step_to = [&](NodeId target, Move arrival, Cost cost, Cost extra) {
    if (extra != OverlayCosts::kImpassable) {
      reach(target, node, arrival, at.mark + cost + extra, heuristic);
    }
  };
  const auto take_jumps = [&](Jumps jumps) {
    for (const JumpGraph::Jump& jump : jumps) {
      // Runs stop beside the overlay, so only a jump of a single step can pay for it.
      step_to(
          jump.target / kStraightMoves, static_cast<Move>(jump.target % kStraightMoves), jump.cost,
          jump.cost > kDiagonalCost ? 0 : space.overlay.step(cell, {jump.x, jump.y, cell.z}, kStraightCost));
    }
  };
  // A cached fan knows nothing of this query's stops, so it serves only if its runs pass none.
  const auto take_fan = [&](Move slot, MoveSet moves) {
    const JumpGraph::Fan fan = graph_.fan(node, slot);
    const Area box{fan.x0, fan.y0, fan.x1, fan.y1, cell.z};
    const bool passes_stop = box.contains(goal_) || space.overlay.may_be_near(box);
    take_jumps(passes_stop ? graph_.jumps_from(cell, moves, stops_) : graph_.jumps(fan));
  };
  const Site site = space.map.lattice().site(cell);
  if (node == JumpGraph::kStart || stops_.includes(site)) {
    take_jumps(graph_.jumps_from(cell, space.map.moves(site), stops_));
  } else if (at.junction) {
    for_each_bit(space.map.moves(site), [&](Move move) { take_fan(move, 1U << move); });
  } else {
    take_fan(at.arrival, graph_.moves_after(site, at.arrival));
  }
  if (space.map.clearance().link_ends().test(site)) {
    space.map.for_each_link_from(cell, [&](const Link& link) {
      step_to(graph_.node_at(link.to), kByLink, length_of(link), space.overlay.arrival(link.to, kStraightCost));
    });
  }
}

CellPath JumpSearch::search(const SearchSpace& space, const JumpTable& table, Cell from, Cell to) {
  NAVSIM_ASSERT(space.costs.unit() == kStraightCost);
  trees_.climb(table.dead_ends(), space.map.lattice(), from, to);
  CellPath path{.status = PathStatus::kComplete, .cost = trees_.cost()};
  for (const std::size_t side : {0, 1}) {
    path.cost += space.overlay.along(trees_.waypoints(side), kStraightCost);
  }
  corners_.clear();
  if (trees_.entry() != trees_.exit() && path.cost < OverlayCosts::kImpassable) {
    graph_.attach(space.map.clearance(), table);
    stops_.load(space, table, trees_.exit());
    const Heuristic heuristic(space.map, space.costs, trees_.exit());
    begin(heuristic(trees_.entry()), kLongestPath);
    expand(space, heuristic, JumpGraph::kStart);
    finish([&](NodeId node, const JumpGraph::Node& /*at*/) { expand(space, heuristic, node); }, path);
  }
  if (path.cost >= OverlayCosts::kImpassable) {
    return {.expanded = path.expanded};
  }
  path.waypoints = trees_.join(space.map.grid(), corners_);
  return path;
}

}  // namespace navsim
