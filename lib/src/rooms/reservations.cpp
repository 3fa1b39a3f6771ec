#include "rooms/reservations.hpp"

#include <algorithm>
#include <utility>

#include "npc/orders/goals.hpp"
#include "rooms/tasks.hpp"

namespace navsim {

void Reservations::add_claims(Row row) {
  const Npcs& npcs = step_.npcs;
  for (const OrderLayer& layer : npcs.orders.layers(row)) {
    if (!layer.task || layer.task->activity == Activity::kIdleWandering) {
      continue;
    }
    const Claim claim{row, npcs.orders.record(layer).id};
    const Position goal = goal_of(npcs.orders, layer);
    for_each_cell(cells_under(goal, goal, npcs.radius[row]), [&](Cell cell) {
      if (!step_.grid.contains(cell)) {
        return;
      }
      if (auto& claims = claims_[step_.grid.index(cell)]; std::ranges::find(claims, claim) == claims.end()) {
        claims.push_back(claim);
      }
    });
  }
}

bool Reservations::is_claimed(Cell cell) {
  const Npcs& npcs = step_.npcs;
  if (!std::exchange(has_claims_, true)) {
    for (Row row = 0; row < npcs.size(); ++row) {
      add_claims(row);
    }
  }
  const auto found = claims_.find(step_.grid.index(cell));
  if (found == claims_.end()) {
    return false;
  }
  std::erase_if(found->second, [&](const Claim& claim) {
    return std::ranges::none_of(npcs.orders.layers(claim.row), [&](const OrderLayer& layer) {
      return npcs.orders.record(layer).id == claim.task;
    });
  });
  return std::ranges::any_of(
      found->second, [&](const Claim& claim) { return claim.row != row_ && npcs.active[claim.row] != 0; });
}

bool Reservations::is_free(Cell cell) {
  return step_.grid.contains(cell) && !is_claimed(cell) && can_stand_on(step_, row_, cell);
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
  const auto around = step_.floods.flood(step_.planner, step_.grid, *best, step_.filter(row_), kFurthestBack);
  const Area floor = floor_of(room);
  for (const Reached& reached : around->cells()) {
    if (floor.contains(reached.cell) && is_free(reached.cell)) {
      return reached.cell;
    }
  }
  return std::nullopt;
}

}  // namespace navsim
