// Whether walls may go on an area: what they would bury, and whom they would cut off from the exits.
#include <algorithm>
#include <stdexcept>

#include "grid/clearance.hpp"
#include "npc/commands/body_index.hpp"
#include "queries/bug_ways.hpp"
#include "queries/checks.hpp"
#include "queries/cut_off.hpp"
#include "rooms/furnishing.hpp"

namespace navsim {
namespace {

BuildAnswer cannot_build(BuildFault reason, std::optional<Cell> cell = {}, std::optional<BugId> bug = {}) {
  return {.ok = false, .reason = reason, .cell = cell, .bug = bug};
}

BuildAnswer blame_bug(const Swarm& swarm, BuildFault reason, Row row) {
  return cannot_build(reason, swarm.cell(row), swarm.bugs().id[row]);
}

/// What `set_cell` would refuse, even with `displace`.
BuildAnswer check_ground(const Simulation& simulation, const Area& area) {
  for (const Door& door : simulation.grid.doors()) {
    if (area.contains(door.at)) {
      return cannot_build(BuildFault::kDoor, door.at);
    }
  }
  if (has_solid_prop(*simulation.state.rooms.layout, area)) {
    return cannot_build(BuildFault::kProp);
  }
  if (!simulation.has_bug_in(area)) {
    return {};
  }
  Row row = 0;
  while (!area.contains(simulation.state.swarm.cell(row))) {
    ++row;
  }
  return blame_bug(simulation.state.swarm, BuildFault::kBuriesBug, row);
}

BuildAnswer check_starts(const DistanceField& field, const CutOffCells& lost, const Lattice& lattice,
                         std::span<const Cell> starts) {
  for (const Cell start : starts) {
    if (field.at(lattice.site(start)) >= DistanceField::kNoRoute) {
      return cannot_build(BuildFault::kNoWay, start);
    }
    if (lost.contains(start)) {
      return cannot_build(BuildFault::kCutsOffStart, start);
    }
  }
  return {};
}

/// Checks the ways from the cells where bugs may start.
BuildAnswer check_bug_starts(Simulation& simulation, BugWays& ways, const BuildQuery& query) {
  if (query.from.empty()) {
    return {};
  }
  if (const auto buried =
          std::ranges::find_if(query.from, [&](Cell start) { return query.area.contains(start); });
      buried != query.from.end()) {
    return cannot_build(BuildFault::kBuriesStart, *buried);
  }
  const Lattice lattice(simulation.grid, 1);
  if (!query.exits.empty()) {
    const DistanceField field = Exits::field_for(simulation.grid, lattice, Exits::in_order(query.exits));
    return check_starts(field, CutOffCells(field, lattice, query.area), lattice, query.from);
  }
  const Exits& exits = simulation.state.swarm.exits();
  if (exits.cells(Exits::kOfTheWorld).empty()) {
    return cannot_build(BuildFault::kNoWay, query.from.front());
  }
  const CutOffCells& lost = ways.lost_to(Exits::kOfTheWorld);  // It brings the field up to date.
  return check_starts(exits.field(Exits::kOfTheWorld), lost, lattice, query.from);
}

/// The ways of NPCs to the exits, with the area laid over the map as blocked. An NPC is at an exit when it
/// covers that cell, or the one north of an exit that is off the map.
class WaysToExits {
 public:
  WaysToExits(Simulation& simulation, const Obstacles& obstacles, const Area& area, std::span<const Cell> exits)
      : planner_(simulation.planner), grid_(simulation.grid), filter_(obstacles.filter), area_(area) {
    if (!obstacles.terrain().is_passable(kWall)) {
      for_each_cell(area, [&](Cell cell) { walls_.entries.push_back({cell, CostOverlay::kBlocked}); });
    }
    filter_.overlay = &walls_;
    for (const Cell exit : exits.empty() ? simulation.state.swarm.exits().cells(Exits::kOfTheWorld) : exits) {
      const Cell on_map{exit.x, std::min(exit.y, grid_.height() - 1), exit.z};
      for_each_cell(places_over(grid_, on_map, filter_.movement.width),
                    [&](Cell place) { goals_.push_back(grid_.index(place)); });
    }
    std::ranges::sort(goals_);
  }

