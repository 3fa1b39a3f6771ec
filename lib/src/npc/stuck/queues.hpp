// Queues. Whoever is held up by others who are bound its way is as stuck as the least stuck of them.
#pragma once

#include "npc/state/step_context.hpp"

namespace navsim {

/// Passes word of progress, and of a meeting of crowds, between bodies that hold each other up.
void share_progress(const StepContext& step, StuckRecovery& recovery);

/// A queue moves in fits and starts, so those in one are given 3 s for its next move.
[[nodiscard]] inline bool waits_in_queue(const StepContext& step, Row row) {
  const Progress& progress = step.npcs.recovery.progress[row];
  return progress.queued > 0 && progress.stall < 6 * step.half_second();
}

}  // namespace navsim
