// The facing phase: where each NPC looks. No other phase reads that, so it never affects movement.
#pragma once

#include <optional>

#include "math/angle.hpp"
#include "npc/state/step_context.hpp"

namespace navsim {

struct TurnLimits {
  MilliDegrees fastest = 0;    ///< In one tick.
  MilliDegrees dead_zone = 0;  ///< A smaller turn is not made.
};

[[nodiscard]] inline TurnLimits turn_limits(const Rules& rules) {
  const FacingSettings& settings = rules.settings.facing;
  return {from_degrees(std::min(settings.turn_rate / rules.tick_rate, 180.0)),
          from_degrees(settings.dead_zone)};
}

/// One tick's turn from `facing` toward `target`, by the shorter arc.
[[nodiscard]] constexpr MilliDegrees turned(MilliDegrees facing, MilliDegrees target, TurnLimits limits) {
  const MilliDegrees turn = turn_between(facing, target);
  const bool is_tiny = turn < limits.dead_zone && turn > -limits.dead_zone;
  // The last but one step leaves enough for the last, so that a long turn ends exactly on its target.
  const MilliDegrees size = turn < 0 ? -turn : turn;
  const MilliDegrees most = size > limits.fastest && size - limits.fastest < limits.dead_zone
                                ? std::max(size - limits.dead_zone, 1)
                                : limits.fastest;
  return wrapped(facing + (is_tiny ? 0 : std::clamp(turn, -most, most)));
}

/// Turns every NPC toward what it looks at.
void turn_facings(const StepContext& step, Facings& facings, Signals& signals);

}  // namespace navsim
