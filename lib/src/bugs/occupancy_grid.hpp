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

/// The moves that a bug has yet to make, in reverse order, so that the next one is at the back.
using BugPath = std::vector<std::uint8_t>;

/// Whether a cell is on the map or in the row just south of it, where exits may also lie.
[[nodiscard]] inline bool is_in_bug_bounds(const Grid& grid, Cell cell) {
  return grid.contains(cell) || (cell.y == grid.height() && grid.contains(Cell{cell.x, 0, cell.z}));
}

[[nodiscard]] inline std::int32_t manhattan(Cell from, Cell to) {
  return std::abs(to.x - from.x) + std::abs(to.y - from.y);
}

/// The straight move from one cell to another, if they are side by side.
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

  /// False until the world has had a bug or an exit, so that other worlds spend no memory on this.
  [[nodiscard]] bool is_laid_out() const { return lattice_.size() > 0; }
  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  [[nodiscard]] bool is_taken(Site site) const { return taken_.test(site); }
  [[nodiscard]] bool is_exit(Site site) const { return exits_.test(site); }

  /// Whether a bug may step on a cell, leaving other bugs aside. The cell must be in the bugs' bounds.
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

/// The read-only view from which the bugs' planners work.
struct BugView {
  const OccupancyGrid& occupancy;
  const DistanceField& field;  ///< The steps to the nearest exit, ignoring bugs.
  std::span<const Cell> exits;
};

}  // namespace navsim
