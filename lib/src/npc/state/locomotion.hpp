// How each NPC is moving: the path that it follows, its place on it, and what limits its speed.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "crowd/bodies.hpp"
#include "math/assert.hpp"
#include "npc/state/npc_path.hpp"
#include "npc/state/signals.hpp"

namespace navsim {

struct Version1;

enum class LocomotionState : std::uint8_t {
  kStanding,  ///< It has no path, and brakes if it is still moving.
  kWalking,
  kOnStairs,  ///< Its next corner is on another level.
  kToLink,    ///< Its next corner is the entrance of a timed link. Its path is searched anew at the far end.
};
constexpr auto names_of(LocomotionState /*tag*/) {
  return spellings("standing", "walking", "on_stairs", "to_link");
}

enum class Pace : std::uint8_t {
  kFull,
  kMatching,  ///< It keeps step with its target or its group, and goes no faster than `matched_speed`.
  kHolding,   ///< It stands, but keeps its path: it is near enough, or on a timed link.
};
constexpr auto names_of(Pace /*tag*/) { return spellings("full", "matching", "holding"); }

/// The segment of its path that an NPC is on. It is copied out so that a tick need not chase pointers.
struct PathCursor {
  Fixed corner_x = 0;  ///< The corner that it is heading for.
  Fixed corner_y = 0;
  Vec2 along{0, 0};         ///< The segment's direction.
  float run_out = 0;        ///< The length after the corner; zero if the NPC has to stop there.
  std::uint32_t index = 0;  ///< The corner's place in the path.
  Position goal;            ///< The end of the path. It stays valid after the path is dropped.
  Fixed within = 0;         ///< How near to `goal` the path ends.
  float speed = 0;          ///< Its walking speed on floor, in cells a tick.
  Fixed slack = 0;  ///< The share of the pull toward the segment that it has given up in order to dodge.

  static void fields(auto& self, auto& visit) {
    visit(self.corner_x, Field("corner.x").in(-(1 << 22), (1 << 30) + (1 << 22)));
    visit(self.corner_y, Field("corner.y").in(-(1 << 22), (1 << 30) + (1 << 22)));
    visit(self.along.x, Field("along.x").in(-2, 2));
    visit(self.along.y, Field("along.y").in(-2, 2));
    visit(self.run_out, Field("run_out").in(0, 1e9));
    visit(self.index, Field("index"));
    visit(self.goal, Field("goal"));
    visit(self.within, Field("within").in(0, 1001 * kCell));
    visit(self.speed, Field("speed").in(0, kLongestStep));
    visit(self.slack, Field("slack").in(0, kCell));
  }
};

class Locomotion {
 public:
  Signals signals;

  [[nodiscard]] LocomotionState state(Row row) const { return state_[row]; }
  [[nodiscard]] RowFilter in_state(LocomotionState state) const { return rows_in(state_, state); }
  [[nodiscard]] bool has_path(Row row) const { return state_[row] != LocomotionState::kStanding; }
  [[nodiscard]] bool is_on_stairs(Row row) const { return state_[row] == LocomotionState::kOnStairs; }
  [[nodiscard]] bool heads_for_link(Row row) const { return state_[row] == LocomotionState::kToLink; }
  /// Whether it may go on to the corner after the next by walking.
  [[nodiscard]] bool may_pass_corner(Row row) const { return state_[row] == LocomotionState::kWalking; }
  [[nodiscard]] Pace pace(Row row) const { return pace_[row]; }
  [[nodiscard]] bool is_holding(Row row) const { return pace_[row] == Pace::kHolding; }
  /// In cells a tick.
  [[nodiscard]] float matched_speed(Row row) const { return matched_speed_[row]; }
  [[nodiscard]] bool is_direct(Row row) const { return mover_[row] == Mover::kDirect; }
  [[nodiscard]] RowFilter with_doors_on_path() const { return rows_in(has_doors_, Toggle::kOn); }
  [[nodiscard]] bool waits_for_door(Row row) const { return waits_for_door_[row] == Toggle::kOn; }
  /// How much of its flight of stairs it has climbed, in cells.
  [[nodiscard]] float stairs_progress(Row row) const { return stairs_progress_[row]; }
  [[nodiscard]] const PathCursor& cursor(Row row) const { return cursor_[row]; }
  /// Its walking speed on floor, in cells a tick.
  [[nodiscard]] float speed(Row row) const { return cursor_[row].speed; }

