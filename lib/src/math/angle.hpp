// Angles in whole milli-degrees. libm's trigonometry differs between machines, so none is used.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include <navsim/types.hpp>

namespace navsim {

inline constexpr MilliDegrees kFullTurn = 360'000;
inline constexpr MilliDegrees kHalfTurn = kFullTurn / 2;
inline constexpr MilliDegrees kRightAngle = kFullTurn / 4;

/// Into [0, 360000).
[[nodiscard]] constexpr MilliDegrees wrapped(MilliDegrees angle) {
  const MilliDegrees rest = angle % kFullTurn;
  return rest < 0 ? rest + kFullTurn : rest;
}

/// `degrees` is at most 36,000 in size.
[[nodiscard]] inline MilliDegrees from_degrees(double degrees) {
  return static_cast<MilliDegrees>(degrees * 1000 + (degrees < 0 ? -0.5 : 0.5));
}

/// The shorter turn from one angle to another, in (-180000, 180000]: counter-clockwise when opposite.
[[nodiscard]] constexpr MilliDegrees turn_between(MilliDegrees from, MilliDegrees to) {
  return kHalfTurn - wrapped(kHalfTurn - (to - from));
}

/// atan(i / 256) in 1/256 of a milli-degree, by Euler's series in 30-bit fixed point.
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

/// The facing that looks along a difference on the grid, where y grows south. Zero gives east.
[[nodiscard]] inline MilliDegrees facing_of(std::int32_t east, std::int32_t south) {
  const double across = ::fabs(static_cast<double>(east));
  const double down = ::fabs(static_cast<double>(south));
  const double longer = std::max(across, down);
  // As exact as a division of 64-bit integers, which some processors take five times as long over.
  const auto slope = static_cast<std::uint32_t>(std::min(across, down) * (1 << 20) / std::max(longer, 1.0));
  const std::int32_t low = kArcTangents[slope >> 12U];
  const std::int32_t high = kArcTangents[(slope >> 12U) + 1];
  MilliDegrees angle = (low + (high - low) * static_cast<std::int32_t>(slope & 4095U) / 4096 + 128) / 256;
  // Sums and not branches, as in a crowd the octant cannot be foreseen.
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

}  // namespace navsim
