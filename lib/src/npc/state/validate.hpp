// The invariants of the NPCs' state, which hold between ticks.
#pragma once

#include <optional>
#include <string>

#include "grid/grid.hpp"
#include "npc/state/npcs.hpp"
#include "npc/state/rules.hpp"

namespace navsim {

/// The first broken invariant, in words. Each field is known to be in its range, and nothing else is assumed,
/// so this is also what keeps a damaged snapshot from crashing a phase.
[[nodiscard]] std::optional<std::string> validate_npcs(const Npcs& npcs, const Rules& rules, const Grid& grid);

}  // namespace navsim
