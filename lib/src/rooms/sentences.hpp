// Describes rooms and locations in English, for people and language models.
#pragma once

#include <string>
#include <vector>

#include "npc/state/npcs.hpp"
#include "rooms/layout.hpp"

namespace navsim {

/// Joins the items as "a, b and c". An empty list gives "none".
[[nodiscard]] std::string listed(const std::vector<std::string>& items);
/// The zone's full name, such as "northwest".
[[nodiscard]] std::string in_words(Zone zone);
/// The NPC's name, or its id if it has no name.
[[nodiscard]] std::string session_key(const Npcs& npcs, Row row);

[[nodiscard]] std::string describe_room(const Grid& grid, const Room& room);
[[nodiscard]] Location locate_npc(const Layout& layout, const Npcs& npcs, Row row);

}  // namespace navsim
