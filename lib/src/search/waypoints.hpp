// Helpers to build a path's waypoints, which are only its ends, its turns and the ends of its links.
#pragma once

#include <cstdint>
#include <vector>

#include <navsim/path.hpp>

#include "search/costs.hpp"

namespace navsim {

/// A Path whose cost is still in the search's integer units.
struct CellPath {
  PathStatus status = PathStatus::kInvalid;
  Cost cost = 0;
  std::vector<Cell> waypoints{};
  std::int64_t expanded = 0;
};

[[nodiscard]] constexpr std::int32_t sign_of(std::int32_t value) {
  return static_cast<std::int32_t>(value > 0) - static_cast<std::int32_t>(value < 0);
}

/// The first step from one cell toward another, diagonal if it can be.
[[nodiscard]] constexpr Cell step_toward(Cell from, Cell to) {
  return {sign_of(to.x - from.x), sign_of(to.y - from.y), sign_of(to.z - from.z)};
}

/// Adds a cell that one run or one link leads to from the last waypoint. If the path goes straight on, the
/// cell replaces that waypoint.
inline void add_waypoint(const Grid& grid, std::vector<Cell>& waypoints, Cell cell) {
  const std::size_t count = waypoints.size();
  if (count >= 1 && waypoints.back() == cell) {
    return;
  }
  if (count >= 2) {
    const Cell from = waypoints[count - 2];
    const Cell via = waypoints.back();
    // The axes are compared one by one, as the first often shows that the path turns.
    if (sign_of(via.x - from.x) == sign_of(cell.x - via.x) &&
        sign_of(via.y - from.y) == sign_of(cell.y - via.y) &&
        sign_of(via.z - from.z) == sign_of(cell.z - via.z) && grid.may_merge_legs(from, via, cell)) {
      waypoints.back() = cell;
      return;
    }
  }
  waypoints.push_back(cell);
}

/// The turn of the shortest walk between two cells that takes all its diagonal steps first.
[[nodiscard]] inline Cell end_of_diagonal(Cell from, Cell to) {
  const std::int32_t steps = std::min(std::abs(to.x - from.x), std::abs(to.y - from.y));
  const Cell step = step_toward(from, to);
  return {from.x + step.x * steps, from.y + step.y * steps, from.z};
}

}  // namespace navsim
