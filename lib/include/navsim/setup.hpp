// What a world is built from.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <navsim/commands.hpp>
#include <navsim/settings.hpp>
#include <navsim/types.hpp>

namespace navsim {

/// The map characters that the engine knows: floor, wall, rough ground, four slopes, stairs, three snags.
inline constexpr std::string_view kBuiltInCells = ".#,^v<>H_=!";

/// Ground of one's own.
struct Terrain {
  char symbol = '~';
  double speed_factor = 1;  ///< Times.

  static void fields(auto& self, auto& visit) {
    visit(self.symbol, Field("symbol", "A printable ASCII character that is not built in.").required());
    visit(self.speed_factor,
          Field("speed_factor", "Speed on it, over that on floor. At 0 only a role that lists it can use it.")
              .in(0, 10, "times"));
  }
};

struct Map {
  std::int32_t width = 0;
  std::int32_t height = 0;
  std::int32_t levels = 1;
  std::string cells{};
  std::vector<Area> indoor{};
  std::vector<Terrain> legend{};

  static void fields(auto& self, auto& visit) {
    visit(self.width, Field("width").in(1, kMaxMapSide));
    visit(self.height, Field("height").in(1, kMaxMapSide));
    visit(self.levels, Field("levels").in(1, kMaxMapSide));
    visit(self.cells, Field("cells", "One character a cell: row after row, level after level."));
    visit(self.indoor, Field("indoor", "Where nobody sprints."));
    visit(self.legend, Field("legend", "Terrain of your own, by its character."));
  }
};

[[nodiscard]] Map open_map(std::int32_t width, std::int32_t height);
/// A map of one level. Throws SetupError if the rows are ragged.
[[nodiscard]] Map map_from_rows(const std::vector<std::string>& rows);

/// What one kind of cell means to a role.
struct TerrainFactor {
  char symbol = '.';
  double speed_factor = 1;  ///< Times. Zero is impassable.

  friend constexpr bool operator==(const TerrainFactor&, const TerrainFactor&) = default;

  static void fields(auto& self, auto& visit) {
    visit(self.symbol, Field("symbol").required());
    visit(self.speed_factor, Field("speed_factor").in(0, 10, "times"));
  }
};

inline constexpr double kMinMass = 0.001;
inline constexpr double kMaxMass = 1'000'000;
/// The layers that every world has. Bodies in kNoLayer collide with nobody.
inline constexpr std::string_view kGroundLayer = "ground";
inline constexpr std::string_view kAirLayer = "air";
inline constexpr std::string_view kNoLayer = "none";

struct Role {
  std::string name{};
  double speed_factor = 1;         ///< Times.
  std::optional<double> radius{};  ///< Cells.
  std::vector<TerrainFactor> terrain{};
  bool flies = false;
  std::optional<double> mass{};
  std::string layer{};

  [[nodiscard]] std::string_view layer_or_default() const {
    const std::string_view usual = flies ? kAirLayer : kGroundLayer;
    return layer.empty() ? usual : std::string_view(layer);
  }

  static void fields(auto& self, auto& visit) {
    visit(self.name, Field("name").required());
    visit(self.speed_factor, Field("speed_factor", "Its speed, over `base_speed`.").in(0, 100, "times"));
    visit(self.radius, Field("radius", "Body radius.").in(kMinRadius, kMaxRadius, "cells"));
    visit(self.terrain, Field("terrain", "Its own speed factor on a map character; 0 is impassable.")
                            .in(0, 10, "times")
                            .since(3));
    visit(self.flies, Field("flies", "Every cell that `terrain` does not list is floor to it.").since(3));
    visit(self.mass, Field("mass", "Who moves whom; by default 1, or see `crowd.mass_by_size`.")
                         .in(kMinMass, kMaxMass)
                         .since(3));
    visit(self.layer,
          Field("layer", "It collides only within its layer: `ground`, `air` if it flies, `none` or your own.")
              .since(3));
  }
};

/// warrior, scout, merchant, farmer, priest, child and elder.
[[nodiscard]] std::vector<Role> built_in_roles();

/// A stored way that a partial path may be joined to, in either direction.
struct Route {
  std::string id{};
  std::vector<Cell> points{};

  static void fields(auto& self, auto& visit) {
    visit(self.id, Field("id", "Its name.").required());
    visit(self.points, Field("points", "At least two, each in a straight walk of the last.").required());
  }
};

/// The order of `doors`, `links`, `exits`, `npcs`, `bugs`, `rooms` and their props has no effect on the run.
struct Setup {
  std::uint64_t seed = 0;
  std::int32_t tick_rate = 60;  ///< Ticks a second.
  Settings settings{};
  std::vector<Role> roles{};
  Map map{};
  std::vector<AddDoor> doors{};
  std::vector<Route> routes{};
  std::vector<Cell> exits{};
  std::vector<SpawnNpc> npcs{};
  std::vector<SpawnBug> bugs{};
  std::vector<Room> rooms{};
  std::vector<AddLink> links{};

  static void fields(auto& self, auto& visit) {
    visit(self.seed, Field("seed", "Decides every random draw."));
    visit(self.tick_rate, Field("tick_rate", "How finely time is cut.").in(1, 1000, "ticks a second"));
    visit(self.settings, Field("settings", "Changes to the preset's numbers and rules."));
    visit(self.roles, Field("roles", "Roles of your own, or changes to built-in ones, by name."));
    visit(self.map, Field("grid", "The map."));
    visit(self.rooms, Field("rooms", "Named indoor rectangles with props in them."));
    visit(self.doors, Field("doors", "The doors at the start."));
    visit(self.links, Field("links", "The ledges, ladders and teleporters at the start."));
    visit(self.routes, Field("routes", "Stored ways that a partial path may join."));
    visit(self.exits, Field("exits", "Where bugs leave: floor cells, or cells of the row south of the map."));
    visit(self.npcs, Field("npcs", "The NPCs at the start."));
    visit(self.bugs, Field("bugs", "The bugs at the start."));
  }
};

/// A Setup that makes no world. `what()` says why, and the members say where.
class SetupError : public std::runtime_error {
 public:
  SetupError(std::string in_part, std::size_t at_index, std::string at_key, const std::string& message)
      : std::runtime_error(message), part(std::move(in_part)), index(at_index), key(std::move(at_key)) {}

  std::string part;   ///< A name from Setup's field list, such as "npcs".
  std::size_t index;  ///< The entry, if the part is a list.
  std::string key;    ///< The entry's field, such as "at" or "order.to". May be empty.
};

}  // namespace navsim
