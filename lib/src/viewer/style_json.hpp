// The shapes and the map's layout, as the JSON that web/shapes.js and web/scenery.js read.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <navsim/setup.hpp>

namespace navsim::toolkit {

[[nodiscard]] std::string list_json(const auto& items, const auto& item_json) {
  std::vector<std::string> texts(std::size(items));
  std::ranges::transform(items, texts.begin(), item_json);
  return fmt::format("[{}]", fmt::join(texts, ","));
}

[[nodiscard]] std::string cell_json(Cell cell);
[[nodiscard]] std::string area_json(const Area& area);
/// Everything about a map but its cells.
[[nodiscard]] std::string map_json(const Map& map);
/// All of display/shapes.hpp that is the same for every map.
[[nodiscard]] std::string shapes_json();

}  // namespace navsim::toolkit
