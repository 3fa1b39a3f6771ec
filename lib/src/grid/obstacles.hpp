// Collision of round bodies with square cells: where a body fits, where it can walk in a straight line, and how
// it slides along a wall.
#pragma once

#include <functional>
#include <optional>

#include <navsim/types.hpp>

#include "grid/grid.hpp"
#include "grid/push_out.hpp"
#include "grid/query_filter.hpp"
#include "math/geometry.hpp"

namespace navsim {

/// Whether a body overlaps an area by more than kSkin.
[[nodiscard]] bool reaches_into(Position centre, Fixed radius, const Area& area);

/// Whether the line between two points on one level is clear of the walls and shut doors that stop this class.
/// Water, and other ground that it cannot cross, hides nothing.
[[nodiscard]] bool in_sight(const Grid& grid, Position from, Position to, const MovementClass& movement = {});

/// The grid's obstacles as they apply to one body.
struct Obstacles {
  const Grid& grid;
  Fixed radius;
  QueryFilter filter{};
  /// The highest snag that the body can get over at the moment.
  ObstacleHeight climb_height = ObstacleHeight::kNone;

  [[nodiscard]] const TerrainTable& terrain() const { return grid.terrain_for(filter.movement); }

  [[nodiscard]] bool is_solid(Cell cell) const { return grid.is_solid(cell, filter.movement); }
  [[nodiscard]] const Door* door_at(Cell cell) const { return grid.door_at(cell, filter.movement); }
  [[nodiscard]] bool is_snag(Cell cell) const {
    return grid.obstacle_height(cell, filter.movement) != ObstacleHeight::kNone;
  }

  /// Whether `test` holds for any cell that the body touches on its way from `from` to `to`. Only cells that
  /// are not plain are tested, roughly in the order in which the body meets them.
  bool any_touched(Position from, Position to,
                   const std::function<bool(Cell)>& test) const;  // NOLINT(modernize-use-nodiscard)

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
  /// The time of a straight walk, as cells of level floor. The ground is sampled four times a cell.
  [[nodiscard]] float walking_time(Position from, Position to) const;
  /// The link that a leg of a path crosses. A leg that joins the ends of a timed link is walked if that is
  /// quicker, or the body may not use the link.
  [[nodiscard]] std::optional<Link> link_between(Position from, Position to) const;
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
