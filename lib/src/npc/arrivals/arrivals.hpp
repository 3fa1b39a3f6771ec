// Coming to the end of a path.
#pragma once

#include "npc/state/transitions.hpp"

namespace navsim {

/// For an NPC that has a path.
[[nodiscard]] inline bool has_reached(const StepContext& step, Row row) {
  const PathCursor& cursor = step.npcs.locomotion.cursor(row);
  return is_within(step.npcs.position(row), cursor.goal, cursor.within) && step.can_see(row, cursor.goal);
}

/// Whether `other` has arrived for good at the goal that `row` is walking to.
[[nodiscard]] bool has_same_goal(const Npcs& npcs, Row row, Row other);

/// Acts for those that have reached the end of their path, or are held up by others who have. Those that leave
/// the world are only marked.
void settle_arrivals(const StepContext& step, Orders& orders, MoveRequests& moves, Locomotion& locomotion,
                     Transitions& transitions);

}  // namespace navsim
