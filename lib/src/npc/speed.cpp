#include "npc/speed.hpp"

#include <algorithm>
#include <array>

#include "math/angle.hpp"
#include "npc/errands.hpp"

namespace navsim {
namespace {

/// Cells. A sprint is not begun if a turn or the goal would end it sooner.
constexpr float kShortestSprint = 2;

/// It takes more to start than to go on, so that the sprint does not flicker.
bool has_use_for_sprint(const Scene& scene, Row row) {
  const Npcs& npcs = scene.npcs;
  if (npcs.sprinting[row] != 0) {
    return !npcs.has(row, kTrailing) || npcs.mind[row].errand.pace > npcs.stride[row].speed;
  }
  return !npcs.has(row, kTrailing) && rest_of_way(npcs, row) > kShortestSprint;
}

}  // namespace

float walking_speed(const Rules& rules, const Identity& identity, Fixed pose) {
  const SpeedSettings& factors = rules.settings.speed;
  const double own =
      identity.speed.value_or(rules.settings.base_speed * rules.role_named(identity.role)->speed_factor);
  const std::array mobility{1.0, factors.injured, factors.heavy_load, factors.elderly};
  const double posture = factors.crouching + (1 - factors.crouching) * to_cells(pose);
  const double speed =
      own * mobility.at(static_cast<std::size_t>(identity.mobility)) * posture / rules.tick_rate;
  // Under a few Fixed units a tick, rounding would decide the direction.
  return speed > 0 ? static_cast<float>(std::clamp<double>(speed, 4 * kCellsPerFixed, kLongestStep)) : 0.0F;
}

void choose_speed(const Scene& scene, Row row) {
  const Mind& mind = scene.npcs.mind[row];
  const float pace = mind.layers.empty() ? 1 : mind.layers.back().duty.value_or(Duty()).pace;
  const float speed = walking_speed(scene.rules, *mind.identity, scene.npcs.pose[row]);
  scene.npcs.stride[row].speed = std::max(speed * pace, std::min(speed, 4 * kCellsPerFixed));
}

bool may_sprint(const SprintCase& now, const SprintSettings& settings) {
  if (now.urgency == Urgency::kNone || !now.outdoors) {
    return false;
  }
  const std::size_t level = static_cast<std::size_t>(now.urgency) - 1;
  const double turns = std::array{settings.turns_low, settings.turns_medium, settings.turns_high}.at(level);
  const double restart =
      std::array{settings.restart_low, settings.restart_medium, settings.restart_high}.at(level);
  return now.turns_ahead < from_degrees(turns) &&
         now.stamina >= std::max(settings.stop_below, now.was_sprinting ? 0 : restart);
}

[[gnu::noinline]] void update_sprint(const Scene& scene, Row row, bool is_walking) {
  constexpr std::int64_t kAllBreath = 1 << 30;
  Npcs& npcs = scene.npcs;
  Mind& mind = npcs.mind[row];
  const SprintSettings& settings = scene.settings.sprint;
  bool sprints = false;
  if (is_walking && npcs.has(row, kUrgent) && !npcs.has(row, kAtDoor | kOnStairs | kMakingWay) &&
      has_use_for_sprint(scene, row)) {
    const Position at = npcs.position(row);
    SprintCase now{.urgency = options_of(mind.layers.back()).urgency,
                   .was_sprinting = npcs.sprinting[row] != 0,
                   .stamina = to_cells(npcs.stamina[row])};
    if (may_sprint(now, settings)) {  // The rest costs more to find out.
      now.outdoors = !scene.grid.is_indoor(cell_of(at));
      now.turns_ahead =
          turn_sum(*mind.way, npcs.stride[row].cursor, at,
                   static_cast<float>(settings.look_ahead) + (now.was_sprinting ? 0 : kShortestSprint));
      sprints = may_sprint(now, settings);
    }
  }
  const Tick span = scene.rules.ticks(sprints ? settings.drain_time : settings.refill_time);
  const std::int64_t change = (kAllBreath + span - 1) / span;
  mind.breath = static_cast<std::int32_t>(
      std::clamp<std::int64_t>(mind.breath + (sprints ? change : -change), 0, kAllBreath));
  npcs.stamina[row] = static_cast<Fixed>((kAllBreath - mind.breath) / (kAllBreath / kCell));
  npcs.sprinting[row] = sprints ? 1 : 0;
}

}  // namespace navsim
