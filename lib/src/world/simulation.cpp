#include "world/simulation.hpp"

namespace navsim {

StepContext Simulation::step_context() {
  return {*rules,  state.tick, grid,  state.congestion, state.npcs,
          planner, floods,     crowd, host.executor,    *kernels};
}

DoorAccess Simulation::door_access(BodyIndex& bodies) {
  const auto set_state = [this](Cell at, DoorState to) {
    const bool was_locked = grid.door_at(at)->state == DoorState::kLocked;
    grid.set_door(at, to);
    note_grid_change(area_of(at), was_locked);
  };
  return {{state.pending_doors, grid}, events, set_state, [this, &bodies](const Area& area) {
            return is_occupied(bodies, area);
          }};
}

Features Simulation::features() const {
  Features used;
  if (!state.rooms.layout->rooms.empty()) {
    used.add(Feature::kRooms);
  }
  if (!state.links.empty()) {
    used.add(Feature::kLinks);
  }
  return used;
}

bool Simulation::has_bug_in(const Area& area) const {
  return any_cell(area, [&](Cell cell) { return state.swarm.is_occupied(grid, cell); });
}

bool Simulation::is_occupied(BodyIndex& bodies, const Area& area) const {
  return bodies.any_reaches_into(area) || has_bug_in(area);
}

BugContext Simulation::bug_context() {
  const BugSettings& bugs = rules->settings.bugs;
  return {grid,   rules->seed, state.tick,       bugs.planner, rules->ticks(bugs.step),
          events, work,        rules->tick_rate, bugs.budget};
}

void Simulation::set_cell(Cell cell, char symbol) {
  if (grid.at(cell) != symbol) {
    grid.set_cell(cell, symbol);
    changed_cells.push_back(cell);
  }
}

void Simulation::note_grid_change(const Area& area, bool opens) {
  for_each_cell(area, [&](Cell cell) {
    planner.note_change(cell);
    state.swarm.note_change(cell);
  });
  floods.clear();
  // Each NPC tests its path against each entry, so a flood of edits is merged into boxes.
  constexpr std::size_t kMostChanges = 16;
  std::vector<GridChange>& changes = state.grid_changes;
  if (changes.size() >= kMostChanges && changes.back().area.z == area.z) {
    Area& box = changes.back().area;
    box = {std::min(box.x0, area.x0), std::min(box.y0, area.y0), std::max(box.x1, area.x1),
           std::max(box.y1, area.y1), area.z};
    changes.back().tick = state.tick;
    changes.back().opens = changes.back().opens || opens;
  } else {
    changes.push_back({area, state.tick, opens});
  }
}

}  // namespace navsim
