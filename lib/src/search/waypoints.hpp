// Building a list of waypoints that holds only the turns.
#pragma once

#include <cstdint>
#include <vector>

#include <navsim/path.hpp>

#include "search/costs.hpp"

namespace navsim {

/// A path, with its cost still in integers.
struct Walk {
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

/// Adds a cell that lies a straight or diagonal run from the last waypoint.
inline void add_waypoint(std::vector<Cell>& waypoints, Cell cell) {
  const std::size_t count = waypoints.size();
  if (count >= 1 && waypoints.back() == cell) {
    return;
  }
  if (count >= 2 &&
      step_toward(waypoints[count - 2], waypoints.back()) == step_toward(waypoints.back(), cell)) {
    waypoints.back() = cell;
  } else {
    waypoints.push_back(cell);
  }
}

/// Where the walk that takes all its diagonal steps first turns straight.
[[nodiscard]] inline Cell end_of_diagonal(Cell from, Cell to) {
  const std::int32_t steps = std::min(std::abs(to.x - from.x), std::abs(to.y - from.y));
  const Cell step = step_toward(from, to);
  return {from.x + step.x * steps, from.y + step.y * steps, from.z};
}

}  // namespace navsim
