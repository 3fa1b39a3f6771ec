#include "npc/goals.hpp"

#include <algorithm>

namespace navsim {

std::optional<float> intercept_time(Vec2 apart, Vec2 velocity, float speed) {
  // The least t > 0 with |apart + velocity t| = speed t, in the form that is sound when the speeds are equal.
  const float squared = dot(apart, apart);
  const float receding = dot(apart, velocity);
  const float discriminant = receding * receding + squared * (speed * speed - dot(velocity, velocity));
  const float closing = discriminant >= 0 ? root(discriminant) - receding : 0;
  return closing > 1e-6F * squared ? std::optional(squared / closing) : std::nullopt;
}

Position aim_point(const Scene& scene, Row row, Row target) {
  constexpr float kLongestLead = 64;
  const Npcs& npcs = scene.npcs;
  const Position there = npcs.position(target);
  const Vec2 velocity = npcs.velocity(target);
  const float speed = npcs.stride[row].speed *
                      (npcs.sprinting[row] != 0 ? static_cast<float>(scene.settings.sprint.speed_factor) : 1);
  const auto time = intercept_time(between(npcs.position(row), there), velocity, speed);
  if (!time || there.z != npcs.z[row]) {
    return there;
  }
  const Obstacles obstacles = scene.obstacles(row);
  for (Vec2 lead = capped(velocity * *time, kLongestLead); dot(lead, lead) > 0.25F; lead *= 0.6F) {
    if (obstacles.can_walk(there, moved(there, lead))) {
      return moved(there, lead);
    }
  }
  return there;
}

Escape find_escape(const Scene& scene, Row row, Row threat, double distance) {
  constexpr float kMargin = 1;  // For stopping short of the goal, and for standing off a cell's centre.
  const Npcs& npcs = scene.npcs;
  const auto wanted = static_cast<float>(distance);
  const auto by_index = [&](const Reached& reached) { return scene.grid.index(reached.cell); };
  std::vector<Reached> danger = scene.planner.flood(scene.grid, cell_of(npcs.position(threat)),
                                                    {1, scene.obstacles(threat).credentials}, wanted + kMargin);
  std::ranges::sort(danger, {}, by_index);
  const auto threat_walk = [&](Cell cell) {
    const auto found = std::ranges::lower_bound(danger, scene.grid.index(cell), {}, by_index);
    return found != danger.end() && found->cell == cell ? found->distance : wanted + 2 * kMargin;
  };

  const Cell own = scene.waypoint(row);
  float best = threat_walk(own);
  if (best >= wanted) {
    return {.is_safe = true, .goal = {}};
  }
  Escape escape;
  // Ground that the threat would reach first lies past it, and is a last resort.
  const std::vector<Reached> ground =
      scene.planner.flood(scene.grid, own, scene.traveller(row), 2 * (wanted + kMargin));
  for (const Reached& reached : ground) {
    const float safety = threat_walk(reached.cell);
    if (safety > best + 0.5F && scene.grid.snag(reached.cell) == Snag::kNone) {
      best = safety;
      escape.goal = standing_on(reached.cell, npcs.radius[row]);
      if (safety >= wanted + kMargin / 2) {
        break;
      }
    }
  }
  return escape;
}

std::optional<Position> wander_spot(const Scene& scene, Row row, const std::optional<Area>& area) {
  constexpr int kGuesses = 24;
  constexpr float kNearby = 32;
  const Grid& grid = scene.grid;
  const Area bounds = area.value_or(Area{0, 0, grid.width() - 1, grid.height() - 1, 0});
  const Cell own = scene.waypoint(row);
  const Traveller traveller = scene.traveller(row);
  const auto is_ground = [&](Cell cell) {
    return !grid.is_wall(cell) && grid.snag(cell) == Snag::kNone && grid.door_at(cell) == nullptr;
  };
  const auto is_spot = [&](Cell cell) {
    return is_ground(cell) && scene.planner.connected(grid, own, cell, traveller);
  };

  Draws draws = scene.draws(row, Purpose::kWander);
  for (int guess = 0; guess < kGuesses; ++guess) {
    Cell cell{.z = area ? area->z : draws.between(0, grid.levels() - 1)};
    cell.x = draws.between(bounds.x0, bounds.x1);
    cell.y = draws.between(bounds.y0, bounds.y1);
    if (is_spot(cell)) {
      return centre_of(cell);
    }
  }

  // Little of the area can be reached. Most likely the NPC is shut in somewhere small.
  std::vector<Reached> nearby = scene.planner.flood(grid, own, traveller, kNearby);
  std::erase_if(nearby, [&](const Reached& reached) {
    return !is_ground(reached.cell) || (area && !area->contains(reached.cell));
  });
  if (!nearby.empty()) {
    return standing_on(nearby[draws.below(static_cast<std::uint32_t>(nearby.size()))].cell,
                       scene.npcs.radius[row]);
  }
  std::optional<Position> spot;
  any_cell(bounds, [&](Cell cell) { return is_spot(cell) && (spot = centre_of(cell)); });
  return spot;
}

}  // namespace navsim
