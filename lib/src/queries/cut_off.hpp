// Which cells would lose their way to the goals of a distance field, if an area became wall.
#pragma once

#include <vector>

#include "grid/bit_string.hpp"
#include "search/distance_field.hpp"

namespace navsim {

/// A cell that is no further from the goals than the area's nearest cell keeps its way, as that leads only
/// through nearer cells. Any other way that is lost ran through a neighbour of the area. So it floods from each
/// neighbour until it meets a cell that keeps its way; a flood that meets none has filled a pocket. The work is
/// that of the shortest detours and of the pockets, however large the map is.
class CutOffCells {
 public:
  /// The area is on the map, and the lattice is the field's.
  CutOffCells(const DistanceField& field, const Lattice& lattice, const Area& area);

  [[nodiscard]] bool empty() const { return !has_pocket_; }
  /// Whether a cell outside the area has a way now, and would have none.
  [[nodiscard]] bool contains(Cell cell) const {
    return has_pocket_ && seen_.test(lattice_.site(cell)) && !served_.test(lattice_.site(cell));
  }

 private:
  void flood_from(Site seed);

  const DistanceField& field_;
  Lattice lattice_;
  DistanceField::Steps least_in_area_ = DistanceField::kNoRoute;
  BitString seen_;    ///< The area, and all that has been flooded.
  BitString served_;  ///< What has been flooded, and keeps a way.
  std::vector<Site> queue_;
  bool has_pocket_ = false;
};

}  // namespace navsim
