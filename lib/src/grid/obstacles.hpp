// Collision of round bodies with square cells: where a body fits, where it can walk in a straight line, and how
// it slides along a wall.
#pragma once

#include <functional>
#include <optional>

#include <navsim/types.hpp>

#include "grid/grid.hpp"
#include "grid/query_filter.hpp"
#include "math/geometry.hpp"

namespace navsim {

/// How far a body may overlap a wall. It lets a radius of 0.5 pass a gap of 1 in spite of rounding.
inline constexpr Fixed kSkin = kCell / 256;

/// Whether `test` holds for any cell that a body touches on its way from `from` to `to`. Only walls, snags and
/// doors are tested, roughly in the order in which the body meets them.
bool any_touched(const Grid& grid, Position from, Position to, Fixed radius,
                 const std::function<bool(Cell)>& test);

/// Whether a body overlaps an area by more than kSkin.
[[nodiscard]] bool reaches_into(Position centre, Fixed radius, const Area& area);

/// Whether the line between two points on one level is clear of walls and shut doors.
[[nodiscard]] bool in_sight(const Grid& grid, Position from, Position to);

/// Whether a body is no wider than a cell, and no door or snag is near its move. It then slides in the same way
/// whoever it is.
[[nodiscard]] inline bool meets_only_walls(const TerrainTable& terrain, Fixed radius, Position from,
                                           Position to) {
  // Sliding may turn a move aside, but never by more than its own length.
  const Fixed reach = kCell + 2 * (std::abs(to.x - from.x) + std::abs(to.y - from.y));
  return radius <= kCell / 2 && terrain.has_only_walls(cells_under(from, from, reach));
}

/// A quicker Obstacles::slide(), with the same result, for a move that meets only walls.
[[nodiscard]] Position slide_along_walls(const TerrainTable& terrain, Fixed radius, Position from, Position to);

/// The grid's obstacles as they apply to one body.
struct Obstacles {
  const Grid& grid;
  Fixed radius;
  QueryFilter filter{};
  /// The highest snag that the body can get over at the moment.
  ObstacleHeight climb_height = ObstacleHeight::kNone;

  [[nodiscard]] const TerrainTable& terrain() const { return grid.terrain_for(filter.movement); }

  /// Whether paths must avoid the cell: it is impassable, or a door that the body may not use.
  [[nodiscard]] bool blocks_path(Cell cell) const;
  /// Whether the cell stops the body's movement. Besides what blocks a path, shut doors and snags do.
  [[nodiscard]] bool blocks_movement(Cell cell) const;

  /// Whether the straight walk touches no cell that blocks a path. The body may walk out of an open door that
  /// it is already in, even if it may not use that door.
  [[nodiscard]] bool can_walk(Position from, Position to) const;
  /// Whether a straight walk may replace a part of a path: the body can walk it, it touches no cell of the
  /// overlay, and it would not be mistaken for a link.
  [[nodiscard]] bool can_shortcut(Position from, Position to) const;
  /// The link that a leg of a path crosses, if the leg is not walked.
  [[nodiscard]] std::optional<Link> link_between(Position from, Position to) const {
    return grid.link_between(waypoint_of(from, radius), waypoint_of(to, radius));
  }
  /// Whether a leg of a path is walked. A leg between levels never is, even if its link has since gone.
  [[nodiscard]] bool is_walked(Position from, Position to) const {
    return from.z == to.z && (grid.added_links().empty() || !link_between(from, to));
  }
  /// Whether a body at `centre` overlaps no cell that blocks its movement.
  [[nodiscard]] bool fits(Position centre) const;
  /// Pushes a body out of walls and shut doors. Gives nothing if that would move it further than its diameter.
  [[nodiscard]] std::optional<Position> settle(Position centre) const;
  /// Where a move from `from` toward `to` ends, sliding along whatever blocks it. The body may leave a snag or
  /// a forbidden door that it is already in.
  [[nodiscard]] Position slide(Position from, Position to) const;

  [[nodiscard]] Obstacles with_radius(Fixed other) const { return {grid, other, filter, climb_height}; }
};

}  // namespace navsim
