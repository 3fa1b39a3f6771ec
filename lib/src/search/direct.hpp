// Paths of one or two straight runs over plain ground. No walk is shorter, so they need no search.
#pragma once

#include <optional>

#include <navsim/path.hpp>

#include "grid/filtered_grid.hpp"

namespace navsim {

/// Whether the map has no obstacle, door or link, so that every path on it is direct.
[[nodiscard]] inline bool is_empty(const Grid& grid, const TerrainTable& terrain) {
  return terrain.is_all_passable() && grid.doors().empty() && !grid.may_have_links();
}

/// Whether a straight or diagonal run, and any corners beside it, lie on plain ground.
[[nodiscard]] bool is_plain_run(const Clearance& clearance, Cell from, Cell to);

/// Where the direct path between two cells turns, if there is such a path. The body must be able to stand on
/// both cells.
[[nodiscard]] std::optional<Cell> direct_turn(const FilteredGrid& map, Moves moves, Cell from, Cell to);

}  // namespace navsim
