// Visits: an NPC walks to a prop or a place, and stays there until its time is up or the visit is cancelled.
#pragma once

#include "rooms/reservations.hpp"
#include "rooms/room_state.hpp"
#include "rooms/targets.hpp"

namespace navsim {

/// `room` may be null.
[[nodiscard]] Visitor visitor_of(const Npcs& npcs, Row row, const Room* room);
/// Names each prop so that a search of the room `room_id` finds only that one.
[[nodiscard]] std::vector<PropMatch> matches_of(std::span<const Target> props, std::string_view room_id);

/// Starts a visit, which replaces the NPC's current one. Returns false, and changes nothing, if the NPC cannot
/// reach the target. Call it inside `reservations.serve()` for that NPC.
/// `equals` are all the props that fitted the request, for the event to list.
bool start_visit(const StepContext& step, const RoomAccess& rooms, Reservations& reservations, Row row,
                 const Target& target, std::span<const Target> equals = {});

/// Does nothing if the NPC has no visit in progress.
void cancel_visit(const StepContext& step, const RoomAccess& rooms, NpcId npc, CancelReason reason);
void cancel_visits_to(const StepContext& step, const RoomAccess& rooms, const std::string& prop,
                      const Area& area);

/// Runs after the tick's commands. Reports the visits that a command ended, and ends those whose time is up.
void keep_visits(const StepContext& step, const RoomAccess& rooms);
/// Runs after the NPCs have moved. Reports arrivals and failures, and turns visitors toward their props.
void settle_visits(const StepContext& step, const RoomAccess& rooms, Facings& facings);

}  // namespace navsim
