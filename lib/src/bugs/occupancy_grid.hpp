// Which cells hold a bug, and which are exits.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <vector>

#include "grid/bit_string.hpp"
#include "grid/grid.hpp"
#include "grid/lattice.hpp"
#include "search/distance_field.hpp"

namespace navsim {

/// The straight moves that a bug has yet to make, the next one last.
using BugPath = std::vector<std::uint8_t>;

/// The map, and the row south of it.
[[nodiscard]] inline bool is_in_bug_bounds(const Grid& grid, Cell cell) {
  return grid.contains(cell) || (cell.y == grid.height() && grid.contains(Cell{cell.x, 0, cell.z}));
}

[[nodiscard]] inline std::int32_t manhattan(Cell from, Cell to) {
  return std::abs(to.x - from.x) + std::abs(to.y - from.y);
}

/// The straight move from one cell of the board to another, if they are side by side.
[[nodiscard]] inline std::optional<Move> move_between(Cell from, Cell to) {
  for (Move move = 0; move < kStraightMoves; ++move) {
    if (after_move(from, move) == to) {
      return move;
    }
  }
  return std::nullopt;
}

class OccupancyGrid {
 public:
  OccupancyGrid() = default;
  explicit OccupancyGrid(const Grid& grid)
      : lattice_(grid, 1), taken_(lattice_.size()), exits_(lattice_.size()) {}

  [[nodiscard]] bool is_laid_out() const { return lattice_.size() > 0; }
  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  [[nodiscard]] bool is_taken(Site site) const { return taken_.test(site); }
  [[nodiscard]] bool is_exit(Site site) const { return exits_.test(site); }

  /// Whether a bug may step on a cell of the board, other bugs aside.
  [[nodiscard]] bool is_open(const Grid& grid, Cell cell) const {
    return grid.contains(cell) ? !grid.is_solid(cell) : is_exit(lattice_.site(cell));
  }

  void set_taken(Site site, bool taken) { taken_.set(site, taken); }
  void mark_exits(std::span<const Cell> cells, bool exit) {
    for (const Cell cell : cells) {
      exits_.set(lattice_.site(cell), exit);
    }
  }

  /// Both are laid out for the same map.
  [[nodiscard]] bool has_same_marks(const OccupancyGrid& other) const {
    return taken_ == other.taken_ && exits_ == other.exits_;
  }

 private:
  Lattice lattice_;
  BitString taken_;
  BitString exits_;
};

/// All that a planner sees.
struct BugView {
  const OccupancyGrid& occupancy;
  const DistanceField& field;  ///< To the exits, with no regard to bugs.
  std::span<const Cell> exits;
};

}  // namespace navsim
