// Moving NPCs out of the way of a building.
#pragma once

#include "grid/refusal.hpp"
#include "npc/commands/command_context.hpp"

namespace navsim {

/// Puts each of `rows` on the free cell outside the area that is the shortest walk from it. If one has nowhere
/// to go, nobody is moved. Call it before the area's cells change.
[[nodiscard]] Outcome displace_from(const CommandContext& context, std::span<const Row> rows, const Area& area);

}  // namespace navsim
