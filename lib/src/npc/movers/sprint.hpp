// Sprinting, and the stamina that it takes.
#pragma once

#include "npc/state/step_context.hpp"

namespace navsim {

/// What decides a sprint.
struct SprintCase {
  Urgency urgency = Urgency::kNone;
  bool outdoors = true;
  bool was_sprinting = false;
  double stamina = 1;
  MilliDegrees turns_ahead = 0;
};

[[nodiscard]] bool may_sprint(const SprintCase& now, const SprintSettings& settings);

/// Starts or ends a sprint, and spends or regains a tick's stamina.
void update_sprint(const StepContext& step, Sprints& sprints, Row row);

}  // namespace navsim
