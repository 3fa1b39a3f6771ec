// The movers phase: the velocity that each NPC would take in this tick if it were alone. No other code writes
// an Intent.
#pragma once

#include <span>
#include <vector>

#include "npc/movers/links.hpp"

namespace navsim {

/// The pull back toward its path on a body that is `offset` from a point of a segment. It is square to the
/// segment, zero on it, and at most `cap`.
[[nodiscard]] inline Vec2 spring_pull(Vec2 along, Vec2 offset, float stiffness, float cap) {
  return right_of(along) * std::min(std::max(-cross(along, offset) * stiffness, -cap), cap);
}

/// A bound on the NPC's move in any one tick, on any ground and under any pressure.
[[nodiscard]] Fixed longest_move(const Rules& rules, const Grid& grid, const Npcs& npcs, Row row);

/// Moves each NPC's cursor along its path, updates its sprint, and fills in its intent.
void follow_paths(const StepContext& step, Locomotion& locomotion, Sprints& sprints,
                  std::vector<Intent>& intents);

/// Overrides the intents of those who have been asked to step aside.
void step_aside(const StepContext& step, std::span<const StepAside> asked, std::span<Intent> intents);

}  // namespace navsim
