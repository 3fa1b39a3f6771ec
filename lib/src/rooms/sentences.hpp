// Rooms and places, in words for people and language models.
#pragma once

#include <string>
#include <vector>

#include "npc/state/npcs.hpp"
#include "rooms/layout.hpp"

namespace navsim {

/// "a, b and c", or "none".
[[nodiscard]] std::string listed(const std::vector<std::string>& items);
/// "northwest".
[[nodiscard]] std::string in_words(Zone zone);
/// Its name, or its id if it has none.
[[nodiscard]] std::string session_key(const Npcs& npcs, Row row);

[[nodiscard]] std::string describe_room(const Grid& grid, const Room& room);
[[nodiscard]] Location locate_npc(const Layout& layout, const Npcs& npcs, Row row);

}  // namespace navsim
