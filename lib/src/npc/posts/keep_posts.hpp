// Idle NPCs going back to their posts, once those that they made way for have passed.
#pragma once

#include <span>

#include "npc/state/transitions.hpp"

namespace navsim {

/// Decides who sets out for its post, who is back, and who takes a new one.
void keep_posts(const StepContext& step, Posts& posts, Transitions& transitions);

/// Gives those who are returning their intents. It runs after traffic, in which they count as idle: they claim
/// no ground, and make way for anyone.
void return_to_posts(const StepContext& step, std::span<Intent> intents);

}  // namespace navsim
