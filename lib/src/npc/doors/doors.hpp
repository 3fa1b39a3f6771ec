// Opening and shutting doors, by NPCs and by command.
#pragma once

#include <functional>
#include <vector>

#include "npc/state/step_context.hpp"

namespace navsim {

/// A door that is on its way to another state.
struct PendingDoor {
  Cell at;
  DoorState to = DoorState::kOpen;
  std::optional<NpcId> by;
  Tick due = 0;

  static void fields(auto& self, auto& visit) {
    visit(self.at, Field("at"));
    visit(self.to, Field("to"));
    visit(self.by, Field("by"));
    visit(self.due, Field("due"));
  }
};

/// What working the doors may change, and the two things that it has to ask of the world.
struct DoorAccess {
  std::vector<PendingDoor>& pending;
  Events& events;
  std::function<void(Cell, DoorState)> set_state;
  std::function<bool(const Area&)> is_occupied;  ///< By any NPC or bug.
};

/// Whether the body of any NPC, active or not, reaches into the area.
[[nodiscard]] bool is_any_npc_in(const Npcs& npcs, const Area& area);

/// Overrides whatever the door was about to do. It waits to shut while a body is in it.
void command_door(const StepContext& step, const DoorAccess& doors, Cell at, DoorState state);
void forget_door(const DoorAccess& doors, Cell at);

/// The doors phase: finishes the changes that are due, and has NPCs open the doors just ahead of them.
void work_doors(const StepContext& step, const DoorAccess& doors, Locomotion& locomotion);

}  // namespace navsim
