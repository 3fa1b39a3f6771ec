// The map as one traveller finds it: its width's clearance, less the doors that it may not use.
#pragma once

#include "grid/clearance.hpp"
#include "grid/query_filter.hpp"

namespace navsim {

/// A bit for each Move.
using MoveSet = unsigned;

class FilteredGrid {
 public:
  /// A door at `start` is never in the way, so that whoever stands in one can walk out.
  FilteredGrid(const Grid& grid, const Clearance& clearance, QueryFilter filter, Cell start)
      : grid_(grid), clearance_(clearance), filter_(filter), start_(start) {}

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const Clearance& clearance() const { return clearance_; }
  [[nodiscard]] const Lattice& lattice() const { return clearance_.lattice(); }

  /// Whether this one cell is a wall or a forbidden door.
  [[nodiscard]] bool is_barred(Cell cell) const;
  [[nodiscard]] bool can_stand(Site site) const {
    return clearance_.plain().test(site) || (clearance_.gates().test(site) && may_pass(site));
  }
  [[nodiscard]] bool can_stand(Cell cell) const {
    return grid_.contains(cell) && can_stand(lattice().site(cell));
  }
  /// The moves from a site that cut no corner.
  [[nodiscard]] MoveSet moves(Site site) const;

 private:
  [[nodiscard]] bool may_pass(Site gate) const;
  [[nodiscard]] MoveSet stair_moves(Site site) const;

  const Grid& grid_;
  const Clearance& clearance_;
  QueryFilter filter_;
  Cell start_;
};

}  // namespace navsim
