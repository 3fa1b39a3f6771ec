// The `search` planner. It gives a bug the shortest path to an exit round the other bugs or, if they block
// every way, the shortest path through them.
//
// A* finds the length of that path quickly for a few bugs, while one flood fill from the exits finds it for a
// whole crowd. Which is quicker is not known in advance, so each expansion of A* also advances the flood by one
// cell, and the flood takes over once it is complete. The path is then traced in the same way from either, so
// the answer does not depend on which was used.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "bugs/occupancy_grid.hpp"
#include "search/site_array.hpp"

namespace navsim {

/// A round is one tick's planning. The planner keeps only scratch memory from one round to the next.
class SearchPlanner {
 public:
  /// Nothing that the views show may change until the next round begins.
  void begin_round(const Lattice& lattice);

  /// Call it for the bugs of a round in id order. It returns a new path for a bug that has none, or that is
  /// `ready` to step and finds its next cell taken. It returns nothing if the bug should keep its path.
  [[nodiscard]] std::optional<BugPath> answer(const BugView& view, Cell cell, const BugPath& path, bool ready);

 private:
  using Steps = DistanceField::Steps;

  /// A number for each site, which is zero by default. Clearing takes time only for the sites that were set.
  class Marks {
   public:
    void clear(Site size);
    [[nodiscard]] Steps at(Site site) const { return values_[site]; }
    void set(Site site, Steps value);
    /// The sites that are not zero, in the order in which they were first set.
    [[nodiscard]] const std::vector<Site>& sites() const { return sites_; }

   private:
    SiteArray<Steps> values_;
    std::vector<Site> sites_;
  };

  [[nodiscard]] std::optional<BugPath> plan(const BugView& view, Cell cell, const BugPath& path);
  [[nodiscard]] std::optional<BugPath> path_round_bugs(const BugView& view, Cell cell);
  /// The number of steps to an exit round the bugs. Empty if there is no path, or if the flood finished first.
  [[nodiscard]] std::optional<Steps> length_by_astar(const BugView& view, Site start);
  void advance_flood(const BugView& view);
  [[nodiscard]] bool flood_is_done() const { return flooding_ && flooded_ == flood_.sites().size(); }
  /// Finds a path of `length` steps by a depth-first search. Of the exits at that distance it takes the one
  /// that wins the tie, and of the paths to it the first in the order of the moves. `steps_left(site)` must
  /// never overestimate, and must be at least kNoRoute where the bug may not go.
  [[nodiscard]] BugPath trace(const BugView& view, Cell start, Steps length, const auto& steps_left);

  Marks leaving_;                                 ///< Cells whose bugs are about to step into a free one.
  Marks flood_;                                   ///< One more than the steps to an exit, round the bugs.
  const DistanceField* flooded_field_ = nullptr;  ///< That of the exits from which the flood spreads.
  bool flooding_ = false;
  std::size_t flooded_ = 0;
  Marks reached_;                          ///< One more than the steps from the start.
  std::array<std::vector<Site>, 3> open_;  ///< A*'s open list, by f modulo 3, as a step raises f by at most 2.
};

}  // namespace navsim
