#include "search/searcher.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "search/endpoints.hpp"
#include "search/routes.hpp"

namespace navsim {
namespace {

Path path_of(Walk&& walk, Cost unit) {
  return {walk.status, static_cast<double>(walk.cost) / static_cast<double>(unit), std::move(walk.waypoints),
          walk.expanded};
}

}  // namespace

Path Searcher::search(const Grid& grid, const Layer& layer, const SearchRequest& request) {
  if (request.from == request.to && !grid.is_wall(request.from)) {
    return {.status = PathStatus::kComplete, .waypoints = {request.from}};
  }
  const Passage passage(grid, layer.clearance(), request.traveller.credentials, request.from);
  const std::optional<Cell> from = settle_start(passage, request.from);
  if (!from) {
    return {.status = PathStatus::kInvalid};
  }
  Reach reach(layer.connectivity(), passage, *from);
  const std::optional<Cell> to = settle_goal(passage, reach, *from, request.to, request.goal_reach);
  if (!to) {
    return {.status = PathStatus::kInvalid};
  }
  if (*from == *to) {
    return {.status = PathStatus::kComplete, .waypoints = {*from}};
  }
  return search_by_cell(passage, request, *from, *to);
}

Path Searcher::search_by_cell(const Passage& passage, const SearchRequest& request, Cell from, Cell to) {
  const StepCosts costs(passage.grid(), request.moves, request.cost);
  Walk walk =
      astar_.search(passage, costs, from, to, request.node_budget.value_or(std::numeric_limits<Cost>::max()));
  if (walk.status == PathStatus::kPartial) {
    append_route(passage, costs, request.routes, to, walk);
  }
  return path_of(std::move(walk), costs.unit());
}

std::vector<Reached> Searcher::flood(const Grid& grid, const Layer& layer, Cell from,
                                     const Credentials& credentials, float limit) {
  const Passage passage(grid, layer.clearance(), credentials, from);
  const std::optional<Cell> start = settle_start(passage, from);
  if (!start || !(limit >= 0)) {
    return {};
  }
  const StepCosts costs(grid, Moves::kEight, PathCost::kDistance);
  const auto most = static_cast<Cost>(static_cast<double>(std::min(limit, 1e9F)) * kStraightCost);
  std::vector<Reached> found;
  for (const auto& [cell, cost] : astar_.flood(passage, costs, *start, most)) {
    found.push_back({cell, static_cast<float>(static_cast<double>(cost) / kStraightCost)});
  }
  return found;
}

}  // namespace navsim
