// The facing phase: where each NPC looks. No other phase reads that, so it never affects movement.
#pragma once

#include <optional>

#include "math/angle.hpp"
#include "npc/state/step_context.hpp"

namespace navsim {

[[nodiscard]] inline TurnLimits turn_limits(const Rules& rules) {
  const FacingSettings& settings = rules.settings.facing;
  return {from_degrees(std::min(settings.turn_rate / rules.tick_rate, 180.0)),
          from_degrees(settings.dead_zone)};
}

/// Turns every NPC toward what it looks at.
void turn_facings(const StepContext& step, Facings& facings, Signals& signals);

}  // namespace navsim
