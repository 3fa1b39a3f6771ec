// What each NPC makes of its move: has it arrived, is it getting anywhere, is its way still good?
#pragma once

#include "npc/scene.hpp"

namespace navsim {

/// Raises kReached, kStalled and kWantsSearch for the phases that act on them.
void review_moves(const Scene& scene);

}  // namespace navsim
