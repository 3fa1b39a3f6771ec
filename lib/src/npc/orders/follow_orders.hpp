// The orders phase: what each kind of order does next.
#pragma once

#include "npc/state/transitions.hpp"

namespace navsim {

/// Begins new orders, keeps up with moving targets, and queues the searches that are due, in id order.
void follow_orders(const StepContext& step, Orders& orders, Transitions& transitions);

/// For an NPC that has got where its order sent it. The order ends, or sends it on.
void continue_order(const StepContext& step, Orders& orders, Transitions& transitions, Row row);

}  // namespace navsim
