// How an NPC in traffic sees the bodies around it. Lengths are in cells.
#pragma once

#include "npc/state/step_context.hpp"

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

/// Calls `visit(neighbour)`, in no set order, for each body with a gap of under `margin` to the NPC's own.
template <class Visit>
void for_each_neighbour(const StepContext& step, Row row, float margin, const Visit& visit) {
  const Npcs& npcs = step.npcs;
  const Position at = npcs.position(row);
  step.for_each_reaching(at, npcs.radius[row] + in_fixed(margin) + kSkin, [&](Row other) {
    const Vec2 apart = between(at, npcs.position(other));
    const float radii = in_cells(npcs.radius[row] + npcs.radius[other]);
    if (const float far = length(apart); other != row && far - radii < margin) {
      visit(Neighbour{other, apart, apart / std::max(far, kCellsPerFixed), radii, far - radii});
    }
  });
}

/// The direction in which the NPC wants to walk in this tick, or zero.
[[nodiscard]] inline Vec2 heading_of(const StepContext& step, Row row) {
  const Intent& intent = step.intents()[row];
  return intent.preferred_speed > 0 ? intent.preferred_velocity / intent.preferred_speed : Vec2{0, 0};
}

/// From an NPC that has a path to the point `length` further along it.
[[nodiscard]] inline Vec2 look_ahead(const Npcs& npcs, Row row, float length) {
  const Position at = npcs.position(row);
  const PathCursor& cursor = npcs.locomotion.cursor(row);
  const Vec2 to_corner = between(at, {cursor.corner_x, cursor.corner_y});
  return dot(to_corner, to_corner) > length * length
             ? capped(to_corner, length)
             : between(at, point_ahead(npcs.locomotion.path(row), cursor.index, at, length));
}

}  // namespace navsim
