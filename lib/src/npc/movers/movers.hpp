// The movers phase: the velocity that each NPC would take in this tick if it were alone.
#pragma once

#include <span>
#include <vector>

#include "npc/movers/landings.hpp"

namespace navsim {

/// Inverse masses decide who is moved by a contact. An idle NPC is easily pushed aside.
inline constexpr float kInverseMassWalking = 1;
inline constexpr float kInverseMassIdle = 16;

/// The furthest that a body of this speed may end up in one tick, pushes included.
[[nodiscard]] inline float travel_at(float speed) { return 1.05F * speed + kMaxContactPush; }

/// A bound on the NPC's move in any one tick, on any ground and under any pressure.
[[nodiscard]] Fixed longest_move(const Rules& rules, const Grid& grid, const Npcs& npcs, Row row);

/// Moves each NPC's cursor along its path, updates its sprint, and fills in its intent.
void follow_paths(const StepContext& step, Locomotion& locomotion, Sprints& sprints,
                  std::vector<Intent>& intents);

/// Overrides the intents of those who have been asked to step aside.
void step_aside(const StepContext& step, std::span<const StepAside> asked, std::span<Intent> intents);

}  // namespace navsim
