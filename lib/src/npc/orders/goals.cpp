#include "npc/orders/goals.hpp"

#include <algorithm>

namespace navsim {

bool can_stand_on(const StepContext& step, Row row, Cell cell) {
  return step.terrain(row).is_plain(cell) &&
         step.planner.connected(step.grid, step.waypoint(row), cell, step.filter(row));
}

std::optional<float> intercept_time(Vec2 apart, Vec2 velocity, float speed) {
  // The least t > 0 with |apart + velocity t| = speed t, in the form that is sound when the speeds are equal.
  const float squared = dot(apart, apart);
  const float receding = dot(apart, velocity);
  const float discriminant = receding * receding + squared * (speed * speed - dot(velocity, velocity));
  const float closing = discriminant >= 0 ? root(discriminant) - receding : 0;
  return closing > 1e-6F * squared ? std::optional(squared / closing) : std::nullopt;
}

Position aim_point(const StepContext& step, Row row, Row target) {
  constexpr float kLongestLead = 64;
  const Npcs& npcs = step.npcs;
  const Position there = npcs.position(target);
  const Vec2 velocity = npcs.velocity(target);
  const float speed =
      npcs.locomotion.speed(row) *
      (npcs.sprints.sprinting[row] != 0 ? static_cast<float>(step.settings.sprint.speed_factor) : 1);
  const auto time = intercept_time(between(npcs.position(row), there), velocity, speed);
  if (!time || there.z != npcs.z[row]) {
    return there;
  }
  const Obstacles obstacles = step.obstacles(row);
  for (Vec2 lead = capped(velocity * *time, kLongestLead); dot(lead, lead) > 0.25F; lead *= 0.6F) {
    if (obstacles.can_walk(there, moved(there, lead))) {
      return moved(there, lead);
    }
  }
  return there;
}

std::optional<float> trailing_speed(const StepContext& step, Row row, Row target, double within) {
  const Npcs& npcs = step.npcs;
  if (npcs.active[target] == 0) {
    return 0;
  }
  const Position at = npcs.position(row);
  const Position there = npcs.position(target);
  const float touching = npcs.can_collide(row, target) ? in_cells(npcs.radius[row] + npcs.radius[target]) : 0;
  const float furthest = std::max(static_cast<float>(within), touching + 0.0625F);
  // It aims a little nearer than it has to be, so that it gets within range in good time and stays there.
  const float station = std::max(furthest - 0.25F, (furthest + touching) / 2);
  const float gap = distance(at, there);
  const Tick ease = npcs.locomotion.is_direct(row) ? 1 : step.rules.ticks(step.settings.movers.speed_up_time);
  const float trailing = std::max(dot(npcs.velocity(target), unit(between(at, there))), 0.0F) +
                         (gap - station) / static_cast<float>(ease);
  const float speed = npcs.locomotion.speed(row);
  const float fastest = npcs.orders.urgency(row) != Urgency::kNone
                            ? speed * static_cast<float>(step.settings.sprint.speed_factor)
                            : speed;
  if (trailing >= std::min(fastest, kLongestStep) || !step.can_see(row, there)) {
    return std::nullopt;
  }
  // It takes more to set off than to keep going, or it would creep in fits and starts.
  const float crawl = speed * (npcs.locomotion.is_holding(row) ? 0.15F : 0.05F) /
                      (npcs.locomotion.is_direct(row) ? 16.0F : 1.0F);
  return gap <= furthest && trailing < crawl ? 0 : trailing;
}

Escape find_escape(const StepContext& step, Row row, Row threat, double distance) {
  constexpr float kMargin = 1;  // For stopping short of the goal, and for standing off a cell's centre.
  const Npcs& npcs = step.npcs;
  const auto wanted = static_cast<float>(distance);
  QueryFilter as_point = step.filter(threat);
  as_point.movement.width = 1;
  const std::shared_ptr<const FloodMap> danger =
      step.floods.flood(step.planner, step.grid, cell_of(npcs.position(threat)), as_point, wanted + kMargin);
  const auto threat_walk = [&](Cell cell) {
    const auto place = danger->find(step.grid, cell);
    return place ? danger->cells()[*place].distance : wanted + 2 * kMargin;
  };

  const Cell own = step.waypoint(row);
  float best = threat_walk(own);
  if (best >= wanted) {
    return {.is_safe = true, .goal = {}};
  }
  // The first flood is just wide enough for running straight away. Each wider one starts with the same cells.
  // Ground that the threat would reach first lies past it, and is a last resort.
  const float widest = 2 * (wanted + kMargin);
  Escape escape;
  std::size_t seen = 0;
  for (float limit = wanted - best + 2 * kMargin;; limit *= 2) {
    const std::vector<Reached> ground =
        step.planner.flood(step.grid, own, step.filter(row), std::min(limit, widest));
    for (; seen < ground.size(); ++seen) {
      const Cell cell = ground[seen].cell;
      const float safety = threat_walk(cell);
      if (safety > best + 0.5F && !step.obstacles(row).is_snag(cell)) {
        best = safety;
        escape.goal = standing_on(cell, npcs.radius[row]);
        if (safety >= wanted + kMargin / 2) {
          return escape;
        }
      }
    }
    if (limit >= widest) {
      return escape;
    }
  }
}

std::optional<Position> wander_spot(const StepContext& step, Row row, const std::optional<Area>& area) {
  constexpr int kGuesses = 24;
  constexpr float kNearby = 32;
  const Grid& grid = step.grid;
  const Area bounds = area.value_or(Area{0, 0, grid.width() - 1, grid.height() - 1, 0});

  Random random = step.random(row, Purpose::kWander);
  for (int guess = 0; guess < kGuesses; ++guess) {
    Cell cell{.z = area ? area->z : random.between(0, grid.levels() - 1)};
    cell.x = random.between(bounds.x0, bounds.x1);
    cell.y = random.between(bounds.y0, bounds.y1);
    if (can_stand_on(step, row, cell)) {
      return centre_of(cell);
    }
  }

  // Little of the area can be reached. Most likely the NPC is shut in somewhere small.
  std::vector<Reached> nearby = step.planner.flood(grid, step.waypoint(row), step.filter(row), kNearby);
  std::erase_if(nearby, [&](const Reached& reached) {
    return !step.terrain(row).is_plain(reached.cell) || (area && !area->contains(reached.cell));
  });
  if (!nearby.empty()) {
    return standing_on(nearby[random.below(static_cast<std::uint32_t>(nearby.size()))].cell,
                       step.npcs.radius[row]);
  }
  std::optional<Position> spot;
  any_cell(bounds, [&](Cell cell) { return can_stand_on(step, row, cell) && (spot = centre_of(cell)); });
  return spot;
}

}  // namespace navsim
