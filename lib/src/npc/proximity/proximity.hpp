// The proximity phase: talkers queue for a player, and pair up with each other.
#pragma once

#include "npc/state/transitions.hpp"

namespace navsim {

/// Whether the NPC is conversing, as the talker or as the player, or is a talker in a queue.
[[nodiscard]] bool is_in_talk(const Conversations& conversations, NpcId id);
/// Ends that conversation, or takes the NPC out of the queue.
void end_talk(Conversations& conversations, Transitions& transitions, NpcId id);

void update_conversations(const StepContext& step, Conversations& conversations, Transitions& transitions);

}  // namespace navsim
