// Following a way: what each NPC would do in this tick if it were alone.
#pragma once

#include "npc/scene.hpp"

namespace navsim {

/// The spring's pull on a body that is `offset` from a point of a segment: square to the segment, zero
/// on it, and at most `cap`.
[[nodiscard]] inline Vec2 spring_pull(Vec2 along, Vec2 offset, float stiffness, float cap) {
  return right_of(along) * std::min(std::max(-cross(along, offset) * stiffness, -cap), cap);
}

/// Takes the mover from the order, else from the NPC, else from the settings.
void choose_mover(const Scene& scene, Row row);

/// A bound on the NPC's move in any one tick, on any ground and under any pressure.
[[nodiscard]] Fixed longest_move(const Rules& rules, const Grid& grid, const Npcs& npcs, Row row);

/// Fills the crowd's intents.
void follow_ways(const Scene& scene);

}  // namespace navsim
