// Climbing stairs.
#pragma once

#include "npc/movers/landings.hpp"
#include "npc/state/transitions.hpp"

namespace navsim {

/// Advances each NPC that is on stairs, and puts it at the far end once there is room. Those who stand in the
/// way there are added to `asked`. It runs after follow_paths(), and before steering.
void climb_stairs(const StepContext& step, Locomotion& locomotion, Transitions& transitions,
                  std::vector<StepAside>& asked);

}  // namespace navsim
