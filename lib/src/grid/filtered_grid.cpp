#include "grid/filtered_grid.hpp"

#include <array>

namespace navsim {
namespace {

/// The bits of the 3 x 3 sites around a site, row after row.
inline unsigned bits_around(const BitString& bits, Site site, std::int32_t stride) {
  return static_cast<unsigned>((bits.window(site - stride - 1) & 7U) | (bits.window(site - 1) & 7U) << 3U |
                               (bits.window(site + stride - 1) & 7U) << 6U);
}

/// The legal moves for each pattern of open sites that bits_around() can give.
constexpr auto kMovesAmong = [] {
  std::array<std::uint8_t, 512> table{};
  for (unsigned around = 0; around < table.size(); ++around) {
    const auto open = [&](int x, int y) { return (around >> static_cast<unsigned>(y * 3 + x + 4) & 1U) != 0; };
    for (Move move = 0; move < kMoveCount; ++move) {
      const Cell step = kSteps[move];
      if (open(step.x, step.y) && open(step.x, 0) && open(0, step.y)) {
        table[around] |= static_cast<std::uint8_t>(1U << move);
      }
    }
  }
  return table;
}();

}  // namespace

bool FilteredGrid::is_barred(Cell cell) const {
  const Door* door = grid_.door_at(cell, filter_.movement);
  return !is_passable(cell) || (door != nullptr && cell != start_ && !filter_.may_use(*door));
}

MoveSet FilteredGrid::moves(Site site) const {
  const std::int32_t stride = lattice().stride();
  unsigned open = bits_around(clearance_.plain(), site, stride);
  if (!grid_.doors().empty()) {
    for_each_bit(bits_around(clearance_.gates(), site, stride), [&](int bit) {
      open |= may_pass(site + (bit / 3 - 1) * stride + bit % 3 - 1) ? 1U << bit : 0U;
    });
  }
  return kMovesAmong[open];
}

bool FilteredGrid::may_pass(Site gate) const {
  return !any_cell(footprint(lattice().cell(gate), clearance_.width()),
                   [&](Cell cell) { return is_barred(cell); });
}

}  // namespace navsim
