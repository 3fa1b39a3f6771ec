#include "npc/doors.hpp"

#include <algorithm>

#include "npc/errands.hpp"

namespace navsim {
namespace {

void change_door(const Scene& scene, const Door& door, DoorState to, std::optional<NpcId> by) {
  const DoorState from = door.state;
  if (from == to) {
    return;
  }
  if (from == DoorState::kLocked) {
    scene.events.emplace_back(DoorUnlocked{door.id, by});
  }
  if (to == DoorState::kOpen) {
    scene.events.emplace_back(DoorOpened{door.id, by});
  } else if (from == DoorState::kOpen) {
    scene.events.emplace_back(DoorClosed{door.id, by});
  }
  scene.grid.set_door(door.at, to);
  scene.door_changed(door.at);
}

/// Returns whether the task is done.
bool try_task(const Scene& scene, const DoorTask& task) {
  const Door* door = scene.grid.door_at(task.at);
  if (door == nullptr) {
    return true;
  }
  const bool shuts = door->state == DoorState::kOpen && task.to != DoorState::kOpen;
  if (scene.tick < task.due || (shuts && is_anyone_in(scene, area_of(task.at)))) {
    return false;
  }
  change_door(scene, *door, task.to, task.by);
  return true;
}

/// The NPC has this door just ahead of it.
void approach(const Scene& scene, Row row, const Door& door) {
  std::vector<DoorTask>& tasks = scene.affairs.door_tasks;
  const auto task = std::ranges::find(tasks, door.at, &DoorTask::at);
  const NpcId id = scene.npcs.id[row];
  if (door.state != DoorState::kOpen) {
    scene.npcs.set(row, kAtDoor);
    if (task == tasks.end()) {
      change_door(scene, door, DoorState::kClosed, id);
      tasks.push_back(
          {door.at, DoorState::kOpen, id, scene.tick + scene.rules.ticks(scene.settings.doors.open_time)});
    }
  } else if (door.close_after) {
    // Each who comes puts off the shutting, so the last of a group does it.
    const DoorTask shut{door.at, DoorState::kClosed, id, scene.tick + 2};
    if (task == tasks.end()) {
      tasks.push_back(shut);
    } else if (task->by) {
      *task = shut;
    }
  }
}

void approach_doors(const Scene& scene, Row row) {
  constexpr float kJustPast = -0.25F;
  Npcs& npcs = scene.npcs;
  npcs.clear(row, kAtDoor);
  if (npcs.has(row, kHolding) || npcs.stride[row].speed == 0) {
    return;
  }
  const float reach = std::max(static_cast<float>(scene.settings.doors.reach), in_cells(npcs.radius[row]) + 1);
  const float rest = rest_of_way(npcs, row);
  for (const Milestone& passed : npcs.mind[row].way->doors) {
    const float ahead = rest - passed.rest;
    const Door* door = ahead > kJustPast && ahead <= reach ? scene.grid.door_at(cell_of(passed.at)) : nullptr;
    if (door != nullptr && scene.obstacles(row).filter.may_use(*door)) {
      approach(scene, row, *door);
    }
  }
}

}  // namespace

bool is_anyone_in(const Scene& scene, const Area& area) {
  const Npcs& npcs = scene.npcs;
  const Position centre = centre_of({area.x0, area.y0, area.z});
  const Fixed span = (area.x1 - area.x0) * kCell;
  for (Row row = 0; row < npcs.size(); ++row) {
    const Fixed reach = npcs.radius[row] + kCell;
    const bool is_in_line = static_cast<std::uint32_t>(npcs.x[row] - centre.x + reach) <=
                            static_cast<std::uint32_t>(span + 2 * reach);
    if (is_in_line && reaches_into(npcs.position(row), npcs.radius[row], area)) {
      return true;
    }
  }
  return any_cell(area, scene.holds_bug);
}

void forget_door(const Scene& scene, Cell at) {
  std::erase_if(scene.affairs.door_tasks, [&](const DoorTask& task) { return task.at == at; });
}

void command_door(const Scene& scene, Cell at, DoorState state) {
  forget_door(scene, at);
  const DoorTask task{at, state, std::nullopt, scene.tick};
  if (!try_task(scene, task)) {
    scene.affairs.door_tasks.push_back(task);
  }
}

void work_doors(const Scene& scene) {
  if (scene.grid.doors().empty() && scene.affairs.changes.empty()) {
    return;
  }
  std::erase_if(scene.affairs.door_tasks, [&](const DoorTask& task) { return try_task(scene, task); });
  for_each_flagged(scene.npcs, kHasDoors, [&](Row row) { approach_doors(scene, row); });
}

}  // namespace navsim
