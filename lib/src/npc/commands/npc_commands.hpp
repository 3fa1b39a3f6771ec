// The commands that address NPCs. Each field is already known to be in its range.
#pragma once

#include <navsim/commands.hpp>

#include "grid/refusal.hpp"
#include "npc/commands/command_context.hpp"

namespace navsim {

[[nodiscard]] Outcome give_order(const CommandContext& context, const Squad& squad, const Order& order);
[[nodiscard]] Outcome remove_npcs(const CommandContext& context, const Squad& squad);

[[nodiscard]] Outcome carry_out(const CommandContext& context, const Stop& command);
[[nodiscard]] Outcome carry_out(const CommandContext& context, const Replan& command);
[[nodiscard]] Outcome carry_out(const CommandContext& context, const EndConversation& command);
[[nodiscard]] Outcome carry_out(const CommandContext& context, const LookAt& command);
[[nodiscard]] Outcome carry_out(const CommandContext& context, const Set& command);
[[nodiscard]] Outcome carry_out(const CommandContext& context, const Teleport& command);
[[nodiscard]] Outcome carry_out(const CommandContext& context, const Push& command);

}  // namespace navsim
