// Which bugs a wall on an area would cut off from where they are going.
#pragma once

#include <map>
#include <optional>

#include "bugs/swarm.hpp"
#include "queries/cut_off.hpp"

namespace navsim {

class BugWays {
 public:
  /// No bug is in the area.
  BugWays(Swarm& swarm, const Grid& grid, const Area& area) : swarm_(swarm), grid_(grid), area_(area) {}

  /// The cells that would lose their way to a list that has an exit. They are worked out once.
  [[nodiscard]] const CutOffCells& lost_to(Exits::List list);
  /// The first bug that has a way to one of its goals, or to its exits, and would have none.
  [[nodiscard]] std::optional<Row> first_cut_off();

 private:
  Swarm& swarm_;
  const Grid& grid_;
  Area area_;
  std::map<Exits::List, CutOffCells> lost_;
};

}  // namespace navsim
