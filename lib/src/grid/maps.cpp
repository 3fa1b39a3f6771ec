// The public ways to make a Map.
#include <navsim/setup.hpp>

namespace navsim {

Map open_map(std::int32_t width, std::int32_t height) {
  if (width < 1 || height < 1 || width > kMaxMapSide || height > kMaxMapSide ||
      std::int64_t{width} * height > kMaxMapCells) {
    throw SetupError("grid", 0, "size", "a map has 1 to 16384 cells a side, and at most 2^26 in all");
  }
  const auto cells = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  return {.width = width, .height = height, .cells = std::string(cells, '.')};
}

Map map_from_rows(const std::vector<std::string>& rows) {
  Map map{.width = rows.empty() ? 0 : static_cast<std::int32_t>(rows.front().size()),
          .height = static_cast<std::int32_t>(rows.size())};
  for (std::size_t y = 0; y < rows.size(); ++y) {
    if (rows[y].size() != rows.front().size()) {
      throw SetupError("grid", y, "rows",
                       "row " + std::to_string(y) + " has " + std::to_string(rows[y].size()) +
                           " cells, and the first has " + std::to_string(map.width));
    }
    map.cells += rows[y];
  }
  return map;
}

}  // namespace navsim
