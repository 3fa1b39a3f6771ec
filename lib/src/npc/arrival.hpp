// Coming to the end of a way.
#pragma once

#include "npc/scene.hpp"

namespace navsim {

/// For an NPC that is following a way.
[[nodiscard]] inline bool has_reached(const Scene& scene, Row row) {
  const Stride& stride = scene.npcs.stride[row];
  const Position at = scene.npcs.position(row);
  return is_within(at, stride.goal, stride.within) && in_sight(scene.grid, at, stride.goal);
}

/// Whether `other` has arrived, and stays, at the goal that `row` is walking to.
[[nodiscard]] bool has_same_goal(const Npcs& npcs, Row row, Row other);

/// Acts for those that have reached the end of their way, or are held up by others who have. Those that
/// leave the world are only marked.
void settle_arrivals(const Scene& scene);

}  // namespace navsim
