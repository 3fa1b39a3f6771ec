// Choosing cells for a group by the seed.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include <navsim/types.hpp>

#include "grid/grid.hpp"
#include "math/random.hpp"

namespace navsim {

/// `count` distinct cells that `usable` accepts, drawn evenly from `area` (default: the whole map), with
/// x and y a multiple of `spacing` from the area's corner. They come in row order, so that neighbours on
/// the map get neighbouring ids. If too few are usable, all of those are returned.
[[nodiscard]] std::vector<Cell> sample_cells(const Grid& grid, const std::optional<Area>& area,
                                             std::int32_t spacing, std::size_t count, Random random,
                                             const std::function<bool(Cell)>& usable);

}  // namespace navsim
