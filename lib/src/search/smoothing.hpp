// From a path of grid runs to one that looks walked: pulled tight, then rounded.
#pragma once

#include <span>
#include <vector>

#include <navsim/settings.hpp>
#include <navsim/types.hpp>

#include "grid/obstacles.hpp"

namespace navsim {

// Both keep the end points and the two ends of each flight of stairs, and add no segment that the body
// cannot walk.

/// Drops and shifts corners to shorten the path. Under PathCost::kTime, no shortcut makes it slower.
[[nodiscard]] std::vector<Position> pull_string(const Obstacles& obstacles, std::span<const Position> points,
                                                PathCost cost);

/// Points that would lie on a straight stretch are left out.
[[nodiscard]] std::vector<Position> round_corners(const Obstacles& obstacles, std::span<const Position> points,
                                                  const PathSettings& settings);

}  // namespace navsim
