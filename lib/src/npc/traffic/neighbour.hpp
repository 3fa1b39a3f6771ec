// A body near an NPC in traffic, and whether it is in the way. Lengths are in cells.
#pragma once

#include "math/columns.hpp"
#include "math/geometry.hpp"

namespace navsim {

/// The ground that an NPC claims.
struct Claim {
  float length = 0;  ///< How far beyond its body it reaches.
  float width = 1;   ///< Times the width in which two bodies would touch.

  /// Coming out of a narrow place, it also claims the ground on both sides of the mouth. Otherwise each who
  /// left the mouth would be replaced by the next.
  [[nodiscard]] Claim widened_if(bool is_narrow) const {
    return is_narrow ? Claim{length + 0.5F, 1.8F} : *this;
  }
};

struct Neighbour {
  Row row = 0;
  Vec2 apart{0, 0};   ///< From the NPC to it.
  Vec2 toward{0, 0};  ///< The same, with length 1.
  float radii = 0;    ///< The sum of the two radii.
  float gap = 0;      ///< Between the two bodies.

  /// Whether it is on the ground that the NPC claims by walking along `heading`.
  [[nodiscard]] bool is_in_way(Vec2 heading, Claim claim) const {
    constexpr float kAhead = 0.15F;  // A body that is nearly abreast is not.
    return gap < claim.length && dot(heading, toward) > kAhead &&
           ::fabsf(cross(heading, apart)) < claim.width * radii;
  }
};

}  // namespace navsim
