// What visits and routines are made of: a task, which is a walk to a place and a stay there.
#pragma once

#include <vector>

#include "rooms/room_state.hpp"

namespace navsim {

/// Beneath every order that can be given.
inline constexpr std::int32_t kRoutinePriority = -1'000'000;

/// The NPC's order of this priority, if it is a task.
[[nodiscard]] OrderLayer* task_layer(Orders& orders, Row row, std::int32_t priority);
[[nodiscard]] Position goal_of(const Orders& orders, const OrderLayer& task);

void give_task(const StepContext& step, const RoomAccess& rooms, Row row, std::int32_t priority, Position goal,
               const Task& task);
/// Does nothing if the NPC has no task of this priority.
void end_task(const RoomAccess& rooms, Row row, std::int32_t priority);
/// Sends an NPC back, if it has been shoved off the place where its top order, a task, has it stand.
void hold_post(const StepContext& step, const RoomAccess& rooms, Row row);

/// The tick at which a seeded stay ends, if it starts now.
[[nodiscard]] Tick end_of_stay(const StepContext& step, Row row, Duration least, Duration most);

/// The cells of an area by Manhattan distance from a cell, then row, then column.
[[nodiscard]] std::vector<Cell> cells_by_nearness(const Area& area, Cell to);

}  // namespace navsim
