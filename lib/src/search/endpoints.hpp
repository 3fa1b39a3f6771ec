// Finds a substitute for a start or a goal at which the body cannot stand.
#pragma once

#include <optional>

#include "grid/connectivity.hpp"
#include "grid/filtered_grid.hpp"
#include "search/overlay_costs.hpp"

namespace navsim {

/// Gives `from` if the body fits there, and else the nearest cell where it does, with no wall in between.
[[nodiscard]] std::optional<Cell> settle_start(const FilteredGrid& map, Cell from);

/// Gives `to` if the body can stand there and get there, and nothing if it can stand there but not get there.
/// If `to` is blocked, gives the nearest reachable cell within `limit`. Ties go to the cell nearer `from`, and
/// then to the lower index.
[[nodiscard]] std::optional<Cell> settle_goal(const FilteredGrid& map, const OverlayCosts& overlay,
                                              Reachability& reach, Cell from, Cell to, double limit);

/// The reachable cell that is nearest to `to` in a straight line: on its level if there is one, and else on
/// that of `from`, where the body stands. Ties are settled as in settle_goal().
[[nodiscard]] Cell nearest_reachable(const FilteredGrid& map, Reachability& reach, Cell from, Cell to);

}  // namespace navsim
