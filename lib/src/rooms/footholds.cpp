#include "rooms/footholds.hpp"

#include <algorithm>

#include "npc/goals.hpp"
#include "rooms/duties.hpp"

namespace navsim {

void Footholds::gather_claims() {
  has_claims_ = true;
  const Npcs& npcs = scene_.npcs;
  const auto count_other = [&](Row row) { count_claims(row, row == row_ ? 0 : 1); };
  for_each_flagged(npcs, kHasStatus, count_other);
  for (const Visit& visit : premises_.visits) {
    if (const auto row = row_of(npcs.id, visit.npc()); row && !npcs.has(*row, kHasStatus)) {
      count_other(*row);
    }
  }
}

void Footholds::count_claims(Row row, std::int32_t change) {
  const Npcs& npcs = scene_.npcs;
  if (!has_claims_ || npcs.active[row] == 0) {
    return;
  }
  for (const OrderLayer& layer : npcs.mind[row].layers) {
    if (layer.duty && layer.duty->activity != Activity::kIdleWandering) {
      for_each_cell(cells_under(goal_of(layer), goal_of(layer), npcs.radius[row]), [&](Cell cell) {
        if (scene_.grid.contains(cell)) {
          claims_[scene_.grid.index(cell)] += change;
        }
      });
    }
  }
}

bool Footholds::is_free(Cell cell) {
  if (!has_claims_) {
    gather_claims();
  }
  return scene_.grid.contains(cell) && claims_[scene_.grid.index(cell)] == 0 &&
         can_stand_on(scene_, row_, cell);
}

std::optional<Cell> Footholds::first_free(std::span<const Cell> cells, const Room& room) {
  constexpr float kFurthestBack = 16;
  if (const auto free = std::ranges::find_if(cells, [&](Cell cell) { return is_free(cell); });
      free != cells.end()) {
    return *free;
  }
  const auto best = std::ranges::find_if(cells, [&](Cell cell) { return can_stand_on(scene_, row_, cell); });
  if (best == cells.end()) {
    return std::nullopt;
  }
  for (const Reached& reached : scene_.planner.flood(scene_.grid, *best, scene_.filter(row_), kFurthestBack)) {
    if (floor_of(room).contains(reached.cell) && is_free(reached.cell)) {
      return reached.cell;
    }
  }
  return std::nullopt;
}

}  // namespace navsim
