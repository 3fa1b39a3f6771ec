// Round bodies among square cells: where one fits, where it can walk straight, and how it slides.
#pragma once

#include <functional>
#include <optional>

#include <navsim/types.hpp>

#include "grid/grid.hpp"
#include "grid/query_filter.hpp"
#include "math/geometry.hpp"

namespace navsim {

/// How deep a body may rest in a wall. It lets a radius of 0.5 pass a gap of 1 in spite of rounding.
inline constexpr Fixed kSkin = kCell / 256;

/// Whether `test` holds for a cell that a body touches on its way from `from` to `to`. Only walls, snags
/// and doors are sure to be asked about; they come roughly in the order of the walk.
bool any_touched(const Grid& grid, Position from, Position to, Fixed radius,
                 const std::function<bool(Cell)>& test);

/// Whether a body is more than skin-deep in an area.
[[nodiscard]] bool reaches_into(Position centre, Fixed radius, const Area& area);

/// Whether no wall or shut door hides one point from the other.
[[nodiscard]] bool in_sight(const Grid& grid, Position from, Position to);

/// The grid as one body meets it.
struct Obstacles {
  const Grid& grid;
  Fixed radius;
  QueryFilter filter{};
  ObstacleHeight climb_height = ObstacleHeight::kNone;  ///< The highest snag that it is getting over just now.

  [[nodiscard]] const TerrainTable& terrain() const { return grid.terrain_for(filter.movement); }

  /// What a planner knows: walls, and doors that it may not use.
  [[nodiscard]] bool blocks_path(Cell cell) const;
  /// What really stops it: those, shut doors, and snags.
  [[nodiscard]] bool blocks_movement(Cell cell) const;

  /// Whether the straight walk is clear of all that bars a route.
  [[nodiscard]] bool can_walk(Position from, Position to) const;
  /// Whether a straight walk may replace a part of a path: can_walk(), and it touches no cell of the overlay.
  [[nodiscard]] bool can_shortcut(Position from, Position to) const;
  /// The link that a leg of a path crosses, if the leg is not walked.
  [[nodiscard]] std::optional<Link> link_between(Position from, Position to) const {
    return grid.link_between(waypoint_of(from, radius), waypoint_of(to, radius));
  }
  /// Whether the body is clear of all that stops it.
  [[nodiscard]] bool fits(Position centre) const;
  /// `centre`, or the place within a radius of it where the body is clear of walls and shut doors.
  [[nodiscard]] std::optional<Position> settle(Position centre) const;
  /// Where a move from `from` toward `to` ends, sliding along what stops it. It may leave a snag or a
  /// forbidden door that it is already in.
  [[nodiscard]] Position slide(Position from, Position to) const;

  [[nodiscard]] Obstacles with_radius(Fixed other) const { return {grid, other, filter, climb_height}; }
};

}  // namespace navsim
