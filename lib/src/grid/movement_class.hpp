// What a body needs of the ground in order to move over it.
#pragma once

#include <cstdint>

#include <navsim/path.hpp>
#include <navsim/types.hpp>

namespace navsim {

/// Picks one of the grid's TerrainTables. Roles that make the same of every cell share one.
enum class TerrainId : std::uint8_t { kWalking };

/// Bodies of one class can stand in the same places and find the same ground slow, so they share the planner's
/// tables and the grid's TerrainTable. What differs from one query to the next, such as the keys in hand,
/// belongs in QueryFilter.
struct MovementClass {
  std::int32_t width = 1;  ///< The narrowest gap that the body passes, in cells.
  TerrainId terrain = TerrainId::kWalking;

  friend constexpr bool operator==(const MovementClass&, const MovementClass&) = default;
};

/// The width of a round body: twice its radius, rounded up to whole cells. The radius must be above zero.
[[nodiscard]] constexpr std::int32_t width_for(Fixed radius) { return (2 * radius + kCell - 1) / kCell; }

/// The cells under a body that stands on `cell`. An even width reaches one further east and south.
[[nodiscard]] constexpr Area footprint(Cell cell, std::int32_t width) {
  return {cell.x - (width - 1) / 2, cell.y - (width - 1) / 2, cell.x + width / 2, cell.y + width / 2, cell.z};
}

/// The cell that the planner takes a body at `centre` to stand on. It is the inverse of standing_on().
[[nodiscard]] inline Cell waypoint_of(Position centre, Fixed radius) {
  const Position shift = standing_on({}, radius);
  return cell_of(Position{centre.x - shift.x, centre.y - shift.y, centre.z});
}

}  // namespace navsim
