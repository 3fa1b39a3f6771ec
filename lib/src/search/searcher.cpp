#include "search/searcher.hpp"

#include <algorithm>
#include <limits>
#include <optional>

#include "search/direct.hpp"
#include "search/endpoints.hpp"
#include "search/routes.hpp"

namespace navsim {
namespace {

Path path_of(CellPath&& path, Cost unit) {
  return {path.status, static_cast<double>(path.cost) / static_cast<double>(unit), std::move(path.waypoints),
          path.expanded};
}

/// Whether a faster method may stand in for A*: any cheapest path will do, and a step costs its length.
bool may_skip_astar(const Grid& grid, const SearchRequest& request) {
  return request.algorithm != Algorithm::kAstar && !request.node_budget &&
         costs_are_lengths(grid, request.filter.movement, request.cost);
}

CellPath direct_path(Moves moves, Cell from, Cell turn, Cell to) {
  return {.status = PathStatus::kComplete,
          .cost = moves == Moves::kEight ? octile(from, to) : octile(from, turn) + octile(turn, to),
          .waypoints = turn == from || turn == to ? std::vector{from, to} : std::vector{from, turn, to}};
}

}  // namespace

bool needs_jump_table(const Grid& grid, const SearchRequest& request) {
  return request.moves == Moves::kEight && may_skip_astar(grid, request) &&
         (!is_empty(grid, grid.terrain_for(request.filter.movement)) || request.filter.has_overlay());
}

bool needs_hierarchy(const Grid& grid, const SearchRequest& request) {
  return request.algorithm == Algorithm::kHierarchical && !request.node_budget &&
         !costs_are_lengths(grid, request.filter.movement, request.cost);
}

JumpSearch& Searcher::jump_search(const MovementClass& movement) {
  for (const auto& [served, search] : jump_searches_) {
    if (served == movement) {
      return *search;
    }
  }
  return *jump_searches_.emplace_back(movement, std::make_unique<JumpSearch>()).second;
}

void Searcher::prepare(const ClassTables& tables) {
  jump_search(tables.movement()).prepare(tables.clearance(), tables.jump_table());
}

[[gnu::always_inline]] inline Path Searcher::quick_path(const FilteredGrid& map, const ClassTables& tables,
                                                        const SearchRequest& request, Cell from, Cell to) {
  if (const std::optional<Cell> turn = direct_turn(map, request.moves, from, to)) {
    return path_of(direct_path(request.moves, from, *turn, to), kStraightCost);
  }
  if (request.moves == Moves::kFour) {
    return general_path(map, tables, request, from, to);  // Jump point search needs diagonals.
  }
  return path_of(jump_search(tables.movement()).search(map, tables.jump_table(), from, to), kStraightCost);
}

Path Searcher::search(const Grid& grid, const ClassTables& tables, const SearchRequest& request) {
  NAVSIM_ASSERT(tables.movement() == request.filter.movement);
  const FilteredGrid map(grid, tables.clearance(), request.filter, request.from);
  if (request.from == request.to && map.is_passable(request.from)) {
    return {.status = PathStatus::kComplete, .waypoints = {request.from}};
  }
  const std::optional<Cell> from = settle_start(map, request.from);
  if (!from) {
    return {.status = PathStatus::kInvalid};
  }
  overlay_.load(map, request.filter, *from);
  Reachability reach(tables.connectivity(), map, *from);
  std::optional<Cell> to = settle_goal(map, overlay_, reach, *from, request.to, request.goal_reach);
  if (!to && request.goes_near && overlay_.empty()) {
    to = nearest_reachable(map, reach, *from, request.to);
  }
  if (!to) {
    return {.status = PathStatus::kInvalid};
  }
  if (*from == *to) {
    return {.status = PathStatus::kComplete, .waypoints = {*from}};
  }
  if (may_skip_astar(grid, request) && grid.added_links().empty()) {
    if (overlay_.empty()) {
      return quick_path(map, tables, request, *from, *to);
    }
    // An overlay only adds costs, so a cheapest path that pays none of them is still a cheapest path.
    if (request.moves == Moves::kEight) {
      if (Path path = quick_path(map, tables, request, *from, *to);
          overlay_.along(path.waypoints, kStraightCost) == 0) {
        return path;
      }
    }
  }
  return general_path(map, tables, request, *from, *to);
}

Path Searcher::general_path(const FilteredGrid& map, const ClassTables& tables, const SearchRequest& request,
                            Cell from, Cell to) {
  const StepCosts costs(map.grid(), tables.movement(), request.moves, request.cost);
  const SearchSpace space{map, costs, overlay_};
  if (needs_jump_table(map.grid(), request)) {
    return path_of(jump_search(tables.movement()).search(space, tables.jump_table(), from, to), costs.unit());
  }
  if (needs_hierarchy(map.grid(), request)) {
    if (!hierarchical_) {
      hierarchical_ = std::make_unique<HierarchicalSearch>();
    }
    return path_of(hierarchical_->search(space, request.filter, tables.hierarchy(request.moves), from, to),
                   costs.unit());
  }
  const Heuristic heuristic(map, costs, to);
  const std::int64_t budget = request.node_budget.value_or(std::numeric_limits<std::int64_t>::max());
  CellPath path =
      with_astar(map.grid(), [&](auto& astar) { return astar.search(space, from, heuristic, budget); });
  if (path.status == PathStatus::kPartial) {
    append_route(space, request.routes, heuristic, path);
  }
  NAVSIM_ASSERT(path.status != PathStatus::kInvalid || !overlay_.empty());  // Connectivity has promised a path.
  return path_of(std::move(path), costs.unit());
}

std::vector<std::pair<Cell, double>> Searcher::flood(const Grid& grid, const ClassTables& tables, Cell from,
                                                     const QueryFilter& filter, PathCost cost, double limit) {
  const FilteredGrid map(grid, tables.clearance(), filter, from);
  const std::optional<Cell> start = settle_start(map, from);
  if (!start || !(limit >= 0)) {
    return {};
  }
  overlay_.load(map, filter, *start);
  const StepCosts costs(grid, tables.movement(), Moves::kEight, cost);
  const auto unit = static_cast<double>(costs.unit());
  const auto most = static_cast<Cost>(std::min(limit, 1e9) * unit);
  const auto cells =
      with_astar(grid, [&](auto& astar) { return astar.flood({map, costs, overlay_}, *start, most); });
  std::vector<std::pair<Cell, double>> found;
  found.reserve(cells.size());
  for (const auto& [cell, paid] : cells) {
    found.emplace_back(cell, static_cast<double>(paid) / unit);
  }
  return found;
}

}  // namespace navsim
