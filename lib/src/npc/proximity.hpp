// Talkers: the queue for a player, and ambient pairs.
#pragma once

#include "npc/scene.hpp"

namespace navsim {

/// Whether the NPC is conversing, as the talker or as the player, or is a talker in a queue.
[[nodiscard]] bool is_in_talk(const Scene& scene, NpcId id);
/// Ends that conversation, or takes it out of the queue.
void end_talk(const Scene& scene, NpcId id);

/// The proximity phase of a tick.
void mind_proximity(const Scene& scene);

}  // namespace navsim
