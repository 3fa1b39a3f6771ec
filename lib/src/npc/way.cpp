#include "npc/way.hpp"

#include <algorithm>
#include <cstdlib>

#include "math/angle.hpp"
#include "search/planner.hpp"
#include "search/smoothing.hpp"

namespace navsim {
namespace {

/// Cells of path that are smoothed at a time.
constexpr float kStretch = 48;

void add_doors(const Obstacles& obstacles, Way& way) {
  for (std::size_t i = 1; i < way.corners.size(); ++i) {
    const Position from = way.corners[i - 1].at;
    const Milestone& to = way.corners[i];
    const Vec2 heading = unit(between(from, to.at));
    any_touched(obstacles.grid, {from.x, from.y, to.at.z}, to.at, obstacles.radius, [&](Cell cell) {
      const Position centre = centre_of(cell);
      if (obstacles.grid.door_at(cell) != nullptr &&
          std::ranges::find(way.doors, centre, &Milestone::at) == way.doors.end()) {
        way.doors.push_back({centre, std::max(to.rest + dot(between(centre, to.at), heading), 0.0F)});
      }
      return false;
    });
  }
}

}  // namespace

Way way_through(const Obstacles& obstacles, std::span<const Position> points, std::size_t rough) {
  Way way;
  way.rough = static_cast<std::uint32_t>(rough);
  way.corners.resize(std::max<std::size_t>(points.size(), 2), {points.back()});
  for (std::size_t i = points.size() - 1; i-- > 0;) {
    const float leg = distance(points[i], points[i + 1]) +
                      kStairsLength * static_cast<float>(std::abs(points[i].z - points[i + 1].z));
    way.corners[i] = {points[i], way.corners[i + 1].rest + leg};
  }
  if (!obstacles.grid.doors().empty()) {
    add_doors(obstacles, way);
  }
  return way;
}

Way smoothed_further(const Obstacles& obstacles, std::span<const Position> points, std::size_t rough,
                     const PathSettings& settings) {
  // The stretch begins one point early, so that the seam with the last one is smoothed too.
  const std::size_t seam = points.size() - std::min(rough + 1, points.size());
  const std::size_t first = seam > 0 ? seam - 1 : 0;
  std::size_t end = seam + 1;
  for (float covered = 0; end < points.size() && (covered < kStretch || end < seam + 4); ++end) {
    covered += distance(points[end - 1], points[end]);
  }
  const std::vector<Position> stretch = round_corners(
      obstacles, pull_string(obstacles, points.subspan(first, end - first), settings.cost), settings);
  if (first == 0 && end == points.size()) {
    return way_through(obstacles, stretch);
  }
  std::vector<Position> all(points.begin(), points.begin() + static_cast<std::ptrdiff_t>(first));
  all.insert(all.end(), stretch.begin(), stretch.end());
  all.insert(all.end(), points.begin() + static_cast<std::ptrdiff_t>(end), points.end());
  return way_through(obstacles, all, points.size() - end);
}

bool nears_rough_part(const Way& way, std::uint32_t cursor, Position from) {
  const Milestone& seam =
      way.corners[way.corners.size() - 1 - std::min<std::size_t>(way.rough, way.corners.size() - 1)];
  return way.rough > 0 &&
         distance(from, way.corners[cursor].at) + way.corners[cursor].rest - seam.rest < kStretch / 2;
}

std::vector<Position> points_of(const Obstacles& obstacles, Position from, const Path& path, Position goal) {
  std::vector<Position> points;
  points.reserve(path.waypoints.size() + 2);
  points.push_back(from);
  for (const Cell waypoint : path.waypoints) {
    const Position point = standing_on(waypoint, obstacles.radius);
    while (points.size() > 1 && std::abs(points.back().z - point.z) > 1) {  // One flight at a time.
      points.push_back({point.x, point.y, points.back().z + (point.z > points.back().z ? 1 : -1)});
    }
    points.push_back(point);
  }
  if (path.status == PathStatus::kComplete && goal != points.back() &&
      is_within(points.back(), goal, 2 * kCell)) {
    const auto exact = obstacles.settle(goal);
    if (exact && obstacles.can_walk(points.back(), *exact)) {
      if (obstacles.can_walk(points[points.size() - 2], *exact)) {
        points.pop_back();
      }
      points.push_back(*exact);
    }
  }
  // The centre of the cell that it starts in may lie behind it.
  if (points.size() > 2 && (points[1] == from || obstacles.can_walk(from, points[2]))) {
    points.erase(points.begin() + 1);
  }
  return points;
}

Position point_ahead(const Way& way, std::uint32_t cursor, Position from, float length) {
  for (; cursor < way.corners.size() && way.corners[cursor].at.z == from.z; ++cursor) {
    const Vec2 run = between(from, way.corners[cursor].at);
    const float leg = navsim::length(run);
    if (leg > length) {
      return moved(from, run * (length / leg));
    }
    length -= leg;
    from = way.corners[cursor].at;
  }
  return from;
}

std::vector<WayPoint> points_ahead(const Way& way, std::uint32_t cursor, Position from, float length,
                                   float spacing) {
  std::vector<WayPoint> points;
  const auto most = static_cast<std::size_t>(length / spacing) + 1;
  for (float along = 0;
       cursor < way.corners.size() && way.corners[cursor].at.z == from.z && points.size() < most; ++cursor) {
    const Vec2 run = between(from, way.corners[cursor].at);
    const float leg = navsim::length(run);
    const Vec2 heading = unit(run);
    while (leg > 0 && along <= leg && points.size() < most) {
      points.push_back({moved(from, heading * along), heading});
      along += spacing;
    }
    along -= leg;
    from = way.corners[cursor].at;
  }
  return points;
}

MilliDegrees turn_sum(const Way& way, std::uint32_t cursor, Position from, float length) {
  const std::vector<Milestone>& corners = way.corners;
  const float beyond = distance(from, corners[cursor].at) + corners[cursor].rest - length;
  MilliDegrees sum = 0;
  for (; cursor + 1 < corners.size() && corners[cursor].rest >= beyond && sum < 10 * kFullTurn; ++cursor) {
    const Position before = corners[cursor - 1].at;
    const Position corner = corners[cursor].at;
    const Position after = corners[cursor + 1].at;
    const bool is_flat = before.z == corner.z && corner.z == after.z;
    sum += is_flat ? std::abs(turn_between(facing_of(before, corner), facing_of(corner, after))) : kRightAngle;
  }
  return sum;
}

}  // namespace navsim
