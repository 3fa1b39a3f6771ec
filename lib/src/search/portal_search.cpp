#include "search/portal_search.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace navsim {

Cost walk_cost(const Cluster& cluster, const StepCosts& costs, Cell cell, std::size_t node,
               WalkDirection direction) {
  Cost cost = 0;
  cluster.follow(cell, node, direction, [&](Cell at, Move move) {
    cost += direction == WalkDirection::kToNode ? costs.steps_into(after_move(at, move))[move]
                                                : costs.steps_into(at)[reverse_of(move)];
  });
  return cost;
}

void PortalSearch::reset(const Hierarchy& hierarchy) {
  for (const ClusterId id : opened_) {
    is_open_[id] = 0;
  }
  opened_.clear();
  is_open_.resize(hierarchy.size());
  hierarchy_ = &hierarchy;
}

bool PortalSearch::open(const Area& area, std::int32_t margin) {
  const std::size_t before = opened_.size();
  hierarchy_->for_each_near(area, margin, [&](ClusterId id) {
    if (std::exchange(is_open_[id], 1) == 0) {
      opened_.push_back(id);
    }
  });
  return opened_.size() > before;
}

inline const Cluster* PortalSearch::closed(const SearchSpace& space, ClusterId id) const {
  if (is_open_[id] != 0) {
    return nullptr;
  }
  const Cluster& cluster = hierarchy_->cluster(id, space.map, space.costs);
  return cluster.has_tables() ? &cluster : nullptr;
}

[[gnu::always_inline]] inline void PortalSearch::improve(const Query& query, Parent parent,
                                                         const Entry& entry) {
  seen_[seen_count_] = entry.index;
  seen_count_ += static_cast<std::int32_t>(std::exchange(marks_[entry.index], kUnseen - entry.cost) == 0);
  parents_[entry.index] = parent;
  queue_.push(std::max(entry.cost + query.heuristic(entry.cell) * query.weight / kExact, queue_.floor()),
              entry);
}

void PortalSearch::reach(const Query& query, Parent parent, Cell cell, Cost cost) {
  if (const BorderOrder::Index index = order_.of(cell); kUnseen - cost > marks_[index]) {
    improve(query, parent, {cost, cell, index});
  }
}

void PortalSearch::leave_start(const Query& query, Cell start, ClusterId id, const Cluster& cluster) {
  for (std::size_t node = 0; node < cluster.size(); ++node) {
    if (cluster.joins(start, node)) {
      reach(query, {query.space.map.lattice().site(start), id}, cluster.cell(node),
            walk_cost(cluster, query.space.costs, start, node, WalkDirection::kToNode));
    }
  }
}

void PortalSearch::cross(const Query& query, Cost cost, ClusterId id, const Cluster& cluster,
                         std::size_t node) {
  const Parent parent{query.space.map.lattice().site(cluster.cell(node)), id};
  if (const Cell goal = query.heuristic.goal();
      cluster.area().contains(goal) && !cluster.node_at(goal) && cluster.joins(goal, node)) {
    reach(query, parent, goal,
          cost + walk_cost(cluster, query.space.costs, goal, node, WalkDirection::kFromNode));
  }
  const std::span<const std::uint32_t> walks = cluster.costs_from(node);
  const std::span<const BorderOrder::Index> indices = cluster.indices();
  for (std::size_t first = 0; first < walks.size(); first += 64) {
    // As in AStar, the nodes are compared without a branch before any is marked.
    std::uint64_t better = 0;
    for (std::size_t next = std::min(walks.size(), first + 64); next-- > first;) {
      const Cost mark = walks[next] == Cluster::kNoWalk ? 0 : kUnseen - cost - walks[next];
      better = 2 * better + static_cast<std::uint64_t>(mark > marks_[indices[next]]);
    }
    for (; better != 0; better &= better - 1) {
      const std::size_t next = first + std::countr_zero(better);
      improve(query, parent, {cost + walks[next], cluster.cell(next), indices[next]});
    }
  }
}

