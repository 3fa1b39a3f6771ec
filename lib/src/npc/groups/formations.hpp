// Giving each member of a group its station: a slot of the formation that it can reach and that is free.
#pragma once

#include <span>
#include <vector>

#include "npc/commands/body_index.hpp"
#include "npc/state/step_context.hpp"

namespace navsim {

/// Whether the station fell short of a goal that the NPC can now reach.
[[nodiscard]] bool can_do_better(const StepContext& step, Row row, const Station& station);

/// One station for each of `rows`, which are in id order, or none if the order has no use for them. If they all
/// have their stations from the same click already, they keep those.
[[nodiscard]] std::vector<Station> stations_for(const StepContext& step, BodyIndex& bodies,
                                                std::span<const Row> rows, const Order& order);

/// The same for members who are under way, whatever stations they have.
[[nodiscard]] std::vector<Station> form_anew(const StepContext& step, BodyIndex& bodies,
                                             std::span<const Row> rows, const GoTo& order);

}  // namespace navsim
