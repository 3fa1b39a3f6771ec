#include "search/routes.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <utility>
#include <vector>

namespace navsim {
namespace {

/// Turns the straight line between two cells into moves.
class LegWalker {
 public:
  LegWalker(const FilteredGrid& map, const StepCosts& costs) : map_(map), costs_(costs) {}

  /// The cost of the leg, if it can be walked. Its turns are added to `waypoints`, if given.
  std::optional<Cost> walk(Cell from, Cell to, std::vector<Cell>* waypoints = nullptr) const {
    if (!map_.can_stand(from) || !map_.can_stand(to) ||
        (from.z != to.z && (from.x != to.x || from.y != to.y))) {
      return std::nullopt;
    }
    Cost cost = 0;
    for (Cell cell = from; cell != to;) {
      const std::optional<Move> move = next_move(from, cell, to);
      if (!move) {
        return std::nullopt;
      }
      cell = after_move(cell, *move);
      cost += costs_.step(*move, cell);
      if (waypoints != nullptr) {
        add_waypoint(*waypoints, cell);
      }
    }
    return cost;
  }

 private:
  /// Of the moves toward `to` that end in a cell which the line crosses, the one that ends nearest it.
  [[nodiscard]] std::optional<Move> next_move(Cell from, Cell cell, Cell to) const {
    const Cell toward = step_toward(cell, to);
    const std::int32_t dx = to.x - from.x;
    const std::int32_t dy = to.y - from.y;
    std::optional<Move> best;
    Cost least_left = 0;
    for_each_bit(map_.moves(map_.lattice().site(cell)) & costs_.allowed(), [&](Move move) {
      const Cell step = kSteps[move];
      const Cell next = after_move(cell, move);
      const bool onward = (step.x == 0 || step.x == toward.x) && (step.y == 0 || step.y == toward.y) &&
                          (step.z == 0 || step.z == toward.z);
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
};

struct Stretch {
  Cost left = 0;  ///< From its end to the goal.
  Cost cost = 0;
  std::vector<Cell> points{};
};

/// Replaces `best` if some stretch of `points`, taken in their order and joined from `end`, is better.
void try_stretches(const LegWalker& legs, const StepCosts& costs, std::span<const Cell> points, Cell end,
                   Cell goal, Stretch& best) {
  std::optional<Cost> cost;  // Of the cheapest way to the present point, which joins the route at `first`.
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
    if (cost && std::pair(costs.estimate(points[i], goal), *cost) < std::pair(best.left, best.cost)) {
      const std::span<const Cell> taken = points.subspan(first, i + 1 - first);
      best = {costs.estimate(points[i], goal), *cost, {taken.begin(), taken.end()}};
    }
  }
}

}  // namespace

void append_route(const FilteredGrid& map, const StepCosts& costs, std::span<const Route> routes, Cell goal,
                  Walk& walk) {
  const LegWalker legs(map, costs);
  const Cell end = walk.waypoints.back();
  Stretch best{.left = costs.estimate(end, goal)};
  for (const Route& route : routes) {
    const std::vector<Cell> backward(route.points.rbegin(), route.points.rend());
    try_stretches(legs, costs, route.points, end, goal, best);
    try_stretches(legs, costs, backward, end, goal, best);
  }
  for (const Cell point : best.points) {
    legs.walk(walk.waypoints.back(), point, &walk.waypoints);
  }
  walk.cost += best.cost;
}

}  // namespace navsim
