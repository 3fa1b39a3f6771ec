// Places to stand that nobody else has claimed. A task claims the cells under its goal.
#pragma once

#include <optional>
#include <span>
#include <unordered_map>

#include "rooms/room_state.hpp"

namespace navsim {

/// Serves one NPC after another, within one command or phase. The claims are gathered when first asked for
/// and then kept up, so a squad costs no more than the sum of its members.
class Reservations {
 public:
  Reservations(const StepContext& step, const RoomState& rooms) : step_(step), rooms_(rooms) {}

  /// Calls `act()`, which may ask the questions below for this NPC, and may change its tasks but no other's.
  template <class Act>
  void serve(Row row, const Act& act) {
    row_ = row;
    count_claims(row, -1);
    act();
    count_claims(row, 1);
  }

  [[nodiscard]] bool is_free(Cell cell);
  /// The first of the cells that is free. If others have claimed all that it can reach, the free cell of
  /// the room that is the shortest walk from the first of those.
  [[nodiscard]] std::optional<Cell> first_free(std::span<const Cell> cells, const Room& room);

 private:
  void gather_claims();
  void count_claims(Row row, std::int32_t change);

  const StepContext& step_;
  const RoomState& rooms_;
  Row row_ = 0;
  bool has_claims_ = false;
  std::unordered_map<std::uint32_t, std::int32_t> claims_;  ///< Those of the others, by cell index.
};

}  // namespace navsim
