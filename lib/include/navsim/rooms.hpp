// Rooms and their props. Cells here are the room's own: [0, 0] is its north-west corner.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <navsim/types.hpp>

namespace navsim {

inline constexpr std::size_t kMaxRooms = 4096;
inline constexpr std::size_t kMaxPropsInRoom = 4096;
inline constexpr std::int32_t kMaxPropSpan = 64;
inline constexpr std::size_t kMaxTextLength = 1000;  ///< Characters of a target, or of what an NPC says.

/// Thirds of a room, row after row.
enum class Zone : std::uint8_t { kNw, kN, kNe, kW, kCenter, kE, kSw, kS, kSe };
constexpr auto names_of(Zone /*tag*/) {
  return spellings("nw", "n", "ne", "w", "center", "e", "sw", "s", "se");
}

struct Prop {
  std::string id{};  ///< Its kind, such as "desk". Several may share one.
  Cell at{};
  std::array<std::int32_t, 2> span{1, 1};
  bool solid = true;

  static void fields(auto& self, auto& visit) {
    visit(self.id, Field("id", "What it is called. Several may share a name.").required());
    visit(self.at, Field("at", "Its north-west cell, counted from the room's.").required());
    visit(self.span,
          Field("span", "Width and depth, cut off at the room's edge.").in(1, kMaxPropSpan, "cells"));
    visit(self.solid, Field("solid", "It blocks like a wall."));
  }
};

struct Room {
  std::string id{};
  std::string name{};
  Area area{};
  bool walled = false;
  std::vector<Cell> doors{};
  std::optional<Cell> center{};
  std::vector<Prop> props{};
  std::vector<Cell> work{};
  std::vector<Cell> coffee{};
  std::vector<Cell> sleep{};

  static void fields(auto& self, auto& visit) {
    visit(self.id, Field("id", "Its name in commands, events and URLs.").required());
    visit(self.name, Field("name", "Its name for people; by default made from the id."));
    visit(self.area, Field("area", "Where it lies on the map.").required());
    visit(self.walled, Field("walled", "Make its border wall, and the rest floor."));
    visit(self.doors, Field("doors", "Cells of the border that become open doors."));
    visit(self.center, Field("center", "Props are approached from this side; by default the middle."));
    visit(self.props, Field("props", "What stands in it."));
    visit(self.work, Field("work", "Where `active` NPCs work."));
    visit(self.coffee, Field("coffee", "Where `idle` NPCs get coffee."));
    visit(self.sleep, Field("sleep", "Where `sleeping` NPCs sleep."));
  }
};

[[nodiscard]] Zone zone_of(const Room& room, Cell own);
/// The cells of the map that a prop covers.
[[nodiscard]] Area footprint(const Room& room, const Prop& prop);
/// "lab-door-1" for the first of the doors of "lab", counted by row and then column.
[[nodiscard]] std::string door_id(const Room& room, std::size_t index);
/// "Server Rack" for "server-rack".
[[nodiscard]] std::string display_name(std::string_view id);
/// Its `name`, or one made from its id.
[[nodiscard]] std::string display_name(const Room& room);

/// Where an NPC is. Outside every room, only `sentence` says anything.
struct Location {
  std::string room{};
  Cell cell{};
  Zone zone = Zone::kCenter;
  std::optional<Prop> nearest_prop{};
  std::string sentence{};
};

}  // namespace navsim
