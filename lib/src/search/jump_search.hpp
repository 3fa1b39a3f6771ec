// Jump point search: the fast way to a shortest path by eight moves, where a step costs its length.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "grid/filtered_grid.hpp"
#include "search/bucket_queue.hpp"
#include "search/jump_graph.hpp"
#include "search/tree_walk.hpp"
#include "search/waypoints.hpp"

namespace navsim {

/// One serves one width.
class JumpSearch {
 public:
  void prepare(const Clearance& clearance, const JumpTable& table);

  /// The traveller can walk from `from` to `to`.
  [[nodiscard]] Walk search(const FilteredGrid& map, const JumpTable& table, Cell from, Cell to);

 private:
  using NodeId = JumpGraph::NodeId;

  /// Both cells are in the core. Leaves the corners of the path in `corners_`.
  void search_core(const FilteredGrid& map, Cell from, Cell to, Walk& walk);
  void begin(Cell from, Cell to);
  void expand_junction(const FilteredGrid& map, NodeId node);
  void take_stairs(NodeId node, MoveSet moves);
  /// Tries the goal if the fan may cross it, and else the fan's jumps.
  void spread(const Clearance& clearance, NodeId node, Move slot);
  void relax(NodeId node, std::span<const JumpGraph::Jump> jumps, std::int32_t level, Cost mark);
  /// Whether a diagonal run and a straight one lead from the node to the goal. Keeps the best such path.
  bool try_goal(const Clearance& clearance, NodeId node);
  void trace();

  JumpGraph graph_;
  BucketQueue<NodeId> queue_;
  TreeWalk trees_;
  std::vector<Cell> corners_;

  /// A node's mark is its g plus this. It falls with each search, so that older marks read as infinite.
  Cost zero_mark_ = 0;
  Cell goal_{};
  Cost best_ = 0;    ///< The mark of the best path so far.
  NodeId last_ = 0;  ///< Its last node.
};

}  // namespace navsim
