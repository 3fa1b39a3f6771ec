// A query's CostOverlay, spread out over the sites of the map so that a search reads it in constant time.
// Loading one takes time in proportion to its entries, not to the map.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "grid/filtered_grid.hpp"
#include "search/costs.hpp"
#include "search/site_array.hpp"

namespace navsim {

/// It keeps its memory from one query to the next.
class OverlayCosts {
 public:
  /// The extra cost of a step that may not be taken. It is above the cost of any path.
  static constexpr Cost kImpassable = Cost{1} << 60U;

  /// Replaces the last query's overlay with this filter's, if it has one. The body starts at `start`.
  void load(const FilteredGrid& map, const QueryFilter& filter, Cell start) {
    if (!empty() || filter.has_overlay()) {
      replace(map, filter, start);
    }
  }

  [[nodiscard]] bool empty() const { return cells_.empty(); }
  /// The cells at which the body covers an entry of the overlay.
  [[nodiscard]] std::span<const Cell> cells() const { return cells_; }
  /// False if no cell of cells() is inside the area or next to it. It may be true without need.
  [[nodiscard]] bool may_be_near(const Area& area) const;
  [[nodiscard]] bool blocks(Cell cell) const { return !empty() && at(cell) == CostOverlay::kBlocked; }

  // These give an extra cost in the units of a search, in which a cell of level floor costs `unit`.

  /// For arriving at a cell by a link.
  [[nodiscard]] Cost arrival(Cell cell, Cost unit) const { return empty() ? 0 : in_units(at(cell), unit); }
  /// For the step between two cells that are next to each other.
  [[nodiscard]] Cost step(Cell from, Cell to, Cost unit) const {
    if (empty() || from.x == to.x || from.y == to.y) {
      return arrival(to, unit);
    }
    return in_units(std::max({at(to), at({from.x, to.y, to.z}), at({to.x, from.y, to.z})}), unit);
  }
  /// For walking from each waypoint to the next, up to kImpassable. A leg that is really a link is charged
  /// as if it were walked, so the sum may be too high, but it is zero only if the path pays nothing.
  [[nodiscard]] Cost along(std::span<const Cell> waypoints, Cost unit) const;

 private:
  void replace(const FilteredGrid& map, const QueryFilter& filter, Cell start);
  [[nodiscard]] Fixed at(Cell cell) const { return extras_[lattice_.site(cell)]; }
  [[nodiscard]] static Cost in_units(Fixed extra, Cost unit) {
    return extra == CostOverlay::kBlocked ? kImpassable : (extra * unit + kCell - 1) / kCell;
  }

  const CostOverlay* overlay_ = nullptr;
  std::int32_t width_ = 1;
  Lattice lattice_;
  SiteArray<Fixed> extras_;  ///< The highest extra cost under a body at each site.
  std::vector<Cell> cells_;
};

}  // namespace navsim
