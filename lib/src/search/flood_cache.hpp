// Keeps recent floods, for those that many NPCs ask for alike, such as the ground around a threat. Like the
// planner's tables, it may change how long an answer takes, but never the answer.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "search/planner.hpp"

namespace navsim {

/// The result of Planner::flood(), which can also be looked up by cell.
class FloodMap {
 public:
  FloodMap(const Grid& grid, std::vector<Reached> cells);

  [[nodiscard]] std::span<const Reached> cells() const { return cells_; }
  /// The place in cells() of a cell, if it was reached.
  [[nodiscard]] std::optional<std::size_t> find(const Grid& grid, Cell cell) const {
    const auto found = grid.contains(cell) ? places_.find(grid.index(cell)) : places_.end();
    return found != places_.end() ? std::optional<std::size_t>(found->second) : std::nullopt;
  }

 private:
  std::vector<Reached> cells_;
  std::unordered_map<std::uint32_t, std::uint32_t> places_;  ///< By cell index.
};

class FloodCache {
 public:
  /// What `planner.flood()` gives. The filter must have no overlay and no room to stay in.
  [[nodiscard]] std::shared_ptr<const FloodMap> flood(Planner& planner, const Grid& grid, Cell from,
                                                      const QueryFilter& filter, float limit);
  /// Call it after each change to a cell's character, door or links.
  void clear();

  /// How many floods had to be made.
  [[nodiscard]] std::int64_t misses() const { return misses_; }

 private:
  /// The start, the limit, and the filter's class, speed, role and keys.
  using Key = std::tuple<std::int32_t, std::int32_t, std::int32_t, float, std::int32_t, TerrainId, float,
                         std::string, std::vector<std::string>>;

  std::map<Key, std::shared_ptr<const FloodMap>> floods_;
  std::size_t cells_ = 0;
  std::int64_t misses_ = 0;
};

}  // namespace navsim
