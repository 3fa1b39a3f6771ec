#include "rooms/tasks.hpp"

#include <algorithm>

#include "grid/placement.hpp"

namespace navsim {

OrderLayer* task_layer(Orders& orders, Row row, std::int32_t priority) {
  const auto index = orders.find(row, priority);
  return index && orders.layers(row)[*index].task ? &orders.layers(row)[*index] : nullptr;
}

Position goal_of(const Orders& orders, const OrderLayer& task) {
  return std::get<GoTo>(orders.record(task).order).to;
}

void end_task(const RoomAccess& rooms, Row row, std::int32_t priority) {
  const OrderLayer* layer = task_layer(rooms.orders, row, priority);
  if (layer == nullptr) {
    return;
  }
  const bool is_top = layer == &rooms.orders.top(row);
  rooms.transitions.end_order(row, layer - rooms.orders.layers(row).data(),
                              layer->task->is_there ? OrderOutcome::kArrived : OrderOutcome::kStopped);
  if (is_top) {
    rooms.transitions.update_speed(row);
  }
}

void hold_post(const StepContext& step, const RoomAccess& rooms, Row row) {
  const Npcs& npcs = step.npcs;
  const OrderLayer& layer = npcs.orders.top(row);
  if (!layer.task || !layer.task->is_there || npcs.active[row] == 0 || npcs.traffic.is_yielding(row) ||
      npcs.orders.state(row) == OrderState::kStarting || npcs.has(row, Signal::kTouched)) {
    return;
  }
  const Position post = goal_of(npcs.orders, layer);
  const Fixed slack = std::max(to_fixed(step.settings.orders.point_within), layer.stopped_short) + kCell / 2;
  // If the body no longer fits at the goal, because of a new wall or prop, the NPC stays where it is.
  if (!is_within(npcs.position(row), post, slack) && step.obstacles(row).fits(post)) {
    rooms.transitions.restart(row);
  }
}

Tick end_of_stay(const StepContext& step, Row row, Duration least, Duration most) {
  const Tick shortest = step.rules.ticks(least);
  const Tick spread = std::max<Tick>(step.rules.ticks(most) - shortest, 0);
  return step.tick + shortest +
         static_cast<Tick>(step.random(row, Purpose::kDwell).next() % static_cast<std::uint64_t>(spread + 1));
}

std::vector<Cell> cells_by_nearness(const Area& area, Cell to) {
  std::vector<Cell> cells;
  for_each_cell(area, [&](Cell cell) { cells.push_back(cell); });
  std::ranges::stable_sort(cells, {},
                           [&](Cell cell) { return std::abs(cell.x - to.x) + std::abs(cell.y - to.y); });
  return cells;
}

}  // namespace navsim
