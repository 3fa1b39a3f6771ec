#include "npc/commands/order_checks.hpp"

#include "npc/commands/name_index.hpp"

namespace navsim {
namespace {

/// A goal just off the map is treated as a blocked goal. One further out is a mistake.
Outcome check_goal(const StepContext& step, Position goal, const char* key) {
  const Cell cell = cell_of(goal);
  const auto reach = static_cast<std::int32_t>(step.settings.path.goal_reach);
  const Grid& grid = step.grid;
  if (cell.z >= 0 && cell.z < grid.levels() &&
      Area{-reach, -reach, grid.width() - 1 + reach, grid.height() - 1 + reach, cell.z}.contains(cell)) {
    return std::nullopt;
  }
  return off_the_map(grid, area_of(cell), key);
}

}  // namespace

Outcome make_record(const StepContext& step, const Order& order, const FindNpc& find, OrderRecord& record) {
  const auto check = [&]<class Kind>(Kind& given) -> Outcome {
    given.npc = {};
    if constexpr (std::is_same_v<Kind, GoTo>) {
      return check_goal(step, given.to, "to");
    } else if constexpr (std::is_same_v<Kind, Patrol>) {
      for (const Position point : given.points) {
        if (Outcome refused = check_goal(step, point, "points")) {
          return refused;
        }
      }
      return given.points.empty() ? Refusal{Rejection::kBadValue, "points", "a patrol needs at least one point"}
                                  : Outcome();
    } else if constexpr (std::is_same_v<Kind, Wander>) {
      return given.area && !step.grid.contains(*given.area) ? off_the_map(step.grid, *given.area, "area")
                                                            : Outcome();
    } else if constexpr (!requires { given.target; }) {
      return std::nullopt;
    } else {
      const auto target = find(given.target);
      record.target = target.value_or(NpcId{});
      return target ? Outcome() : nobody_is(given.target, "target");
    }
  };
  record.order = order;
  return std::visit(check, record.order);
}

Refusal own_target() { return {Rejection::kBadValue, "target", "an NPC cannot be its own target"}; }

}  // namespace navsim
