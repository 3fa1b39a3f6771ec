// The commands that address NPCs. Each field is already known to be in its range.
#pragma once

#include <navsim/commands.hpp>

#include "grid/refusal.hpp"
#include "npc/scene.hpp"

namespace navsim {

[[nodiscard]] Outcome give_order(const Scene& scene, const Squad& squad, const Order& order);
[[nodiscard]] Outcome remove_npcs(const Scene& scene, const Squad& squad);

[[nodiscard]] Outcome carry_out(const Scene& scene, const Stop& command);
[[nodiscard]] Outcome carry_out(const Scene& scene, const Replan& command);
[[nodiscard]] Outcome carry_out(const Scene& scene, const EndConversation& command);
[[nodiscard]] Outcome carry_out(const Scene& scene, const LookAt& command);
[[nodiscard]] Outcome carry_out(const Scene& scene, const Set& command);
[[nodiscard]] Outcome carry_out(const Scene& scene, const Teleport& command);

}  // namespace navsim
