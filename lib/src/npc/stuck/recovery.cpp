#include "npc/stuck/recovery.hpp"

#include <algorithm>
#include <array>

#include "npc/stuck/escapes.hpp"

namespace navsim {
namespace {

/// Takes the next step of recovery for one stalled NPC, if one is due.
struct Recoverer {
  const StepContext& step;
  StuckRecovery& recovery;
  Transitions& transitions;
  Row row;
  const Npcs& npcs = step.npcs;
  RecoveryHistory& history = recovery.history[row];
  const StuckSettings& settings = step.settings.stuck;

  void report(StuckAction action, std::optional<Position> goal = {}) const {
    transitions.report(Stuck{npcs.id[row], action, recovery.note_attempt(row), npcs.position(row), goal,
                             npcs.orders.label(row)});
  }

  void climb(StuckAction action, ObstacleHeight height) const {
    report(action);
    recovery.begin_climb(row, height, step.tick + 2 * step.half_second());
    transitions.request_search(row);
  }

  void give_up() const {
    report(StuckAction::kGiveUp);
    transitions.give_up(row, GiveUpReason::kStuck);
  }

  /// Counts a round of recovery at this place.
  [[nodiscard]] bool is_round_too_many() const {
    const Position at = npcs.position(row);
    history.rounds =
        is_within(at, history.obstruction, to_fixed(settings.confined_within)) ? history.rounds + 1 : 1;
    history.obstruction = at;
    return history.rounds > settings.rounds;
  }

  /// Returns false if the step is skipped: it is turned off, there is nowhere to go, or a player would see.
  [[nodiscard]] bool try_teleport() const {
    const auto spot = settings.teleports ? find_teleport(step, row) : std::nullopt;
    if (!spot) {
      return false;
    }
    if (step.settings.recovery == Recovery::kTiered && is_round_too_many()) {
      give_up();
      return true;
    }
    report(StuckAction::kTeleport);
    transitions.teleport(row, spot->at);
    if (spot->is_past_obstruction) {
      history.rounds = 0;
    }
    if (spot->is_past_obstruction || step.settings.recovery == Recovery::kTiered) {
      recovery.end_stall(row);
    }
    return true;
  }

  void take_tiered_step() const {
    const std::int32_t stall = recovery.progress[row].stall;
    const auto is_due = [&](Duration after, StuckAction action) {
      return stall >= step.rules.ticks(after) && recovery.claim(row, action);
    };
    const bool is_slow = recovery.progress[row].motion < to_fixed(settings.slow_share);
    // A game would show a vault or a jump, and neither gets an NPC past those who queue ahead of it.
    const bool may_climb = is_slow && !npcs.traffic.record[row].is_in_queue;
    if (may_climb && is_due(settings.vault_after, StuckAction::kVault)) {
      climb(StuckAction::kVault, ObstacleHeight::kVault);
    } else if (may_climb && is_due(settings.jump_after, StuckAction::kJump)) {
      climb(StuckAction::kJump, ObstacleHeight::kJump);
    } else if (is_due(settings.replan_after, StuckAction::kReplan)) {
      report(StuckAction::kReplan);
      transitions.request_search(row);
    } else if (is_slow && is_due(settings.soft_fail_after, StuckAction::kSoftFail)) {
      report(StuckAction::kSoftFail);
    } else if (is_due(settings.teleport_after, StuckAction::kTeleport) && try_teleport()) {
      return;
    } else if (is_due(settings.give_up_after, StuckAction::kGiveUp)) {
      give_up();
    }
  }

  void take_quick_step() const {
    recovery.progress[row] = {};
    const bool begins_round = recovery.claim(row, StuckAction::kOffsetGoal);
    if (begins_round && !is_round_too_many()) {
      history.rest_there = npcs.remaining_length(row);
      const std::optional<Position> offset = find_offset_goal(step, row);
      report(StuckAction::kOffsetGoal, offset);
      transitions.request_detour(row, offset);
    } else if (begins_round || !recovery.claim(row, StuckAction::kTeleport) || !try_teleport()) {
      give_up();
    }
  }

  /// Under `quick`, the walk to an offset goal and back is no progress. Only getting past the place is.
  [[nodiscard]] bool is_past_obstruction() const {
    return !npcs.moves.request(row).offset && npcs.locomotion.has_path(row) && !npcs.moves.is_queued(row) &&
           npcs.remaining_length(row) < history.rest_there - 1;
  }

  /// A crowd moves in fits and starts, so an NPC that is held up by others waits three seconds before it acts.
  /// Against oncoming traffic it waits for as long as taking turns may still help.
  [[nodiscard]] bool waits_in_traffic() const {
    const TrafficRecord& record = npcs.traffic.record[row];
    const TrafficState state = npcs.traffic.state(row);
    const bool is_with_others = record.blocked > 0 || record.has_right_of_way ||
                                state == TrafficState::kFollowing || state == TrafficState::kYielding;
    return (is_with_others && recovery.progress[row].stall < 6 * step.half_second()) ||
           (record.opposed_until > step.tick &&
            npcs.moves.request(row).headway.deadlocks < Headway::kMostDeadlocks);
  }

  void update() const {
    const bool may_act = npcs.locomotion.has_path(row) && !npcs.moves.is_queued(row) && !waits_in_traffic();
    const std::int32_t stall = recovery.progress[row].stall;
    if (step.settings.recovery == Recovery::kQuick) {
      if (may_act && stall >= step.rules.ticks(settings.quick_window)) {
        take_quick_step();
      } else if (history.taken == 0 || is_past_obstruction()) {
        recovery.end_recovery(row);
      }
    } else if (stall <= step.half_second()) {
      recovery.end_stall(row);
    } else if (may_act) {
      take_tiered_step();
    }
  }
};

/// A vault or a jump lasts until the body is over the snags, however wide they are.
bool is_climb_over(const StepContext& step, Row row) {
  const Position at = step.npcs.position(row);
  const Fixed radius = step.npcs.radius[row];
  const auto is_snag = [&](Cell cell) {
    return step.obstacles(row).is_snag(cell) && reaches_into(at, radius - kSkin, area_of(cell));
  };
  return step.tick >= step.npcs.recovery.climbs_until(row) && !any_cell(cells_under(at, at, radius), is_snag);
}

}  // namespace

void recover_stuck(const StepContext& step, StuckRecovery& recovery, Transitions& transitions) {
  const std::array busy{recovery.in_state(RecoveryState::kStalled),
                        recovery.in_state(RecoveryState::kRecovering),
                        recovery.climbing(ObstacleHeight::kVault), recovery.climbing(ObstacleHeight::kJump)};
  for_each_match(busy, [&](Row row) {
    if (recovery.climb_height(row) != ObstacleHeight::kNone && is_climb_over(step, row)) {
      recovery.end_climb(row);
    }
    if (recovery.is_stalled(row)) {
      Recoverer{step, recovery, transitions, row}.update();
    }
  });
}

}  // namespace navsim
