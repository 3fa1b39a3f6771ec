// Finds cells to stand on that no other NPC has reserved. A task reserves the cells that the NPC's body will
// cover at its goal.
#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "npc/state/step_context.hpp"
#include "rooms/layout.hpp"

namespace navsim {

/// Answers queries for one NPC at a time, and lives for one phase. The claims are collected at the first query.
/// One whose task has ended since is dropped when it is met, so orders may end without its being told.
class Reservations {
 public:
  explicit Reservations(const StepContext& step) : step_(step) {}

  /// Calls `act()`, which may call the queries below for this NPC and give it tasks.
  template <class Act>
  void serve(Row row, const Act& act) {
    row_ = row;
    act();
    if (has_claims_) {
      add_claims(row);
    }
  }

  [[nodiscard]] bool is_free(Cell cell);
  /// The first free cell in `cells`. If all the reachable ones are reserved, returns the free cell in the room
  /// that is the shortest walk from the first reachable one.
  [[nodiscard]] std::optional<Cell> first_free(std::span<const Cell> cells, const Room& room);

 private:
  struct Claim {
    Row row;
    OrderId task;

    friend bool operator==(const Claim&, const Claim&) = default;
  };

  void add_claims(Row row);
  [[nodiscard]] bool is_claimed(Cell cell);

  const StepContext& step_;
  Row row_ = 0;
  bool has_claims_ = false;
  std::unordered_map<std::uint32_t, std::vector<Claim>> claims_;  ///< By cell index.
};

}  // namespace navsim
