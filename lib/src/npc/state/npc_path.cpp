#include "npc/state/npc_path.hpp"

#include <algorithm>
#include <cstdlib>

#include "math/angle.hpp"
#include "search/smoothing.hpp"

namespace navsim {
namespace {

void add_doors(const Obstacles& obstacles, NpcPath& path) {
  for (std::uint32_t i = 1; i < path.corners.size(); ++i) {
    const Corner& to = path.corners[i];
    const Position from = path.is_timed(i) ? to.at : path.corners[i - 1].at;
    const Vec2 heading = unit(between(from, to.at));
    obstacles.any_touched({from.x, from.y, to.at.z}, to.at, [&](Cell cell) {
      const Position centre = centre_of(cell);
      if (obstacles.door_at(cell) != nullptr &&
          std::ranges::find(path.doors, centre, &Corner::at) == path.doors.end()) {
        path.doors.push_back({centre, std::max(to.rest + dot(between(centre, to.at), heading), 0.0F)});
      }
      return false;
    });
  }
}

std::optional<Link> timed_link(const Obstacles& obstacles, Position from, Position to) {
  const auto link = obstacles.grid.added_links().empty() ? std::nullopt : obstacles.link_between(from, to);
  return link && link->kind == LinkKind::kTimed ? std::optional(link->at_speed(obstacles.filter.speed))
                                                : std::nullopt;
}

}  // namespace

NpcPath path_through(const Obstacles& obstacles, std::span<const Position> points, std::size_t unsmoothed) {
  NpcPath path;
  path.unsmoothed = static_cast<std::uint32_t>(unsmoothed);
  // An NPC heads for the second corner first, so an entrance has to be that one at the earliest.
  const std::size_t doubled = points.size() < 2 || timed_link(obstacles, points[0], points[1]) ? 1 : 0;
  path.corners.resize(points.size() + doubled, {points.back()});
  for (std::size_t i = path.corners.size() - 1; i-- > 0;) {
    const Position from = points[std::max(i, doubled) - doubled];
    const Corner& to = path.corners[i + 1];
    float leg = distance(from, to.at);
    if (const std::optional<Link> link = timed_link(obstacles, from, to.at)) {
      leg = link->length;
      path.landings.push_back(static_cast<std::uint32_t>(i + 1));
    } else if (from.z != to.at.z) {
      leg += flight_of(obstacles, from, to.at).length;
    }
    path.corners[i] = {from, to.rest + leg};
  }
  if (!obstacles.grid.doors().empty()) {
    add_doors(obstacles, path);
  }
  return path;
}

NpcPath smoothed_further(const Obstacles& obstacles, std::span<const Position> points, std::size_t unsmoothed,
                         const PathSettings& settings) {
  // The stretch begins one point early, so that the seam with the last one is smoothed too.
  const std::size_t seam = points.size() - std::min(unsmoothed + 1, points.size());
  const std::size_t first = seam > 0 ? seam - 1 : 0;
  std::size_t end = seam + 1;
  for (float covered = 0; end < points.size() && (covered < kSmoothedStretch || end < seam + 4); ++end) {
    covered += distance(points[end - 1], points[end]);
  }
  const std::vector<Position> stretch = round_corners(
      obstacles, pull_string(obstacles, points.subspan(first, end - first), settings.cost), settings);
  if (first == 0 && end == points.size()) {
    return path_through(obstacles, stretch);
  }
  std::vector<Position> all(points.begin(), points.begin() + static_cast<std::ptrdiff_t>(first));
  all.insert(all.end(), stretch.begin(), stretch.end());
  all.insert(all.end(), points.begin() + static_cast<std::ptrdiff_t>(end), points.end());
  return path_through(obstacles, all, points.size() - end);
}

float unsmoothed_length(const NpcPath& path) {
  const std::size_t count = path.corners.size();
  return path.unsmoothed > 0 && count > 0
             ? path.corners[count - 1 - std::min<std::size_t>(path.unsmoothed, count - 1)].rest
             : -kSmoothedStretch;
}

std::vector<Position> points_of(const Obstacles& obstacles, Position from, const Path& found, Position goal) {
  std::vector<Position> points;
  points.reserve(found.waypoints.size() + 2);
  points.push_back(from);
  for (const Cell waypoint : found.waypoints) {
    const Position point = standing_on(waypoint, obstacles.radius);
    // A search reports a run of several flights of stairs as one leg, but each flight is a link of its own.
    while (points.size() > 1 && std::abs(points.back().z - point.z) > 1 &&
           !obstacles.link_between(points.back(), point)) {
      points.push_back({point.x, point.y, points.back().z + (point.z > points.back().z ? 1 : -1)});
    }
    points.push_back(point);
  }
  if (found.status == PathStatus::kComplete && goal != points.back() &&
      is_within(points.back(), goal, 2 * kCell)) {
    const auto exact = obstacles.settle(goal);
    if (exact && obstacles.can_shortcut(points.back(), *exact)) {
      if (const Position before = points[points.size() - 2];
          !timed_link(obstacles, before, points.back()) && obstacles.can_shortcut(before, *exact)) {
        points.pop_back();
      }
      points.push_back(*exact);
    }
  }
  // The centre of the cell that it starts in may lie behind it.
  if (points.size() > 2 && !timed_link(obstacles, points[1], points[2]) &&
      (points[1] == from || obstacles.can_shortcut(from, points[2]))) {
    points.erase(points.begin() + 1);
  }
  return points;
}

std::vector<PathPoint> points_ahead(const NpcPath& path, std::uint32_t next, Position from, float length,
                                    float spacing) {
  std::vector<PathPoint> points;
  const auto most = static_cast<std::size_t>(length / spacing) + 1;
  for (float along = 0; next < path.corners.size() && !path.crosses_link(from, next) && points.size() < most;
       ++next) {
    const Vec2 run = between(from, path.corners[next].at);
    const float leg = navsim::length(run);
    const Vec2 heading = unit(run);
    while (leg > 0 && along <= leg && points.size() < most) {
      points.push_back({moved(from, heading * along), heading});
      along += spacing;
    }
    along -= leg;
    from = path.corners[next].at;
  }
  return points;
}

MilliDegrees turn_sum(const NpcPath& path, std::uint32_t next, Position from, float length) {
  const std::vector<Corner>& corners = path.corners;
  const float beyond = distance(from, corners[next].at) + corners[next].rest - length;
  MilliDegrees sum = 0;
  for (; next + 1 < corners.size() && corners[next].rest >= beyond && sum < 10 * kFullTurn; ++next) {
    const Position before = corners[next - 1].at;
    const Position corner = corners[next].at;
    const Position after = corners[next + 1].at;
    const bool is_walked = !path.crosses_link(before, next) && !path.crosses_link(corner, next + 1);
    sum +=
        is_walked ? std::abs(turn_between(facing_of(before, corner), facing_of(corner, after))) : kRightAngle;
  }
  return sum;
}

}  // namespace navsim
