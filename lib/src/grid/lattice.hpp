// Numbers the cells of a map with a border of wall around each level. A step to a neighbour is then one
// addition, and needs no test for the edge of the map. The planner's tables and the bugs use these numbers.
// Snapshots of the cooperative planner hold them, so a change to the numbering needs a migration.
#pragma once

#include <array>
#include <cstdint>

#include <navsim/types.hpp>

#include "grid/grid.hpp"

namespace navsim {

/// A cell's number in a Lattice. Sites are in the same order as the grid's cell indices.
using Site = std::int32_t;

/// An index into kSteps: the four straight moves clockwise from east, then the diagonal clockwise of each.
using Move = int;
inline constexpr Move kStraightMoves = 4;
inline constexpr Move kMoveCount = 8;
inline constexpr std::array<Cell, kMoveCount> kSteps{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

/// A straight move, turned clockwise by a number of quarter turns.
[[nodiscard]] constexpr Move turned(Move straight, int quarters) { return (straight + quarters) & 3; }

[[nodiscard]] constexpr Cell after_move(Cell cell, Move move, std::int32_t times = 1) {
  const Cell step = kSteps[move];
  return {cell.x + step.x * times, cell.y + step.y * times, cell.z};
}

class Lattice {
 public:
  Lattice() = default;
  /// `extra_rows` are added south of each level. The bugs use one, for exits just off the map.
  explicit Lattice(const Grid& grid, std::int32_t extra_rows = 0)
      : stride_(grid.width() + 1),
        level_rows_(grid.height() + extra_rows + 1),
        margin_rows_(3 + 128 / stride_),
        rows_(grid.levels() * level_rows_ + 2 * margin_rows_) {
    for (std::size_t move = 0; move < kSteps.size(); ++move) {
      offsets_[move] = kSteps[move].y * stride_ + kSteps[move].x;
    }
  }

  [[nodiscard]] std::int32_t stride() const { return stride_; }
  [[nodiscard]] std::int32_t rows() const { return rows_; }
  [[nodiscard]] Site size() const { return rows_ * stride_; }
  /// What a move adds to a site.
  [[nodiscard]] Site offset(Move move) const { return offsets_[move]; }

  [[nodiscard]] std::int32_t row(Cell cell) const { return margin_rows_ + cell.z * level_rows_ + cell.y; }
  [[nodiscard]] Site site(Cell cell) const { return row(cell) * stride_ + cell.x; }
  [[nodiscard]] Cell cell(Site site) const {
    const std::int32_t y = site / stride_ - margin_rows_;
    return y < level_rows_ ? Cell{site % stride_, y, 0}
                           : Cell{site % stride_, y % level_rows_, y / level_rows_};
  }

  /// For a BitString with a bit for each site: calls `visit` with the first site of each 64-bit word that holds
  /// a cell or its border. It is safe to read a window one move away from that site.
  void for_each_word(const auto& visit) const {
    const Site end = (rows_ - margin_rows_) * stride_;
    for (Site first = (margin_rows_ - 1) * stride_ / 64 * 64; first < end; first += 64) {
      visit(first);
    }
  }

 private:
  std::int32_t stride_ = 1;
  std::int32_t level_rows_ = 1;
  std::int32_t margin_rows_ = 0;
  std::int32_t rows_ = 0;
  std::array<Site, kSteps.size()> offsets_{};
};

}  // namespace navsim
