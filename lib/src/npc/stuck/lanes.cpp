#include "npc/stuck/lanes.hpp"

#include <algorithm>
#include <set>

namespace navsim {
namespace {

constexpr float kSpacing = 0.5F;
constexpr float kLongestLane = 96;
/// A lane goes on for this many points past the last narrow one, to keep the mouth clear.
constexpr std::size_t kRunOut = 3;
/// How far before a passage an NPC heeds it.
constexpr float kApproach = 5;
constexpr std::size_t kMostRefugeCells = 2048;

/// Two abreast need a disc of their summed radii. An exact fit counts as narrow, since it jams.
bool is_narrow(const Obstacles& both, const PathPoint& point) {
  const Obstacles padded = both.with_radius(both.radius + both.radius / 32);
  const auto is_barred = [&](float share) {
    const Position centre = moved(point.at, right_of(point.heading) * (share * in_cells(both.radius)));
    return any_cell(cells_under(centre, centre, padded.radius), [&](Cell cell) {
      return padded.blocks_path(cell) && reaches_into(centre, padded.radius, area_of(cell));
    });
  };
  return std::ranges::all_of(std::array{0.0F, 0.3F, -0.3F, 0.6F, -0.6F, 0.9F, -0.9F}, is_barred);
}

/// An NPC's way, up to a little past the end of the passage that it is in or at.
std::vector<LanePoint> through_passage(const StepContext& step, Row row, Fixed radii) {
  const Npcs& npcs = step.npcs;
  const Obstacles both = step.obstacles(row).with_radius(radii);
  std::vector<LanePoint> points;
  std::size_t open_run = 0;
  for (const PathPoint& point : points_ahead(npcs.locomotion.path(row), npcs.locomotion.cursor(row).index,
                                             npcs.position(row), kLongestLane, kSpacing)) {
    points.push_back({point.at, point.heading, is_narrow(both, point)});
    open_run = points.back().narrow ? 0 : open_run + 1;
    if (open_run > kRunOut) {
      break;
    }
  }
  return points;
}

std::int32_t nearest_index(const Lane& lane, Position at) {
  const auto nearest = std::ranges::min_element(
      lane.points, {}, [&](const LanePoint& point) { return squared_distance(point.at, at); });
  return static_cast<std::int32_t>(nearest - lane.points.begin());
}

}  // namespace

std::optional<Lane> trace_lane(const StepContext& step, Row winner, Row loser) {
  const Npcs& npcs = step.npcs;
  const Fixed radii = npcs.radius[winner] + npcs.radius[loser];
  const Position at = npcs.position(winner);
  if (step.terrain(winner).is_plain(cells_under(at, npcs.position(loser), radii + kCell))) {
    return std::nullopt;
  }
  Lane lane{through_passage(step, winner, radii), npcs.radius[winner]};
  // Two who press into one door from its sides face each other too, but are bound the same way.
  const bool is_walking = npcs.locomotion.has_path(loser) && !npcs.locomotion.is_holding(loser);
  if (lane.points.empty() || side_of(step, lane, winner) <= 0 ||
      (is_walking && side_of(step, lane, loser) >= 0)) {
    return std::nullopt;
  }
  if (is_walking) {
    // The part behind the winner is known from the loser's way, which runs back along it.
    Lane behind{through_passage(step, loser, radii)};
    const auto is_behind = [&](const LanePoint& point) {
      return dot(between(at, point.at), lane.points.front().heading) < 0;
    };
    behind.points.erase(behind.points.begin(), std::ranges::find_if(behind.points, is_behind));
    reverse(behind);
    lane.points.insert(lane.points.begin(), behind.points.begin(), behind.points.end());
  }
  return lane;
}

void reverse(Lane& lane) {
  std::ranges::reverse(lane.points);
  for (LanePoint& point : lane.points) {
    point.heading = -point.heading;
  }
}

LanePlace place_on(const Lane& lane, Position at, Fixed radius) {
  const std::int32_t index = nearest_index(lane, at);
  const LanePoint& nearest = lane.points[index];
  const Fixed radii = radius + lane.radius;
  const bool is_in_the_way = is_within(at, nearest.at, radii - radii / 16);
  return {index, is_in_the_way, is_in_the_way && nearest.narrow};
}

std::int32_t side_of(const StepContext& step, const Lane& lane, Row row) {
  const Npcs& npcs = step.npcs;
  float along = 0;
  for (const PathPoint& point : points_ahead(npcs.locomotion.path(row), npcs.locomotion.cursor(row).index,
                                             npcs.position(row), kApproach, kSpacing)) {
    const LanePoint& nearest = lane.points[nearest_index(lane, point.at)];
    if (nearest.narrow && is_within(point.at, nearest.at, npcs.radius[row] + lane.radius + kCell / 8)) {
      along += dot(point.heading, nearest.heading);
    }
  }
  constexpr float kPlain = 0.9F;
  return static_cast<std::int32_t>(along > kPlain) - static_cast<std::int32_t>(along < -kPlain);
}

std::vector<Position> walk_to_refuge(const StepContext& step, const Lane& lane, Row row, std::int32_t side,
                                     std::span<const Waiter> waiters) {
  const Position at = step.npcs.position(row);
  const Obstacles obstacles = step.obstacles(row);
  const LanePlace own = place_on(lane, at, obstacles.radius);
  if (!own.is_in_the_way) {
    return {at};
  }
  const auto key_of = [](Cell cell) { return std::pair{cell.x, cell.y}; };

  // A breadth-first search, with the part of the lane that it must not take marked as seen.
  std::set<std::pair<std::int32_t, std::int32_t>> seen{key_of(step.waypoint(row))};
  for (std::int32_t i = 0; i < std::ssize(lane.points); ++i) {
    if (side > 0 ? i > own.index + 1 : i < own.index - 1) {
      seen.insert(key_of(waypoint_of(lane.points[i].at, obstacles.radius)));
    }
  }
  std::vector<std::pair<Cell, std::size_t>> reached{
      {step.waypoint(row), 0}};  // A cell, and the entry before it.
  for (std::size_t i = 0; i < reached.size() && i < kMostRefugeCells; ++i) {
    const Cell cell = reached[i].first;
    const Position spot = standing_on(cell, obstacles.radius);
    const auto has_it = [&](const Waiter& waiter) {
      return waiter.id != step.npcs.id[row] && is_within(waiter.refuge, spot, 2 * obstacles.radius - kCell / 8);
    };
    if (obstacles.fits(spot) && !place_on(lane, spot, obstacles.radius).is_in_the_way &&
        std::ranges::none_of(waiters, has_it)) {
      std::vector<Position> walk{spot};
      for (std::size_t entry = i; entry != 0;) {
        entry = reached[entry].second;
        walk.push_back(standing_on(reached[entry].first, obstacles.radius));
      }
      walk.push_back(at);
      std::ranges::reverse(walk);
      return walk;
    }
    for (const auto& [dx, dy] : {std::pair{0, 1}, {1, 0}, {0, -1}, {-1, 0}}) {
      const Cell next{cell.x + dx, cell.y + dy, cell.z};
      if (seen.insert(key_of(next)).second && obstacles.fits(standing_on(next, obstacles.radius))) {
        reached.emplace_back(next, i);
      }
    }
  }
  return {};
}

}  // namespace navsim
