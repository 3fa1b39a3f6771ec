// What an NPC in traffic sees: the bodies near it, and the way ahead. Lengths are in cells.
#pragma once

#include "npc/state/step_context.hpp"
#include "npc/traffic/neighbour.hpp"

namespace navsim {

/// Calls `visit(neighbour)`, in no set order, for each body with a gap of under `margin` to the NPC's own.
template <class Visit>
void for_each_neighbour(const StepContext& step, Row row, float margin, const Visit& visit) {
  const Npcs& npcs = step.npcs;
  const Position at = npcs.position(row);
  step.for_each_reaching(row, npcs.radius[row] + in_fixed(margin) + kSkin, [&](Row other) {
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
