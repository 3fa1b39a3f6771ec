// What an NPC with a status does when it has no order.
#pragma once

#include "rooms/room_state.hpp"

namespace navsim {

void follow_routines(const StepContext& step, const RoomAccess& rooms, std::span<Tick> routine_at);

}  // namespace navsim
