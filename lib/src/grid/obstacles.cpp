#include "grid/obstacles.hpp"

#include <algorithm>
#include <cstdlib>

namespace navsim {
namespace {

/// The radius for sweep tests. It is smaller by twice the skin, so that a body which rests against a wall can
/// still walk along it.
Fixed inner_radius(Fixed radius) { return std::max(radius - 2 * kSkin, 2); }

bool is_nearer(Vec2 offset, float reach) { return dot(offset, offset) < reach * reach; }

/// Whether a disc that moves along a segment touches a cell.
bool segment_touches(const Cell& cell, const Position& from, const Position& to, float radius) {
  const Vec2 start = between(centre_of(cell), from);
  const Vec2 run = between(from, to);
  const Vec2 end = start + run;
  // Times the length of the run: how far the line passes from the cell.
  const float miss = ::fabsf(cross(run, start)) - 0.5F * (::fabsf(run.x) + ::fabsf(run.y));
  constexpr float kRounding = 1.0F / 1024;
  if (miss > (radius + kRounding) * length(run)) {
    return false;
  }
  const bool boxes_meet = std::min(start.x, end.x) <= 0.5F && std::max(start.x, end.x) >= -0.5F &&
                          std::min(start.y, end.y) <= 0.5F && std::max(start.y, end.y) >= -0.5F;
  if (boxes_meet && miss <= 0) {
    return true;
  }
  // A segment and a square that do not cross are nearest at an end of the segment or at a corner of the square.
  const auto near_corner = [&](float x, float y) {
    return is_nearer(nearest_on_segment(start - Vec2{x, y}, run), radius);
  };
  return is_nearer(away_from(cell, from), radius) || is_nearer(away_from(cell, to), radius) ||
         near_corner(-0.5F, -0.5F) || near_corner(0.5F, -0.5F) || near_corner(-0.5F, 0.5F) ||
         near_corner(0.5F, 0.5F);
}

template <class Test>
// NOLINTNEXTLINE(misc-no-recursion): each call halves a segment, so the depth is at most 14.
bool any_touched_by(const TerrainTable& terrain, const Position& from, const Position& to, Fixed radius,
                    const Test& test) {
  const Area box = cells_under(from, to, radius);
  const Fixed across = std::abs(to.x - from.x);
  const Fixed down = std::abs(to.y - from.y);
  // Most of the box around a long slanted segment is far from the segment, so it is quicker to split the
  // segment than to read that box.
  const bool is_thin = across <= 64 * kCell || down <= 16 * kCell;
  if (std::max(across, down) > 3 * kCell) {
    if (is_thin && terrain.is_plain(box)) {
      return false;
    }
    const Position middle{from.x + (to.x - from.x) / 2, from.y + (to.y - from.y) / 2, from.z};
    return any_touched_by(terrain, from, middle, radius, test) ||
           any_touched_by(terrain, middle, to, radius, test);
  }
  return terrain.any_mark(
      box, [&](Cell cell) { return segment_touches(cell, from, to, in_cells(radius)) && test(cell); });
}

/// The vector to a body's centre from the nearest cell under it for which `blocks` holds. If there is none, it
/// is as long as the radius.
template <class Blocks>
Vec2 from_nearest(const TerrainTable& terrain, Position centre, Fixed radius, const Blocks& blocks) {
  Vec2 nearest{in_cells(radius), 0};
  for_each_cell(cells_under(centre, centre, radius), [&](Cell cell) {
    if (terrain.is_plain(cell)) {
      return;
    }
    const Vec2 away = away_from(cell, centre);
    if (dot(away, away) < dot(nearest, nearest) && blocks(cell)) {
      nearest = away;
    }
  });
  return nearest;
}

/// Pushes a body out of the cells that `find_nearest` reports. The deepest overlap goes first, so that the body
/// does not catch on the seam between two cells of one wall. Fails if an overlap deeper than kSkin remains.
template <class FindNearest>
[[nodiscard]] bool push_out(Position& centre, Fixed radius, const FindNearest& find_nearest) {
  const float reach = in_cells(radius);
  for (int pushes = 0;; ++pushes) {
    const Vec2 nearest = find_nearest(centre);
    const float gap = length(nearest);
    const float depth = reach - gap;
    if (depth <= tolerated_depth(pushes)) {
      return true;
    }
    if (gap == 0 || pushes == kMostPushes) {
      return false;
    }
    centre = moved(centre, nearest * (depth / gap));
  }
}

/// Whether the box between two cells of a level is on the map, and has the same character throughout.
bool is_one_ground(const Grid& grid, Cell one, Cell other) {
  if (!grid.contains(one) || !grid.contains(other)) {
    return false;
  }
  const char ground = grid.at(one);
  const char* row = &grid.map().cells[grid.index({std::min(one.x, other.x), std::min(one.y, other.y), one.z})];
  int differences = 0;
  for (std::ptrdiff_t y = 0; y <= std::abs(other.y - one.y); ++y) {
    for (std::int32_t x = 0; x <= std::abs(other.x - one.x); ++x) {
      differences |= row[y * grid.width() + x] ^ ground;
    }
  }
  return differences == 0;
}

}  // namespace

bool Obstacles::any_touched(Position from, Position to, const std::function<bool(Cell)>& test) const {
  return any_touched_by(terrain(), from, to, inner_radius(radius), test);
}

bool reaches_into(Position centre, Fixed radius, const Area& area) {
  const Cell own = cell_of(centre);
  const Cell nearest{std::clamp(own.x, area.x0, area.x1), std::clamp(own.y, area.y0, area.y1), area.z};
  return centre.z == area.z && is_nearer(away_from(nearest, centre), in_cells(radius - kSkin));
}

bool in_sight(const Grid& grid, Position from, Position to, const MovementClass& movement) {
  const auto hides = [&](Cell cell) {
    const Door* door = grid.door_at(cell, movement);
    return door != nullptr ? door->state != DoorState::kOpen : grid.is_wall(cell);
  };
  return from.z == to.z && !any_touched_by(grid.terrain_for(movement), from, to, inner_radius(0), hides);
}

bool Obstacles::blocks_path(Cell cell) const {
  if (!grid.is_passable(cell, filter.movement)) {
    return true;
  }
  const Door* door = door_at(cell);
  return door != nullptr && !filter.may_use(*door);
}

bool Obstacles::blocks_movement(Cell cell) const {
  return is_solid(cell) || grid.obstacle_height(cell, filter.movement) > climb_height || blocks_path(cell);
}

bool Obstacles::can_walk(Position from, Position to) const {
  // The terrain's bits are asked first, because the cell itself is seldom in the processor's cache.
  const auto blocks = [&](Cell cell) {
    return (terrain().has_only_walls(area_of(cell)) || blocks_path(cell)) &&
           (!reaches_into(from, radius - kSkin, area_of(cell)) || is_solid(cell));
  };
  return from.z == to.z && !any_touched_by(terrain(), from, to, inner_radius(radius), blocks);
}

bool Obstacles::can_shortcut(Position from, Position to) const {
  const auto is_touched = [&](const CostOverlay::Entry& entry) {
    return segment_touches(entry.cell, from, to, in_cells(inner_radius(radius)));
  };
  return is_walked(from, to) &&
         !(filter.has_overlay() && filter.overlay->any_in(cells_under(from, to, radius), is_touched)) &&
         can_walk(from, to);
}

float Obstacles::walking_time(Position from, Position to) const {
  const Vec2 run = between(from, to);
  const Vec2 heading = unit(run);
  const int samples = static_cast<int>(length(run) * 4) + 1;
  const auto cell_of_sample = [&](int i) {
    return cell_of(moved(from, run * ((static_cast<float>(i) + 0.5F) / static_cast<float>(samples))));
  };
  const auto slowness_on = [&](Cell cell) {
    return 1 / terrain().speed_factor(grid.at(cell), heading.x, heading.y);
  };
  // The samples of a stretch lie in the box of its first and last, so on one kind of ground they all agree.
  constexpr int kStretch = 24;
  float slowness = 0;
  for (int first = 0; first < samples; first += kStretch) {
    const int end = std::min(first + kStretch, samples);
    const Cell cell = cell_of_sample(first);
    if (is_one_ground(grid, cell, cell_of_sample(end - 1))) {
      const float own = slowness_on(cell);
      for (int i = first; i < end; ++i) {
        slowness += own;  // A product would round differently.
      }
    } else {
      for (int i = first; i < end; ++i) {
        slowness += slowness_on(cell_of_sample(i));
      }
    }
  }
  return length(run) * slowness / static_cast<float>(samples);
}

std::optional<Link> Obstacles::link_between(Position from, Position to) const {
  const std::optional<Link> link = grid.link_between(waypoint_of(from, radius), waypoint_of(to, radius));
  const bool walks = link && link->kind == LinkKind::kTimed &&
                     (!filter.may_use(*link) ||
                      (can_walk(from, to) && walking_time(from, to) < link->at_speed(filter.speed).length));
  return walks ? std::nullopt : link;
}

bool Obstacles::fits(Position centre) const {
  return !any_cell(cells_under(centre, centre, radius), [&](Cell cell) {
    return !terrain().is_plain(cell) && blocks_movement(cell) && reaches_into(centre, radius, area_of(cell));
  });
}

std::optional<Position> Obstacles::settle(Position centre) const {
  // A body may walk out of a forbidden door that it is in, so it must not be left reaching into one.
  const auto blocks = [&](Cell cell) {
    return is_solid(cell) || (blocks_path(cell) && cell != cell_of(centre));
  };
  Position settled = centre;
  const bool is_out =
      push_out(settled, radius, [&](Position at) { return from_nearest(terrain(), at, radius, blocks); });
  return is_out && is_within(centre, settled, 2 * radius) ? std::optional(settled) : std::nullopt;
}

Position Obstacles::slide(Position from, Position to) const {
  const auto blocks = [&](Cell cell) {
    return is_solid(cell) || (blocks_movement(cell) && !reaches_into(from, radius - kSkin, area_of(cell)));
  };
  Position end = from;
  for (SlideSteps steps(from, to, radius); !steps.are_done();) {
    Position next = steps.take(end);
    if (!push_out(next, radius, [&](Position at) { return from_nearest(terrain(), at, radius, blocks); })) {
      break;
    }
    end = next;
  }
  return end;
}

}  // namespace navsim
