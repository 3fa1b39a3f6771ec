// The arithmetic of following a path. Kernels::choose_headings steers each walker toward its next corner and
// back onto its segment. Kernels::choose_speeds then adds the smooth mover's acceleration, braking and turning.
#pragma once

#include <cstdint>

#include <navsim/types.hpp>

#include "math/kernels.hpp"

namespace navsim {

/// Floats are in cells and ticks.
struct WalkerBatch {
  float spring = 0;
  float spring_cap = 0;
  float acceleration_share = 0;  ///< The share of its speed that a walker gains or loses in a tick.
  std::size_t count = 0;

  // For choose_headings.
  Lanes<Fixed> corner_x{}, corner_y{};  ///< From the walker.
  Lanes<float> along_x{}, along_y{};
  Lanes<float> top_speed{};  ///< It may be changed to suit the ground, once the heading is known.
  Lanes<std::int32_t> is_direct{}, is_dodging{};
  Lanes<Fixed> slack{};  ///< In and out.
  // From choose_headings.
  Lanes<float> heading_x{}, heading_y{};
  Lanes<float> gap{};  ///< The distance to the corner.

  // For choose_speeds.
  Lanes<Fixed> vx{}, vy{};
  Lanes<float> run_out{}, floor_speed{};
  // From choose_speeds.
  Lanes<float> braking_speed{};  ///< The most from which it can stop in time.
  Lanes<float> max_acceleration{}, max_velocity_change{};
};

}  // namespace navsim
