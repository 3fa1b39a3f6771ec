#include "display/style.hpp"

#include <algorithm>
#include <cmath>

namespace navsim::toolkit {

std::size_t index_of(const Map& map, Cell cell) {
  return (static_cast<std::size_t>(cell.z) * map.height + cell.y) * map.width + cell.x;
}

LevelLayout::LevelLayout(std::int32_t width, std::int32_t height, std::int32_t levels)
    : gap(std::max(2, std::max(width, height) / 12)),
      // This makes the whole about twice as wide as it is high, like a screen.
      across(std::clamp(
          static_cast<std::int32_t>(std::lround(std::sqrt(2.0 * levels * (height + gap) / (width + gap)))), 1,
          levels)) {}

}  // namespace navsim::toolkit
