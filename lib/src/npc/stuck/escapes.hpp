// Where recovery sends a stuck NPC.
#pragma once

#include <optional>

#include "npc/state/step_context.hpp"

namespace navsim {

struct TeleportSpot {
  Position at;
  bool is_past_obstruction = false;
};

/// The first of these that is free: a spot past the obstruction on its path, the nearest other spot, its home.
/// None if there is no such spot, or if a player would notice.
[[nodiscard]] std::optional<TeleportSpot> find_teleport(const StepContext& step, Row row);

/// A seeded spot nearby that it can reach.
[[nodiscard]] std::optional<Position> find_offset_goal(const StepContext& step, Row row);

}  // namespace navsim
