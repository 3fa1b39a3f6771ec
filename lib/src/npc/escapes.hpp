// Where recovery sends a stuck NPC.
#pragma once

#include <optional>

#include "npc/scene.hpp"

namespace navsim {

struct TeleportSpot {
  Position at;
  bool is_past_obstruction = false;
};

/// Past the obstruction along its way; else the nearest other free spot; else home. None if there is no
/// such spot, or a player would notice.
[[nodiscard]] std::optional<TeleportSpot> find_teleport(const Scene& scene, Row row);

/// A seeded spot nearby that it can reach.
[[nodiscard]] std::optional<Position> find_offset_goal(const Scene& scene, Row row);

}  // namespace navsim
