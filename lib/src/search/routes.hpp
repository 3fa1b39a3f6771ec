// Lengthening a partial path along a stored route.
#pragma once

#include <span>

#include <navsim/setup.hpp>

#include "grid/filtered_grid.hpp"
#include "search/costs.hpp"
#include "search/waypoints.hpp"

namespace navsim {

/// Joins the walk's end, by a straight walk, to a point of a route, and follows that either way over the
/// legs that can be walked now. It takes the stretch that ends nearest the goal, the cheapest of equals,
/// and none if the walk already ends as near.
void append_route(const FilteredGrid& map, const StepCosts& costs, std::span<const Route> routes, Cell goal,
                  Walk& walk);

}  // namespace navsim
