#include "rooms/duties.hpp"

#include <algorithm>

#include "grid/placement.hpp"
#include "npc/errands.hpp"
#include "npc/orders.hpp"
#include "npc/speed.hpp"

namespace navsim {

OrderLayer* duty_layer(Mind& mind, std::int32_t priority) {
  const auto found = std::ranges::find_if(mind.layers, [&](const OrderLayer& layer) {
    return layer.duty && options_of(layer).priority == priority;
  });
  return found == mind.layers.end() ? nullptr : &*found;
}

Position goal_of(const OrderLayer& duty) { return std::get<GoTo>(*duty.order).to; }

void take_duty(const Scene& scene, Row row, std::int32_t priority, Position goal, Duty duty) {
  OrderLayer layer;
  layer.order = std::make_shared<const Order>(
      GoTo{.to = goal, .within = scene.settings.orders.point_within, .options = {.priority = priority}});
  layer.duty = duty;
  if (add_layer(scene.npcs.mind[row], std::move(layer))) {
    start_over(scene.npcs, row);
  }
}

void drop_duty(const Scene& scene, Row row, std::int32_t priority) {
  Mind& mind = scene.npcs.mind[row];
  const OrderLayer* layer = duty_layer(mind, priority);
  if (layer == nullptr) {
    return;
  }
  if (layer == &mind.layers.back()) {
    end_order(scene.npcs, row);
    choose_speed(scene, row);
  } else {
    mind.layers.erase(mind.layers.begin() + (layer - mind.layers.data()));
  }
}

void hold_post(const Scene& scene, Row row) {
  Npcs& npcs = scene.npcs;
  const OrderLayer& layer = npcs.mind[row].layers.back();
  const Fixed slack = to_fixed(scene.settings.orders.point_within) + kCell / 2;
  // If its place has been built over, it stays wherever it got to.
  if (layer.duty && layer.duty->is_there && npcs.active[row] != 0 &&
      !npcs.has(row, kMakingWay | kNewOrder | kTouched) &&
      !is_within(npcs.position(row), goal_of(layer), slack) && scene.obstacles(row).fits(goal_of(layer))) {
    start_over(npcs, row);
  }
}

Tick end_of_stay(const Scene& scene, Row row, Duration least, Duration most) {
  const Tick shortest = scene.rules.ticks(least);
  const Tick spread = std::max<Tick>(scene.rules.ticks(most) - shortest, 0);
  return scene.tick + shortest +
         static_cast<Tick>(scene.draws(row, Purpose::kDwell).next() % static_cast<std::uint64_t>(spread + 1));
}

std::vector<Cell> cells_by_nearness(const Area& area, Cell to) {
  std::vector<Cell> cells;
  for_each_cell(area, [&](Cell cell) { cells.push_back(cell); });
  std::ranges::stable_sort(cells, {},
                           [&](Cell cell) { return std::abs(cell.x - to.x) + std::abs(cell.y - to.y); });
  return cells;
}

}  // namespace navsim
