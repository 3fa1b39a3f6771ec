#include "search/flood_cache.hpp"

#include <utility>

namespace navsim {

FloodMap::FloodMap(const Grid& grid, std::vector<Reached> cells) : cells_(std::move(cells)) {
  places_.reserve(cells_.size());
  for (std::uint32_t place = 0; place < cells_.size(); ++place) {
    places_.emplace(grid.index(cells_[place].cell), place);
  }
}

std::shared_ptr<const FloodMap> FloodCache::flood(Planner& planner, const Grid& grid, Cell from,
                                                  const QueryFilter& filter, float limit) {
  constexpr std::size_t kMostCells = 1 << 17;  // About 8 MB.
  constexpr std::size_t kCellsOfAnEntry = 8;
  NAVSIM_ASSERT(!filter.has_overlay() && filter.stays_in == nullptr);
  Key key(from.x, from.y, from.z, limit, filter.movement.width, filter.movement.terrain,
          grid.added_links().empty() ? 0.0F : filter.speed, filter.role,
          std::vector(filter.keys.begin(), filter.keys.end()));
  if (const auto found = floods_.find(key); found != floods_.end()) {
    return found->second;
  }
  if (cells_ > kMostCells) {
    clear();
  }
  ++misses_;
  auto made = std::make_shared<const FloodMap>(grid, planner.flood(grid, from, filter, limit));
  cells_ += made->cells().size() + kCellsOfAnEntry;
  floods_.emplace(std::move(key), made);
  return made;
}

void FloodCache::clear() {
  floods_.clear();
  cells_ = 0;
}

}  // namespace navsim
