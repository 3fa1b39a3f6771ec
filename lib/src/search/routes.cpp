#include "search/routes.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <utility>
#include <vector>

namespace navsim {
namespace {

/// Turns one leg of a route into moves along its straight line, or into links.
class LegWalker {
 public:
  explicit LegWalker(const SearchSpace& space)
      : map_(space.map), costs_(space.costs), overlay_(space.overlay) {}

  /// The cost of the leg, if it can be walked. Its turns are added to `waypoints`, if given.
  std::optional<Cost> walk(Cell from, Cell to, std::vector<Cell>* waypoints = nullptr) const {
    if (!map_.can_stand(from) || !map_.can_stand(to)) {
      return std::nullopt;
    }
    Cost cost = 0;
    const bool is_linked = map_.grid().first_link(from, to).has_value();
    for (Cell cell = from; cell != to;) {
      if (const auto link = is_linked ? map_.grid().first_link(cell, to) : std::nullopt;
          link && map_.may_use(*link) && map_.can_stand(link->to)) {
        cost += costs_.link(map_.priced(*link)) + overlay_.arrival(link->to, costs_.unit());
        cell = link->to;
      } else if (const auto move = !is_linked && cell.z == to.z ? next_move(from, cell, to) : std::nullopt) {
        const Cell next = after_move(cell, *move);
        cost += costs_.step(*move, next) + overlay_.step(cell, next, costs_.unit());
        cell = next;
      } else {
        return std::nullopt;
      }
      if (cost >= OverlayCosts::kImpassable) {
        return std::nullopt;
      }
      if (waypoints != nullptr) {
        add_waypoint(map_.grid(), *waypoints, cell);
      }
    }
    return cost;
  }

 private:
  /// Of the moves toward `to` that end in a cell which the line crosses, picks the one that ends nearest `to`.
  [[nodiscard]] std::optional<Move> next_move(Cell from, Cell cell, Cell to) const {
    const Cell toward = step_toward(cell, to);
    const std::int32_t dx = to.x - from.x;
    const std::int32_t dy = to.y - from.y;
    std::optional<Move> best;
    Cost least_left = 0;
    for_each_bit(map_.moves(map_.lattice().site(cell)) & costs_.allowed(), [&](Move move) {
      const Cell step = kSteps[move];
      const Cell next = after_move(cell, move);
      const bool onward = (step.x == 0 || step.x == toward.x) && (step.y == 0 || step.y == toward.y);
      const std::int32_t aside = std::abs((next.x - from.x) * dy - (next.y - from.y) * dx);
      if (onward && 2 * aside <= std::abs(dx) + std::abs(dy) && (!best || octile(next, to) < least_left)) {
        best = move;
        least_left = octile(next, to);
      }
    });
    return best;
  }

  const FilteredGrid& map_;
  const StepCosts& costs_;
  const OverlayCosts& overlay_;
};

struct Stretch {
  Cost left = 0;  ///< The estimate from the stretch's end to the goal.
  Cost cost = 0;
  std::vector<Cell> points{};
};

/// Replaces `best` if some stretch of `points`, taken in their order and joined from `end`, is better.
void try_stretches(const LegWalker& legs, const Heuristic& heuristic, std::span<const Cell> points, Cell end,
                   Stretch& best) {
  std::optional<Cost> cost;  // The cost of the cheapest way to point i, which joins the route at point `first`.
  std::size_t first = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (cost) {
      const std::optional<Cost> leg = legs.walk(points[i - 1], points[i]);
      cost = leg ? std::optional(*cost + *leg) : std::nullopt;
    }
    if (const std::optional<Cost> join = legs.walk(end, points[i]); join && (!cost || *join < *cost)) {
      cost = join;
      first = i;
    }
    if (cost && std::pair(heuristic(points[i]), *cost) < std::pair(best.left, best.cost)) {
      const std::span<const Cell> taken = points.subspan(first, i + 1 - first);
      best = {heuristic(points[i]), *cost, {taken.begin(), taken.end()}};
    }
  }
}

}  // namespace

void append_route(const SearchSpace& space, std::span<const Route> routes, const Heuristic& heuristic,
                  CellPath& path) {
  const LegWalker legs(space);
  const Cell end = path.waypoints.back();
  Stretch best{.left = heuristic(end)};
  for (const Route& route : routes) {
    const std::vector<Cell> backward(route.points.rbegin(), route.points.rend());
    try_stretches(legs, heuristic, route.points, end, best);
    try_stretches(legs, heuristic, backward, end, best);
  }
  for (const Cell point : best.points) {
    legs.walk(path.waypoints.back(), point, &path.waypoints);
  }
  path.cost += best.cost;
}

}  // namespace navsim
