// The moves of NPCs that are not walking a path: those that hold, are driven, are knocked back or are on a
// link.
#pragma once

#include <array>
#include <span>

#include "npc/state/transitions.hpp"

namespace navsim {

/// A command's velocity in cells a tick, no faster than any body may go.
[[nodiscard]] Vec2 per_tick(const Rules& rules, const std::array<double, 2>& velocity);

/// On level floor, for an NPC that is driven.
[[nodiscard]] Vec2 drive_velocity(const Rules& rules, const Npcs& npcs, Row row);

/// Ends the knock-backs whose time is up. It runs before the orders are followed.
void end_pushes(const StepContext& step, Transitions& transitions);

/// Replaces their intents. It runs last before steering, so that no rule of traffic changes them again.
void take_direct_control(const StepContext& step, Bodies& bodies, StuckRecovery& recovery,
                         std::span<Intent> intents);

}  // namespace navsim
