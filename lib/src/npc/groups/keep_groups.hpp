// What the members of one `go_to` do about each other on the way.
#pragma once

#include <span>

#include "npc/arrivals/review.hpp"
#include "npc/state/transitions.hpp"

namespace navsim {

/// A few times a second: matches the paces of those who go `together`, and has those whose order has changed in
/// a squeeze swap their slots. A formation that fell short of its goal is formed anew when a way opens.
void keep_groups(const StepContext& step, Orders& orders, Transitions& transitions,
                 std::span<const GridChange> changes);

}  // namespace navsim
