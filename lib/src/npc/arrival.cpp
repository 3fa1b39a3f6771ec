#include "npc/arrival.hpp"

#include "npc/errands.hpp"
#include "npc/orders.hpp"

namespace navsim {
namespace {

bool is_last_leg(const Npcs& npcs, Row row) {
  return npcs.path_status[row] == PathStatus::kComplete && !npcs.mind[row].errand.offset &&
         !npcs.has(row, kMakingWay);
}

void note_held_up(const Scene& scene, Row row, Row other) {
  Npcs& npcs = scene.npcs;
  if (!npcs.has(row, kFollowing) || npcs.has(other, kFollowing) || !has_same_goal(npcs, row, other) ||
      !is_last_leg(npcs, row)) {
    return;
  }
  const bool is_ahead =
      dot(scene.crowd.intents()[row].preferred_velocity, between(npcs.position(row), npcs.position(other))) > 0;
  if (is_ahead && ++npcs.mind[row].errand.held_up > scene.half_second() &&
      in_sight(scene.grid, npcs.position(row), npcs.position(other))) {
    npcs.set(row, kReached);
  }
}

/// At the end of a partial path: searches again, harder if this one brought it no nearer.
void search_on(const Scene& scene, Row row) {
  constexpr std::int32_t kMostDoublings = 30;
  Errand& errand = scene.npcs.mind[row].errand;
  const Position end = scene.npcs.stride[row].goal;
  const Position goal = errand.offset.value_or(errand.goal);
  const float left = distance(end, goal) + kStairsLength * static_cast<float>(std::abs(end.z - goal.z));
  if (left < errand.nearest) {
    errand.nearest = left;
  } else {
    errand.doublings = std::min(errand.doublings + 1, kMostDoublings);
  }
  request_search(scene, row);
}

void end_way(const Scene& scene, Row row) {
  Npcs& npcs = scene.npcs;
  const PathStatus status = npcs.path_status[row];
  const bool is_queued = npcs.has(row, kQueued);
  halt(npcs, row);
  if (is_queued) {  // The way was an old one, and a new one is coming.
    npcs.set(row, kQueued);
    npcs.path_status[row] = PathStatus::kComputing;
  } else if (npcs.has(row, kMakingWay)) {
    npcs.progress[row] = {};
  } else if (status == PathStatus::kPartial) {
    search_on(scene, row);
  } else if (std::exchange(npcs.mind[row].errand.offset, std::nullopt)) {
    request_search(scene, row);
  } else {
    finish_errand(scene, row);
  }
}

}  // namespace

bool has_same_goal(const Npcs& npcs, Row row, Row other) {
  const std::optional<Position>& settled = npcs.mind[other].settled_at;
  return settled &&
         is_within(*settled, npcs.stride[row].goal, npcs.radius[row] + npcs.radius[other] - kCell / 20);
}

void settle_arrivals(const Scene& scene) {
  for (const Pair pair : scene.crowd.contacts()) {
    note_held_up(scene, pair.a, pair.b);
    note_held_up(scene, pair.b, pair.a);
  }
  for_each_flagged(scene.npcs, kReached, [&](Row row) { end_way(scene, row); });
}

}  // namespace navsim
