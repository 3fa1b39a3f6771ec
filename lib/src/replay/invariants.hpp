// What must hold in every tick of every run. It shares no code with the engine that it checks.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <navsim/replay.hpp>

namespace navsim {

/// One tick, as the invariants see it.
struct Sighting {
  struct Body {
    NpcState state{};
    NpcDetails details{};
    bool was_placed = false;  ///< Spawned or teleported in this tick.
  };

  Tick tick = 0;
  const Map* map = nullptr;
  std::span<const Door> doors{};
  std::span<const Event> events{};
  std::vector<Body> npcs{};  ///< In id order.
  std::vector<BugState> bugs{};
  bool are_solid = true;
};

[[nodiscard]] Sighting sighting_of(const Playback& playback);

class Invariants {
 public:
  /// Call it once in every tick.
  void check(const Sighting& scene);
  /// The first of each kind.
  [[nodiscard]] const std::vector<Failure>& failures() const { return failures_; }

 private:
  struct Memory {
    NpcId id{};
    Position pos{};
    Fixed longest_move = 0;
    bool is_active = false;
    bool has_parted = false;  ///< It has been clear of all others since it was put where it is.
  };

  void report(std::string_view kind, std::string message);
  [[nodiscard]] const Door* door_at(Cell cell) const;
  [[nodiscard]] bool is_wall(Cell cell) const;
  void check_walls(const NpcState& npc);
  void check_move(const Sighting::Body& npc, const Memory& before);
  void check_overlaps();
  void check_unlocking();
  void check_bugs();

  const Sighting* scene_ = nullptr;
  std::vector<std::pair<std::int64_t, const Door*>> doors_;  ///< By cell.
  std::vector<Memory> memories_;                             ///< In the order of the scene's NPCs.
  std::vector<Failure> failures_;
};

}  // namespace navsim
