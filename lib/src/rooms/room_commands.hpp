// The commands that start and end visits. Each field is already known to be in its range.
#pragma once

#include "grid/refusal.hpp"
#include "npc/commands/command_context.hpp"
#include "rooms/room_context.hpp"

namespace navsim {

[[nodiscard]] Outcome carry_out(const CommandContext& context, RoomContext& rooms, const Navigate& command);
[[nodiscard]] Outcome carry_out(const CommandContext& context, RoomContext& rooms,
                                const StopNavigation& command);
[[nodiscard]] Outcome carry_out(const CommandContext& context, RoomContext& rooms, const Say& command);
/// Runs the ordinary `set` command. If the status changes, also ends the NPC's visit and its routine's task.
[[nodiscard]] Outcome carry_out(const CommandContext& context, RoomContext& rooms, const Set& command);

}  // namespace navsim
