// What the manual says a cell means to a role, and which legs of a path are links. Invariants and metrics share
// this, and the engine does not.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <span>

#include <navsim/world.hpp>

namespace navsim {

/// One that changes nothing, if there is none of that name.
[[nodiscard]] inline const Role& role_among(std::span<const Role> roles, std::string_view name) {
  static const Role plain;
  const auto found = std::ranges::find(roles, name, &Role::name);
  return found != roles.end() ? *found : plain;
}

/// The role's speed factor on a character, if that is not the map's own.
[[nodiscard]] inline std::optional<double> own_factor(const Role& role, char symbol) {
  const auto own = std::ranges::find(role.terrain, symbol, &TerrainFactor::symbol);
  if (own != role.terrain.end()) {
    return own->speed_factor;
  }
  return role.flies ? std::optional(1.0) : std::nullopt;
}

[[nodiscard]] inline bool can_be_on(const Map& map, const Role& role, char symbol) {
  if (symbol == '.' && role.terrain.empty()) {
    return true;
  }
  const auto terrain = std::ranges::find(map.legend, symbol, &Terrain::symbol);
  const bool is_open = symbol != '#' && (terrain == map.legend.end() || terrain->speed_factor > 0);
  return own_factor(role, symbol).value_or(is_open ? 1 : 0) > 0;
}

[[nodiscard]] inline bool heeds_doors(const Role& role) { return own_factor(role, '#').value_or(0) == 0; }

class LinkTimes {
 public:
  LinkTimes() = default;
  explicit LinkTimes(const World& world) {
    for (const NamedLink& link : world.links()) {
      const Tick ticks = link.open ? std::max<Tick>(link.time.to_ticks(world.tick_rate()), 1) : 0;
      ticks_[key_of(link.from, link.to)] = ticks;
      if (!link.one_way) {
        ticks_[key_of(link.to, link.from)] = ticks;
      }
    }
  }

  /// Zero, unless an open link leads from the one corner of a body's path to the other.
  [[nodiscard]] Tick ticks_between(Position from, Position to, Fixed radius) const {
    if (ticks_.empty()) {
      return 0;
    }
    const auto waypoint = [shift = standing_on({}, radius)](Position at) {
      return cell_of(Position{at.x - shift.x, at.y - shift.y, at.z});
    };
    const auto found = ticks_.find(key_of(waypoint(from), waypoint(to)));
    return found != ticks_.end() ? found->second : 0;
  }

 private:
  using Key = std::array<std::int32_t, 6>;
  [[nodiscard]] static Key key_of(Cell a, Cell b) { return {a.x, a.y, a.z, b.x, b.y, b.z}; }

  std::map<Key, Tick> ticks_;
};

}  // namespace navsim
