#include "world/simulation.hpp"

namespace navsim {

Scene Simulation::scene() {
  return {*rules,
          rules->settings,
          state.tick,
          grid,
          planner,
          state.npcs,
          state.affairs,
          crowd,
          directory,
          events,
          work,
          host.executor,
          [this](Cell cell) { return state.swarm.is_occupied(grid, cell); },
          [this](Cell cell) { note_grid_change(area_of(cell)); }};
}

BugContext Simulation::bug_context() {
  return {
      grid,   rules->seed, state.tick, rules->settings.bugs.planner, rules->ticks(rules->settings.bugs.step),
      events, work};
}

void Simulation::set_cell(Cell cell, char symbol) {
  if (grid.at(cell) != symbol) {
    grid.set_cell(cell, symbol);
    changed_cells.push_back(cell);
  }
}

void Simulation::note_grid_change(const Area& area) {
  for_each_cell(area, [&](Cell cell) {
    planner.note_change(cell);
    state.swarm.note_change(cell);
  });
  // Each NPC tests its way against each entry, so a flood of edits is merged into boxes.
  constexpr std::size_t kMostChanges = 16;
  std::vector<GridChange>& changes = state.affairs.changes;
  if (changes.size() >= kMostChanges && changes.back().area.z == area.z) {
    Area& box = changes.back().area;
    box = {std::min(box.x0, area.x0), std::min(box.y0, area.y0), std::max(box.x1, area.x1),
           std::max(box.y1, area.y1), area.z};
    changes.back().tick = state.tick;
  } else {
    changes.push_back({area, state.tick});
  }
}

}  // namespace navsim
