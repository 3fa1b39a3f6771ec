#include "npc/goals.hpp"

#include <algorithm>

namespace navsim {
namespace {

bool is_standing_ground(const Grid& grid, Cell cell) {
  return !grid.is_wall(cell) && grid.obstacle_height(cell) == ObstacleHeight::kNone &&
         grid.door_at(cell) == nullptr;
}

}  // namespace

bool can_stand_on(const Scene& scene, Row row, Cell cell) {
  return is_standing_ground(scene.grid, cell) &&
         scene.planner.connected(scene.grid, scene.waypoint(row), cell, scene.filter(row));
}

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

std::optional<float> trailing_pace(const Scene& scene, Row row, Row target, double within) {
  const Npcs& npcs = scene.npcs;
  if (npcs.active[target] == 0) {
    return 0;
  }
  const Position at = npcs.position(row);
  const Position there = npcs.position(target);
  const float touching = in_cells(npcs.radius[row] + npcs.radius[target]);
  const float furthest = std::max(static_cast<float>(within), touching + 0.0625F);
  // Its station is a little inside, so that it comes within in good time and stays so.
  const float station = std::max(furthest - 0.25F, (furthest + touching) / 2);
  const float gap = distance(at, there);
  const Tick ease = npcs.has(row, kDirect) ? 1 : scene.rules.ticks(scene.settings.movers.speed_up_time);
  const float pace = std::max(dot(npcs.velocity(target), unit(between(at, there))), 0.0F) +
                     (gap - station) / static_cast<float>(ease);
  const float speed = npcs.stride[row].speed;
  const float fastest =
      npcs.has(row, kUrgent) ? speed * static_cast<float>(scene.settings.sprint.speed_factor) : speed;
  if (pace >= std::min(fastest, kLongestStep) || !in_sight(scene.grid, at, there)) {
    return std::nullopt;
  }
  // It takes more to set off than to keep going, or it would creep in fits and starts.
  const float crawl =
      speed * (npcs.has(row, kHolding) ? 0.15F : 0.05F) / (npcs.has(row, kDirect) ? 16.0F : 1.0F);
  return gap <= furthest && pace < crawl ? 0 : pace;
}

Escape find_escape(const Scene& scene, Row row, Row threat, double distance) {
  constexpr float kMargin = 1;  // For stopping short of the goal, and for standing off a cell's centre.
  const Npcs& npcs = scene.npcs;
  const auto wanted = static_cast<float>(distance);
  const auto by_index = [&](const Reached& reached) { return scene.grid.index(reached.cell); };
  QueryFilter as_point = scene.filter(threat);
  as_point.movement.width = 1;
  std::vector<Reached> danger =
      scene.planner.flood(scene.grid, cell_of(npcs.position(threat)), as_point, wanted + kMargin);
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
      scene.planner.flood(scene.grid, own, scene.filter(row), 2 * (wanted + kMargin));
  for (const Reached& reached : ground) {
    const float safety = threat_walk(reached.cell);
    if (safety > best + 0.5F && scene.grid.obstacle_height(reached.cell) == ObstacleHeight::kNone) {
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

  Random draws = scene.draws(row, Purpose::kWander);
  for (int guess = 0; guess < kGuesses; ++guess) {
    Cell cell{.z = area ? area->z : draws.between(0, grid.levels() - 1)};
    cell.x = draws.between(bounds.x0, bounds.x1);
    cell.y = draws.between(bounds.y0, bounds.y1);
    if (can_stand_on(scene, row, cell)) {
      return centre_of(cell);
    }
  }

  // Little of the area can be reached. Most likely the NPC is shut in somewhere small.
  std::vector<Reached> nearby = scene.planner.flood(grid, scene.waypoint(row), scene.filter(row), kNearby);
  std::erase_if(nearby, [&](const Reached& reached) {
    return !is_standing_ground(grid, reached.cell) || (area && !area->contains(reached.cell));
  });
  if (!nearby.empty()) {
    return standing_on(nearby[draws.below(static_cast<std::uint32_t>(nearby.size()))].cell,
                       scene.npcs.radius[row]);
  }
  std::optional<Position> spot;
  any_cell(bounds, [&](Cell cell) { return can_stand_on(scene, row, cell) && (spot = centre_of(cell)); });
  return spot;
}

}  // namespace navsim
