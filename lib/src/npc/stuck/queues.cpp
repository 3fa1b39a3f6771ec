#include "npc/stuck/queues.hpp"

#include <algorithm>

namespace navsim {
namespace {

/// Two who press into one door from its sides face each other too, but have one goal.
bool are_opposed(const StepContext& step, Row row, Row other, float cosine) {
  const std::span<const Intent> intents = step.intents();
  return dot(intents[row].preferred_velocity, intents[other].preferred_velocity) <
             cosine * intents[row].preferred_speed * intents[other].preferred_speed &&
         !is_within(step.npcs.locomotion.cursor(row).goal, step.npcs.locomotion.cursor(other).goal, 3 * kCell);
}

/// Marks those who meet an oncoming crowd in the open as congested, and those behind them too, so that they
/// edge sideways. Near a wall that would not help, so there they only queue.
void note_congestion(const StepContext& step, StuckRecovery& recovery, Row row, Row ahead) {
  const Npcs& npcs = step.npcs;
  const Position at = npcs.position(row);
  if (dot(step.intents()[row].preferred_velocity, between(at, npcs.position(ahead))) <= 0) {
    return;
  }
  const bool meets_head_on = are_opposed(step, row, ahead, 0) &&
                             step.terrain(row).is_plain(cells_under(at, at, npcs.radius[row] + 2 * kCell));
  std::int32_t& congestion = recovery.progress[row].congestion;
  congestion = meets_head_on ? static_cast<std::int32_t>(step.half_second())
                             : std::max(congestion, recovery.progress[ahead].congestion - 1);
}

void queue_with(const StepContext& step, StuckRecovery& recovery, Row row, Row other) {
  const Npcs& npcs = step.npcs;
  const std::span<const Intent> intents = step.intents();
  const Vec2 want = intents[row].preferred_velocity;
  // Positive if the other is ahead. Only one who is squarely behind has no part in holding it up.
  const float bearing = dot(want, unit(between(npcs.position(row), npcs.position(other))));
  if (bearing <= -0.5F * intents[row].preferred_speed) {
    return;
  }
  const bool makes_way = npcs.yielding.is_yielding(other);
  const bool is_getting_on =
      intents[other].preferred_speed > 0 && (!makes_way || (dot(npcs.velocity(other), want) > 0 &&
                                                            dot(intents[other].preferred_velocity, want) >= 0));
  Progress& own = recovery.progress[row];
  // Those at its sides count only once recovery looks: until then its own stall is what makes it shuffle free.
  if ((is_getting_on || npcs.conversations.is_engaged(other) || npcs.locomotion.is_on_link(other) ||
       npcs.moves.is_queued(other)) &&
      (bearing > 0 || npcs.recovery.is_stalled(row))) {
    own.stall = std::min(own.stall, recovery.progress[other].stall);
  }
  if (makes_way || (intents[other].preferred_speed > 0 && !are_opposed(step, row, other, -0.8F))) {
    own.queued = static_cast<std::int32_t>(2 * step.half_second());
  }
}

}  // namespace

void share_progress(const StepContext& step, StuckRecovery& recovery) {
  const Npcs& npcs = step.npcs;
  for (const Pair pair : step.contacts()) {
    for (const auto& [row, other] : {std::pair{pair.a, pair.b}, {pair.b, pair.a}}) {
      note_congestion(step, recovery, row, other);
      queue_with(step, recovery, row, other);
    }
  }
  // Those who look ahead queue without touching. It takes a search to find them, so only the stalled make it.
  for_each_match(
      std::array{recovery.in_state(RecoveryState::kStalled), recovery.in_state(RecoveryState::kRecovering)},
      [&](Row row) {
        const Position at = npcs.position(row);
        for (const Row other : step.near(at, 4 * npcs.radius[row] + kCell)) {
          if (other != row && is_within(at, npcs.position(other),
                                        (npcs.radius[row] + npcs.radius[other]) * 5 / 4 + kCell / 2)) {
            queue_with(step, recovery, row, other);
          }
        }
      });
}

}  // namespace navsim
