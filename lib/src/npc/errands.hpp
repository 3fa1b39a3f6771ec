// The small moves that orders, recovery and yielding are made of: set out, take a way, halt, give up.
#pragma once

#include <memory>
#include <string>

#include "npc/scene.hpp"

namespace navsim {

[[nodiscard]] const OrderOptions& options_of(const OrderLayer& layer);
/// Of the order that drives; empty if there is none.
[[nodiscard]] std::string label_of(const Npcs& npcs, Row row);

/// The length of the way that is still ahead of an NPC that is following one.
[[nodiscard]] float rest_of_way(const Npcs& npcs, Row row);

/// Makes `goal` the errand, and asks for a path to it. An earlier way is walked on meanwhile.
void head_for(const Scene& scene, Row row, Position goal, double within);
/// Joins the search queue, unless it is in it or has no errand.
void request_search(const Scene& scene, Row row);

/// Starts along a way, which ends when the NPC is `within` of its last corner.
void take_way(Npcs& npcs, Row row, std::shared_ptr<const Way> way, Fixed within);
/// Heads for another corner of the present way.
void take_corner(Npcs& npcs, Row row, std::uint32_t cursor);

/// Drops the way and any search, so that the NPC brakes.
void halt(Npcs& npcs, Row row);
/// Halts, and lets the top layer begin afresh in the next orders phase.
void start_over(Npcs& npcs, Row row);
/// Ends the order that drives.
void end_order(Npcs& npcs, Row row);
void give_up(const Scene& scene, Row row, GiveUpReason reason);

/// Puts an NPC somewhere else, at rest.
void teleport(const Scene& scene, Row row, Position to);

/// Clears the count of a stall, and the steps that recovery has taken in it.
void forget_stall(Npcs& npcs, Row row);
/// Brings the `activity` field into line with the flags and the orders.
void show_activity(Npcs& npcs, Row row);

}  // namespace navsim
