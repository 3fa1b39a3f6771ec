#include "npc/review.hpp"

#include <algorithm>
#include <iterator>

#include "npc/arrival.hpp"
#include "npc/errands.hpp"
#include "npc/progress.hpp"

namespace navsim {
namespace {

/// How much of a long segment a look covers; the rest is seen in time by later ones.
constexpr float kLookLength = 4;
/// Cells a tick. Below this, an NPC on open ground will have another look before it comes to any wall.
constexpr float kSlowEnough = 0.125F;

bool is_broken_flight(const Obstacles& obstacles, Position from, Position to) {
  const auto is_stairs = [&](Position end) {
    return obstacles.grid.at(waypoint_of(end, obstacles.radius)) == kStairs;
  };
  return !is_stairs(from) || !is_stairs(to);
}

/// Where the NPC is, and the corners that it has ahead of it.
std::vector<Position> points_left(const Npcs& npcs, Row row) {
  const std::span<const Milestone> rest =
      std::span(npcs.mind[row].way->corners).subspan(npcs.stride[row].cursor);
  std::vector<Position> points{npcs.has(row, kOnStairs) ? Position{rest[0].at.x, rest[0].at.y, npcs.z[row]}
                                                        : npcs.position(row)};
  std::ranges::transform(rest, std::back_inserter(points), &Milestone::at);
  return points;
}

void replace_way(Npcs& npcs, Row row, Way way) {
  take_way(npcs, row, std::make_shared<const Way>(std::move(way)), npcs.stride[row].within);
}

/// Lays the rest of the way anew, with the corner that it is heading for at `corner`.
void lay_again(const Scene& scene, Row row, Position corner) {
  std::vector<Position> points = points_left(scene.npcs, row);
  points[1] = corner;
  replace_way(scene.npcs, row, way_through(scene.obstacles(row), points, scene.npcs.mind[row].way->rough));
}

/// Moves the corner on along the segment after it, as far as there is a straight walk to.
void slide_corner(const Scene& scene, Row row, Position corner, Position next) {
  const Vec2 run = between(corner, next);
  for (const float along : {4.0F, 2.0F, 1.0F}) {
    const Position further = moved(corner, capped(run, along));
    if (next.z == corner.z && along < length(run) &&
        scene.obstacles(row).can_walk(scene.npcs.position(row), further)) {
      lay_again(scene, row, further);
      return;
    }
  }
}

/// Tests the segments that a recent change of the grid touches. Only a blocked one needs a search.
void heed_changes(const Scene& scene, Row row) {
  Npcs& npcs = scene.npcs;
  const Obstacles obstacles = scene.obstacles(row);
  const std::vector<Milestone>& corners = npcs.mind[row].way->corners;
  const std::uint32_t cursor = npcs.stride[row].cursor;
  bool has_new_door = false;
  for (std::size_t i = cursor; i < corners.size(); ++i) {
    const Position from = i == cursor ? npcs.position(row) : corners[i - 1].at;
    const Position to = corners[i].at;
    Area box = cells_under(from, to, obstacles.radius);
    for (const GridChange& change : scene.affairs.changes) {
      box.z = change.area.z == to.z ? to.z : from.z;
      if (!overlap(box, change.area)) {
        continue;
      }
      const bool is_blocked =
          from.z != to.z
              ? is_broken_flight(obstacles, corners[i - 1].at, to) || !obstacles.can_walk(to, to)
              : any_touched(scene.grid, from, to, obstacles.radius, [&](Cell cell) {
                  has_new_door = has_new_door || (scene.grid.door_at(cell) != nullptr &&
                                                  std::ranges::count(npcs.mind[row].way->doors, centre_of(cell),
                                                                     &Milestone::at) == 0);
                  return change.area.contains(cell) && obstacles.blocks_path(cell);
                });
      if (is_blocked) {
        npcs.set(row, kWantsSearch);
        return;
      }
    }
  }
  if (has_new_door) {
    lay_again(scene, row, corners[cursor].at);
  }
}

/// In a crowd, few get near enough to a corner to reach it. Whoever can see the next one goes on.
void skip_missed_corners(const Scene& scene, Row row) {
  // A long cut could cross the slow ground that the path was planned round.
  const float near_corner = scene.settings.path.cost == PathCost::kTime ? 1 : 3;
  Npcs& npcs = scene.npcs;
  const Position at = npcs.position(row);
  const std::vector<Milestone>& corners = npcs.mind[row].way->corners;
  for (std::uint32_t next = npcs.stride[row].cursor + 1; next < corners.size(); ++next) {
    const Vec2 to_corner = between(at, corners[next - 1].at);
    const bool is_near_or_past = length(to_corner) < near_corner || dot(to_corner, npcs.stride[row].along) < 0;
    if (!is_near_or_past) {
      return;
    }
    if (!scene.obstacles(row).can_walk(at, corners[next].at)) {
      if (npcs.progress[row].stall > 0 && scene.settings.path.cost != PathCost::kTime) {
        slide_corner(scene, row, corners[next - 1].at, corners[next].at);
      }
      return;
    }
    take_corner(npcs, row, next);
  }
}

/// Whether it has been pushed to where a wall lies between it and its next corner. Brushing a wall does
/// not count, unless that has stopped it.
bool is_cut_off(const Scene& scene, Row row) {
  const Npcs& npcs = scene.npcs;
  const Stride& stride = npcs.stride[row];
  const Position at = npcs.position(row);
  if (stride.speed < kSlowEnough && scene.grid.terrain_for(npcs.movement(row)).is_open_ground(at)) {
    return false;
  }
  const Vec2 to_corner = between(at, {stride.corner_x, stride.corner_y});
  const bool is_stopped = npcs.progress[row].stall > scene.half_second() && !npcs.has(row, kJostled);
  if (!is_stopped && ::fabsf(cross(stride.along, to_corner)) < 0.25F) {
    return false;
  }
  const Position ahead = moved(at, capped(to_corner, kLookLength));
  const Fixed radius = is_stopped ? npcs.radius[row] : 0;
  return !scene.grid.terrain_for(npcs.movement(row)).is_plain(cells_under(at, ahead, radius + 1)) &&
         !scene.obstacles(row).with_radius(radius).can_walk(at, ahead);
}

void look_at_way(const Scene& scene, Row row) {
  Npcs& npcs = scene.npcs;
  if (!scene.affairs.changes.empty()) {
    heed_changes(scene, row);
  }
  if (npcs.stride[row].run_out > 0 &&
      (npcs.has(row, kJostled) || npcs.progress[row].stall > scene.half_second())) {
    skip_missed_corners(scene, row);
  }
  if (npcs.stride[row].run_out > 0 &&
      nears_rough_part(*npcs.mind[row].way, npcs.stride[row].cursor, npcs.position(row))) {
    replace_way(npcs, row,
                smoothed_further(scene.obstacles(row), points_left(npcs, row), npcs.mind[row].way->rough,
                                 scene.settings.path));
  }
  if (is_cut_off(scene, row)) {
    npcs.set(row, kWantsSearch);
  }
  npcs.clear(row, kJostled);
}

}  // namespace

void review_moves(const Scene& scene) {
  Npcs& npcs = scene.npcs;
  const LookRota rota(scene);
  const ProgressMeter meter(scene);
  scene.for_each_active([&](Row row) {
    npcs.clear(row, kTouched | kPlaced);
    if (!npcs.has(row, kFollowing)) {
      return;
    }
    if (has_reached(scene, row)) {
      npcs.set(row, kReached);
      return;
    }
    meter.measure(row);
    if (rota.is_due(npcs.id[row])) {
      look_at_way(scene, row);
    }
  });

  for (const Pair pair : scene.crowd.contacts()) {
    for (const auto& [row, other] : {std::pair{pair.a, pair.b}, {pair.b, pair.a}}) {
      npcs.set(row, kTouched | kJostled);
      npcs.set(row, kBlocked, scene.crowd.intents()[other].inverse_mass == 0);
    }
  }
  const Tick seen_by_all = scene.tick - scene.rules.ticks(scene.settings.path.check_every);
  std::erase_if(scene.affairs.changes, [&](const GridChange& change) { return change.tick <= seen_by_all; });
}

}  // namespace navsim
