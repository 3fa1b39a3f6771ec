// The searches phase: serving the queue of NPCs that wait for a path.
#pragma once

#include "npc/state/transitions.hpp"

namespace navsim {

/// A search as the settings would have it.
[[nodiscard]] SearchRequest search_request(const Rules& rules, Cell from, Cell to, const QueryFilter& filter);

/// Searches for as many of the queued NPCs as `path.searches_per_tick` allows, oldest first, and starts them
/// along their paths.
void search_paths(const StepContext& step, MoveRequests& moves, Locomotion& locomotion,
                  Transitions& transitions, WorkCounts& work);

}  // namespace navsim
