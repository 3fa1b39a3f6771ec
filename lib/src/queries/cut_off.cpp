#include "queries/cut_off.hpp"

#include <algorithm>

namespace navsim {

CutOffCells::CutOffCells(const DistanceField& field, const Lattice& lattice, const Area& area)
    : field_(field), lattice_(lattice), seen_(lattice.size()), served_(lattice.size()) {
  for_each_cell(area, [&](Cell cell) {
    least_in_area_ = std::min(least_in_area_, field.at(lattice.site(cell)));
    seen_.set(lattice.site(cell));
  });
  for (std::int32_t x = area.x0; x <= area.x1; ++x) {
    flood_from(lattice.site({x, area.y0 - 1, area.z}));
    flood_from(lattice.site({x, area.y1 + 1, area.z}));
  }
  for (std::int32_t y = area.y0; y <= area.y1; ++y) {
    flood_from(lattice.site({area.x0 - 1, y, area.z}));
    flood_from(lattice.site({area.x1 + 1, y, area.z}));
  }
}

void CutOffCells::flood_from(Site seed) {
  if (seen_.test(seed) || field_.at(seed) >= DistanceField::kNoRoute) {
    return;
  }
  seen_.set(seed);
  queue_.assign(1, seed);
  bool is_served = false;
  for (std::size_t next = 0; next < queue_.size() && !is_served; ++next) {
    const Site from = queue_[next];
    is_served = field_.at(from) <= least_in_area_;
    for (Move move = 0; move < kStraightMoves; ++move) {
      const Site site = from + lattice_.offset(move);
      if (seen_.test(site)) {
        is_served = is_served || served_.test(site);
      } else if (field_.at(site) != DistanceField::kSolid) {
        seen_.set(site);
        queue_.push_back(site);
      }
    }
  }
  if (is_served) {
    std::ranges::for_each(queue_, [&](Site site) { served_.set(site); });
  }
  has_pocket_ = has_pocket_ || !is_served;
}

}  // namespace navsim
