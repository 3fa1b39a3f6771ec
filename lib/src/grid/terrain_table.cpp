#include "grid/terrain_table.hpp"

#include <utility>

namespace navsim {

TerrainRules TerrainRules::of(const Role& role) {
  TerrainRules rules{role.flies, role.terrain};
  std::ranges::sort(rules.factors, {}, &TerrainFactor::symbol);
  return rules;
}

TerrainTable::TerrainTable(const Map& map, const SpeedSettings& speeds, TerrainRules rules)
    : rules_(std::move(rules)),
      size_{map.width, map.height, map.levels},
      words_per_row_(static_cast<std::size_t>(map.width + 63) / 64),
      blocks_across_((map.width + 3) / 4),
      blocks_down_((map.height + 3) / 4),
      uphill_(static_cast<float>(speeds.uphill)),
      downhill_(static_cast<float>(speeds.downhill)) {
  factors_.fill(1);
  passable_.fill(true);
  is_overridden_.fill(rules_.flies);
  if (!rules_.flies) {
    set_factor(kWall, 0);
    set_factor(',', speeds.rough);
    for (const Terrain& terrain : map.legend) {
      set_factor(terrain.symbol, terrain.speed_factor);
    }
  }
  for (const TerrainFactor& own : rules_.factors) {
    set_factor(own.symbol, own.speed_factor);
    is_overridden_[slot(own.symbol)] = true;
  }
  mark_cells(map);
}

void TerrainTable::set_factor(char symbol, double factor) {
  passable_[slot(symbol)] = factor > 0;
  factors_[slot(symbol)] = factor > 0 ? static_cast<float>(factor) : 1.0F;
}

void TerrainTable::mark_cells(const Map& map) {
  marks_.resize(word_index(0, 0, map.levels) + 1);
  soft_marks_ = marks_;
  // Outside the map is wall, which counts as one mark for each block that is near the edge.
  marks_near_.assign(block_index(0, 0, map.levels), 1);
  for (std::int32_t z = 0; z < map.levels; ++z) {
    for (std::int32_t y = 4; y + 5 < map.height; y += 4) {
      for (std::int32_t x = 4; x + 5 < map.width; x += 4) {
        marks_near_[block_index(x, y, z)] = 0;
      }
    }
  }
  // The table starts as if every cell were level floor, which this character is to every class.
  constexpr char kUnread = ' ';
  const bool is_floor_plain = is_passable(kFloor) && !is_uneven(kFloor);
  const auto next = [&](std::size_t from) {
    return std::min(is_floor_plain ? map.cells.find_first_not_of(kFloor, from) : from, map.cells.size());
  };
  for (std::size_t i = next(0); i < map.cells.size(); i = next(i + 1)) {
    const auto at = static_cast<std::int32_t>(i);
    update({at % map.width, at / map.width % map.height, at / map.width / map.height}, kUnread, map.cells[i],
           false);
  }
}

bool TerrainTable::is_slope(char symbol) const {
  return (symbol == '^' || symbol == 'v' || symbol == '<' || symbol == '>') && !is_overridden_[slot(symbol)];
}

float TerrainTable::speed_factor(char symbol, float east, float south) const {
  if (!is_slope(symbol)) {
    return factors_[slot(symbol)];
  }
  const float along = symbol == '<' || symbol == '>' ? east : south;
  const float climb = symbol == '>' || symbol == 'v' ? along : -along;
  // A heading within 22.5 degrees of the contour line counts as level. That limit lies half way between two of
  // the planner's eight moves, so rounding cannot put a move on the wrong side of it.
  constexpr float kAcross = 0.3827F;
  if (climb > kAcross) {
    return uphill_;
  }
  return climb < -kAcross ? downhill_ : 1.0F;
}

bool TerrainTable::is_uneven(char symbol) const { return is_slope(symbol) || factors_[slot(symbol)] != 1.0F; }

void TerrainTable::update(Cell cell, char before, char symbol, bool has_door) {
  uneven_cells_ += (is_uneven(symbol) ? 1 : 0) - (is_uneven(before) ? 1 : 0);
  impassable_cells_ += (is_passable(before) ? 1 : 0) - (is_passable(symbol) ? 1 : 0);
  const std::uint64_t bit = std::uint64_t{1} << static_cast<unsigned>(cell.x % 64);
  const bool is_soft =
      is_passable(symbol) && ((has_door && heeds_doors()) || obstacle_height(symbol) != ObstacleHeight::kNone);
  if (std::uint64_t& word = soft_marks_[word_index(cell.x, cell.y, cell.z)]; ((word & bit) != 0) != is_soft) {
    word ^= bit;
    soft_cells_ += is_soft ? 1 : -1;
  }
  const bool marked = is_soft || !is_passable(symbol);
  if (is_marked(cell) == marked) {
    return;
  }
  marks_[word_index(cell.x, cell.y, cell.z)] ^= bit;
  for (const std::int32_t y : {cell.y - 2, cell.y + 2}) {
    for (const std::int32_t x : {cell.x - 2, cell.x + 2}) {
      if (x >= 0 && y >= 0 && x / 4 < blocks_across_ && y / 4 < blocks_down_) {
        std::uint8_t& count = marks_near_[block_index(x, y, cell.z)];
        count = static_cast<std::uint8_t>(marked ? count + 1 : count - 1);
      }
    }
  }
}

}  // namespace navsim
