// Orders as layers, and what each kind does next.
#pragma once

#include <functional>

#include "grid/refusal.hpp"
#include "npc/scene.hpp"

namespace navsim {

/// Checks an order against the map, and makes the layer that any number of NPCs can then be given.
[[nodiscard]] Outcome make_layer(const Scene& scene, Order order,
                                 const std::function<std::optional<NpcId>(const NpcRef&)>& find,
                                 OrderLayer& layer);

/// For an NPC that is told to chase, flee or look at itself.
[[nodiscard]] Refusal own_target();

/// Adds a layer, or replaces the one of equal priority. Returns whether it is now the one that drives.
bool add_layer(Mind& mind, OrderLayer layer);

/// Begins new orders, keeps up with moving targets, and queues the searches that are due, in id order.
void follow_orders(const Scene& scene);

/// The NPC has got where its order sent it: the order ends, or sends it on.
void finish_errand(const Scene& scene, Row row);

}  // namespace navsim
