// The queries that the planner answers: a path, the cells within reach, and the nearest of them.
#include <algorithm>
#include <stdexcept>

#include "npc/searches/searches.hpp"
#include "queries/checks.hpp"

namespace navsim {
namespace {

/// A body that reaches into a wall is put beside it, as a spawned one is.
Position start_of_way(const Obstacles& obstacles, Position from) {
  require_on_map(obstacles.grid, cell_of(from), "from");
  return obstacles.settle(from).value_or(from);
}

/// An NPC smooths the next stretch at its first check after it has come within half a stretch of the seam. If
/// it is on the last leg by then, it starts from where it is. This adds the middle of the places where it may
/// be.
void add_smoothing_point(const Obstacles& obstacles, const Rules& rules, std::vector<Position>& line) {
  if (line.size() < 2 || !obstacles.is_walked(line[line.size() - 2], line.back())) {
    return;
  }
  const float between_checks =
      obstacles.filter.speed * static_cast<float>(rules.ticks(rules.settings.path.check_every));
  const float ahead = std::max(kSmoothedStretch - between_checks, 2.0F) / 2;
  if (const Vec2 back = between(line.back(), line[line.size() - 2]); length(back) > ahead) {
    const Position point = moved(line.back(), capped(back, ahead));
    line.insert(line.end() - 1, point);
  }
}

/// Smooths a path stretch by stretch, as an NPC does on its way. Each stretch is given only the points around
/// it, so that the time is linear in the path's length.
std::vector<Position> smoothed_whole(const Obstacles& obstacles, std::span<const Position> rest,
                                     const Rules& rules) {
  constexpr auto kMostInStretch = static_cast<std::size_t>(4 * kSmoothedStretch);
  std::vector<Position> line;
  while (!rest.empty()) {
    add_smoothing_point(obstacles, rules, line);
    const auto seam = line.end() - std::min<std::ptrdiff_t>(std::ssize(line), 2);
    const std::span<const Position> next = rest.first(std::min(rest.size(), kMostInStretch));
    std::vector<Position> window(seam, line.end());
    window.insert(window.end(), next.begin(), next.end());
    line.erase(seam, line.end());
    const NpcPath path = smoothed_further(obstacles, window, next.size(), rules.settings.path);
    for (const Corner& corner : std::span(path.corners).first(path.corners.size() - path.unsmoothed)) {
      if (line.empty() || line.back() != corner.at) {
        line.push_back(corner.at);
      }
    }
    rest = rest.subspan(next.size() - path.unsmoothed);
  }
  return line;
}

std::vector<LinkLeg> link_legs(const Obstacles& obstacles, std::span<const NamedLink> links,
                               std::span<const Position> points) {
  std::vector<LinkLeg> legs;
  for (std::size_t leg = 0; leg + 1 < points.size(); ++leg) {
    if (obstacles.is_walked(points[leg], points[leg + 1])) {
      continue;
    }
    const Cell from = waypoint_of(points[leg], obstacles.radius);
    const Cell to = waypoint_of(points[leg + 1], obstacles.radius);
    const auto named = std::ranges::find_if(links, [&](const NamedLink& link) {
      return link.open &&
             ((link.from == from && link.to == to) || (link.from == to && link.to == from && !link.one_way));
    });
    legs.push_back(
        {static_cast<std::int32_t>(leg), named != links.end() ? std::optional(named->id) : std::nullopt});
  }
  return legs;
}

}  // namespace

WalkAnswer World::path(const WalkQuery& query) const {
  require_valid(check_ranges(query));
  const Obstacles obstacles = obstacles_for(*simulation_, query.agent);
  const Position from = start_of_way(obstacles, query.from);
  require_on_map(obstacles.grid, cell_of(query.to), "to");
  const Path found = simulation_->planner.search(
      obstacles.grid, search_request(*simulation_->rules, waypoint_of(from, obstacles.radius),
                                     waypoint_of(query.to, obstacles.radius), obstacles.filter));
  if (found.status == PathStatus::kInvalid) {
    return {};
  }
  std::vector<Position> points = points_of(obstacles, from, found, query.to);
  if (query.smooth && settings().mover == Mover::kSmooth) {
    points = smoothed_whole(obstacles, points, *simulation_->rules);
  }
  points.erase(std::ranges::unique(points).begin(), points.end());
  std::vector<LinkLeg> legs = link_legs(obstacles, links(), points);
  return {found.status, found.cost, std::move(points), std::move(legs)};
}

ReachableAnswer World::reachable(const ReachableQuery& query) const {
  require_valid(check_ranges(query));
  const Obstacles obstacles = obstacles_for(*simulation_, query.agent);
  const Cell from = waypoint_of(start_of_way(obstacles, query.from), obstacles.radius);
  // Less than any two costs differ by. Without it, rounding could leave out a cell that costs just the limit.
  constexpr double kCostSlack = 1e-6;
  // On a map that has too many cells to list, the flood grows in steps, so that a refusal comes soon.
  constexpr double kFirstStep = 64;
  double limit = map().cells.size() > kMaxReachableCells ? std::min(query.cost, kFirstStep) : query.cost;
  std::vector<std::pair<Cell, double>> found;
  for (;; limit = std::min(2 * limit, query.cost)) {
    found = simulation_->planner.flood(obstacles.grid, from, obstacles.filter, settings().path.cost,
                                       limit + kCostSlack);
    if (found.size() > kMaxReachableCells) {
      throw std::invalid_argument("more than " + std::to_string(kMaxReachableCells) +
                                  " cells are within this `cost`; ask for less");
    }
    if (limit == query.cost) {
      break;
    }
  }
  ReachableAnswer answer;
  answer.cells.reserve(found.size());
  answer.costs.reserve(found.size());
  for (const auto& [cell, cost] : found) {
    answer.cells.push_back(cell);
    answer.costs.push_back(cost);
  }
  return answer;
}

NearestAnswer World::nearest(const NearestQuery& query) const {
  require_valid(check_ranges(query));
  const Obstacles obstacles = obstacles_for(*simulation_, query.agent);
  const std::optional<Cell> cell = simulation_->planner.nearest(
      obstacles.grid, waypoint_of(start_of_way(obstacles, query.from), obstacles.radius),
      waypoint_of(query.to, obstacles.radius), obstacles.filter);
  return cell ? NearestAnswer{cell, standing_on(*cell, obstacles.radius)} : NearestAnswer{};
}

}  // namespace navsim
