#include "npc/movers/sprint.hpp"

#include <algorithm>
#include <array>

#include "math/angle.hpp"

namespace navsim {
namespace {

/// Cells. A sprint is not begun if a turn or the goal would end it sooner.
constexpr float kShortestSprint = 2;

/// It takes more to start than to go on, so that the sprint does not flicker.
bool has_use_for_sprint(const StepContext& step, Row row) {
  const Npcs& npcs = step.npcs;
  const Locomotion& locomotion = npcs.locomotion;
  if (!npcs.is_walking(row) || locomotion.waits_for_door(row) || locomotion.is_on_stairs(row) ||
      npcs.traffic.is_yielding(row)) {
    return false;
  }
  const bool is_matching = locomotion.pace(row) == Pace::kMatching;
  if (npcs.sprints.sprinting[row] != 0) {
    return !is_matching || locomotion.matched_speed(row) > locomotion.speed(row);
  }
  return !is_matching && npcs.remaining_length(row) > kShortestSprint;
}

}  // namespace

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

[[gnu::noinline]] void update_sprint(const StepContext& step, Sprints& sprints, Row row) {
  constexpr std::int64_t kAllStamina = 1 << 30;
  const Npcs& npcs = step.npcs;
  const SprintSettings& settings = step.settings.sprint;
  SprintCase now{.urgency = npcs.orders.urgency(row),
                 .was_sprinting = sprints.sprinting[row] != 0,
                 .stamina = to_cells(sprints.stamina[row])};
  bool is_sprinting = false;
  // The first test assumes a straight path outdoors. Finding out whether that is so costs more.
  if (may_sprint(now, settings) && has_use_for_sprint(step, row)) {
    const Position at = npcs.position(row);
    now.outdoors = !step.grid.is_indoor(cell_of(at));
    now.turns_ahead =
        turn_sum(npcs.locomotion.path(row), npcs.locomotion.cursor(row).index, at,
                 static_cast<float>(settings.look_ahead) + (now.was_sprinting ? 0 : kShortestSprint));
    is_sprinting = may_sprint(now, settings);
  }
  const Tick span = step.rules.ticks(is_sprinting ? settings.drain_time : settings.refill_time);
  const std::int64_t change = (kAllStamina + span - 1) / span;
  std::int32_t& spent = sprints.stamina_spent[row];
  spent = static_cast<std::int32_t>(
      std::clamp<std::int64_t>(spent + (is_sprinting ? change : -change), 0, kAllStamina));
  sprints.stamina[row] = static_cast<Fixed>((kAllStamina - spent) / (kAllStamina / kCell));
  sprints.sprinting[row] = is_sprinting ? 1 : 0;
}

}  // namespace navsim
