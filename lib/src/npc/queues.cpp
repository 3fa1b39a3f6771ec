#include "npc/queues.hpp"

#include <algorithm>

namespace navsim {
namespace {

/// Two who press into one door from its sides face each other too, but have one goal.
bool are_opposed(const Scene& scene, Row row, Row other, float cosine) {
  const std::vector<Intent>& intents = scene.crowd.intents();
  return dot(intents[row].preferred_velocity, intents[other].preferred_velocity) <
             cosine * intents[row].preferred_speed * intents[other].preferred_speed &&
         !is_within(scene.npcs.stride[row].goal, scene.npcs.stride[other].goal, 3 * kCell);
}

/// Word of a meeting of crowds spreads backward. A jam at a wall is a queue, which turning would not help.
void note_throng(const Scene& scene, Row row, Row ahead) {
  Npcs& npcs = scene.npcs;
  const Position at = npcs.position(row);
  if (dot(scene.crowd.intents()[row].preferred_velocity, between(at, npcs.position(ahead))) <= 0) {
    return;
  }
  const bool meets_head_on =
      are_opposed(scene, row, ahead, 0) &&
      scene.grid.terrain_for(npcs.movement(row)).is_plain(cells_under(at, at, npcs.radius[row] + 2 * kCell));
  std::int32_t& throng = npcs.progress[row].throng;
  throng = meets_head_on ? static_cast<std::int32_t>(scene.half_second())
                         : std::max(throng, npcs.progress[ahead].throng - 1);
}

void queue_with(const Scene& scene, Row row, Row other) {
  Npcs& npcs = scene.npcs;
  const std::vector<Intent>& intents = scene.crowd.intents();
  const Vec2 want = intents[row].preferred_velocity;
  // Positive if the other is ahead. Only one who is squarely behind has no part in holding it up.
  const float bearing = dot(want, unit(between(npcs.position(row), npcs.position(other))));
  if (bearing <= -0.5F * intents[row].preferred_speed) {
    return;
  }
  const bool makes_way = npcs.has(other, kMakingWay);
  const bool is_getting_on =
      intents[other].preferred_speed > 0 && (!makes_way || (dot(npcs.velocity(other), want) > 0 &&
                                                            dot(intents[other].preferred_velocity, want) >= 0));
  Progress& own = npcs.progress[row];
  // Those at its sides count only once recovery looks: until then its own stall is what makes it shuffle free.
  if ((is_getting_on || npcs.has(other, kInTalk | kOnStairs | kQueued)) &&
      (bearing > 0 || npcs.has(row, kStalled))) {
    own.stall = std::min(own.stall, npcs.progress[other].stall);
  }
  if (makes_way || (intents[other].preferred_speed > 0 && !are_opposed(scene, row, other, -0.8F))) {
    own.queued = static_cast<std::int32_t>(2 * scene.half_second());
  }
}

}  // namespace

void share_progress(const Scene& scene) {
  const Npcs& npcs = scene.npcs;
  for (const Pair pair : scene.crowd.contacts()) {
    for (const auto& [row, other] : {std::pair{pair.a, pair.b}, {pair.b, pair.a}}) {
      note_throng(scene, row, other);
      queue_with(scene, row, other);
    }
  }
  // Those who look ahead queue without touching. It takes a search to find them, so only the stalled make it.
  for_each_flagged(npcs, kStalled, [&](Row row) {
    const Position at = npcs.position(row);
    for (const Row other : scene.near(at, 4 * npcs.radius[row] + kCell)) {
      if (other != row &&
          is_within(at, npcs.position(other), (npcs.radius[row] + npcs.radius[other]) * 5 / 4 + kCell / 2)) {
        queue_with(scene, row, other);
      }
    }
  });
}

}  // namespace navsim
