// Picks the cells on which a group is spawned, at random.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include <navsim/types.hpp>

#include "grid/grid.hpp"
#include "math/random.hpp"

namespace navsim {

/// Picks `count` distinct cells that `usable` accepts, uniformly from `area`, or from the whole map if there is
/// no area. Their x and y are a multiple of `spacing` from the area's corner. They are returned in row order,
/// so that neighbours on the map get neighbouring ids. If too few cells are usable, all of those are returned.
[[nodiscard]] std::vector<Cell> sample_cells(const Grid& grid, const std::optional<Area>& area,
                                             std::int32_t spacing, std::size_t count, Random random,
                                             const std::function<bool(Cell)>& usable);

}  // namespace navsim
