// Finds a nearly cheapest path where the ground has costs, far faster than A* over cells.
//
// A long path is made of three parts. Its trunk comes from a search between two anchors, which are nodes near
// its ends, and two short searches join the ends to the trunk. The members of a group have the same few
// anchors, so a batch keeps its trunks. A search alone takes the same steps, and so gives the same answer.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "search/portal_search.hpp"
#include "search/refinement.hpp"

namespace navsim {

/// It owns the memory that a search writes to, so each thread needs its own.
class HierarchicalSearch {
 public:
  /// The costs must be times, and the body must be able to stand on both cells. The path is invalid if there
  /// is none. The grid, and whatever the filter points to, must stay as they are until forget_trunks().
  [[nodiscard]] CellPath search(const SearchSpace& space, const QueryFilter& filter, const Hierarchy& hierarchy,
                                Cell from, Cell to);

  void forget_trunks() { trunks_.clear(); }

 private:
  struct Query {
    const SearchSpace& space;
    const QueryFilter& filter;
    const Hierarchy& hierarchy;
  };
  struct Anchor {
    Cell cell;
    Cost cost;  ///< Of the walk between it and the end that it stands for.
  };
  struct Trunk {
    const Hierarchy* hierarchy;
    QueryFilter filter;
    Cell from;
    Cell to;
    Cost cost = 0;  ///< From anchor to anchor.
    std::int64_t expanded = 0;
    std::vector<RefinedPath::Corner> corners{};  ///< The middle part. Empty if there is too little of it.
  };

  [[nodiscard]] static std::optional<Anchor> anchor_for(const Query& query, Cell end, WalkDirection direction);
  [[nodiscard]] const Trunk& trunk_between(const Query& query, Cell from, Cell to);
  /// None if the ends have no anchors, or if the path might be much dearer than need be.
  [[nodiscard]] std::optional<CellPath> by_trunk(const Query& query, Cell from, Cell to);
  [[nodiscard]] CellPath by_one_search(const Query& query, Cell from, Cell to);

  PortalSearch portals_;
  std::vector<Trunk> trunks_;  ///< The newest last.
};

}  // namespace navsim