  // These three are for an NPC that has a path.
  [[nodiscard]] const NpcPath& path(Row row) const {
    NAVSIM_ASSERT(has_path(row));
    return *path_[row];
  }
  [[nodiscard]] const Corner& next_corner(Row row) const { return path(row).corners[cursor_[row].index]; }
  [[nodiscard]] float remaining_length(Row row, Position at) const {
    const PathCursor& cursor = cursor_[row];
    return distance(at, {cursor.corner_x, cursor.corner_y}) +
           (cursor.run_out > 0 ? cursor.run_out : next_corner(row).rest);
  }

  /// Whether it will soon need another stretch of its path smoothed.
  [[nodiscard]] bool nears_unsmoothed_part(Row row, Position at) const {
    const PathCursor& cursor = cursor_[row];
    return cursor.run_out > 0 &&
           distance(at, {cursor.corner_x, cursor.corner_y}) + cursor.run_out - unsmoothed_length_[row] <
               kSmoothedStretch / 2;
  }
  [[gnu::always_inline]] void prefetch_cursor_ahead(Row row) const { prefetch_ahead(cursor_, row); }
  /// Fetches the next corners of these NPCs' paths into the processor's cache. Paths lie all over the heap, and
  /// waiting for them one by one would be much of a tick among walls.
  /// It has to be inlined, or GCC drops the call as one that does nothing.
  [[gnu::always_inline]] void prefetch_corners(std::span<const Row> rows) const {
    for (const Row row : rows) {
      __builtin_prefetch(path_[row].get());
    }
    for (const Row row : rows) {
      const std::vector<Corner>& corners = path(row).corners;
      __builtin_prefetch(&corners[cursor_[row].index]);
      __builtin_prefetch(&corners[std::min<std::size_t>(cursor_[row].index + 4, corners.size() - 1)]);
    }
  }

  /// Starts along a path, which ends when the NPC is `within` of the last corner. `at` is where it stands.
  void follow(Row row, Position at, NpcPath path, Fixed within);
  /// Heads for another corner of its path.
  void take_corner(Row row, Position at, std::uint32_t index);
  /// Drops the path.
  void stop(Row row);

  void set_pace(Row row, Pace pace, float matched_speed = 0) {
    pace_[row] = pace;
    matched_speed_[row] = matched_speed;
  }
  void set_waiting_for_door(Row row, bool waits) { waits_for_door_[row] = toggle(waits); }
  void set_stairs_progress(Row row, float crossed) { stairs_progress_[row] = crossed; }
  void set_mover(Row row, Mover mover) { mover_[row] = mover; }
  void set_speed(Row row, float speed) { cursor_[row].speed = speed; }
  void set_slack(Row row, Fixed slack) { cursor_[row].slack = slack; }

  /// Whether the row's columns agree with its state.
  [[nodiscard]] bool is_sound(Row row) const;

  static void fields(auto& self, auto& visit) {
    visit(self.state_, inner("locomotion.state"));
    visit(self.pace_, inner("locomotion.pace"));
    visit(self.mover_, inner("locomotion.mover"));
    visit(self.has_doors_, inner("locomotion.has_doors"));
    visit(self.waits_for_door_, inner("locomotion.waits_for_door"));
    visit(self.matched_speed_, inner("locomotion.matched_speed").in(0, kLongestStep));
    visit(self.stairs_progress_, inner("locomotion.stairs_progress"));
    visit(self.unsmoothed_length_, inner("locomotion.unsmoothed_length"));
    visit(self.cursor_, inner("locomotion.cursor"));
    visit(self.path_, inner("locomotion.path"));
    Signals::fields(self.signals, visit);
  }

 private:
  friend Version1;

  std::vector<LocomotionState> state_;
  std::vector<Pace> pace_;
  std::vector<Mover> mover_;
  std::vector<Toggle> has_doors_;
  std::vector<Toggle> waits_for_door_;
  std::vector<float> matched_speed_;
  std::vector<float> stairs_progress_;
  std::vector<float> unsmoothed_length_;  ///< Copied from the path, as the cursor is.
  std::vector<PathCursor> cursor_;
  std::vector<std::shared_ptr<const NpcPath>> path_;
};

}  // namespace navsim
