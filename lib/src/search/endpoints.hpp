// Moving a start or a goal at which the body cannot stand.
#pragma once

#include <optional>

#include "grid/connectivity.hpp"
#include "grid/filtered_grid.hpp"

namespace navsim {

/// `from` if the body fits there; else the nearest place where it does, with no wall in between.
[[nodiscard]] std::optional<Cell> settle_start(const FilteredGrid& map, Cell from);

/// `to` if the traveller can walk there. If it is blocked, the nearest cell within `limit` that it can walk
/// to: of equals, the one nearer `from`, then the lower index.
[[nodiscard]] std::optional<Cell> settle_goal(const FilteredGrid& map, Reach& reach, Cell from, Cell to,
                                              double limit);

}  // namespace navsim
