// How fast an NPC goes: role, mobility, pose, and sprinting with its stamina.
#pragma once

#include "npc/scene.hpp"

namespace navsim {

/// On floor, in cells a tick.
[[nodiscard]] float walking_speed(const Rules& rules, const Identity& identity, Fixed pose);

/// Brings the speed in an NPC's stride into line with who it is, and with the duty that drives it.
void choose_speed(const Scene& scene, Row row);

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
void update_sprint(const Scene& scene, Row row, bool is_walking);

}  // namespace navsim
