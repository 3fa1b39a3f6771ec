// Putting rooms and props into the grid, and taking props out again.
#pragma once

#include <functional>
#include <span>

#include "grid/refusal.hpp"
#include "rooms/premises.hpp"

namespace navsim {

/// Checks the rooms, and adds their walls, doors and indoor areas. Throws SetupError.
void stamp_rooms(std::span<const Room> rooms, Map& map, std::vector<Door>& doors);
/// Puts the props of stamped rooms on a grid that nothing has been derived from yet. Throws SetupError.
[[nodiscard]] std::shared_ptr<const Layout> furnish(std::span<const Room> rooms, Grid& grid);
/// Makes loaded premises ready for use. False if no world could have them.
[[nodiscard]] bool restore_premises(Premises& premises, const Grid& grid, const Npcs& npcs);

/// Changes a cell of a running world.
using Painter = std::function<void(Cell, char)>;

[[nodiscard]] Outcome add_prop(const Scene& scene, Premises& premises, const AddProp& command,
                               const Painter& paint);
[[nodiscard]] Outcome remove_prop(const Scene& scene, Premises& premises, const RemoveProp& command,
                                  const Painter& paint);

[[nodiscard]] bool has_solid_prop(const Layout& layout, const Area& area);
[[nodiscard]] Refusal no_such_room(const Layout& layout, const std::string& id);

/// Brings each NPC's `room` into line with where it stands.
void note_rooms(const Scene& scene, const Layout& layout);

}  // namespace navsim
