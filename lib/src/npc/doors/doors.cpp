#include "npc/doors/doors.hpp"

#include <algorithm>

namespace navsim {
namespace {

void change_door(const DoorAccess& doors, const Door& door, DoorState to, std::optional<NpcId> by) {
  const DoorState from = door.state;
  if (from == to) {
    return;
  }
  if (from == DoorState::kLocked) {
    doors.events.emplace_back(DoorUnlocked{door.id, by});
  }
  if (to == DoorState::kOpen) {
    doors.events.emplace_back(DoorOpened{door.id, by});
  } else if (from == DoorState::kOpen) {
    doors.events.emplace_back(DoorClosed{door.id, by});
  }
  doors.set_state(door.at, to);
}

/// Returns whether the change is done with.
bool try_change(const StepContext& step, const DoorAccess& doors, const PendingDoor& change) {
  const Door* door = step.grid.door_at(change.at);
  if (door == nullptr) {
    return true;
  }
  const bool shuts = door->state == DoorState::kOpen && change.to != DoorState::kOpen;
  if (step.tick < change.due || (shuts && doors.is_occupied(area_of(change.at)))) {
    return false;
  }
  change_door(doors, *door, change.to, change.by);
  return true;
}

/// For an NPC that has this door just ahead of it. Returns whether it has to wait for it.
bool approach(const StepContext& step, DoorAccess& doors, NpcId id, const Door& door) {
  PendingDoor* pending = doors.pending.find(door.at);
  if (door.state != DoorState::kOpen) {
    if (pending == nullptr) {
      change_door(doors, door, DoorState::kClosed, id);
      doors.pending.add(
          {door.at, DoorState::kOpen, id, step.tick + step.rules.ticks(step.settings.doors.open_time)});
    }
    return true;
  }
  if (door.close_after) {
    // Each NPC that comes puts off the shutting, so the last of a group shuts the door.
    const PendingDoor shut{door.at, DoorState::kClosed, id, step.tick + 2};
    if (pending == nullptr) {
      doors.pending.add(shut);
    } else if (pending->by) {
      *pending = shut;
    }
  }
  return false;
}

/// Returns whether the NPC has to wait for a door.
bool approach_doors(const StepContext& step, DoorAccess& doors, Row row) {
  constexpr float kJustPast = -0.25F;
  const Npcs& npcs = step.npcs;
  if (npcs.locomotion.is_holding(row) || npcs.locomotion.speed(row) == 0) {
    return false;
  }
  const float reach = std::max(static_cast<float>(step.settings.doors.reach), in_cells(npcs.radius[row]) + 1);
  const float rest = npcs.remaining_length(row);
  bool waits = false;
  for (const Corner& passed : npcs.locomotion.path(row).doors) {
    const float ahead = rest - passed.rest;
    const Door* door = ahead > kJustPast && ahead <= reach ? step.grid.door_at(cell_of(passed.at)) : nullptr;
    if (door != nullptr && step.filter(row).may_use(*door)) {
      waits = approach(step, doors, npcs.id[row], *door) || waits;
    }
  }
  return waits;
}

}  // namespace

PendingDoor* PendingDoors::find(Cell at) {
  for (; indexed_ < changes_.size(); ++indexed_) {
    if (grid_.contains(changes_[indexed_].at)) {
      places_.emplace(grid_.index(changes_[indexed_].at), indexed_);
    }
  }
  const auto found = places_.find(grid_.index(at));
  return found != places_.end() ? &changes_[found->second] : nullptr;
}

void PendingDoors::forget(Cell at) {
  if (PendingDoor* change = find(at)) {
    change->at = {-1, -1};
    places_.erase(grid_.index(at));
  }
}

void PendingDoors::retire(const std::function<bool(const PendingDoor&)>& is_done) {
  std::erase_if(changes_, std::cref(is_done));
  places_.clear();
  indexed_ = 0;
}

void command_door(const StepContext& step, DoorAccess& doors, Cell at, DoorState state) {
  doors.pending.forget(at);
  const PendingDoor change{at, state, std::nullopt, step.tick};
  if (!try_change(step, doors, change)) {
    doors.pending.add(change);
  }
}

void work_doors(const StepContext& step, DoorAccess& doors, Locomotion& locomotion) {
  doors.pending.retire([&](const PendingDoor& change) { return try_change(step, doors, change); });
  for_each_match(locomotion.with_doors_on_path(),
                 [&](Row row) { locomotion.set_waiting_for_door(row, approach_doors(step, doors, row)); });
}

}  // namespace navsim
