#include "search/costs.hpp"

#include <cmath>

namespace navsim {
namespace {

/// Times are counted more finely than lengths, so that a step on the fastest ground keeps five digits.
constexpr Cost kTimeScale = 16;

Cost length_of(Move move) {
  if (move >= kLevelMoves) {
    return kStairsCost;
  }
  return move < kStraightMoves ? kStraightCost : kDiagonalCost;
}

Cost time_of(Move move, float factor) {
  return std::llround(static_cast<double>(length_of(move) * kTimeScale) / static_cast<double>(factor));
}

}  // namespace

StepCosts::StepCosts(const Grid& grid, Moves moves, PathCost cost)
    : grid_(grid), allowed_(moves == Moves::kEight ? 0b11'1111'1111U : 0b11'0000'1111U) {
  for (Move move = 0; move <= kDownstairs; ++move) {
    least_[move] = length_of(move);
  }
  if (!costs_are_lengths(grid, cost)) {
    price_by_time();
  }
  diagonal_saving_ = moves == Moves::kEight ? 2 * least_[0] - least_[kStraightMoves] : 0;
}

void StepCosts::price_by_time() {
  unit_ *= kTimeScale;
  by_symbol_.resize(128);
  float fastest = 0.01F;
  for (std::size_t slot = 0; slot < by_symbol_.size(); ++slot) {
    const auto symbol = static_cast<char>(slot);
    if (symbol == kWall || grid_.count_of(symbol) == 0) {
      continue;
    }
    for (Move move = 0; move < kLevelMoves; ++move) {
      const float share = move < kStraightMoves ? 1.0F : 0.70710678F;
      const float factor = grid_.terrain_for({}).speed_factor(
          symbol, share * static_cast<float>(kSteps[move].x), share * static_cast<float>(kSteps[move].y));
      by_symbol_[slot][move] = static_cast<std::int32_t>(time_of(move, factor));
      fastest = std::max(fastest, factor);
    }
  }
  for (Move move = 0; move <= kDownstairs; ++move) {
    least_[move] =
        time_of(move, move < kLevelMoves ? fastest : grid_.stairs_from({}, move == kUpstairs).speed_factor);
  }
}

}  // namespace navsim
