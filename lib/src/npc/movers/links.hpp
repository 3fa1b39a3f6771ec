// Crossing timed links: ledges, ladders and teleporters. An NPC stays at the entrance for the link's time, and
// is then put at the far end. Each entrance takes one NPC at a time, so a crowd queues there.
#pragma once

#include <span>
#include <vector>

#include "npc/movers/landings.hpp"
#include "npc/state/transitions.hpp"

namespace navsim {

/// Lands those whose time is up, and lets in those who have reached a free entrance. Those who keep another
/// from landing are added to `asked`. It runs after follow_paths(), and before steering.
void cross_links(const StepContext& step, std::span<const NamedLink> links, Transitions& transitions,
                 std::vector<StepAside>& asked);

/// Takes away each path that leads over a link which is no longer open.
void drop_paths_over_closed_links(const StepContext& step, Locomotion& locomotion, Transitions& transitions);

}  // namespace navsim
