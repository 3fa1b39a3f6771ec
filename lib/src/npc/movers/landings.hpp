// Making room at the far end of stairs or a link.
#pragma once

#include <vector>

#include "npc/state/step_context.hpp"

namespace navsim {

/// Asks an NPC to walk in a direction for this tick, whatever else it wanted.
struct StepAside {
  Row row = 0;
  Vec2 heading{0, 0};
};

/// Asks whoever stands at the NPC's landing to step aside. Returns whether the landing is free.
bool clear_landing(const StepContext& step, Row row, Position landing, std::vector<StepAside>& asked);

}  // namespace navsim
