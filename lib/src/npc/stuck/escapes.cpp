#include "npc/stuck/escapes.hpp"

#include <algorithm>

namespace navsim {
namespace {

/// Whether the body would be clear of walls, snags and others there.
bool is_free(const StepContext& step, Row row, Position spot) {
  Obstacles obstacles = step.obstacles(row);
  obstacles.climb_height = ObstacleHeight::kNone;
  const Npcs& npcs = step.npcs;
  const auto is_in_the_way = [&](Row other) {
    return is_within(spot, npcs.position(other), npcs.radius[row] + npcs.radius[other] - 1);
  };
  return obstacles.fits(spot) &&
         (step.settings.avoidance == Avoidance::kNone ||
          std::ranges::none_of(step.solid_near(row, spot, npcs.radius[row] + to_fixed(kMaxRadius)),
                               is_in_the_way));
}

bool is_watched(const StepContext& step, Row row, Position spot) {
  bool watched = false;
  for_each_match(rows_in(step.npcs.is_player, Toggle::kOn), [&](Row player) {
    const Position eye = step.npcs.position(player);
    watched = watched || (player != row && step.npcs.active[player] != 0 &&
                          (is_within(eye, spot, to_fixed(step.settings.stuck.player_distance)) ||
                           in_sight(step.grid, eye, spot)));
  });
  return watched;
}

std::optional<Position> past_obstruction(const StepContext& step, Row row) {
  constexpr float kSpacing = 0.25F;
  const Npcs& npcs = step.npcs;
  const Position at = npcs.position(row);
  const auto reach = static_cast<float>(step.settings.stuck.teleport_reach);
  const Obstacles obstacles = step.obstacles(row);
  bool was_blocked = false;
  for (const PathPoint& point :
       points_ahead(npcs.locomotion.path(row), npcs.locomotion.cursor(row).index, at, reach, kSpacing)) {
    if (obstacles.blocks_path(cell_of(point.at))) {
      break;
    }
    if (!is_free(step, row, point.at)) {
      was_blocked = true;
    } else if (was_blocked && !is_within(at, point.at, kCell)) {
      return point.at;
    }
  }
  return std::nullopt;
}

std::optional<Position> nearest_other(const StepContext& step, Row row) {
  const Position at = step.npcs.position(row);
  for (const Reached& reached : step.planner.flood(step.grid, step.waypoint(row), step.filter(row),
                                                   static_cast<float>(step.settings.stuck.teleport_reach))) {
    const Position spot = standing_on(reached.cell, step.npcs.radius[row]);
    if (!is_within(at, spot, kCell - kSkin) && is_free(step, row, spot)) {
      return spot;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<TeleportSpot> find_teleport(const StepContext& step, Row row) {
  const Position at = step.npcs.position(row);
  const Position home = step.npcs.home[row];
  std::optional<TeleportSpot> spot;
  if (const auto past = past_obstruction(step, row)) {
    spot = {*past, true};
  } else if (const auto other = nearest_other(step, row)) {
    spot = {*other};
  } else if (!is_within(at, home, kCell) && is_free(step, row, home) &&
             step.planner.connected(step.grid, step.waypoint(row), waypoint_of(home, step.npcs.radius[row]),
                                    step.filter(row))) {
    spot = {home};
  }
  return spot && !is_watched(step, row, at) && !is_watched(step, row, spot->at) ? spot : std::nullopt;
}

std::optional<Position> find_offset_goal(const StepContext& step, Row row) {
  const Cell own = step.waypoint(row);
  std::vector<Reached> spots = step.planner.flood(step.grid, own, step.filter(row),
                                                  static_cast<float>(step.settings.stuck.offset_reach));
  std::erase_if(
      spots, [&](const Reached& spot) { return spot.distance == 0 || step.obstacles(row).is_snag(spot.cell); });
  if (spots.empty()) {
    return std::nullopt;
  }
  const std::uint32_t drawn =
      step.random(row, Purpose::kOffsetGoal).below(static_cast<std::uint32_t>(spots.size()));
  return standing_on(spots[drawn].cell, step.npcs.radius[row]);
}

}  // namespace navsim
