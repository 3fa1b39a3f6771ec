// Serving the search queue.
#pragma once

#include "npc/scene.hpp"

namespace navsim {

/// A search as the settings would have it.
[[nodiscard]] SearchRequest search_request(const Rules& rules, Cell from, Cell to, const QueryFilter& filter);

/// Searches for as many of the queued NPCs as the throttle allows, oldest first, and sets them on their ways.
void search_paths(const Scene& scene);

}  // namespace navsim
