#include "grid/placement.hpp"

#include <algorithm>
#include <set>

namespace navsim {
namespace {

/// Rejection sampling, for a group that is small beside its area: the time depends on the group and not on the
/// area. It gives nothing if the group is not small, or if usable cells turn out to be rare.
std::optional<std::vector<Cell>> try_cells(const Area& bounds, std::int32_t top_level, std::int32_t spacing,
                                           std::size_t count, Random random,
                                           const std::function<bool(Cell)>& usable) {
  constexpr std::size_t kSparse = 256;
  const std::int32_t columns = (bounds.x1 - bounds.x0) / spacing + 1;
  const std::int32_t rows = (bounds.y1 - bounds.y0) / spacing + 1;
  const std::int32_t places = columns * rows * (top_level - bounds.z + 1);
  const auto cell_at = [&](std::int32_t place) {
    return Cell{bounds.x0 + place % columns * spacing, bounds.y0 + place / columns % rows * spacing,
                bounds.z + place / columns / rows};
  };
  std::set<std::int32_t> chosen;
  for (std::int32_t tries = count * kSparse <= static_cast<std::size_t>(places) ? places / 4 : 0;
       tries > 0 && chosen.size() < count; --tries) {
    if (const std::int32_t place = random.between(0, places - 1); usable(cell_at(place))) {
      chosen.insert(place);
    }
  }
  if (chosen.size() < count) {
    return std::nullopt;
  }
  std::vector<Cell> cells(count);
  std::ranges::transform(chosen, cells.begin(), cell_at);
  return cells;
}

}  // namespace

std::vector<Cell> sample_cells(const Grid& grid, const std::optional<Area>& area, std::int32_t spacing,
                               std::size_t count, Random random, const std::function<bool(Cell)>& usable) {
  const Area bounds = area.value_or(Area{0, 0, grid.width() - 1, grid.height() - 1, 0});
  const std::int32_t top_level = area ? area->z : grid.levels() - 1;
  if (auto cells = try_cells(bounds, top_level, spacing, count, random, usable)) {
    return std::move(*cells);
  }
  const auto for_each_candidate = [&](const auto& visit) {
    for (std::int32_t z = bounds.z; z <= top_level; ++z) {
      for (std::int32_t y = bounds.y0; y <= bounds.y1; y += spacing) {
        for (std::int32_t x = bounds.x0; x <= bounds.x1; x += spacing) {
          visit(Cell{x, y, z});
        }
      }
    }
  };

  std::vector<bool> accepted;
  std::uint32_t left = 0;
  for_each_candidate([&](Cell cell) {
    accepted.push_back(usable(cell));
    left += accepted.back() ? 1 : 0;
  });

  // Selection sampling: each cell is taken with the chance (still wanted) / (still to come).
  std::vector<Cell> cells;
  cells.reserve(std::min<std::size_t>(count, left));
  std::size_t candidate = 0;
  for_each_candidate([&](Cell cell) {
    if (accepted[candidate++] && random.below(left--) < count - cells.size()) {
      cells.push_back(cell);
    }
  });
  return cells;
}

}  // namespace navsim
