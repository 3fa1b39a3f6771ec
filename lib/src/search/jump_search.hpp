// Jump point search (Harabor and Grastien, 2011): the fast way to a shortest path by eight moves, where a step
// costs its length. It is A* over the nodes of a JumpGraph, which stand for whole runs of cells.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "search/bucket_queue.hpp"
#include "search/heuristic.hpp"
#include "search/jump_graph.hpp"
#include "search/query_stops.hpp"
#include "search/search_space.hpp"
#include "search/tree_walk.hpp"
#include "search/waypoints.hpp"

namespace navsim {

/// It caches the jumps of one movement class, so each class needs its own.
class JumpSearch {
 public:
  /// Finds all jumps now, so that no search has to.
  void prepare(const Clearance& clearance, const JumpTable& table);

  /// The quickest form, for a map with no added links. It knows of no overlay, and there must be a path.
  [[nodiscard]] CellPath search(const FilteredGrid& map, const JumpTable& table, Cell from, Cell to);
  /// The general form, for any links and any overlay. The path is invalid if the overlay blocks every way.
  [[nodiscard]] CellPath search(const SearchSpace& space, const JumpTable& table, Cell from, Cell to);

 private:
  using NodeId = JumpGraph::NodeId;
  using Jumps = std::span<const JumpGraph::Jump>;

  /// Node::arrival for a node that was reached by a link.
  static constexpr Move kByLink = kStraightMoves;

  /// Starts a search from the entry to the exit of `trees_`. `estimate` is the heuristic of the entry.
  void begin(Cost estimate, Cost longest_path);
  /// Calls `expand(id, node)` for each node of the queue, until the best path is known. Then it adds that
  /// path's cost to `path`, and leaves its corners in `corners_`.
  void finish(const auto& expand, CellPath& path);
  /// Opens `node` if `mark` is better than the one that it has. `estimate(cell)` gives its heuristic.
  void reach(NodeId node, NodeId parent, Move arrival, Cost mark, const auto& estimate);
  void trace();

  // The quickest form.
  void search_core(const FilteredGrid& map, CellPath& path);
  void expand_junction(const FilteredGrid& map, NodeId node);
  void take_links(const FilteredGrid& map, NodeId node);
  /// Goes to the goal if the runs of the node's fan reach it, and else along the fan's jumps.
  void spread(const Clearance& clearance, NodeId node, Move slot);
  void relax(NodeId node, Jumps jumps, std::int32_t level, Cost mark);
  /// Whether a diagonal run and a straight one lead from the node to the goal. Keeps the best such path.
  bool try_goal(const Clearance& clearance, NodeId node);

  // The general form.
  void expand(const SearchSpace& space, const Heuristic& heuristic, NodeId node);

  JumpGraph graph_;
  BucketQueue<NodeId> queue_;
  TreeWalk trees_;
  QueryStops stops_;
  std::vector<Cell> corners_;

  /// A node's mark is its g plus this. It falls with each search, so the marks that earlier searches left
  /// read as infinite and need no clearing.
  Cost zero_mark_ = 0;
  Cell goal_{};
  Cost best_ = 0;    ///< The mark of the best path so far, or zero if there is none.
  NodeId last_ = 0;  ///< The last node of that path.
};

}  // namespace navsim
