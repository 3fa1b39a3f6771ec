// Repairing a path: searching only as far as a point some way along it, and keeping the rest. NPCs in a crowd
// are pushed off their paths all the time, and a search to the goal for each would cost more than the rest of
// the tick.
#pragma once

#include <optional>
#include <vector>

#include "npc/state/step_context.hpp"

namespace navsim {

/// Where a repair joins the old path.
struct Rejoin {
  Cell cell;
  std::uint32_t corner = 0;  ///< The old path's first corner after that cell.
};

/// Nothing, if the NPC needs a whole new path, or has little of the old one left.
[[nodiscard]] std::optional<Rejoin> find_rejoin(const StepContext& step, Row row);

/// The NPC's path, with all before the rejoin replaced by `found`, which ends at the rejoin's cell.
[[nodiscard]] NpcPath repaired(const StepContext& step, Row row, const Obstacles& obstacles, const Path& found,
                               Rejoin rejoin);

}  // namespace navsim
