// A search's estimate of the cost from a cell to its goal. It is admissible and consistent even where a link,
// such as a teleporter, costs less than the distance that it spans.
#pragma once

#include <algorithm>
#include <vector>

#include "grid/filtered_grid.hpp"
#include "search/costs.hpp"

namespace navsim {

class Heuristic {
 public:
  Heuristic(const FilteredGrid& map, const StepCosts& costs, Cell goal);

  [[nodiscard]] Cell goal() const { return goal_; }

  [[nodiscard, gnu::always_inline]] Cost operator()(Cell cell) const {
    Cost least = costs_.estimate(cell, goal_);
    if (floor_ != 0) [[unlikely]] {
      return std::min(least, floor_ + scaled(least));
    }
    for (const Shortcut& shortcut : shortcuts_) {
      least = std::min(least, costs_.estimate(cell, shortcut.from) + shortcut.to_goal);
    }
    return least;
  }

 private:
  /// A link that would be the best way to the goal from where it begins, if the map had no walls.
  struct Shortcut {
    Cell from;
    Cell to;
    Cost cost;
    Cost to_goal;  ///< The estimate from `from`, by way of this link.
  };

  static constexpr int kShareBits = 16;

  [[nodiscard]] Cost scaled(Cost estimate) const { return estimate * share_ >> kShareBits; }
  void chain(std::vector<Shortcut> pending);
  void summarise(const std::vector<Shortcut>& links);

  const StepCosts& costs_;
  Cell goal_;
  std::vector<Shortcut> shortcuts_;
  // With too many links to try each, a way over links is taken to cost `floor_` plus a share of the estimate.
  Cost share_ = Cost{1} << kShareBits;
  Cost floor_ = 0;
};

}  // namespace navsim
