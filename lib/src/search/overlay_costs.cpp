#include "search/overlay_costs.hpp"

#include "search/waypoints.hpp"

namespace navsim {

void OverlayCosts::replace(const FilteredGrid& map, const QueryFilter& filter, Cell start) {
  for (const Cell cell : cells_) {
    extras_[lattice_.site(cell)] = 0;
  }
  cells_.clear();
  if (!filter.has_overlay()) {
    return;
  }
  NAVSIM_ASSERT(filter.overlay->is_canonical());
  overlay_ = filter.overlay;
  width_ = map.clearance().width();
  lattice_ = map.lattice();
  extras_.reserve(lattice_.size());
  const Area under_start = footprint(start, width_);
  for (const CostOverlay::Entry& entry : overlay_->entries) {
    if (!map.grid().contains(entry.cell) || under_start.contains(entry.cell)) {
      continue;
    }
    for_each_cell(places_over(map.grid(), entry.cell, width_), [&](Cell cell) {
      Fixed& extra = extras_[lattice_.site(cell)];
      if (extra == 0) {
        cells_.push_back(cell);
      }
      extra = std::max(extra, entry.extra);
    });
  }
}

bool OverlayCosts::may_be_near(const Area& area) const {
  const std::int32_t reach = width_ / 2 + 1;
  return !empty() &&
         overlay_->any_in({area.x0 - reach, area.y0 - reach, area.x1 + reach, area.y1 + reach, area.z},
                          [](const CostOverlay::Entry& /*entry*/) { return true; });
}

Cost OverlayCosts::along(std::span<const Cell> waypoints, Cost unit) const {
  Cost sum = 0;
  for (std::size_t i = 1; i < waypoints.size() && !empty(); ++i) {
    for (Cell cell = waypoints[i - 1]; cell != waypoints[i];) {
      const Cell by = step_toward(cell, waypoints[i]);
      const Cell next{cell.x + by.x, cell.y + by.y, cell.z + by.z};
      sum = std::min(sum + step(cell, next, unit), kImpassable);
      cell = next;
    }
  }
  return sum;
}

}  // namespace navsim
