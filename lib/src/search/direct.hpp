// Paths of one or two runs over plain ground. No path is shorter, so they need no search.
#pragma once

#include <optional>

#include <navsim/path.hpp>

#include "grid/filtered_grid.hpp"

namespace navsim {

/// Then every path can be direct.
[[nodiscard]] inline bool is_empty(const Grid& grid) {
  return grid.count_of(kWall) == 0 && grid.doors().empty() && grid.levels() == 1;
}

/// Whether a straight or diagonal run, and any corners beside it, lie on plain ground.
[[nodiscard]] bool is_plain_run(const Clearance& clearance, Cell from, Cell to);

/// The turn of such a path between two cells at which the traveller can stand, if there is one.
[[nodiscard]] std::optional<Cell> direct_turn(const FilteredGrid& map, Moves moves, Cell from, Cell to);

}  // namespace navsim
