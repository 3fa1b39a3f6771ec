// What an order must be for a world to accept it.
#pragma once

#include <functional>

#include "grid/refusal.hpp"
#include "npc/state/step_context.hpp"

namespace navsim {

using FindNpc = std::function<std::optional<NpcId>(const NpcRef&)>;

/// Checks an order against the map, finds its target, and fills in the record that NPCs can then be given.
[[nodiscard]] Outcome make_record(const StepContext& step, const Order& order, const FindNpc& find,
                                  OrderRecord& record);

/// For an NPC that is told to chase, flee or look at itself.
[[nodiscard]] Refusal own_target();

}  // namespace navsim
