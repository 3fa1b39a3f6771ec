// Extends a partial path along a stored route.
#pragma once

#include <span>

#include <navsim/setup.hpp>

#include "search/heuristic.hpp"
#include "search/search_space.hpp"
#include "search/waypoints.hpp"

namespace navsim {

/// Joins the end of the path to a point of a route by a straight walk, and follows the route in either
/// direction over the legs that are open now. It takes the stretch that ends nearest the goal, and of those the
/// cheapest. The path is left as it is if no stretch ends nearer than it does.
void append_route(const SearchSpace& space, std::span<const Route> routes, const Heuristic& heuristic,
                  CellPath& path);

}  // namespace navsim
