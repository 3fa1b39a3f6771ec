// How each NPC is getting on among others: whether it is held up, and whether it is following or giving way.
#pragma once

#include <cstdint>
#include <vector>

#include "crowd/bodies.hpp"
#include "math/assert.hpp"

namespace navsim {

enum class TrafficState : std::uint8_t {
  kFree,       ///< It has not been held up lately, and no rule of traffic applies to it.
  kCrowded,    ///< It has been held up lately, and goes its own way.
  kFollowing,  ///< It keeps behind another that is going the same way.
  kYielding,   ///< It steps aside or back for another, whatever its own order is.
  kBraced,     ///< It stands its ground against the NPCs that are chasing it.
};
constexpr auto names_of(TrafficState /*tag*/) {
  return spellings("free", "crowded", "following", "yielding", "braced");
}

/// What the searches of an NPC's move request avoid, besides walls.
enum class Detour : std::uint8_t {
  kNone,
  kRoundJams,      ///< It has lost time in a jam, so its searches count congestion.
  kRoundStanding,  ///< It has met an NPC that will not move, so its searches go round those as well.
};
constexpr auto names_of(Detour /*tag*/) { return spellings("none", "round_jams", "round_standing"); }

/// Lengths are in cells, and times in ticks.
struct TrafficRecord {
  Vec2 heading{0, 0};     ///< The direction in which it last yielded.
  float speed_limit = 0;  ///< While it follows.
  float gained = 0;       ///< How far it has got since it was last free.
  float lost = 0;         ///< How much further it would have got alone.
  float in_narrows =
      0;  ///< From 0 to 1. It rises as the NPC advances through a narrow place, and fades outside.
  float to_refuge = 0;  ///< Where two cannot pass: how far along its path there is room again. Otherwise zero.
  Tick crowded_until = 0;  ///< When it is free again, unless it is held up once more.
  Tick demoted_until = 0;  ///< Until then it ranks last, because it had the right of way and got nowhere.
  Tick opposed_until = 0;  ///< Until then it counts as being in traffic that goes both ways.
  Tick yielded_at = 0;
  Tick replans_at = 0;          ///< The earliest tick at which it may look for another detour.
  std::int32_t replans = 0;     ///< How often it has looked for one since it was last free.
  std::int32_t blocked = 0;     ///< How long it has hardly moved toward its goal.
  std::int32_t backed_off = 0;  ///< How long it has been backing off in a narrow place.
  bool has_right_of_way = false;
  bool is_in_queue = false;  ///< A walker is in its way.
  bool is_shown_yielding = false;
  Detour detour = Detour::kNone;

  static void fields(auto& self, auto& visit) {
    visit(self.heading.x, Field("heading.x").in(-2, 2));
    visit(self.heading.y, Field("heading.y").in(-2, 2));
    visit(self.speed_limit, Field("speed_limit").in(0, kLongestStep));
    visit(self.gained, Field("gained").in(-1e15, 1e15));
    visit(self.lost, Field("lost").in(0, 1e15));
    visit(self.in_narrows, Field("in_narrows").in(0, 1));
    visit(self.to_refuge, Field("to_refuge").in(0, 1e15));
    visit(self.crowded_until, Field("crowded_until"));
    visit(self.demoted_until, Field("demoted_until"));
    visit(self.opposed_until, Field("opposed_until").in(0, 2.0 * kMaxTicks));
    visit(self.yielded_at, Field("yielded_at").in(0, kMaxTicks));
    visit(self.replans_at, Field("replans_at"));
    visit(self.replans, Field("replans").in(0, 100));
    visit(self.blocked, Field("blocked").in(0, 1e9));
    visit(self.backed_off, Field("backed_off").in(0, 1e9));
    visit(self.has_right_of_way, Field("has_right_of_way"));
    visit(self.is_in_queue, Field("is_in_queue"));
    visit(self.is_shown_yielding, Field("is_shown_yielding"));
    visit(self.detour, Field("detour"));
  }
};

class Traffic {
 public:
  std::vector<TrafficRecord> record;

  [[nodiscard]] TrafficState state(Row row) const { return state_[row]; }
  [[nodiscard]] bool is_free(Row row) const { return state_[row] == TrafficState::kFree; }
  [[nodiscard]] bool is_yielding(Row row) const { return state_[row] == TrafficState::kYielding; }
  /// Whether it has been held up since its order began.
  [[nodiscard]] bool has_been_held_up(Row row) const { return record[row].crowded_until != 0; }
  [[nodiscard]] RowFilter not_free() const { return rows_in(state_, TrafficState::kFree).negated(); }

  /// The NPC is being held up, and the rules of traffic apply to it until `until`.
  void hold_up(Row row, Tick until) {
    record[row].crowded_until = until;
    if (is_free(row)) {
      state_[row] = TrafficState::kCrowded;
    }
  }
  void go_own_way(Row row) { state_[row] = TrafficState::kCrowded; }
  /// It may follow several others at once, and then keeps to the lowest limit.
  void follow(Row row, float speed_limit) {
    NAVSIM_ASSERT(!is_yielding(row));
    const bool follows = state_[row] == TrafficState::kFollowing;
    record[row].speed_limit = follows ? std::min(record[row].speed_limit, speed_limit) : speed_limit;
    state_[row] = TrafficState::kFollowing;
  }
  /// With a heading of zero it stands, as it has nowhere to go.
  void yield(Row row, Vec2 heading) {
    record[row].heading = heading;
    state_[row] = TrafficState::kYielding;
  }
  void brace(Row row) { state_[row] = TrafficState::kBraced; }
  /// It has left the crowd. It keeps to any detour, and stays demoted.
  void release(Row row) {
    const TrafficRecord& old = record[row];
    record[row] = {.crowded_until = old.crowded_until,
                   .demoted_until = old.demoted_until,
                   .replans_at = old.replans_at,
                   .detour = old.detour};
    state_[row] = TrafficState::kFree;
  }
  void reset(Row row) {
    record[row] = {};
    state_[row] = TrafficState::kFree;
  }

  static void fields(auto& self, auto& visit) {
    visit(self.state_, inner("traffic.state"));
    visit(self.record, inner("traffic.record"));
  }

 private:
  std::vector<TrafficState> state_;
};

}  // namespace navsim
