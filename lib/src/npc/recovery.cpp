#include "npc/recovery.hpp"

#include <algorithm>
#include <array>

#include "npc/errands.hpp"
#include "npc/escapes.hpp"
#include "npc/progress.hpp"
#include "npc/queues.hpp"

namespace navsim {
namespace {

constexpr std::uint32_t bit_of(StuckAction action) { return 1U << static_cast<unsigned>(action); }

struct Recoverer {
  const Scene& scene;
  Row row;
  Npcs& npcs = scene.npcs;
  Ladder& ladder = npcs.mind[row].ladder;
  const StuckSettings& settings = scene.settings.stuck;

  /// Each step is taken once.
  [[nodiscard]] bool takes(StuckAction action) const {
    return (std::exchange(ladder.taken, ladder.taken | bit_of(action)) & bit_of(action)) == 0;
  }

  void report(StuckAction action, std::optional<Position> goal = {}) const {
    npcs.stuck[row] = 1;
    scene.events.emplace_back(
        Stuck{npcs.id[row], action, ++ladder.attempt, npcs.position(row), goal, label_of(npcs, row)});
  }

  void leap(StuckAction action, ObstacleHeight clears) const {
    report(action);
    ladder.clears = clears;
    ladder.clears_until = scene.tick + 2 * scene.half_second();
    npcs.set(row, kLeaping);
    request_search(scene, row);
  }

  void abandon() const {
    report(StuckAction::kGiveUp);
    give_up(scene, row, GiveUpReason::kStuck);
  }

  /// Counts a round of recovery at this place.
  [[nodiscard]] bool is_round_too_many() const {
    const Position at = npcs.position(row);
    ladder.rounds =
        is_within(at, ladder.obstruction, to_fixed(settings.confined_within)) ? ladder.rounds + 1 : 1;
    ladder.obstruction = at;
    return ladder.rounds > settings.rounds;
  }

  /// Returns false if the step is skipped: there is nowhere to go, or a player would see.
  [[nodiscard]] bool try_teleport() const {
    const auto spot = find_teleport(scene, row);
    if (!spot) {
      return false;
    }
    if (scene.settings.recovery == Recovery::kTiered && is_round_too_many()) {
      abandon();
      return true;
    }
    report(StuckAction::kTeleport);
    teleport(scene, row, spot->at);
    if (spot->is_past_obstruction) {
      ladder.rounds = 0;
    }
    if (spot->is_past_obstruction || scene.settings.recovery == Recovery::kTiered) {
      forget_stall(npcs, row);
    }
    return true;
  }

  void climb_tiers(const ProgressMeter& meter) const {
    const std::int32_t stall = npcs.progress[row].stall;
    const auto is_due = [&](Duration after, StuckAction action) {
      return stall >= scene.rules.ticks(after) && takes(action);
    };
    const bool is_slow = meter.is_slow(row);
    if (is_slow && is_due(settings.vault_after, StuckAction::kVault)) {
      leap(StuckAction::kVault, ObstacleHeight::kVault);
    } else if (is_slow && is_due(settings.jump_after, StuckAction::kJump)) {
      leap(StuckAction::kJump, ObstacleHeight::kJump);
    } else if (is_due(settings.replan_after, StuckAction::kReplan)) {
      report(StuckAction::kReplan);
      request_search(scene, row);
    } else if (is_slow && is_due(settings.soft_fail_after, StuckAction::kSoftFail)) {
      report(StuckAction::kSoftFail);
    } else if (is_due(settings.teleport_after, StuckAction::kTeleport) && try_teleport()) {
      return;
    } else if (is_due(settings.give_up_after, StuckAction::kGiveUp)) {
      abandon();
    }
  }

  void climb_quickly() const {
    npcs.progress[row] = {};
    const bool begins_round = takes(StuckAction::kOffsetGoal);
    if (begins_round && !is_round_too_many()) {
      ladder.rest_there = rest_of_way(npcs, row);
      npcs.mind[row].errand.offset = find_offset_goal(scene, row);
      report(StuckAction::kOffsetGoal, npcs.mind[row].errand.offset);
      request_search(scene, row);
    } else if (begins_round || !takes(StuckAction::kTeleport) || !try_teleport()) {
      abandon();
    }
  }

  /// Under `quick`, the walk to an offset goal and back is no progress: only getting past the place is.
  [[nodiscard]] bool is_past_obstruction() const {
    return !npcs.mind[row].errand.offset && npcs.has(row, kFollowing) && !npcs.has(row, kQueued) &&
           rest_of_way(npcs, row) < ladder.rest_there - 1;
  }

  void tend(const ProgressMeter& meter) const {
    const bool may_act =
        npcs.has(row, kFollowing) && !npcs.has(row, kQueued | kMakingWay) && !waits_in_queue(scene, row);
    const std::int32_t stall = npcs.progress[row].stall;
    if (scene.settings.recovery == Recovery::kQuick) {
      if (may_act && stall >= scene.rules.ticks(settings.quick_window)) {
        climb_quickly();
      } else if (ladder.taken == 0 || is_past_obstruction()) {
        npcs.clear(row, kStalled);
        npcs.stuck[row] = 0;
        ladder.taken = 0;
        ladder.attempt = 0;
      }
    } else if (stall <= scene.half_second()) {
      forget_stall(npcs, row);
    } else if (may_act) {
      climb_tiers(meter);
    }
  }
};

/// A leap lasts until the body is over the snags, however wide they are.
void end_leap(const Scene& scene, Row row) {
  Ladder& ladder = scene.npcs.mind[row].ladder;
  const Position at = scene.npcs.position(row);
  const auto is_snag = [&](Cell cell) {
    return scene.grid.obstacle_height(cell) != ObstacleHeight::kNone &&
           reaches_into(at, scene.npcs.radius[row] - kSkin, area_of(cell));
  };
  if (scene.tick >= ladder.clears_until && !any_cell(cells_under(at, at, scene.npcs.radius[row]), is_snag)) {
    ladder.clears = ObstacleHeight::kNone;
    scene.npcs.clear(row, kLeaping);
  }
}

}  // namespace

void recover_stuck(const Scene& scene) {
  share_progress(scene);
  const ProgressMeter meter(scene);
  for_each_flagged(scene.npcs, kStalled | kLeaping, [&](Row row) {
    if (scene.npcs.has(row, kLeaping)) {
      end_leap(scene, row);
    }
    if (scene.npcs.has(row, kStalled)) {
      Recoverer{scene, row}.tend(meter);
    }
  });
}

}  // namespace navsim
