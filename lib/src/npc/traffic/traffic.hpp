// The traffic phase: who goes first among NPCs that hold each other up. It leaves alone any NPC that has
// neither touched another nor stalled beside one.
#pragma once

#include "npc/state/transitions.hpp"
#include "npc/traffic/right_of_way.hpp"

namespace navsim {

/// Decides who follows and who yields, if a round is due. It runs after follow_paths(), and reads the intents.
void direct_traffic(const StepContext& step, TrafficScratch& scratch, Traffic& traffic, StuckRecovery& recovery,
                    Transitions& transitions);

/// After the move: brings those who have been held up under the rules of traffic.
void note_hold_ups(const StepContext& step, Traffic& traffic);

}  // namespace navsim
