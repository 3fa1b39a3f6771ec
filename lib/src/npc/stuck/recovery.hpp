// The steps that a stalled NPC takes, from a vault to giving up.
#pragma once

#include "npc/state/transitions.hpp"

namespace navsim {

void recover_stuck(const StepContext& step, StuckRecovery& recovery, Transitions& transitions);

}  // namespace navsim
