// Whether each NPC is getting anywhere, and what it has tried if it is not.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include <navsim/events.hpp>

#include "grid/terrain_table.hpp"
#include "math/assert.hpp"
#include "math/columns.hpp"

namespace navsim {

struct Version1;

enum class RecoveryState : std::uint8_t {
  kNormal,
  kStalled,     ///< It has made no progress for long enough that a step of recovery may be due.
  kRecovering,  ///< It has taken a step of recovery, and is shown as `stuck`.
};
constexpr auto names_of(RecoveryState /*tag*/) { return spellings("normal", "stalled", "recovering"); }

/// Shares are of the speed that the NPC wants, with kCell for all of it.
struct Progress {
  Fixed flow = kCell;      ///< Its smoothed share of speed along its path.
  Fixed motion = kCell;    ///< Its smoothed share of speed in any direction, updated only during a stall.
  std::int32_t stall = 0;  ///< Ticks since progress stopped.
  float gain = 0;          ///< Cells gained since then.

  static void fields(auto& self, auto& visit) {
    visit(self.flow, Field("flow").in(-4 * kCell, 4 * kCell));
    visit(self.motion, Field("motion").in(0, 4 * kCell));
    visit(self.stall, Field("stall").in(0, 1e9));
    visit(self.gain, Field("gain"));
  }
};

/// What recovery has tried during one move request.
struct RecoveryHistory {
  std::uint32_t taken = 0;   ///< A bit for each StuckAction that it has taken in this stall.
  std::int32_t attempt = 0;  ///< How many of those it has reported.
  std::int32_t rounds = 0;   ///< How many rounds of recovery have ended at `obstruction`.
  Position obstruction{};
  float rest_there = 0;  ///< The length of path that it had left when it got stuck.

  static void fields(auto& self, auto& visit) {
    visit(self.taken, Field("taken"));
    visit(self.attempt, Field("attempt").in(0, 1e9));
    visit(self.rounds, Field("rounds").in(0, 1e9));
    visit(self.obstruction, Field("obstruction"));
    visit(self.rest_there, Field("rest_there"));
  }
};

class StuckRecovery {
 public:
  std::vector<Progress> progress;
  std::vector<RecoveryHistory> history;

  [[nodiscard]] RecoveryState state(Row row) const { return state_[row]; }
  [[nodiscard]] RowFilter in_state(RecoveryState state) const { return rows_in(state_, state); }
  [[nodiscard]] bool is_stalled(Row row) const { return state_[row] != RecoveryState::kNormal; }
  [[nodiscard]] bool is_stuck(Row row) const { return stuck_[row] != 0; }
  /// The highest snag that it can get over just now.
  [[nodiscard]] ObstacleHeight climb_height(Row row) const { return climb_height_[row]; }
  [[nodiscard]] RowFilter climbing(ObstacleHeight height) const { return rows_in(climb_height_, height); }
  [[nodiscard]] Tick climbs_until(Row row) const { return climbs_until_[row]; }

  void note_stall(Row row) {
    if (state_[row] == RecoveryState::kNormal) {
      state_[row] = RecoveryState::kStalled;
    }
  }
  /// Marks a step as taken, and returns whether it had not been yet.
  [[nodiscard]] bool claim(Row row, StuckAction action) {
    const std::uint32_t bit = 1U << static_cast<unsigned>(action);
    return (std::exchange(history[row].taken, history[row].taken | bit) & bit) == 0;
  }
  /// Returns the step's number in this stall, counted from 1.
  std::int32_t note_attempt(Row row) {
    NAVSIM_ASSERT(is_stalled(row));
    state_[row] = RecoveryState::kRecovering;
    stuck_[row] = 1;
    return ++history[row].attempt;
  }
  /// Returns to normal. The count of the stall is kept.
  void end_recovery(Row row) {
    state_[row] = RecoveryState::kNormal;
    stuck_[row] = 0;
    history[row].taken = 0;
    history[row].attempt = 0;
  }
  void end_stall(Row row) {
    progress[row] = {};
    end_recovery(row);
  }
  /// Forgets all but a climb, which has to go on until the body is clear of the snag.
  void reset(Row row) {
    end_stall(row);
    history[row] = {};
  }

  void begin_climb(Row row, ObstacleHeight height, Tick until) {
    climb_height_[row] = height;
    climbs_until_[row] = until;
  }
  void end_climb(Row row) { climb_height_[row] = ObstacleHeight::kNone; }

  static void fields(auto& self, auto& visit) {
    visit(self.stuck_, observable("stuck", kFlagUnit));
    visit(self.state_, inner("recovery.state"));
    visit(self.climb_height_, inner("recovery.climb_height"));
    visit(self.climbs_until_, inner("recovery.climbs_until"));
    visit(self.progress, inner("recovery.progress"));
    visit(self.history, inner("recovery.history"));
  }

 private:
  friend Version1;

  std::vector<std::uint8_t> stuck_;
  std::vector<RecoveryState> state_;
  std::vector<ObstacleHeight> climb_height_;
  std::vector<Tick> climbs_until_;
};

}  // namespace navsim
