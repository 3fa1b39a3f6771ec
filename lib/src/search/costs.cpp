#include "search/costs.hpp"

#include <cmath>
#include <utility>

namespace navsim {
namespace {

/// Times are counted more finely than lengths, so that a step on the fastest ground keeps five digits.
constexpr Cost kTimeScale = 16;

Cost length_of(Move move) { return move < kStraightMoves ? kStraightCost : kDiagonalCost; }

Cost time_of(Cost length, float speed_factor) {
  return std::llround(static_cast<double>(length * kTimeScale) / static_cast<double>(speed_factor));
}

}  // namespace

StepCosts::StepCosts(const Grid& grid, const MovementClass& movement, Moves moves, PathCost cost)
    : grid_(grid), allowed_(moves == Moves::kEight ? 0b1111'1111U : 0b0000'1111U) {
  for (Move move = 0; move < kMoveCount; ++move) {
    least_[move] = length_of(move);
  }
  if (!costs_are_lengths(grid, movement, cost)) {
    price_by_time(grid.terrain_for(movement));
  }
  diagonal_saving_ = moves == Moves::kEight ? 2 * least_[0] - least_[kStraightMoves] : 0;
}

Cost StepCosts::least_common() const {
  std::vector<std::pair<Cost, std::int64_t>> grounds;
  std::int64_t cells = 0;
  for (std::size_t slot = 0; slot < by_symbol_.size(); ++slot) {
    if (const ByMove& steps = by_symbol_[slot]; steps[0] != 0) {
      grounds.emplace_back(std::ranges::min(steps), grid_.count_of(static_cast<char>(slot)));
      cells += grounds.back().second;
    }
  }
  std::ranges::sort(grounds);
  std::int64_t left_out = 0;
  for (const auto& [step, count] : grounds) {
    left_out += count;
    if (10 * left_out > cells) {
      return step;
    }
  }
  return least_[0];
}

Cost StepCosts::run(Cell from, Move move, std::int32_t times) const {
  const std::int32_t stride = kSteps[move].y * grid_.width() + kSteps[move].x;
  const char* symbol = &grid_.map().cells[grid_.index(from)];
  Cost cost = 0;
  for (std::int32_t i = 0; i < times; ++i) {
    symbol += stride;
    cost += by_symbol_[static_cast<unsigned char>(*symbol)][move];
  }
  return cost;
}

Cost StepCosts::link(const Link& link) const {
  return by_symbol_.empty() ? length_of(link) : time_of(length_of(link), link.speed_factor);
}

void StepCosts::price_by_time(const TerrainTable& terrain) {
  unit_ *= kTimeScale;
  by_symbol_.resize(128);
  float fastest = 0.01F;
  for (std::size_t slot = 0; slot < by_symbol_.size(); ++slot) {
    const auto symbol = static_cast<char>(slot);
    if (grid_.count_of(symbol) == 0 || !terrain.is_passable(symbol)) {
      continue;
    }
    for (Move move = 0; move < kMoveCount; ++move) {
      const float share = move < kStraightMoves ? 1.0F : 0.70710678F;
      const float factor = terrain.speed_factor(symbol, share * static_cast<float>(kSteps[move].x),
                                                share * static_cast<float>(kSteps[move].y));
      by_symbol_[slot][move] = static_cast<std::int32_t>(time_of(length_of(move), factor));
      fastest = std::max(fastest, factor);
    }
  }
  for (Move move = 0; move < kMoveCount; ++move) {
    least_[move] = time_of(length_of(move), fastest);
  }
  level_up_ = time_of(kLevelCost, terrain.slope_factor(true));
  level_down_ = time_of(kLevelCost, terrain.slope_factor(false));
}

}  // namespace navsim
