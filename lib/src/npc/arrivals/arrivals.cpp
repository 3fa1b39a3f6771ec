#include "npc/arrivals/arrivals.hpp"

#include "npc/orders/follow_orders.hpp"

namespace navsim {
namespace {

bool is_last_leg(const Npcs& npcs, Row row) {
  return npcs.moves.path_status(row) == PathStatus::kComplete && !npcs.moves.request(row).offset;
}

/// Whether those who have stopped fill most of the ground that is nearer to the NPC's goal than it is. In a
/// narrow place a few of them can hold it up while there is still room beyond.
bool is_goal_full(const StepContext& step, Row row) {
  constexpr float kFurthestTested = 24;
  constexpr float kFull = 0.7F;
  const Npcs& npcs = step.npcs;
  const Position goal = npcs.locomotion.cursor(row).goal;
  const Fixed radius = npcs.radius[row];
  const float nearer = std::min(npcs.remaining_length(row) - 2 * in_cells(radius), kFurthestTested);
  if (nearer <= 0 || step.terrain(row).is_plain(cells_under(npcs.position(row), goal, 3 * radius))) {
    return true;
  }
  const std::vector<Reached> ground =
      step.planner.flood(step.grid, waypoint_of(goal, radius), step.filter(row), nearer);
  float filled = 0;
  for (const Row other : step.solid_near(row, goal, in_fixed(nearer) + radius)) {
    const float width = 2 * in_cells(npcs.radius[other]);
    filled += npcs.is_walking(other) ? 0 : std::max(width * width, width / 2);
  }
  return filled >= kFull * static_cast<float>(ground.size());
}

/// Counts a tick of pressing on one who has arrived at the same goal. Returns whether that is near enough now.
bool is_held_up(const StepContext& step, MoveRequests& moves, Row row, Row other) {
  const Npcs& npcs = step.npcs;
  if (!npcs.locomotion.has_path(row) || npcs.locomotion.has_path(other) || !has_same_goal(npcs, row, other) ||
      !is_last_leg(npcs, row)) {
    return false;
  }
  const bool is_ahead =
      dot(step.intents()[row].preferred_velocity, between(npcs.position(row), npcs.position(other))) > 0;
  MoveRequest& request = moves.request(row);
  if (!is_ahead || ++request.held_up <= step.half_second() || !step.can_see(row, npcs.position(other))) {
    return false;
  }
  request.held_up = 0;
  request.presses_on = !is_goal_full(step, row);
  return !request.presses_on;
}

/// After a partial path that ended at `end`: the next search gets twice the budget if this one came no nearer.
void adjust_budget(MoveRequest& request, Position end) {
  constexpr std::int32_t kMostDoublings = 30;
  request.headway = {};  // It measured the length to the end of that path, not to the goal.
  const Position goal = request.destination();
  const float left = distance(end, goal) + kStairsLength * static_cast<float>(std::abs(end.z - goal.z));
  if (left < request.nearest) {
    request.nearest = left;
  } else {
    request.doublings = std::min(request.doublings + 1, kMostDoublings);
  }
}

}  // namespace

bool has_same_goal(const Npcs& npcs, Row row, Row other) {
  const std::optional<Position>& settled = npcs.moves.settled_at(other);
  return settled && is_within(*settled, npcs.locomotion.cursor(row).goal,
                              npcs.radius[row] + npcs.radius[other] - kCell / 20);
}

void settle_arrivals(const StepContext& step, Orders& orders, MoveRequests& moves, Locomotion& locomotion,
                     Transitions& transitions) {
  for (const Pair pair : step.contacts()) {
    for (const auto& [row, other] : {std::pair{pair.a, pair.b}, {pair.b, pair.a}}) {
      if (is_held_up(step, moves, row, other)) {
        locomotion.signals.raise(row, Signal::kReached);
      }
    }
  }
  for_each_match(locomotion.signals.with(Signal::kReached), [&](Row row) {
    locomotion.stop(row);
    if (moves.is_queued(row)) {  // The path was an old one, and a new one is coming.
      return;
    }
    if (moves.path_status(row) == PathStatus::kPartial) {
      adjust_budget(moves.request(row), locomotion.cursor(row).goal);
      transitions.request_search(row);
    } else if (moves.request(row).offset) {
      transitions.request_detour(row, std::nullopt);
    } else {
      continue_order(step, orders, transitions, row);
    }
  });
}

}  // namespace navsim
