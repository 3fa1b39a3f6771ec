// What must hold in every tick of every run. It shares no code with the engine that it checks.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <navsim/replay.hpp>

#include "replay/liveness.hpp"

namespace navsim {

/// One tick, as the invariants see it.
struct TickState {
  struct Body {
    NpcState state{};
    NpcDetails details{};
    bool was_placed = false;              ///< Spawned, teleported or displaced in this tick.
    std::optional<Position> landed_at{};  ///< If it came off a link in this tick.
  };

  Tick tick = 0;
  const Map* map = nullptr;
  std::span<const Door> doors{};
  std::span<const Event> events{};
  std::vector<Body> npcs{};  ///< In id order.
  std::vector<BugState> bugs{};
  bool are_solid = true;
  std::span<const OrderStatus> ended_orders{};
  std::optional<std::vector<Walk>> walks{};  ///< Only once a second, as measuring them reads every path.
  Tick patience = 0;
  std::span<const Role> roles{};
};

[[nodiscard]] TickState tick_state_of(const Playback& playback);

class Invariants {
 public:
  /// Call it once in every tick.
  void check(const TickState& now);
  /// The first failure of each kind.
  [[nodiscard]] const std::vector<Failure>& failures() const { return failures_; }

 private:
  struct PreviousTick {
    NpcId id{};
    Position pos{};
    Fixed longest_move = 0;
    bool is_active = false;
    bool is_holding = false;
    std::string layer{};
    bool has_separated = false;  ///< Since it was last placed, it has at some time overlapped nobody.
  };

  void report(std::string_view kind, std::string message, std::optional<NpcId> npc = {});
  [[nodiscard]] const Door* door_at(Cell cell) const;
  [[nodiscard]] bool is_wall(Cell cell, const Role& role) const;
  void check_walls(const NpcState& npc, const Role& role);
  void check_move(const TickState::Body& npc, const PreviousTick& before);
  void check_doors(const TickState::Body& npc, Position start);
  void check_overlaps();
  void check_unlocking();
  void check_bugs();
  void check_liveness();

  const TickState* now_ = nullptr;
  std::vector<std::pair<std::int64_t, const Door*>> doors_;  ///< By cell.
  std::vector<PreviousTick> previous_;                       ///< In the order of the tick's NPCs.
  Liveness liveness_;
  std::vector<Failure> failures_;
};

}  // namespace navsim
