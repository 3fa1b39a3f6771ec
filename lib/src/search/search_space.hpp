// What one search may walk on, and what that costs.
#pragma once

#include "grid/filtered_grid.hpp"
#include "search/costs.hpp"
#include "search/overlay_costs.hpp"

namespace navsim {

struct SearchSpace {
  const FilteredGrid& map;
  const StepCosts& costs;
  const OverlayCosts& overlay;
};

}  // namespace navsim
