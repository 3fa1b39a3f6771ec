#include "npc/stairs.hpp"

#include <algorithm>

#include "npc/errands.hpp"

namespace navsim {
namespace {

/// Sends whoever stands at the landing out of the way. Returns whether the landing is free.
bool clear_landing(const Scene& scene, Row row, Position landing, std::vector<Row>& shoved) {
  constexpr Fixed kElbowRoom = kCell / 4;
  const Npcs& npcs = scene.npcs;
  bool is_free = true;
  for (const Row other : scene.near(landing, npcs.radius[row] + to_fixed(kMaxRadius) + kElbowRoom)) {
    const Fixed radii = npcs.radius[row] + npcs.radius[other];
    if (!is_within(landing, npcs.position(other), radii + kElbowRoom)) {
      continue;
    }
    is_free = is_free && !is_within(landing, npcs.position(other), radii - radii / 20);
    Intent& intent = scene.crowd.intents()[other];
    if (intent.inverse_mass > 0) {
      const Obstacles obstacles = scene.obstacles(other);
      const Position at = npcs.position(other);
      // Straight away from the landing, unless a wall makes another direction gain more.
      Vec2 best = unit(between(landing, at));
      const auto gain = [&](Vec2 heading) {
        return distance(landing, obstacles.slide(at, moved(at, heading)));
      };
      for (const Vec2 heading : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
        best = gain(heading) > gain(best) + 0.1F ? heading : best;
      }
      const float speed = npcs.stride[other].speed;
      intent = {.preferred_velocity = best * speed,
                .preferred_speed = speed,
                .max_speed = speed,
                .max_travel = intent.max_travel,
                .max_acceleration = speed / 8,
                .max_velocity_change = speed / 8,
                .inverse_mass = 0.25F};
      shoved.push_back(other);
    }
  }
  return is_free;
}

}  // namespace

void climb_stairs(const Scene& scene) {
  Npcs& npcs = scene.npcs;
  std::vector<Row> shoved;
  std::vector<Row> landed;
  for_each_flagged(npcs, kOnStairs, [&](Row row) {
    Mind& mind = npcs.mind[row];
    const Position stairs = mind.way->corners[npcs.stride[row].cursor].at;
    const Position landing{npcs.x[row], npcs.y[row], stairs.z};
    // Of two who need each other's place, the lower id goes first.
    if (scene.crowd.intents()[row].inverse_mass == 0 || !is_within(stairs, landing, kCell / 2) ||
        std::ranges::count(shoved, row) > 0) {
      return;
    }
    if (mind.climbed < kStairsLength) {
      mind.climbed += npcs.stride[row].speed *
                      scene.grid.stairs_from(scene.waypoint(row), stairs.z > npcs.z[row]).speed_factor;
    }
    const auto takes_the_place = [&](Row other) {
      return is_within(
          landing,
          {npcs.x[other], npcs.y[other], npcs.mind[other].way->corners[npcs.stride[other].cursor].at.z},
          npcs.radius[row] + npcs.radius[other]);
    };
    if (mind.climbed >= kStairsLength && scene.obstacles(row).fits(landing) &&
        (scene.settings.avoidance == Avoidance::kNone ||
         (clear_landing(scene, row, landing, shoved) && std::ranges::none_of(landed, takes_the_place)))) {
      landed.push_back(row);
    }
  });
  for (const Row row : landed) {
    Mind& mind = npcs.mind[row];
    npcs.z[row] = mind.way->corners[npcs.stride[row].cursor].at.z;
    mind.climbed = 0;
    take_corner(npcs, row, npcs.stride[row].cursor);
    scene.crowd.note_change();
  }
}

}  // namespace navsim
