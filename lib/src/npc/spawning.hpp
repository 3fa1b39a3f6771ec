// Bringing NPCs into the world, and taking them out.
#pragma once

#include <cstddef>
#include <span>

#include "grid/refusal.hpp"
#include "npc/scene.hpp"

namespace navsim {

/// Spawns all the entries or none. Several are allowed only while there are no NPCs yet. On a refusal,
/// `at_fault` is the entry's index.
[[nodiscard]] Outcome spawn_npcs(const Scene& scene, std::span<const SpawnNpc> entries, std::size_t& at_fault);

[[nodiscard]] Outcome check_role(const Rules& rules, const std::string& role, const char* key);

/// Removes those marked kLeaving. Rows shift.
void remove_leavers(const Scene& scene);

}  // namespace navsim
