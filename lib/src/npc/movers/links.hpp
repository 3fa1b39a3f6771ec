// Crossing links, such as stairs.
#pragma once

#include <vector>

#include "npc/state/transitions.hpp"

namespace navsim {

/// Asks an NPC to walk in a direction for this tick, whatever else it wanted.
struct StepAside {
  Row row = 0;
  Vec2 heading{0, 0};
};

/// Advances each NPC that is on a link, and puts it at the far end once there is room. Returns those who stand
/// in the way there. It runs after follow_paths(), and before steering.
[[nodiscard]] std::vector<StepAside> cross_links(const StepContext& step, Locomotion& locomotion,
                                                 Transitions& transitions);

}  // namespace navsim