void PortalSearch::take_steps(const Query& query, const Entry& entry, MoveSet moves) {
  const auto& [map, costs, overlay] = query.space;
  if (BorderOrder::is_inland(entry.cell)) {
    MoveSet better = 0;
#pragma GCC unroll 8
    for (Move move = 0; move < kMoveCount; ++move) {
      const Cost best = kUnseen - entry.cost - costs.least(move);
      better |= static_cast<MoveSet>(best > marks_[entry.index + map.lattice().offset(move)]) << move;
    }
    moves &= better;
  }
  const Site site = map.lattice().site(entry.cell);
  for (moves &= costs.allowed() & map.moves(site); moves != 0; moves &= moves - 1) {
    const Move move = std::countr_zero(moves);
    const Cell next = after_move(entry.cell, move);
    const Cost cost = entry.cost + costs.steps_into(next)[move] + overlay.step(entry.cell, next, costs.unit());
    if (const BorderOrder::Index index = order_.of(next); kUnseen - cost > marks_[index]) {
      improve(query, {site, Hop::kByStep}, {cost, next, index});
    }
  }
}

void PortalSearch::expand(const Query& query, const Entry& entry) {
  const SearchSpace& space = query.space;
  const FilteredGrid& map = space.map;
  const Site site = map.lattice().site(entry.cell);
  const bool is_gate = !map.grid().doors().empty() && map.clearance().gates().test(site);
  if (is_gate && !map.can_stand(site)) {
    return;
  }
  // The hop before could have gone straight to any node of its cluster, unless this gate was in the way.
  const ClusterId crossed = is_gate ? Hop::kByStep : parents_[entry.index].via;
  MoveSet moves = 0;
  hierarchy_->for_each_at(entry.cell, [&](ClusterId id) {
    if (id == crossed) {
      return;
    }
    const Cluster* cluster = closed(space, id);
    if (cluster == nullptr) {
      moves |=
          BorderOrder::is_inland(entry.cell) ? ~MoveSet{0} : moves_within(hierarchy_->area(id), entry.cell);
    } else if (const std::optional<std::size_t> node = cluster->node_at(entry.cell)) {
      cross(query, entry.cost, id, *cluster, *node);
    } else if (entry.cost == 0) {
      leave_start(query, entry.cell, id, *cluster);
    }
  });
  if (moves != 0) {
    take_steps(query, entry, moves);
  }
  if (map.grid().may_have_links() && map.clearance().link_ends().test(site)) {
    map.for_each_link_from(entry.cell, [&](const Link& link) {
      const Cost cost = space.costs.link(link) + space.overlay.arrival(link.to, space.costs.unit());
      reach(query, {site, Hop::kByLink}, link.to, entry.cost + cost);
    });
  }
}

AbstractPath PortalSearch::search(const SearchSpace& space, Cell from, Cell to, Cost weight) {
  while (seen_count_ > 0) {
    marks_[seen_[--seen_count_]] = 0;
  }
  order_ = BorderOrder(space.map.grid());
  marks_.reserve(order_.size());
  parents_.reserve(order_.size());
  seen_.reserve(order_.size());
  const Heuristic heuristic(space.map, space.costs, to);
  const Query query{space, heuristic, weight};
  // A bucket is not sorted, so its width, at most a quarter of a step, is what that may add to a path.
  queue_.reset(heuristic(from), 31 - std::countl_zero(static_cast<std::uint32_t>(space.costs.least(0) / 4)));
  reach(query, {0, Hop::kByStep}, from, 0);

  AbstractPath path;
  while (queue_.advance()) {
    const Entry entry = queue_.pop();
    if (marks_[entry.index] != kUnseen - entry.cost) {
      continue;
    }
    ++path.expanded;
    if (entry.cell == to) {
      path.hops = trace(space.map.lattice(), from, to);
      break;
    }
    expand(query, entry);
  }
  return path;
}

std::vector<Hop> PortalSearch::trace(const Lattice& lattice, Cell from, Cell to) const {
  std::vector<Hop> hops;
  hops.reserve(32);
  for (Cell cell = to; cell != from;) {
    const BorderOrder::Index index = order_.of(cell);
    hops.push_back({cell, parents_[index].via, kUnseen - marks_[index]});
    cell = lattice.cell(parents_[index].site);
  }
  hops.push_back({from});
  std::ranges::reverse(hops);
  return hops;
}

}  // namespace navsim
