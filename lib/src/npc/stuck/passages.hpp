// Taking turns in a passage. When two meet where they cannot pass, the passage becomes one-way in favour
// of the one who has further to back out. Everyone bound the other way then steps off its lane and waits,
// until those with the right of way are through or have had a fair turn.
#pragma once

#include "npc/state/transitions.hpp"

namespace navsim {

void take_turns(const StepContext& step, Yielding& yielding, Transitions& transitions);

}  // namespace navsim
