#include "search/hierarchy.hpp"

namespace navsim {

Hierarchy::Hierarchy(const Grid& grid)
    : ground_(grid.map().cells),
      last_{grid.width() - 1, grid.height() - 1},
      columns_(std::max(last_.x - 1, 0) / kClusterPitch + 1),
      rows_(std::max(last_.y - 1, 0) / kClusterPitch + 1),
      slots_(static_cast<std::size_t>(columns_) * rows_ * grid.levels()) {
  std::ranges::generate(slots_, [] { return std::make_shared<Slot>(); });
}

Area Hierarchy::area(ClusterId id) const {
  const std::int32_t x = id % columns_ * kClusterPitch;
  const std::int32_t y = id / columns_ % rows_ * kClusterPitch;
  return {x, y, std::min(x + kClusterPitch, last_.x), std::min(y + kClusterPitch, last_.y),
          id / columns_ / rows_};
}

void Hierarchy::update(const Grid& grid, Cell cell) {
  ground_[grid.index(cell)] = grid.at(cell);
  // The cells beside a border have a say in its portals.
  for_each_near(area_of(cell), 1, [&](ClusterId id) { slots_[id] = std::make_shared<Slot>(); });
}

const Cluster& Hierarchy::build(ClusterId id, const FilteredGrid& map, const StepCosts& costs) const {
  Slot& slot = *slots_[id];
  const std::scoped_lock lock(slot.building);
  if (!slot.cluster) {
    slot.cluster = std::make_unique<Cluster>(map.grid(), map.clearance(), costs, area(id));
    slot.built.store(slot.cluster.get(), std::memory_order_release);
  }
  return *slot.cluster;
}

}  // namespace navsim
