#include "npc/groups/site.hpp"

#include <algorithm>

namespace navsim {

const FloodMap& FormationSite::ground() {
  if (!ground_) {
    ground_ = step_.floods.flood(step_.planner, step_.grid, anchor_, on_foot(obstacles_.filter), limit_);
  }
  return *ground_;
}

/// Nobody is to stand in a door, on stairs or at the end of a link.
bool FormationSite::can_stay_at(Position point) const {
  const Cell cell = cell_of(point);
  return point.z == anchor_.z && obstacles_.terrain().is_plain(cell) && !step_.grid.is_link_end(cell) &&
         obstacles_.fits(point);
}

bool FormationSite::admits(Position point) {
  if (!can_stay_at(point)) {
    return false;
  }
  if (obstacles_.can_walk(anchor(), point)) {
    return true;
  }
  const auto place = ground().find(step_.grid, waypoint_of(point, obstacles_.radius));
  return place && ground().cells()[*place].distance <= longest_walk(distance(anchor(), point));
}

std::optional<Position> FormationSite::substitute(Position slot, const IsFree& is_free) {
  std::vector<Position> beside;
  for_each_cell(footprint(waypoint_of(slot, obstacles_.radius), 3 + 2 * obstacles_.filter.movement.width),
                [&](Cell cell) { beside.push_back(standing_on(cell, obstacles_.radius)); });
  std::ranges::stable_sort(beside, {}, [&](Position point) { return squared_distance(slot, point); });
  const auto found = std::ranges::find_if(
      beside, [&](Position point) { return can_stay_at(point) && is_free(point) && admits(point); });
  return found != beside.end() ? *found : next_free(is_free);
}

std::optional<Position> FormationSite::next_free(const IsFree& is_free) {
  while (!is_full_) {
    const std::span<const Reached> cells = ground().cells();
    for (; tried_ < cells.size(); ++tried_) {
      if (const Position point = standing_on(cells[tried_].cell, obstacles_.radius);
          can_stay_at(point) && is_free(point)) {
        return point;
      }
    }
    // A wider flood begins with the same cells.
    limit_ *= 2;
    ground_.reset();
    is_full_ = ground().cells().size() == tried_ || limit_ >= Link::kMaxLength;
  }
  return std::nullopt;
}

}  // namespace navsim
