// What visits and routines are made of: a walk to a place, and a stay there.
#pragma once

#include <vector>

#include "rooms/premises.hpp"

namespace navsim {

/// Beneath every order that can be given.
inline constexpr std::int32_t kRoutinePriority = -1'000'000;

/// The layer of this priority, if it is a duty.
[[nodiscard]] OrderLayer* duty_layer(Mind& mind, std::int32_t priority);
[[nodiscard]] Position goal_of(const OrderLayer& duty);

void take_duty(const Scene& scene, Row row, std::int32_t priority, Position goal, Duty duty);
void drop_duty(const Scene& scene, Row row, std::int32_t priority);
/// Walks back, if it has been shoved off the place where the duty that drives it has it stand.
void hold_post(const Scene& scene, Row row);

/// The tick at which a seeded stay ends, if it starts now.
[[nodiscard]] Tick end_of_stay(const Scene& scene, Row row, Duration least, Duration most);

/// The cells of an area by Manhattan distance from a cell, then row, then column.
[[nodiscard]] std::vector<Cell> cells_by_nearness(const Area& area, Cell to);

}  // namespace navsim
