// Which cells hold a bug, which are the world's exits, and which are some bug's `goal`.
#pragma once

#include <algorithm>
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

/// Levels are left aside.
[[nodiscard]] inline std::int32_t steps_to_area(Cell cell, const Area& area) {
  return manhattan(cell, {std::clamp(cell.x, area.x0, area.x1), std::clamp(cell.y, area.y0, area.y1)});
}

/// The least box that holds the box, if there is one, and the cell.
[[nodiscard]] inline Area grown_to(const std::optional<Area>& box, Cell cell) {
  const Area old = box.value_or(Area{cell.x, cell.y, cell.x, cell.y});
  return {std::min(old.x0, cell.x), std::min(old.y0, cell.y), std::max(old.x1, cell.x),
          std::max(old.y1, cell.y)};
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
      : lattice_(grid, 1), taken_(lattice_.size()), exits_(lattice_.size()), goals_(lattice_.size()) {}

  /// False until the world has had a bug or an exit, so that other worlds spend no memory on this.
  [[nodiscard]] bool is_laid_out() const { return lattice_.size() > 0; }
  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  [[nodiscard]] bool is_taken(Site site) const { return taken_.test(site); }
  [[nodiscard]] bool is_exit(Site site) const { return exits_.test(site); }
  [[nodiscard]] bool is_goal(Cell cell) const { return goals_.test(lattice_.site(cell)); }

  void set_taken(Site site, bool taken) { taken_.set(site, taken); }
  void mark_goal(Cell cell, bool goal) { goals_.set(lattice_.site(cell), goal); }
  void mark_exits(std::span<const Cell> cells, bool exit) {
    for (const Cell cell : cells) {
      exits_.set(lattice_.site(cell), exit);
    }
  }

  /// Both are laid out for the same map.
  [[nodiscard]] bool has_same_marks(const OccupancyGrid& other) const {
    return taken_ == other.taken_ && exits_ == other.exits_ && goals_ == other.goals_;
  }

 private:
  Lattice lattice_;
  BitString taken_;
  BitString exits_;
  BitString goals_;
};

/// The read-only view from which `search` and `flow` work, for the bugs that share a list of exits.
struct BugView {
  const OccupancyGrid& occupancy;
  const DistanceField& field;  ///< The steps to the nearest exit, ignoring bugs.
  std::span<const Cell> exits;
};

}  // namespace navsim
