// A task is an order to walk to a place and stay there. Visits and routines are both built from tasks.
#pragma once

#include <vector>

#include "rooms/room_state.hpp"

namespace navsim {

inline constexpr std::int32_t kRoutinePriority = kLowestPriority;

/// The NPC's order of this priority, if it is a task.
[[nodiscard]] OrderLayer* task_layer(Orders& orders, Row row, std::int32_t priority);
[[nodiscard]] Position goal_of(const Orders& orders, const OrderLayer& task);

/// Does nothing if the NPC has no task of this priority.
void end_task(const RoomAccess& rooms, Row row, std::int32_t priority);
/// If the NPC's top order is a task and it has been pushed away from the task's goal, sends it back there.
void hold_post(const StepContext& step, const RoomAccess& rooms, Row row);

/// The tick at which a stay that starts now will end. Its length is random, from `least` to `most`.
[[nodiscard]] Tick end_of_stay(const StepContext& step, Row row, Duration least, Duration most);

/// The cells of an area, sorted by Manhattan distance from a cell, then row, then column.
[[nodiscard]] std::vector<Cell> cells_by_nearness(const Area& area, Cell to);

}  // namespace navsim
