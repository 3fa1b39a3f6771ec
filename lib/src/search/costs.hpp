// The costs of steps and links. They are integers, so that a sum does not depend on the order of its terms.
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

/// The lengths of the two kinds of step. Their ratio is the square root of 2, to seven digits.
inline constexpr Cost kStraightCost = 2378;
inline constexpr Cost kDiagonalCost = 3363;
inline constexpr auto kLevelCost = static_cast<Cost>(kLevelHeight * kStraightCost);

/// The octile distance: the length of the shortest walk over open ground, with eight moves.
[[nodiscard]] inline Cost octile(std::int32_t dx, std::int32_t dy) {
  const std::int32_t across = std::abs(dx);
  const std::int32_t down = std::abs(dy);
  // 32 bits are enough for any map, and are quicker in jump point search's inner loop.
  constexpr auto kStraight = static_cast<std::uint32_t>(kStraightCost);
  constexpr auto kSaving = static_cast<std::uint32_t>(2 * kStraightCost - kDiagonalCost);
  return kStraight * (across + down) - kSaving * std::min(across, down);
}

[[nodiscard]] inline Cost octile(Cell from, Cell to) {
  return octile(to.x - from.x, to.y - from.y) + kLevelCost * std::abs(to.z - from.z);
}

/// The cost of a link where costs are lengths. It is never zero, as only the goal may have a heuristic of zero.
[[nodiscard]] inline Cost length_of(const Link& link) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): a length is never negative.
  return std::max<Cost>(static_cast<Cost>(static_cast<double>(link.length) * kStraightCost + 0.5), 1);
}

/// Whether every step and link costs its length, so that the ground need not be looked at.
[[nodiscard]] inline bool costs_are_lengths(const Grid& grid, const MovementClass& movement, PathCost cost) {
  const TerrainTable& terrain = grid.terrain_for(movement);
  return terrain.path_cost(cost) == PathCost::kDistance || (terrain.is_even() && grid.levels() == 1);
}

/// The moves that a search may make, and what the map charges for each. An overlay's costs come on top.
class StepCosts {
 public:
  using ByMove = std::array<std::int32_t, kMoveCount>;

  StepCosts(const Grid& grid, const MovementClass& movement, Moves moves, PathCost cost);

  [[nodiscard]] MoveSet allowed() const { return allowed_; }
  /// The cost of one cell's length of floor.
  [[nodiscard]] Cost unit() const { return unit_; }
  /// The cost of a move on the fastest ground.
  [[nodiscard]] Cost least(Move move) const { return least_[move]; }
  /// The cost of a straight step on the fastest ground, once the fastest tenth of the map is left out.
  [[nodiscard]] Cost least_common() const;

  /// The cost of a step, which goes by the ground of the cell that it enters.
  [[nodiscard]] Cost step(Move move, Cell into) const {
    return by_symbol_.empty() ? least_[move] : steps_into(into)[move];
  }
  /// The same for every move. The costs must be times.
  [[nodiscard]] const ByMove& steps_into(Cell cell) const {
    return by_symbol_[static_cast<unsigned char>(grid_.map().cells[grid_.index(cell)])];
  }
  /// The cost of making one move several times. The costs must be times.
  [[nodiscard]] Cost run(Cell from, Move move, std::int32_t times) const;

  [[nodiscard]] Cost link(const Link& link) const;

  /// The cost of the way on a map of the fastest ground, with no walls, and stairs everywhere. Only an added
  /// link can make a real way cheaper, which Heuristic allows for.
  [[nodiscard]] Cost estimate(Cell from, Cell to) const {
    const std::int32_t across = std::abs(to.x - from.x);
    const std::int32_t down = std::abs(to.y - from.y);
    const std::int32_t climb = to.z - from.z;
    return least_[0] * (across + down) - diagonal_saving_ * std::min(across, down) +
           (climb > 0 ? level_up_ * climb : level_down_ * -climb);
  }

 private:
  void price_by_time(const TerrainTable& terrain);

  const Grid& grid_;
  MoveSet allowed_;
  Cost unit_ = kStraightCost;
  Cost diagonal_saving_ = 0;
  Cost level_up_ = kLevelCost;
  Cost level_down_ = kLevelCost;
  std::array<Cost, kMoveCount> least_{};
  std::vector<ByMove> by_symbol_;  ///< Empty if costs are lengths.
};

}  // namespace navsim
