// Angles in whole milli-degrees. libm's trigonometry differs between machines, so none is used.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

#include <navsim/types.hpp>

#include "math/geometry.hpp"

namespace navsim {

inline constexpr MilliDegrees kFullTurn = 360'000;
inline constexpr MilliDegrees kHalfTurn = kFullTurn / 2;
inline constexpr MilliDegrees kRightAngle = kFullTurn / 4;

/// The same angle, brought into [0, 360000).
[[nodiscard]] constexpr MilliDegrees wrapped(MilliDegrees angle) {
  const MilliDegrees rest = angle % kFullTurn;
  return rest < 0 ? rest + kFullTurn : rest;
}

/// `degrees` must be between -36,000 and 36,000.
[[nodiscard]] inline MilliDegrees from_degrees(double degrees) {
  return static_cast<MilliDegrees>(degrees * 1000 + (degrees < 0 ? -0.5 : 0.5));
}

/// The shorter turn from one angle to another, in (-180000, 180000]. Opposite angles give the counter-clockwise
/// half turn.
[[nodiscard]] constexpr MilliDegrees turn_between(MilliDegrees from, MilliDegrees to) {
  return kHalfTurn - wrapped(kHalfTurn - (to - from));
}

struct TurnLimits {
  MilliDegrees fastest = 0;    ///< In one tick.
  MilliDegrees dead_zone = 0;  ///< A smaller turn is not made.
};

/// One tick's turn from `facing` toward `target`, by the shorter arc.
[[nodiscard]] constexpr MilliDegrees turned(MilliDegrees facing, MilliDegrees target, TurnLimits limits) {
  const MilliDegrees turn = turn_between(facing, target);
  const bool is_tiny = turn < limits.dead_zone && turn > -limits.dead_zone;
  // The last but one step leaves enough for the last, so that a long turn ends exactly on its target.
  const MilliDegrees size = turn < 0 ? -turn : turn;
  const MilliDegrees most = size > limits.fastest && size - limits.fastest < limits.dead_zone
                                ? std::max(size - limits.dead_zone, 1)
                                : limits.fastest;
  return wrapped(facing + (is_tiny ? 0 : std::clamp(turn, -most, most)));
}

/// A table of atan(i / 256), in units of 1/256 of a milli-degree. It is computed at compile time with Euler's
/// series in 30-bit fixed point.
inline constexpr auto kArcTangents = [] {
  std::array<std::int32_t, 258> table{};
  for (std::int64_t i = 0; i < std::ssize(table); ++i) {
    const std::int64_t hypotenuse = 65'536 + i * i;
    std::int64_t radians = 0;
    for (std::int64_t term = (i << 38) / hypotenuse, n = 1; term > 0; ++n) {
      radians += term;
      term = term * 2 * n * i * i / ((2 * n + 1) * hypotenuse);
    }
    constexpr std::int64_t kUnitsPerRadian = 14'667'720;
    table.at(i) = static_cast<std::int32_t>((radians * kUnitsPerRadian) >> 30);
  }
  return table;
}();

/// The facing angle of a vector on the grid, where y grows to the south. The zero vector faces east.
[[nodiscard]] inline MilliDegrees facing_of(std::int32_t east, std::int32_t south) {
  const double across = ::fabs(static_cast<double>(east));
  const double down = ::fabs(static_cast<double>(south));
  const double longer = std::max(across, down);
  // Dividing doubles is as exact here as dividing 64-bit integers, which is five times as slow on some
  // processors.
  const auto slope = static_cast<std::uint32_t>(std::min(across, down) * (1 << 20) / std::max(longer, 1.0));
  const std::int32_t low = kArcTangents[slope >> 12U];
  const std::int32_t high = kArcTangents[(slope >> 12U) + 1];
  MilliDegrees angle = (low + (high - low) * static_cast<std::int32_t>(slope & 4095U) / 4096 + 128) / 256;
  // The angle is mirrored into its octant by arithmetic, because branches on the headings of a crowd would be
  // mispredicted.
  const auto mirror = [&](bool does, MilliDegrees about) {
    angle += static_cast<MilliDegrees>(does) * (about - 2 * angle);
  };
  mirror(down > across, kRightAngle);
  mirror(east < 0, kHalfTurn);
  mirror(south > 0, kFullTurn);
  return angle == kFullTurn ? 0 : angle;
}

[[nodiscard]] inline MilliDegrees facing_of(Position from, Position to) {
  return facing_of(to.x - from.x, to.y - from.y);
}

/// The vector of length 1 that has this facing. It uses Taylor's series, as libm differs between platforms.
[[nodiscard]] inline Vec2 heading_at(MilliDegrees facing) {
  const double radians = wrapped(facing) % kRightAngle * (std::numbers::pi / kHalfTurn);
  double cosine = 1;
  double sine = 1;
  for (int power = 12; power > 0; power -= 2) {
    cosine = 1 - cosine * radians * radians / (power * (power - 1));
    sine = 1 - sine * radians * radians / (power * (power + 1));
  }
  Vec2 heading{static_cast<float>(cosine), static_cast<float>(-sine * radians)};
  for (MilliDegrees quarters = wrapped(facing) / kRightAngle; quarters > 0; --quarters) {
    heading = -right_of(heading);
  }
  return heading;
}

}  // namespace navsim
