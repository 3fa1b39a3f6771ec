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

namespace navsim {

/// A solid prop is wall in the grid. This is what comes back when it goes.
struct Covered {
  std::uint32_t cell = 0;
  char ground = kFloor;

  static void fields(auto& self, auto& visit) {
    visit(self.cell, Field("cell"));
    visit(self.ground, Field("ground"));
  }
};

/// Copies of a world share one. A change makes a new one, through sealed().
struct Layout {
  std::vector<Room> rooms;       ///< By id; their props by row, then column.
  std::vector<Covered> covered;  ///< By cell index.

  // Derived by sealed().
  std::vector<std::string_view> labels;                      ///< Nothing, then each room's id.
  std::vector<std::pair<std::int64_t, std::int32_t>> tiles;  ///< Squares of the map, and the rooms on each.
  std::uint64_t hash = 0;

  [[nodiscard]] const Room* named(std::string_view id) const;
  /// Counted from 1; 0 for none. A wall that two share is the first one's.
  [[nodiscard]] std::int32_t number_at(Cell cell) const;
  [[nodiscard]] const Room* numbered(std::int32_t number) const {
    return number > 0 ? &rooms[number - 1] : nullptr;
  }

  static void fields(auto& self, auto& visit) {
    visit(self.rooms, Field("rooms"));
    visit(self.covered, Field("covered"));
  }
};

[[nodiscard]] std::shared_ptr<const Layout> sealed(Layout layout);

[[nodiscard]] constexpr Cell on_map(const Room& room, Cell own) {
  return {room.area.x0 + own.x, room.area.y0 + own.y, room.area.z};
}
[[nodiscard]] constexpr Cell in_room(const Room& room, Cell cell) {
  return {cell.x - room.area.x0, cell.y - room.area.y0};
}
[[nodiscard]] constexpr Area grown(const Area& area, std::int32_t by) {
  return {area.x0 - by, area.y0 - by, area.x1 + by, area.y1 + by, area.z};
}
/// Has no cells if they do not meet.
[[nodiscard]] constexpr Area shared_by(const Area& a, const Area& b) {
  return {std::max(a.x0, b.x0), std::max(a.y0, b.y0), std::min(a.x1, b.x1), std::min(a.y1, b.y1), a.z};
}
[[nodiscard]] constexpr Cell nearest_in(const Area& area, Cell to) {
  return {std::clamp(to.x, area.x0, area.x1), std::clamp(to.y, area.y0, area.y1), area.z};
}

// These give cells of the map.
/// Without its walls.
[[nodiscard]] Area floor_of(const Room& room);
[[nodiscard]] Cell middle_of(const Room& room);

/// Orders things by how far they are from a point: first in levels, then as the crow flies.
[[nodiscard]] std::pair<std::int32_t, std::int64_t> remoteness(const Area& area, Position from);

/// "desk" for a room's only desk, else "desk-2".
[[nodiscard]] std::string indexed_name(const Room& room, const Prop& prop);

/// A way in and out of a room.
struct Doorway {
  Direction side = Direction::kNorth;
  Area gap;     ///< On the border.
  Area inside;  ///< The cells just inside it.
};

/// The runs of open cells on a room's border, side by side from the north.
[[nodiscard]] std::vector<Doorway> doorways_of(const Grid& grid, const Room& room);

}  // namespace navsim