  [[nodiscard]] std::optional<BuildFault> fault_of(Cell wanted) const {
    const std::optional<Cell> start = planner_.nearest(grid_, wanted, wanted, filter_);
    if (is_buried(wanted) || (start && is_buried(*start))) {
      return BuildFault::kBuriesStart;
    }
    const std::optional<Cell> goal = start ? nearest_goal(*start) : std::nullopt;
    if (!start || !goal || !grid_.is_passable(wanted, filter_.movement)) {
      return BuildFault::kNoWay;
    }
    // One search settles most cases. If it fails, one flood settles the case for all the other exits.
    const SearchRequest request{.from = *start, .to = *goal, .filter = filter_, .goal_reach = 0};
    const auto is_goal = [&](const Reached& one) {
      return std::ranges::binary_search(goals_, grid_.index(one.cell));
    };
    const bool has_way = walls_.entries.empty() ||
                         planner_.search(grid_, request).status == PathStatus::kComplete ||
                         std::ranges::any_of(planner_.flood(grid_, *start, filter_, kWholeMap), is_goal);
    return has_way ? std::nullopt : std::optional(BuildFault::kCutsOffStart);
  }

 private:
  static constexpr float kWholeMap = 1e9F;

  [[nodiscard]] bool is_buried(Cell place) const {
    return !walls_.entries.empty() && overlap(footprint(place, filter_.movement.width), area_);
  }

  /// Of those that can be reached now.
  [[nodiscard]] std::optional<Cell> nearest_goal(Cell start) const {
    std::optional<Cell> best;
    for (const std::uint32_t index : goals_) {
      const Cell goal = grid_.cell_at(index);
      if ((!best || manhattan(start, goal) < manhattan(start, *best)) &&
          planner_.connected(grid_, start, goal, filter_)) {
        best = goal;
      }
    }
    return best;
  }

  Planner& planner_;
  const Grid& grid_;
  QueryFilter filter_;
  Area area_;
  CostOverlay walls_;
  std::vector<std::uint32_t> goals_;  ///< The sorted indices of the cells on which the body is at an exit.
};

BuildAnswer check_npc_starts(Simulation& simulation, const Obstacles& obstacles, const BuildQuery& query) {
  const WaysToExits ways(simulation, obstacles, query.area, query.exits);
  for (const Cell start : query.from) {
    if (const std::optional<BuildFault> fault = ways.fault_of(start)) {
      return cannot_build(*fault, start);
    }
  }
  return {};
}

void check_build_query(const Grid& grid, const BuildQuery& query) {
  require_valid(check_ranges(query));
  if (query.area.x0 > query.area.x1 || query.area.y0 > query.area.y1) {
    throw std::invalid_argument("`area` must have its north-west corner first");
  }
  if (query.from.size() > (query.role ? kMaxBuildStartsWithRole : kMaxBuildStarts)) {
    throw std::invalid_argument("`from` may have at most " + std::to_string(kMaxBuildStarts) + " cells, or " +
                                std::to_string(kMaxBuildStartsWithRole) + " with a `role`");
  }
  if (!query.role && (query.radius || !query.keys.empty())) {
    throw std::invalid_argument("`radius` and `keys` need a `role`, as a bug has neither");
  }
  require_valid(Exits::check(grid, query.exits));
  std::ranges::for_each(query.from, [&](Cell start) { require_on_map(grid, start, "from"); });
}

}  // namespace

BuildAnswer World::can_build(const BuildQuery& query) const {
  Simulation& simulation = *simulation_;
  check_build_query(simulation.grid, query);
  std::optional<Obstacles> walker;
  if (query.role) {
    walker.emplace(obstacles_for(simulation, *query.role, query.radius, query.keys));
  }
  if (!simulation.grid.contains(query.area)) {
    return cannot_build(BuildFault::kOutsideMap);
  }
  BugWays ways(simulation.state.swarm, simulation.grid, query.area);
  BuildAnswer answer = check_ground(simulation, query.area);
  if (answer.ok) {
    answer = walker ? check_npc_starts(simulation, *walker, query) : check_bug_starts(simulation, ways, query);
  }
  if (const std::optional<Row> row = answer.ok ? ways.first_cut_off() : std::nullopt) {
    answer = blame_bug(simulation.state.swarm, BuildFault::kCutsOffBug, *row);
  }
  for (const Row row : BodyIndex(simulation.state.npcs, simulation.grid).buried_by(query.area, kWall)) {
    answer.npcs.push_back(simulation.state.npcs.id[row]);
  }
  return answer;
}

}  // namespace navsim
