// What visits and routines are made of: a place to stand that nobody else has claimed, and a walk there.
#pragma once

#include <optional>
#include <set>
#include <span>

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

/// The cells that one NPC could stand on.
class Footholds {
 public:
  Footholds(const Scene& scene, const Premises& premises, Row row);

  [[nodiscard]] bool is_reachable(Cell cell) const;
  [[nodiscard]] bool is_free(Cell cell) const {
    return is_reachable(cell) && !claimed_.contains(scene_.grid.index(cell));
  }
  /// The first of the cells that is free. If others have claimed all that it can reach, the free cell of
  /// the room that is the shortest walk from the first of those.
  [[nodiscard]] std::optional<Cell> first_free(std::span<const Cell> cells, const Room& room) const;

 private:
  const Scene& scene_;
  Row row_;
  std::set<std::uint32_t> claimed_;
};

/// The cells of an area by Manhattan distance from a cell, then row, then column.
[[nodiscard]] std::vector<Cell> cells_by_nearness(const Area& area, Cell to);

}  // namespace navsim
