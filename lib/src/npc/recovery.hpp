// The ladders that a stalled NPC climbs, from a vault to giving up.
#pragma once

#include "npc/scene.hpp"

namespace navsim {

void recover_stuck(const Scene& scene);

}  // namespace navsim
