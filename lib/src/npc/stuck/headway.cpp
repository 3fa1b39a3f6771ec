#include "npc/stuck/headway.hpp"

#include <algorithm>

namespace navsim {
namespace {

/// The most ticks between two samples of one NPC.
constexpr Tick kLongestPeriod = 64;
/// Cells of allowance for each cell of a setback: one to fall back, one to return, and one to spare.
constexpr float kAllowancePerCell = 3;

/// Whether another is on a link that the NPC's path leads over.
bool waits_for_link(const Npcs& npcs, Row row) {
  const NpcPath& path = npcs.locomotion.path(row);
  return std::ranges::any_of(path.landings, [&](std::uint32_t landing) {
    return std::ranges::count(npcs.controls.crossings(),
                              waypoint_of(path.corners[landing].at, npcs.radius[row]), &Crossing::to) > 0;
  });
}

/// Returns whether the NPC has run out of patience.
bool sample(const StepContext& step, Row row, Tick period, Headway& headway) {
  const Npcs& npcs = step.npcs;
  const float speed = npcs.locomotion.speed(row) * step.ground_factor(row, npcs.locomotion.cursor(row).along);
  const float left = npcs.remaining_length(row);
  const float least_gain = std::clamp(speed * static_cast<float>(step.half_second()), kCellsPerFixed, 0.25F);
  if (headway.shortest - left >= least_gain) {
    headway = {.shortest = left, .longest = left};
    return false;
  }
  headway.allowance += kAllowancePerCell * std::max(left - headway.longest, 0.0F);
  headway.longest = std::max(headway.longest, left);
  if (headway.allowance > 0) {
    // The share is there so that the allowance also falls where the speed is lost in its rounding.
    headway.allowance -= std::max(speed * static_cast<float>(period), headway.allowance / (1 << 20));
    return false;
  }
  headway.idle = waits_for_link(npcs, row) ? 0 : headway.idle + period;
  const StuckSettings& settings = step.settings.stuck;
  return headway.idle >= (settings.rounds + 5) * step.rules.ticks(settings.give_up_after);
}

}  // namespace

void require_headway(const StepContext& step, MoveRequests& moves, Transitions& transitions) {
  const Npcs& npcs = step.npcs;
  // A power of two, so that picking this tick's NPCs needs no division.
  const Tick period =
      std::min<Tick>(std::bit_ceil(static_cast<std::uint64_t>(step.rules.tick_rate)), kLongestPeriod);
  const std::span<const NpcId> ids = npcs.id;
  const auto mask = static_cast<std::uint32_t>(period - 1);
  const auto phase = static_cast<std::uint32_t>(step.tick) & mask;
  for (Row row = 0; row < ids.size(); ++row) {
    const bool is_due = (static_cast<std::uint32_t>(ids[row]) & mask) == phase;
    if (is_due && npcs.is_walking(row) && sample(step, row, period, moves.request(row).headway)) {
      transitions.give_up(row, GiveUpReason::kStuck);
    }
  }
}

}  // namespace navsim
