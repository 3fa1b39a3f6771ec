// Climbing between levels.
#pragma once

#include "npc/scene.hpp"

namespace navsim {

/// Advances each NPC that is on stairs, and lands it on the next level when there is room. Whoever is in
/// the way there has its intent turned aside. Runs between follow_ways() and steering.
void climb_stairs(const Scene& scene);

}  // namespace navsim
