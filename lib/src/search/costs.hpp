// What steps cost. Costs are integers, so that a sum does not depend on its order.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include <navsim/path.hpp>
#include <navsim/settings.hpp>

#include "grid/filtered_grid.hpp"
#include "grid/grid.hpp"
#include "grid/lattice.hpp"

namespace navsim {

using Cost = std::int64_t;

/// Their ratio is the square root of 2, to seven digits.
inline constexpr Cost kStraightCost = 2378;
inline constexpr Cost kDiagonalCost = 3363;
inline constexpr Cost kStairsCost = kStraightCost * 3 / 2;

/// The length of the shortest walk over open ground, by eight moves.
[[nodiscard]] inline Cost octile(std::int32_t dx, std::int32_t dy) {
  const std::int32_t across = std::abs(dx);
  const std::int32_t down = std::abs(dy);
  return kStraightCost * (across + down) + (kDiagonalCost - 2 * kStraightCost) * std::min(across, down);
}

[[nodiscard]] inline Cost octile(Cell from, Cell to) {
  return octile(to.x - from.x, to.y - from.y) + kStairsCost * std::abs(to.z - from.z);
}

/// Whether a step costs its length, wherever it is taken.
[[nodiscard]] inline bool costs_are_lengths(const Grid& grid, PathCost cost) {
  return cost == PathCost::kDistance || (grid.is_even_for_all() && grid.levels() == 1);
}

/// The moves that a search may make, and the price of each.
class StepCosts {
 public:
  StepCosts(const Grid& grid, Moves moves, PathCost cost);

  [[nodiscard]] MoveSet allowed() const { return allowed_; }
  /// The cost of one cell's length of floor.
  [[nodiscard]] Cost unit() const { return unit_; }
  /// The cost of a move on the fastest ground.
  [[nodiscard]] Cost least(Move move) const { return least_[move]; }

  /// The ground that counts is that of the cell which the step enters.
  [[nodiscard]] Cost step(Move move, Cell into) const {
    if (by_symbol_.empty() || move >= kLevelMoves) {
      return least_[move];
    }
    return by_symbol_[static_cast<unsigned char>(grid_.map().cells[grid_.index(into)])][move];
  }

  /// Never more than the cheapest way costs, and never falls by more than a step's cost.
  [[nodiscard]] Cost estimate(Cell from, Cell to) const {
    const std::int32_t across = std::abs(to.x - from.x);
    const std::int32_t down = std::abs(to.y - from.y);
    const std::int32_t climb = to.z - from.z;
    return least_[0] * (across + down) - diagonal_saving_ * std::min(across, down) +
           (climb > 0 ? least_[kUpstairs] * climb : least_[kDownstairs] * -climb);
  }

 private:
  void price_by_time();

  const Grid& grid_;
  MoveSet allowed_;
  Cost unit_ = kStraightCost;
  Cost diagonal_saving_ = 0;
  std::array<Cost, kSteps.size()> least_{};
  std::vector<std::array<std::int32_t, kLevelMoves>> by_symbol_;
};

}  // namespace navsim
