// Numbers the cells of a map for hierarchical search. The cells of the clusters' borders come first and lie
// together, so what a search keeps for its portals fits the processor's cache. The rest are in site order.
#pragma once

#include <cstdint>

#include "grid/lattice.hpp"
#include "search/portals.hpp"

namespace navsim {

class BorderOrder {
 public:
  using Index = std::int32_t;

  BorderOrder() = default;
  explicit BorderOrder(const Grid& grid)
      : lattice_(grid),
        columns_(grid.width() / kClusterPitch + 1),
        rows_(grid.height() / kClusterPitch + 1),
        border_cells_(grid.levels() * rows_ * columns_ * 2 * kClusterPitch) {}

  [[nodiscard]] Index size() const { return border_cells_ + lattice_.size(); }

  [[nodiscard]] Index of(Cell cell) const {
    const std::int32_t x = cell.x & kWithin;
    const std::int32_t y = cell.y & kWithin;
    if (x != 0 && y != 0) {
      return border_cells_ + lattice_.site(cell);
    }
    const std::int32_t square = (cell.z * rows_ + cell.y / kClusterPitch) * columns_ + cell.x / kClusterPitch;
    return square * 2 * kClusterPitch + (y == 0 ? x : kClusterPitch + y);
  }

  /// Whether the cell is neither on a border nor next to one. A move then adds Lattice::offset() to its index.
  [[nodiscard]] static bool is_inland(Cell cell) {
    return ((cell.x + 1) & kWithin) > 2 && ((cell.y + 1) & kWithin) > 2;
  }

 private:
  static constexpr std::int32_t kWithin = kClusterPitch - 1;
  static_assert((kClusterPitch & kWithin) == 0);

  Lattice lattice_;
  std::int32_t columns_ = 0;
  std::int32_t rows_ = 0;
  Index border_cells_ = 0;
};

}  // namespace navsim
