// Opening and shutting doors, by NPCs and by command.
#pragma once

#include "npc/scene.hpp"

namespace navsim {

/// Whether any NPC, active or not, or any bug is in the area.
[[nodiscard]] bool is_anyone_in(const Scene& scene, const Area& area);

/// Overrides whatever the door was about to do. It waits to shut while a body is in it.
void command_door(const Scene& scene, Cell at, DoorState state);
void forget_door(const Scene& scene, Cell at);

/// The doors phase of a tick.
void work_doors(const Scene& scene);

}  // namespace navsim
