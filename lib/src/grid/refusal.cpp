#include "grid/refusal.hpp"

namespace navsim {

std::string to_text(Cell cell) {
  const std::string level = cell.z != 0 ? ", " + std::to_string(cell.z) : "";
  return "[" + std::to_string(cell.x) + ", " + std::to_string(cell.y) + level + "]";
}

Refusal off_the_map(const Grid& grid, const Area& area, std::string key) {
  if (area.x0 > area.x1 || area.y0 > area.y1) {
    return {Rejection::kBadValue, std::move(key), "an area is [x0, y0, x1, y1], with x0 <= x1 and y0 <= y1"};
  }
  const Cell first{area.x0, area.y0, area.z};
  const Cell outside = grid.contains(first) ? Cell{area.x1, area.y1, area.z} : first;
  return {Rejection::kOutsideMap, std::move(key),
          to_text(outside) + " is outside the map, which runs from [0, 0] to " +
              to_text({grid.width() - 1, grid.height() - 1, grid.levels() - 1})};
}

Outcome check_agent_count(std::int64_t agents) {
  if (agents > kMaxAgents) {
    return Refusal{Rejection::kNoRoom, "count",
                   "a world holds at most " + std::to_string(kMaxAgents) + " agents"};
  }
  return std::nullopt;
}

}  // namespace navsim
