#include "search/searcher.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "search/direct.hpp"
#include "search/endpoints.hpp"
#include "search/routes.hpp"

namespace navsim {
namespace {

Path path_of(Walk&& walk, Cost unit) {
  return {walk.status, static_cast<double>(walk.cost) / static_cast<double>(unit), std::move(walk.waypoints),
          walk.expanded};
}

/// Whether any shortest path will do, and a step costs its length.
bool may_hurry(const Grid& grid, const SearchRequest& request) {
  return request.algorithm == Algorithm::kAuto && !request.node_budget && costs_are_lengths(grid, request.cost);
}

Path direct_path(Moves moves, Cell from, Cell turn, Cell to) {
  Walk walk{.status = PathStatus::kComplete};
  walk.cost = moves == Moves::kEight ? octile(from, to) : octile(from, turn) + octile(turn, to);
  walk.waypoints = turn == from || turn == to ? std::vector{from, to} : std::vector{from, turn, to};
  return path_of(std::move(walk), kStraightCost);
}

}  // namespace

bool needs_jump_table(const Grid& grid, const SearchRequest& request) {
  return request.moves == Moves::kEight && may_hurry(grid, request) && !is_empty(grid);
}

JumpSearch& Searcher::jump_search(const Layer& layer) {
  const auto width = static_cast<std::size_t>(layer.clearance().width());
  jump_searches_.resize(std::max(jump_searches_.size(), width));
  std::unique_ptr<JumpSearch>& search = jump_searches_[width - 1];
  if (!search) {
    search = std::make_unique<JumpSearch>();
  }
  return *search;
}

void Searcher::prepare(const Layer& layer) {
  jump_search(layer).prepare(layer.clearance(), layer.jump_table());
}

Path Searcher::search(const Grid& grid, const Layer& layer, const SearchRequest& request) {
  if (request.from == request.to && !grid.is_wall(request.from)) {
    return {.status = PathStatus::kComplete, .waypoints = {request.from}};
  }
  const FilteredGrid map(grid, layer.clearance(), request.filter, request.from);
  const std::optional<Cell> from = settle_start(map, request.from);
  if (!from) {
    return {.status = PathStatus::kInvalid};
  }
  Reach reach(layer.connectivity(), map, *from);
  const std::optional<Cell> to = settle_goal(map, reach, *from, request.to, request.goal_reach);
  if (!to) {
    return {.status = PathStatus::kInvalid};
  }
  if (*from == *to) {
    return {.status = PathStatus::kComplete, .waypoints = {*from}};
  }
  if (may_hurry(grid, request)) {
    if (const std::optional<Cell> turn = direct_turn(map, request.moves, *from, *to)) {
      return direct_path(request.moves, *from, *turn, *to);
    }
    if (request.moves == Moves::kEight) {
      return path_of(jump_search(layer).search(map, layer.jump_table(), *from, *to), kStraightCost);
    }
  }
  return search_by_cell(map, request, *from, *to);
}

Path Searcher::search_by_cell(const FilteredGrid& map, const SearchRequest& request, Cell from, Cell to) {
  const StepCosts costs(map.grid(), request.moves, request.cost);
  Walk walk =
      astar_.search(map, costs, from, to, request.node_budget.value_or(std::numeric_limits<Cost>::max()));
  if (walk.status == PathStatus::kPartial) {
    append_route(map, costs, request.routes, to, walk);
  }
  return path_of(std::move(walk), costs.unit());
}

std::vector<Reached> Searcher::flood(const Grid& grid, const Layer& layer, Cell from, const QueryFilter& filter,
                                     float limit) {
  const FilteredGrid map(grid, layer.clearance(), filter, from);
  const std::optional<Cell> start = settle_start(map, from);
  if (!start || !(limit >= 0)) {
    return {};
  }
  const StepCosts costs(grid, Moves::kEight, PathCost::kDistance);
  const auto most = static_cast<Cost>(static_cast<double>(std::min(limit, 1e9F)) * kStraightCost);
  std::vector<Reached> found;
  for (const auto& [cell, cost] : astar_.flood(map, costs, *start, most)) {
    found.push_back({cell, static_cast<float>(static_cast<double>(cost) / kStraightCost)});
  }
  return found;
}

}  // namespace navsim
