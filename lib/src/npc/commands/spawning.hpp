// Bringing NPCs into the world.
#pragma once

#include <cstddef>
#include <span>

#include "grid/refusal.hpp"
#include "npc/commands/command_context.hpp"

namespace navsim {

/// Spawns all the entries or none. On a refusal, `at_fault` is the entry's index. Commit `Npcs::edits`
/// afterward.
[[nodiscard]] Outcome spawn_npcs(const CommandContext& context, std::span<const SpawnNpc> entries,
                                 std::size_t& at_fault);

[[nodiscard]] Outcome check_role(const Rules& rules, const std::string& role, const char* key);

}  // namespace navsim
