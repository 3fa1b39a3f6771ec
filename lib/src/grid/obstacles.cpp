#include "grid/obstacles.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace navsim {
namespace {

/// The radius for sweep tests. It is smaller by twice the skin, so that a body which rests against a wall can
/// still walk along it.
Fixed inner_radius(Fixed radius) { return std::max(radius - 2 * kSkin, 2); }

bool is_nearer(Vec2 offset, float reach) { return dot(offset, offset) < reach * reach; }

/// Whether a disc that moves along a segment touches a cell.
bool segment_touches(Cell cell, Position from, Position to, float radius) {
  const Vec2 start = between(centre_of(cell), from);
  const Vec2 run = between(from, to);
  const Vec2 end = start + run;
  const bool boxes_meet = std::min(start.x, end.x) <= 0.5F && std::max(start.x, end.x) >= -0.5F &&
                          std::min(start.y, end.y) <= 0.5F && std::max(start.y, end.y) >= -0.5F;
  if (boxes_meet && ::fabsf(cross(run, start)) <= 0.5F * (::fabsf(run.x) + ::fabsf(run.y))) {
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

// NOLINTNEXTLINE(misc-no-recursion): each call halves a segment, so the depth is at most 14.
bool any_touched_by(const TerrainTable& terrain, Position from, Position to, Fixed radius,
                    const std::function<bool(Cell)>& test) {
  const Area box = cells_under(from, to, radius);
  const Fixed across = std::abs(to.x - from.x);
  const Fixed down = std::abs(to.y - from.y);
  // Most of the box around a long slanted segment is far from the segment, so it is quicker to split the
  // segment than to read that box.
  const bool is_thin = across <= 64 * kCell || down <= 16 * kCell;
  if (is_thin && terrain.is_plain(box)) {
    return false;
  }
  if (std::max(across, down) > 3 * kCell) {
    const Position middle{from.x + (to.x - from.x) / 2, from.y + (to.y - from.y) / 2, from.z};
    return any_touched_by(terrain, from, middle, radius, test) ||
           any_touched_by(terrain, middle, to, radius, test);
  }
  return any_cell(box, [&](Cell cell) {
    return !terrain.is_plain(cell) && segment_touches(cell, from, to, in_cells(radius)) && test(cell);
  });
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

/// The same, for a body that is no wider than a cell, where every cell that is not plain blocks.
Vec2 from_nearest_of_four(const TerrainTable& terrain, Position centre, Fixed radius) {
  const Area under = cells_under(centre, centre, radius);
  const unsigned covered =
      (under.x1 > under.x0 ? 0b1111U : 0b0101U) & (under.y1 > under.y0 ? 0b1111U : 0b0011U);
  const unsigned marks = terrain.marks_of_four({under.x0, under.y0, under.z}) & covered;
  const Vec2 none{in_cells(radius), 0};
  if (marks == 0) {
    return none;
  }
  const Vec2 first = away_from({under.x0, under.y0}, centre);
  const Vec2 last = away_from({under.x0 + 1, under.y0 + 1}, centre);
  // Floats that are not negative sort as their bits do. So the least key is the nearest cell, and the first of
  // equals. Which cell that is cannot be predicted, and this finds it without a branch.
  const auto key_of = [&](unsigned place, Vec2 away) {
    return std::uint64_t{std::bit_cast<std::uint32_t>(dot(away, away))} << 2U | place |
           (std::uint64_t{marks >> place & 1U} - 1);
  };
  const std::uint64_t upper = std::min(key_of(0, first), key_of(1, {last.x, first.y}));
  const std::uint64_t lower = std::min(key_of(2, {first.x, last.y}), key_of(3, last));
  const std::uint64_t least = std::min(upper, lower);
  if (least >> 2U >= std::bit_cast<std::uint32_t>(dot(none, none))) {
    return none;
  }
  return away_from({under.x0 + static_cast<int>(least & 1U), under.y0 + static_cast<int>(least >> 1U & 1U)},
                   centre);
}

/// Pushes a body out of the cells that `find_nearest` reports. The deepest overlap goes first, so that the body
/// does not catch on the seam between two cells of one wall. Fails if an overlap deeper than kSkin remains.
template <class FindNearest>
[[nodiscard]] bool push_out(Position& centre, Fixed radius, const FindNearest& find_nearest) {
  constexpr int kMostPushes = 6;
  const float reach = in_cells(radius);
  for (int pushes = 0;; ++pushes) {
    const Vec2 nearest = find_nearest(centre);
    const float gap = length(nearest);
    const float depth = reach - gap;
    if (depth <= 2 * kCellsPerFixed || (pushes == kMostPushes && depth <= in_cells(kSkin))) {
      return true;
    }
    if (gap == 0 || pushes == kMostPushes) {
      return false;
    }
    centre = moved(centre, nearest * (depth / gap));
  }
}

/// The move is made in steps of at most half a radius. Those cannot put the body's centre inside a wall, so it
/// is always pushed back out on the side that it came from.
template <class FindNearest>
Position slide_in_steps(Position from, Position to, Fixed radius, const FindNearest& find_nearest) {
  const std::int64_t dx = to.x - from.x;
  const std::int64_t dy = to.y - from.y;
  const std::int64_t longer = std::max(std::abs(dx), std::abs(dy));
  if (longer < radius / 2) {  // This spares the usual step five divisions.
    Position next{to.x, to.y, from.z};
    return push_out(next, radius, find_nearest) ? next : from;
  }
  const std::int64_t steps = longer / (radius / 2) + 1;
  Position at = from;
  for (std::int64_t step = 0; step < steps; ++step) {
    const auto share = [&](std::int64_t whole) {
      return static_cast<Fixed>(whole * (step + 1) / steps - whole * step / steps);
    };
    Position next{at.x + share(dx), at.y + share(dy), at.z};
    if (!push_out(next, radius, find_nearest)) {
      break;
    }
    at = next;
  }
  return at;
}

}  // namespace

bool any_touched(const Grid& grid, Position from, Position to, Fixed radius,
                 const std::function<bool(Cell)>& test) {
  return any_touched_by(grid.terrain_for({}), from, to, inner_radius(radius), test);
}

bool reaches_into(Position centre, Fixed radius, const Area& area) {
  const Cell own = cell_of(centre);
  const Cell nearest{std::clamp(own.x, area.x0, area.x1), std::clamp(own.y, area.y0, area.y1), area.z};
  return centre.z == area.z && is_nearer(away_from(nearest, centre), in_cells(radius - kSkin));
}

bool in_sight(const Grid& grid, Position from, Position to) {
  return from.z == to.z && !any_touched(grid, from, to, 0, [&](Cell cell) { return grid.is_solid(cell); });
}

[[gnu::flatten]] Position slide_along_walls(const TerrainTable& terrain, Fixed radius, Position from,
                                            Position to) {
  NAVSIM_ASSERT(meets_only_walls(terrain, radius, from, to));
  return slide_in_steps(from, to, radius,
                        [&](Position at) { return from_nearest_of_four(terrain, at, radius); });
}

bool Obstacles::blocks_path(Cell cell) const {
  if (!terrain().is_passable(grid.at(cell))) {
    return true;
  }
  const Door* door = grid.door_at(cell);
  return door != nullptr && !filter.may_use(*door);
}

bool Obstacles::blocks_movement(Cell cell) const {
  return grid.is_solid(cell) || grid.obstacle_height(cell) > climb_height || blocks_path(cell);
}

bool Obstacles::can_walk(Position from, Position to) const {
  return from.z == to.z && !any_touched_by(terrain(), from, to, inner_radius(radius), [&](Cell cell) {
           return blocks_path(cell) &&
                  (grid.is_solid(cell) || !reaches_into(from, radius - kSkin, area_of(cell)));
         });
}

bool Obstacles::can_shortcut(Position from, Position to) const {
  const auto is_touched = [&](const CostOverlay::Entry& entry) {
    return segment_touches(entry.cell, from, to, in_cells(inner_radius(radius)));
  };
  return is_walked(from, to) &&
         !(filter.has_overlay() && filter.overlay->any_in(cells_under(from, to, radius), is_touched)) &&
         can_walk(from, to);
}

bool Obstacles::fits(Position centre) const {
  return !any_cell(cells_under(centre, centre, radius), [&](Cell cell) {
    return !terrain().is_plain(cell) && blocks_movement(cell) && reaches_into(centre, radius, area_of(cell));
  });
}

std::optional<Position> Obstacles::settle(Position centre) const {
  // A body may walk out of a forbidden door that it is in, so it must not be left reaching into one.
  const auto blocks = [&](Cell cell) {
    return grid.is_solid(cell) || (blocks_path(cell) && cell != cell_of(centre));
  };
  Position settled = centre;
  const bool is_out =
      push_out(settled, radius, [&](Position at) { return from_nearest(terrain(), at, radius, blocks); });
  return is_out && is_within(centre, settled, 2 * radius) ? std::optional(settled) : std::nullopt;
}

Position Obstacles::slide(Position from, Position to) const {
  const auto blocks = [&](Cell cell) {
    return grid.is_solid(cell) || (blocks_movement(cell) && !reaches_into(from, radius - kSkin, area_of(cell)));
  };
  return slide_in_steps(from, to, radius,
                        [&](Position at) { return from_nearest(terrain(), at, radius, blocks); });
}

}  // namespace navsim
