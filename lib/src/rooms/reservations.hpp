// Finds cells to stand on that no other NPC has reserved. A task reserves the cells that the NPC's body will
// cover at its goal.
#pragma once

#include <optional>
#include <span>
#include <unordered_map>

#include "rooms/room_state.hpp"

namespace navsim {

/// Answers queries for one NPC at a time, and lives for one command or phase. The reservations are collected at
/// the first query and then updated incrementally, so the cost for a group is linear in its size.
class Reservations {
 public:
  Reservations(const StepContext& step, const RoomState& rooms) : step_(step), rooms_(rooms) {}

  /// Calls `act()` with this NPC's own reservations lifted. `act` may call the queries below and change this
  /// NPC's tasks, but not those of another NPC.
  template <class Act>
  void serve(Row row, const Act& act) {
    row_ = row;
    count_claims(row, -1);
    act();
    count_claims(row, 1);
  }

  [[nodiscard]] bool is_free(Cell cell);
  /// The first free cell in `cells`. If all the reachable ones are reserved, returns the free cell in the room
  /// that is the shortest walk from the first reachable one.
  [[nodiscard]] std::optional<Cell> first_free(std::span<const Cell> cells, const Room& room);

 private:
  void gather_claims();
  void count_claims(Row row, std::int32_t change);

  const StepContext& step_;
  const RoomState& rooms_;
  Row row_ = 0;
  bool has_claims_ = false;
  std::unordered_map<std::uint32_t, std::int32_t> claims_;  ///< Other NPCs' reservations, by cell index.
};

}  // namespace navsim
