// The map as one query sees it: the clearance of its movement class, without the doors that it may not use.
#pragma once

#include "grid/clearance.hpp"
#include "grid/query_filter.hpp"

namespace navsim {

/// A set of moves, with bit `1 << move` for each.
using MoveSet = unsigned;

class FilteredGrid {
 public:
  /// A door at `start` is never in the way, so that a body that stands in one can walk out. The grid, the
  /// clearance and the filter must outlive this.
  FilteredGrid(const Grid& grid, const Clearance& clearance, const QueryFilter& filter, Cell start)
      : grid_(grid), clearance_(clearance), filter_(filter), start_(start) {}

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const Clearance& clearance() const { return clearance_; }
  [[nodiscard]] const Lattice& lattice() const { return clearance_.lattice(); }
  [[nodiscard]] const TerrainTable& terrain() const { return grid_.terrain_for(filter_.movement); }
  [[nodiscard]] bool is_passable(Cell cell) const { return grid_.is_passable(cell, filter_.movement); }

  /// Whether this one cell is impassable or a forbidden door. The body's width plays no part.
  [[nodiscard]] bool is_barred(Cell cell) const;
  [[nodiscard]] bool can_stand(Site site) const {
    return clearance_.plain().test(site) || (clearance_.gates().test(site) && may_pass(site));
  }
  [[nodiscard]] bool can_stand(Cell cell) const {
    return grid_.contains(cell) && can_stand(lattice().site(cell));
  }
  /// The moves that can be made from a site. A diagonal needs both cells beside it, so it cuts no corner.
  [[nodiscard]] MoveSet moves(Site site) const;
  [[nodiscard]] bool may_use(const Link& link) const { return filter_.may_use(link); }
  [[nodiscard]] Link priced(const Link& link) const { return link.at_speed(filter_.speed); }
  /// Calls `visit(link)` for each link from a cell that the body may use, and that leads to where it can stand.
  void for_each_link_from(Cell cell, const auto& visit) const {
    grid_.for_each_link_from(cell, [&](const Link& link) {
      if (may_use(link) && can_stand(link.to)) {
        visit(priced(link));
      }
    });
  }

 private:
  [[nodiscard]] bool may_pass(Site gate) const;

  const Grid& grid_;
  const Clearance& clearance_;
  const QueryFilter& filter_;
  Cell start_;
};

}  // namespace navsim
