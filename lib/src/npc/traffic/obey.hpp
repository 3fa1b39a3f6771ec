// How the rulings of traffic change what an NPC tries to do in a tick.
#pragma once

#include <span>

#include "npc/state/step_context.hpp"

namespace navsim {

/// Slows those who follow, and turns those who yield.
void obey_traffic(const StepContext& step, std::span<Intent> intents);

}  // namespace navsim
