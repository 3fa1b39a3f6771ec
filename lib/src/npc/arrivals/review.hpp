// What each NPC makes of its move: has it arrived, is it getting anywhere, and is its path still good?
#pragma once

#include <vector>

#include "npc/state/step_context.hpp"

namespace navsim {

/// Cells that changed lately. The entry is kept until every NPC has checked its path against it.
struct GridChange {
  Area area;
  Tick tick = 0;
  bool opens = false;  ///< Whether it may have made some way shorter.

  static void fields(auto& self, auto& visit) {
    visit(self.area, Field("area"));
    visit(self.tick, Field("tick").in(0, kMaxTicks));
    visit(self.opens, Field("opens").since(3));
  }
};

/// Signals arrivals, notes stalls and marks paths as stale, for the phases that act on those. It also keeps
/// each path up to date: it skips corners that were missed, and smooths the next stretch.
void review_moves(const StepContext& step, Locomotion& locomotion, MoveRequests& moves, StuckRecovery& recovery,
                  std::vector<GridChange>& changes);

}  // namespace navsim
