// The `search` planner: the shortest path to an exit round the other bugs, or else the one through them.
//
// A* finds that length quickly for a few bugs, and one flood from the exits finds it for all of a crowd. So
// the two run in step, until the flood is done and takes over. The path is then traced in the same way from
// either, and does not show which it was.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "bugs/occupancy_grid.hpp"
#include "search/site_array.hpp"

namespace navsim {

/// It keeps only scratch memory from one round to the next.
class SearchPlanner {
 public:
  /// Nothing that the view shows may change until the next round begins.
  void begin_round(const BugView& view);

  /// The bugs of a round are put to it in id order. It gives a new path for one that has none, or that is
  /// `ready` to step into a taken cell; nothing if the bug should keep what it has.
  [[nodiscard]] std::optional<BugPath> answer(const BugView& view, Cell cell, const BugPath& path, bool ready);

 private:
  using Steps = DistanceField::Steps;

  /// A number for some of the sites, and zero for the rest.
  class Marks {
   public:
    void clear(Site size);
    [[nodiscard]] Steps at(Site site) const { return values_[site]; }
    void set(Site site, Steps value);
    /// In the order in which they got their numbers.
    [[nodiscard]] const std::vector<Site>& sites() const { return sites_; }

   private:
    SiteArray<Steps> values_;
    std::vector<Site> sites_;
  };

  [[nodiscard]] std::optional<BugPath> plan(const BugView& view, Cell cell, const BugPath& path);
  [[nodiscard]] std::optional<BugPath> path_round_bugs(const BugView& view, Cell cell);
  /// Empty if there is no path, or if the flood finished first.
  [[nodiscard]] std::optional<Steps> length_by_astar(const BugView& view, Site start);
  void advance_flood(const BugView& view);
  [[nodiscard]] bool flood_is_done() const { return flooding_ && flooded_ == flood_.sites().size(); }
  /// The first path of `length` steps, in the order of the moves, to the exit that wins among equals.
  /// `steps_left` never overestimates, and is at least kNoRoute where the bug may not go.
  [[nodiscard]] BugPath trace(const BugView& view, Cell start, Steps length, const auto& steps_left);

  Marks leaving_;  ///< Cells whose bugs are about to step into a free one.
  Marks flood_;    ///< One more than the steps to an exit, round the bugs.
  bool flooding_ = false;
  std::size_t flooded_ = 0;
  Marks reached_;                          ///< One more than the steps from the start.
  std::array<std::vector<Site>, 3> open_;  ///< By f, which a step raises by 2 at most.
};

}  // namespace navsim
