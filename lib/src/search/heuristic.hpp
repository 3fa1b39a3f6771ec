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

  [[nodiscard]] Cost operator()(Cell cell) const {
    Cost least = costs_.estimate(cell, goal_);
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

  const StepCosts& costs_;
  Cell goal_;
  std::vector<Shortcut> shortcuts_;
};

}  // namespace navsim
