#include "footage/look.hpp"

#include <algorithm>
#include <cmath>

namespace navsim::cli {
namespace {

Ground slope(char symbol, double east, double south) {
  const auto at = [&](double ahead, double aside) {
    return Point{ahead * east - aside * south, ahead * south + aside * east};
  };
  return {symbol, "slope", ink::kSlope, {{at(-0.1, -0.2), at(0.12, 0), at(-0.1, 0.2)}}};
}

Stroke bar(double y, double half_width) { return {{-half_width, y}, {half_width, y}}; }

}  // namespace

std::vector<Ground> grounds_of(const Map& map) {
  std::vector<Ground> grounds{
      {'.', "floor", ink::kFloor},
      {'#', "wall", ink::kWall},
      {',', "rough", ink::kRough, {{{-0.24, -0.08}, {-0.18, -0.24}}, {{0.16, 0.26}, {0.22, 0.1}}}},
      slope('^', 0, -1),
      slope('v', 0, 1),
      slope('<', -1, 0),
      slope('>', 1, 0),
      {'H',
       "stairs",
       ink::kSlope,
       {{{-0.3, 0.3}, {-0.3, 0.1}, {-0.1, 0.1}, {-0.1, -0.1}, {0.1, -0.1}, {0.1, -0.3}, {0.3, -0.3}}}},
      {'_', "snag", ink::kSnag, {bar(0.15, 0.28)}},
      {'=', "snag", ink::kSnag, {bar(-0.1, 0.28), bar(0.1, 0.28)}},
      {'!', "snag", ink::kSnag, {{{-0.2, -0.2}, {0.2, 0.2}}, {{0.2, -0.2}, {-0.2, 0.2}}}}};
  const Stroke wave{{-0.3, 0.06}, {-0.1, -0.06}, {0.1, 0.06}, {0.3, -0.06}};
  for (const Terrain& own : map.legend) {
    grounds.push_back(own.speed_factor < 1 ? Ground{own.symbol, "slow ground", ink::kSlow, {wave}}
                                           : Ground{own.symbol, "fast ground", ink::kFast, {bar(0, 0.12)}});
  }
  return grounds;
}

std::size_t index_of(const Map& map, Cell cell) {
  return (static_cast<std::size_t>(cell.z) * map.height + cell.y) * map.width + cell.x;
}

LevelLayout::LevelLayout(std::int32_t width, std::int32_t height, std::int32_t levels)
    : gap(std::max(2, std::max(width, height) / 12)),
      // As near as may be to the shape of a screen.
      across(std::clamp(
          static_cast<std::int32_t>(std::lround(std::sqrt(2.0 * levels * (height + gap) / (width + gap)))), 1,
          levels)) {}

}  // namespace navsim::cli
