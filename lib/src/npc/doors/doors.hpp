// Opening and shutting doors, by NPCs and by command.
#pragma once

#include <cstdint>
#include <functional>
#include <unordered_map>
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

/// Finds the pending change of a door, of which there is at most one. It lives for one phase.
class PendingDoors {
 public:
  PendingDoors(std::vector<PendingDoor>& changes, const Grid& grid) : changes_(changes), grid_(grid) {}

  [[nodiscard]] PendingDoor* find(Cell at);
  /// The door has no pending change.
  void add(const PendingDoor& change) { changes_.push_back(change); }
  /// Moves the change off the map, where the doors phase finds no door and drops it.
  void forget(Cell at);
  /// Tries each change, oldest first, and drops those for which `is_done` returns true.
  void retire(const std::function<bool(const PendingDoor&)>& is_done);

 private:
  std::vector<PendingDoor>& changes_;
  const Grid& grid_;
  std::unordered_map<std::uint32_t, std::size_t> places_;  ///< By cell index, for the first `indexed_` changes.
  std::size_t indexed_ = 0;
};

/// What working the doors may change, and the two things that it has to ask of the world.
struct DoorAccess {
  PendingDoors pending;
  Events& events;
  std::function<void(Cell, DoorState)> set_state;
  std::function<bool(const Area&)> is_occupied;  ///< By any NPC or bug.
};

/// Overrides whatever the door was about to do. It waits to shut while a body is in it.
void command_door(const StepContext& step, DoorAccess& doors, Cell at, DoorState state);

/// The doors phase: finishes the changes that are due, and has NPCs open the doors just ahead of them.
void work_doors(const StepContext& step, DoorAccess& doors, Locomotion& locomotion);

}  // namespace navsim
