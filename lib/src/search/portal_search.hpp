// A* over the nodes of a Hierarchy. It crosses a cluster in one hop, except for the clusters that the caller
// has opened, which it searches cell by cell. That is how it allows for an overlay, and keeps short paths
// exact.
#pragma once

#include <cstdint>
#include <vector>

#include "search/bucket_queue.hpp"
#include "search/heuristic.hpp"
#include "search/hierarchy.hpp"
#include "search/search_space.hpp"
#include "search/site_array.hpp"

namespace navsim {

/// A place on an abstract path, and the way to it from the place before.
struct Hop {
  static constexpr ClusterId kByStep = -1;
  static constexpr ClusterId kByLink = -2;

  Cell cell{};
  ClusterId via = kByStep;  ///< The cluster that stores the walk, or one of the two above.
  Cost cost = 0;            ///< From the start.
};

struct AbstractPath {
  std::vector<Hop> hops;  ///< The first is the start. Empty if there is no path.
  std::int64_t expanded = 0;
};

/// The cost of the walk that a cluster stores between a cell and a node that it joins.
[[nodiscard]] Cost walk_cost(const Cluster& cluster, const StepCosts& costs, Cell cell, std::size_t node,
                             WalkDirection direction);

/// It keeps only scratch memory and the set of open clusters between calls.
class PortalSearch {
 public:
  /// The weight of the heuristic with which a search finds the cheapest abstract path.
  static constexpr Cost kExact = 32;

  /// Closes every cluster. Call it before the first search on a hierarchy.
  void reset(const Hierarchy& hierarchy);
  /// Opens the clusters within `margin` cells of an area. False if they all were open.
  bool open(const Area& area, std::int32_t margin);

  /// Each cluster in or next to which the overlay has a cell must be open. So must one that holds both ends,
  /// unless one of them is a node. A greater `weight` makes the search quicker, and the path dearer by at most
  /// that proportion.
  [[nodiscard]] AbstractPath search(const SearchSpace& space, Cell from, Cell to, Cost weight = kExact);

 private:
  struct Entry {
    Cost cost;
    Cell cell;
    BorderOrder::Index index;
  };
  struct Parent {
    Site site;
    ClusterId via;
  };
  struct Query {
    const SearchSpace& space;
    const Heuristic& heuristic;
    Cost weight;
  };

  /// A mark is this less the cost of the best way to a cell, so that zero stands for no way.
  static constexpr Cost kUnseen = OverlayCosts::kImpassable;

  /// Null if the cluster is to be searched cell by cell.
  [[nodiscard]] const Cluster* closed(const SearchSpace& space, ClusterId id) const;
  /// Takes the way to a cell if it is the best so far. improve() is for a way that is known to be.
  void reach(const Query& query, Parent parent, Cell cell, Cost cost);
  void improve(const Query& query, Parent parent, const Entry& entry);
  void expand(const Query& query, const Entry& entry);
  void cross(const Query& query, Cost cost, ClusterId id, const Cluster& cluster, std::size_t node);
  void leave_start(const Query& query, Cell start, ClusterId id, const Cluster& cluster);
  void take_steps(const Query& query, const Entry& entry, MoveSet moves);
  [[nodiscard]] std::vector<Hop> trace(const Lattice& lattice, Cell from, Cell to) const;

  const Hierarchy* hierarchy_ = nullptr;
  std::vector<std::uint8_t> is_open_;
  std::vector<ClusterId> opened_;
  BorderOrder order_;  ///< Of the two arrays below.
  SiteArray<Cost> marks_;
  SiteArray<Parent> parents_;
  SiteArray<BorderOrder::Index> seen_;
  std::int32_t seen_count_ = 0;
  BucketQueue<Entry> queue_;
};

}  // namespace navsim
