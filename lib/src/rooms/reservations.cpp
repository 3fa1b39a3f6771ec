#include "rooms/reservations.hpp"

#include <algorithm>

#include "npc/orders/goals.hpp"
#include "rooms/tasks.hpp"

namespace navsim {

void Reservations::gather_claims() {
  has_claims_ = true;
  const Npcs& npcs = step_.npcs;
  const auto count_other = [&](Row row) { count_claims(row, row == row_ ? 0 : 1); };
  for_each_match(rows_in(npcs.has_routine, Toggle::kOn), count_other);
  for (const Visit& visit : rooms_.visits) {
    if (const auto row = row_of(npcs.id, visit.npc()); row && npcs.has_routine[*row] == Toggle::kOff) {
      count_other(*row);
    }
  }
}

void Reservations::count_claims(Row row, std::int32_t change) {
  const Npcs& npcs = step_.npcs;
  if (!has_claims_ || npcs.active[row] == 0) {
    return;
  }
  for (const OrderLayer& layer : npcs.orders.layers(row)) {
    if (layer.task && layer.task->activity != Activity::kIdleWandering) {
      const Position goal = goal_of(npcs.orders, layer);
      for_each_cell(cells_under(goal, goal, npcs.radius[row]), [&](Cell cell) {
        if (step_.grid.contains(cell)) {
          claims_[step_.grid.index(cell)] += change;
        }
      });
    }
  }
}

bool Reservations::is_free(Cell cell) {
  if (!has_claims_) {
    gather_claims();
  }
  return step_.grid.contains(cell) && claims_[step_.grid.index(cell)] == 0 && can_stand_on(step_, row_, cell);
}

std::optional<Cell> Reservations::first_free(std::span<const Cell> cells, const Room& room) {
  constexpr float kFurthestBack = 16;
  if (const auto free = std::ranges::find_if(cells, [&](Cell cell) { return is_free(cell); });
      free != cells.end()) {
    return *free;
  }
  const auto best = std::ranges::find_if(cells, [&](Cell cell) { return can_stand_on(step_, row_, cell); });
  if (best == cells.end()) {
    return std::nullopt;
  }
  for (const Reached& reached : step_.planner.flood(step_.grid, *best, step_.filter(row_), kFurthestBack)) {
    if (floor_of(room).contains(reached.cell) && is_free(reached.cell)) {
      return reached.cell;
    }
  }
  return std::nullopt;
}

}  // namespace navsim
