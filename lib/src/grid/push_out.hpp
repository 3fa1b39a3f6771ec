// The rule by which a body slides along walls: it moves in short steps, and is pushed out of the walls after
// each. Obstacles::slide() applies it to any one body, and the crowd to many small ones at once.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "math/geometry.hpp"

namespace navsim {

/// How far a body may overlap a wall. It lets a radius of 0.5 pass a gap of 1 in spite of rounding.
inline constexpr Fixed kSkin = kCell / 256;

/// A body that this many pushes do not get out of the walls cannot take its step.
inline constexpr int kMostPushes = 6;

/// The overlap, in cells, that is let be after this many pushes.
[[nodiscard]] constexpr float tolerated_depth(int pushes) {
  return (pushes == kMostPushes ? kSkin : 2) * kCellsPerFixed;
}

/// A move, cut into steps of at most half a radius. Those cannot put the body's centre inside a wall, so it is
/// always pushed back out on the side that it came from.
class SlideSteps {
 public:
  SlideSteps() = default;
  SlideSteps(Position from, Position to, Fixed radius) : dx_(to.x - from.x), dy_(to.y - from.y) {
    const Fixed longer = std::max(std::abs(dx_), std::abs(dy_));
    count_ = longer < radius / 2 ? 1 : longer / (radius / 2) + 1;
  }

  [[nodiscard]] bool are_done() const { return taken_ == count_; }
  /// Where the next step leads from `at`.
  [[nodiscard]] Position take(Position at) {
    const std::int64_t step = taken_++;
    const auto share = [&](std::int64_t whole) {
      return static_cast<Fixed>(count_ == 1 ? whole : whole * (step + 1) / count_ - whole * step / count_);
    };
    return {at.x + share(dx_), at.y + share(dy_), at.z};
  }

 private:
  Fixed dx_ = 0;
  Fixed dy_ = 0;
  std::int32_t count_ = 0;
  std::int32_t taken_ = 0;
};

}  // namespace navsim
