// Why every walk ends.
//
// A move request keeps the shortest length of path that it has ever had left. That length cannot rise or go
// below zero, and the NPC gives up unless it falls by a fixed step every so often. So the request ends in
// bounded time, whatever steering, contacts, traffic and recovery do. An NPC that is set back, by a detour or
// by giving way, gets an allowance in which to make that up. The allowance is bounded too, by the longest path
// on the map. The one exception is the queue at a link, which waits for as long as others keep crossing.
#pragma once

#include "npc/state/transitions.hpp"

namespace navsim {

void require_headway(const StepContext& step, MoveRequests& moves, Transitions& transitions);

}  // namespace navsim
