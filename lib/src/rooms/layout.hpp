// The rooms and props of a world, and their geometry.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <navsim/rooms.hpp>

#include "grid/grid.hpp"
#include "math/geometry.hpp"
#include "rooms/prop_names.hpp"
#include "rooms/room_names.hpp"

namespace navsim {

/// The ground under one cell of a solid prop. The grid holds a wall there until the prop is removed.
struct Covered {
  std::uint32_t cell = 0;
  char ground = kFloor;

  static void fields(auto& self, auto& visit) {
    visit(self.cell, Field("cell"));
    visit(self.ground, Field("ground"));
  }
};

/// Shared between copies of a world, and so changed only through RoomContext::edit_layout().
struct Layout {
  std::vector<Room> rooms;       ///< Sorted by id. Their props are sorted by row, then column.
  std::vector<Covered> covered;  ///< Sorted by cell index.

  // Derived by sealed().
  std::vector<std::string_view> labels;                      ///< By room number: "" for none, then the ids.
  std::vector<std::pair<std::int64_t, std::int32_t>> tiles;  ///< Spatial index: (map tile, room number).
  std::shared_ptr<const RoomNames> names;                    ///< Copies share it, since only props change.
  PropNames prop_names;  ///< add_prop() adds to it at once, for the later commands of its tick.
  std::uint64_t hash = 0;

  [[nodiscard]] const Room* named(std::string_view id) const;
  /// The number of the room at a cell, counted from 1, or 0 for none. A shared wall belongs to the first room.
  [[nodiscard]] std::int32_t number_at(Cell cell) const;
  [[nodiscard]] const Room* numbered(std::int32_t number) const {
    return number > 0 ? &rooms[number - 1] : nullptr;
  }

  static void fields(auto& self, auto& visit) {
    visit(self.rooms, Field("rooms"));
    visit(self.covered, Field("covered"));
  }
};

[[nodiscard]] std::shared_ptr<Layout> sealed(Layout layout);

[[nodiscard]] constexpr Cell on_map(const Room& room, Cell own) {
  return {room.area.x0 + own.x, room.area.y0 + own.y, room.area.z};
}
[[nodiscard]] constexpr Cell in_room(const Room& room, Cell cell) {
  return {cell.x - room.area.x0, cell.y - room.area.y0};
}
[[nodiscard]] constexpr Area grown(const Area& area, std::int32_t by) {
  return {area.x0 - by, area.y0 - by, area.x1 + by, area.y1 + by, area.z};
}
/// The intersection, which is empty if the areas do not overlap.
[[nodiscard]] constexpr Area shared_by(const Area& a, const Area& b) {
  return {std::max(a.x0, b.x0), std::max(a.y0, b.y0), std::min(a.x1, b.x1), std::min(a.y1, b.y1), a.z};
}
[[nodiscard]] constexpr Cell nearest_in(const Area& area, Cell to) {
  return {std::clamp(to.x, area.x0, area.x1), std::clamp(to.y, area.y0, area.y1), area.z};
}

// These two return map coordinates, not room coordinates.
/// The room's area without its walls.
[[nodiscard]] Area floor_of(const Room& room);
[[nodiscard]] Cell middle_of(const Room& room);

/// A sort key for the distance from a point: the difference in levels, then the squared straight-line distance.
[[nodiscard]] std::pair<std::int32_t, std::int64_t> remoteness(const Area& area, Position from);

/// A name for each of a room's props: "desk" for its only desk, else "desk-2".
[[nodiscard]] std::vector<std::string> indexed_names(const Room& room);

/// A way in and out of a room.
struct Doorway {
  Direction side = Direction::kNorth;
  Area gap;     ///< On the border.
  Area inside;  ///< The cells just inside it.
};

/// The runs of open cells on a room's border, listed for the north, east, south and west sides in turn.
[[nodiscard]] std::vector<Doorway> doorways_of(const Grid& grid, const Room& room);

}  // namespace navsim
