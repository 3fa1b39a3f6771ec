// Chooses the cells at which a hierarchical search may cross the border between two clusters.
#pragma once

#include <cstdint>
#include <vector>

#include "grid/clearance.hpp"
#include "search/costs.hpp"

namespace navsim {

/// The distance between one border and the next, in cells.
inline constexpr std::int32_t kClusterPitch = 32;

/// A row or column of cells that two clusters share.
struct Border {
  Cell first{};
  Move along = 0;           ///< East or south.
  std::int32_t length = 0;  ///< Cells, at most kClusterPitch + 1.
};

/// Adds the border's portals to `portals`. From every plain cell of the border, a short walk along it leads to
/// a portal, so no route is lost. The choice depends only on the border and on the cells beside it.
void add_portals(const Clearance& clearance, const StepCosts& costs, const Border& border,
                 std::vector<Site>& portals);

}  // namespace navsim
