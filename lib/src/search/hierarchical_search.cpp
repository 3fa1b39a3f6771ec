#include "search/hierarchical_search.hpp"

#include <algorithm>
#include <limits>

namespace navsim {
namespace {

/// A portal can add a few steps, which is too much for a path that costs less than this many.
constexpr Cost kShortPathSteps = 60;
/// How far to the side of a short path the cells are searched at the least.
constexpr std::int32_t kShortPathMargin = 4;
/// Ends that are at least this far apart get a trunk.
constexpr Cost kLeastTrunkSpan = 160 * kStraightCost;
/// How far from its anchors a trunk begins and ends.
constexpr Cost kTrunkInset = 48 * kStraightCost;
/// A path by a trunk is kept only if it is shown to be at most this much dearer than a search would find.
constexpr Cost kMostTrunkPercent = 12;
/// Limits on the weights of the heuristic, for the search of a trunk and for those that join the ends to it.
constexpr Cost kMostTrunkWeight = PortalSearch::kExact * 19 / 16;
constexpr Cost kMostJoinWeight = PortalSearch::kExact * 5 / 4;
/// Enough for a few groups whose searches are mixed, and few enough to look through.
constexpr std::size_t kTrunksKept = 128;

/// Whether two filters allow the same doors and links, and price the links alike.
bool plan_alike(const Grid& grid, const QueryFilter& one, const QueryFilter& other) {
  return (grid.added_links().empty() || (one.speed == other.speed && one.role == other.role)) &&
         (grid.doors().empty() || (one.role == other.role && one.stays_in == other.stays_in &&
                                   std::ranges::equal(one.keys, other.keys)));
}

/// Whether a path is so cheap that a few needless steps on the ground of this cell would matter.
bool is_short_for(const StepCosts& costs, Cell cell, Cost path) {
  const StepCosts::ByMove& steps = costs.steps_into(cell);
  return path < kShortPathSteps * std::max({steps[0], steps[1], steps[2], steps[3]});
}

/// The nearest cell that is a corner of a cluster, or the middle of a border.
Cell border_point_near(Cell cell) {
  const auto rounded = [](std::int32_t at, std::int32_t pitch) { return (at + pitch / 2) / pitch * pitch; };
  const Cell on_row{rounded(cell.x, kClusterPitch / 2), rounded(cell.y, kClusterPitch), cell.z};
  const Cell on_column{rounded(cell.x, kClusterPitch), rounded(cell.y, kClusterPitch / 2), cell.z};
  return octile(cell, on_row) <= octile(cell, on_column) ? on_row : on_column;
}

Area box_around(Cell one, Cell other) {
  return {std::min(one.x, other.x), std::min(one.y, other.y), std::max(one.x, other.x),
          std::max(one.y, other.y), one.z};
}

}  // namespace

CellPath HierarchicalSearch::search(const SearchSpace& space, const QueryFilter& filter,
                                    const Hierarchy& hierarchy, Cell from, Cell to) {
  const Query query{space, filter, hierarchy};
  portals_.reset(hierarchy);
  if (space.overlay.empty() && octile(from, to) >= kLeastTrunkSpan) {
    if (std::optional<CellPath> path = by_trunk(query, from, to)) {
      return std::move(*path);
    }
  }
  return by_one_search(query, from, to);
}

CellPath HierarchicalSearch::by_one_search(const Query& query, Cell from, Cell to) {
  for (const Cell cell : query.space.overlay.cells()) {
    portals_.open(area_of(cell), 0);
  }
  if (const Area box = box_around(from, to);
      from.z == to.z && box.x1 - box.x0 <= kClusterPitch && box.y1 - box.y0 <= kClusterPitch) {
    portals_.open(box, kShortPathMargin);
  }
  AbstractPath found = portals_.search(query.space, from, to);
  std::int64_t expanded = found.expanded;
  if (found.hops.empty()) {
    return {.expanded = expanded};
  }
  bool has_opened = false;
  for (const Hop& hop : found.hops) {
    if (is_short_for(query.space.costs, hop.cell, found.hops.back().cost)) {
      has_opened = portals_.open(area_of(hop.cell), kShortPathMargin) || has_opened;
    }
  }
  if (has_opened) {
    found = portals_.search(query.space, from, to);
    expanded += found.expanded;
  }
  RefinedPath refined(query.space, from);
  refined.append(query.hierarchy, found.hops);
  return refined.finish(expanded);
}

std::optional<HierarchicalSearch::Anchor> HierarchicalSearch::anchor_for(const Query& query, Cell end,
                                                                         WalkDirection direction) {
  const FilteredGrid& map = query.space.map;
  const Cell point = border_point_near(end);
  ClusterId id = 0;
  query.hierarchy.for_each_at(end, [&](ClusterId own) { id = own; });
  const Cluster& cluster = query.hierarchy.cluster(id, map, query.space.costs);
  // The anchor is the node nearest to that point, of those that a stored walk joins to the end.
  std::optional<std::size_t> best;
  Cost least = std::numeric_limits<Cost>::max();
  for (std::size_t node = 0; node < cluster.size(); ++node) {
    const Cost miss = octile(point, cluster.cell(node));
    if (miss < least && cluster.joins(end, node) &&
        map.clearance().plain().test(map.lattice().site(cluster.cell(node)))) {
      best = node;
      least = miss;
    }
  }
  if (!best) {
    return std::nullopt;
  }
  return Anchor{cluster.cell(*best), walk_cost(cluster, query.space.costs, end, *best, direction)};
}

const HierarchicalSearch::Trunk& HierarchicalSearch::trunk_between(const Query& query, Cell from, Cell to) {
  const Grid& grid = query.space.map.grid();
  for (const Trunk& trunk : trunks_) {
    if (trunk.from == from && trunk.to == to && trunk.hierarchy == &query.hierarchy &&
        plan_alike(grid, trunk.filter, query.filter)) {
      return trunk;
    }
  }
  if (trunks_.size() == kTrunksKept) {
    trunks_.erase(trunks_.begin(), trunks_.begin() + kTrunksKept / 2);
  }
  // The query's own map would let the trunk through a forbidden door that this one body starts in.
  const FilteredGrid map(grid, query.space.map.clearance(), query.filter, from);
  const SearchSpace space{map, query.space.costs, query.space.overlay};
  // Where a few roads are all that keeps the heuristic low, it can be raised somewhat at hardly any loss.
  const Cost weight =
      std::clamp(4 * space.costs.least_common() * PortalSearch::kExact / (5 * space.costs.least(0)),
                 PortalSearch::kExact, kMostTrunkWeight);
  const AbstractPath found = portals_.search(space, from, to, weight);
  Trunk trunk{&query.hierarchy, query.filter, from, to, 0, found.expanded};
  const auto first =
      std::ranges::find_if(found.hops, [&](const Hop& hop) { return octile(from, hop.cell) >= kTrunkInset; });
  auto end = found.hops.end();
  while (end > first && octile(to, end[-1].cell) < kTrunkInset) {
    --end;
  }
  if (first < end) {
    RefinedPath middle(space, first->cell);
    middle.append(query.hierarchy, {first, end});
    trunk.corners = middle.corners();
    trunk.cost = found.hops.back().cost;
  }
  return trunks_.emplace_back(std::move(trunk));
}

std::optional<CellPath> HierarchicalSearch::by_trunk(const Query& query, Cell from, Cell to) {
  const std::optional<Anchor> first = anchor_for(query, from, WalkDirection::kFromNode);
  const std::optional<Anchor> last = anchor_for(query, to, WalkDirection::kToNode);
  if (!first || !last) {
    return std::nullopt;
  }
  const Trunk& trunk = trunk_between(query, first->cell, last->cell);
  // The trunk is no dearer than a way from anchor to anchor through both ends, which bounds the cost between
  // them.
  const Cost least = trunk.cost - first->cost - last->cost;
  if (trunk.corners.empty() || is_short_for(query.space.costs, from, least) ||
      is_short_for(query.space.costs, to, least)) {
    return std::nullopt;
  }
  // The joins are a small part of the path, so their searches may take it that the ground is as the trunk's.
  const Cost weight =
      std::clamp<Cost>(trunk.cost * PortalSearch::kExact / query.space.costs.estimate(first->cell, last->cell),
                       PortalSearch::kExact, kMostJoinWeight);
  const AbstractPath head = portals_.search(query.space, from, trunk.corners.front().cell, weight);
  const AbstractPath tail = portals_.search(query.space, trunk.corners.back().cell, to, weight);
  NAVSIM_ASSERT(!head.hops.empty() && !tail.hops.empty());  // They can go by way of the anchors.
  RefinedPath refined(query.space, from);
  refined.append(query.hierarchy, head.hops);
  refined.append(trunk.corners);
  refined.append(query.hierarchy, tail.hops);
  if (100 * refined.corners().back().cost > (100 + kMostTrunkPercent) * least) {
    return std::nullopt;
  }
  return refined.finish(head.expanded + trunk.expanded + tail.expanded);
}

}  // namespace navsim
