// Being sent to a prop or a place: the approach, the interaction, and the ways that it can end.
#pragma once

#include "rooms/reservations.hpp"
#include "rooms/room_state.hpp"
#include "rooms/targets.hpp"

namespace navsim {

/// `room` may be null.
[[nodiscard]] Visitor visitor_of(const Npcs& npcs, Row row, const Room* room);

/// Sends an NPC to a target, in place of any earlier one. False, with nothing changed, if it cannot get there.
/// `reservations` is serving that NPC.
bool start_visit(const StepContext& step, const RoomAccess& rooms, Reservations& reservations, Row row,
                 const Target& target);

/// Does nothing if the NPC is on no visit.
void cancel_visit(const StepContext& step, const RoomAccess& rooms, NpcId npc, CancelReason reason);
void cancel_visits_to(const StepContext& step, const RoomAccess& rooms, const std::string& prop,
                      const Area& area);

/// After the commands: reports the visits that these ended, and ends those whose time is up.
void keep_visits(const StepContext& step, const RoomAccess& rooms);
/// After the moves: reports arrivals and failures, and turns visitors toward their props.
void settle_visits(const StepContext& step, const RoomAccess& rooms, Facings& facings);

}  // namespace navsim
