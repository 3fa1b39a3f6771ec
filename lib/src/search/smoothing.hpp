// Path smoothing: string pulling removes the zigzags of the grid, and then the corners are rounded.
#pragma once

#include <span>
#include <vector>

#include <navsim/settings.hpp>
#include <navsim/types.hpp>

#include "grid/obstacles.hpp"

namespace navsim {

// Both functions keep the path's end points and both ends of each link. They add no segment that the body
// cannot walk, or that touches a cell of the filter's overlay.

/// Drops and moves corners to shorten the path. With PathCost::kTime, it takes no shortcut that is slower.
[[nodiscard]] std::vector<Position> pull_string(const Obstacles& obstacles, std::span<const Position> points,
                                                PathCost cost);

/// Replaces each corner with the points of a curve, of the kind that `settings` names. Straight stretches get
/// no new points.
[[nodiscard]] std::vector<Position> round_corners(const Obstacles& obstacles, std::span<const Position> points,
                                                  const PathSettings& settings);

}  // namespace navsim
