// Putting rooms and props into the grid, and taking props out again.
#pragma once

#include <functional>
#include <span>

#include "grid/refusal.hpp"
#include "rooms/room_context.hpp"

namespace navsim {

/// Checks the rooms, and adds their walls, doors and indoor areas. Throws SetupError.
void stamp_rooms(std::span<const Room> rooms, Map& map, std::vector<Door>& doors);
/// Puts the rooms' props on the grid. Call it after stamp_rooms(), and before any table is built from the grid.
/// Throws SetupError.
[[nodiscard]] std::shared_ptr<const Layout> furnish(std::span<const Room> rooms, Grid& grid);
/// Whether the rooms fit the map and each other, and every list is sorted.
[[nodiscard]] bool are_rooms_sound(const RoomState& rooms, const Grid& grid, const Npcs& npcs);

/// The access to a running world that adding or removing a prop needs.
struct MapAccess {
  std::function<void(Cell, char)> set_cell;
  std::function<bool(const Area&)> is_occupied;  ///< By any NPC or bug.
};

[[nodiscard]] Outcome add_prop(const StepContext& step, RoomContext& rooms, const AddProp& command,
                               const MapAccess& map);
[[nodiscard]] Outcome remove_prop(const StepContext& step, RoomContext& rooms, const RemoveProp& command,
                                  const MapAccess& map);

[[nodiscard]] bool has_solid_prop(const Layout& layout, const Area& area);
[[nodiscard]] Refusal no_such_room(const Layout& layout, const std::string& id);

/// Updates each NPC's `room` from where it stands.
void note_rooms(const StepContext& step, const Layout& layout, std::span<std::int32_t> room);

}  // namespace navsim
