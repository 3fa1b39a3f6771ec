#include "grid/placement.hpp"

namespace navsim {

std::vector<Cell> draw_cells(const Grid& grid, const std::optional<Area>& area, std::int32_t spacing,
                             std::size_t count, Draws draws, const std::function<bool(Cell)>& usable) {
  const Area bounds = area.value_or(Area{0, 0, grid.width() - 1, grid.height() - 1, 0});
  const std::int32_t top_level = area ? area->z : grid.levels() - 1;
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
    if (accepted[candidate++] && draws.below(left--) < count - cells.size()) {
      cells.push_back(cell);
    }
  });
  return cells;
}

}  // namespace navsim
