#include "npc/escapes.hpp"

#include <algorithm>

namespace navsim {
namespace {

/// Whether the body would be clear of walls, snags and others there.
bool is_free(const Scene& scene, Row row, Position spot) {
  Obstacles obstacles = scene.obstacles(row);
  obstacles.climb_height = ObstacleHeight::kNone;
  const Npcs& npcs = scene.npcs;
  const auto is_in_the_way = [&](Row other) {
    return other != row && is_within(spot, npcs.position(other), npcs.radius[row] + npcs.radius[other] - 1);
  };
  return obstacles.fits(spot) &&
         (scene.settings.avoidance == Avoidance::kNone ||
          std::ranges::none_of(scene.near(spot, npcs.radius[row] + to_fixed(kMaxRadius)), is_in_the_way));
}

bool is_watched(const Scene& scene, Row row, Position spot) {
  bool watched = false;
  for_each_flagged(scene.npcs, kIsPlayer, [&](Row player) {
    const Position eye = scene.npcs.position(player);
    watched = watched || (player != row && scene.npcs.active[player] != 0 &&
                          (is_within(eye, spot, to_fixed(scene.settings.stuck.player_distance)) ||
                           in_sight(scene.grid, eye, spot)));
  });
  return watched;
}

std::optional<Position> past_obstruction(const Scene& scene, Row row) {
  constexpr float kSpacing = 0.25F;
  const Npcs& npcs = scene.npcs;
  const Position at = npcs.position(row);
  const auto reach = static_cast<float>(scene.settings.stuck.teleport_reach);
  const Obstacles obstacles = scene.obstacles(row);
  bool was_blocked = false;
  for (const WayPoint& point :
       points_ahead(*npcs.mind[row].way, npcs.stride[row].cursor, at, reach, kSpacing)) {
    if (obstacles.blocks_path(cell_of(point.at))) {
      break;
    }
    if (!is_free(scene, row, point.at)) {
      was_blocked = true;
    } else if (was_blocked && !is_within(at, point.at, kCell)) {
      return point.at;
    }
  }
  return std::nullopt;
}

std::optional<Position> nearest_other(const Scene& scene, Row row) {
  const Position at = scene.npcs.position(row);
  for (const Reached& reached : scene.planner.flood(scene.grid, scene.waypoint(row), scene.filter(row),
                                                    static_cast<float>(scene.settings.stuck.teleport_reach))) {
    const Position spot = standing_on(reached.cell, scene.npcs.radius[row]);
    if (!is_within(at, spot, kCell - kSkin) && is_free(scene, row, spot)) {
      return spot;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<TeleportSpot> find_teleport(const Scene& scene, Row row) {
  const Position at = scene.npcs.position(row);
  const Position home = scene.npcs.mind[row].home;
  std::optional<TeleportSpot> spot;
  if (const auto past = past_obstruction(scene, row)) {
    spot = {*past, true};
  } else if (const auto other = nearest_other(scene, row)) {
    spot = {*other};
  } else if (!is_within(at, home, kCell) && is_free(scene, row, home) &&
             scene.planner.connected(scene.grid, scene.waypoint(row), waypoint_of(home, scene.npcs.radius[row]),
                                     scene.filter(row))) {
    spot = {home};
  }
  return spot && !is_watched(scene, row, at) && !is_watched(scene, row, spot->at) ? spot : std::nullopt;
}

std::optional<Position> find_offset_goal(const Scene& scene, Row row) {
  const Cell own = scene.waypoint(row);
  std::vector<Reached> spots = scene.planner.flood(scene.grid, own, scene.filter(row),
                                                   static_cast<float>(scene.settings.stuck.offset_reach));
  std::erase_if(spots, [&](const Reached& spot) {
    return spot.distance == 0 || scene.grid.obstacle_height(spot.cell) != ObstacleHeight::kNone;
  });
  if (spots.empty()) {
    return std::nullopt;
  }
  const std::uint32_t drawn =
      scene.draws(row, Purpose::kOffsetGoal).below(static_cast<std::uint32_t>(spots.size()));
  return standing_on(spots[drawn].cell, scene.npcs.radius[row]);
}

}  // namespace navsim
