// From a Setup to tick 0.
#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

#include "npc/commands/spawning.hpp"
#include "rooms/furnishing.hpp"
#include "world/links.hpp"
#include "world/ranges.hpp"
#include "world/simulation.hpp"

namespace navsim {
namespace {

void throw_if(const Outcome& refused, const char* part, std::size_t index = 0) {
  if (refused) {
    throw SetupError(part, index, refused->key, refused->message);
  }
}

template <class List>
void check_each(const List& list, const char* part) {
  for (std::size_t i = 0; i < list.size(); ++i) {
    throw_if(check_ranges(list[i]), part, i);
  }
}

/// The cost of a step on slower ground would not fit its integer.
void check_factor(double factor, const char* part, std::size_t index, const char* key) {
  if (factor > 0 && factor < 0.01) {
    throw SetupError(part, index, key, "a speed factor is 0 for impassable ground, or from 0.01 to 10");
  }
}

void check_terrain(const Role& role, std::size_t i, std::span<const Terrain> legend) {
  for (const auto& [symbol, factor] : role.terrain) {
    check_factor(factor, "roles", i, "terrain");
    const bool is_known = kBuiltInCells.find(symbol) != std::string_view::npos ||
                          std::ranges::count(legend, symbol, &Terrain::symbol) > 0;
    if (!is_known || std::ranges::count(role.terrain, symbol, &TerrainFactor::symbol) > 1) {
      throw SetupError("roles", i, "terrain",
                       std::string("'") + symbol + "' must be listed once, and be one of " +
                           std::string(kBuiltInCells) + " or in the legend");
    }
  }
}

/// The roles are the setup's, or a snapshot's.
void check_classes(std::span<const Role> roles, std::span<const Terrain> legend) {
  constexpr std::size_t kMostTerrains = 64;  // Each takes a table the size of the map.
  std::vector<TerrainRules> terrains;
  std::set<std::string_view> layers{kGroundLayer, kAirLayer, kNoLayer};
  for (std::size_t i = 0; i < roles.size(); ++i) {
    check_terrain(roles[i], i, legend);
    if (const TerrainRules own = TerrainRules::of(roles[i]);
        own != TerrainRules() && std::ranges::count(terrains, own) == 0) {
      terrains.push_back(own);
    }
    for (const std::string_view known : layers) {
      const auto folded = [](char letter) {
        return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
      };
      if (known != roles[i].layer && std::ranges::equal(known, roles[i].layer, {}, folded, folded)) {
        throw SetupError(
            "roles", i, "layer",
            "there is a layer '" + std::string(known) + "'; spell it alike, as letter case matters");
      }
    }
    layers.insert(roles[i].layer_or_default());
    if (terrains.size() > kMostTerrains || layers.size() > kMostLayers) {
      throw SetupError("roles", i, "",
                       "the roles may have at most " + std::to_string(kMostTerrains) +
                           " different terrains, and " + std::to_string(kMostLayers - 3) +
                           " layers of your own");
    }
  }
}

void check_map(const Map& map) {
  throw_if(check_ranges(map), "grid");
  const std::int64_t cells = std::int64_t{map.width} * map.height * map.levels;
  if (cells > kMaxMapCells) {
    throw SetupError(
        "grid", 0, "",
        "the map has " + std::to_string(cells) + " cells, and the limit is " + std::to_string(kMaxMapCells));
  }
  if (cells != std::ssize(map.cells)) {
    throw SetupError("grid", 0, "cells", "a map of this size needs " + std::to_string(cells) + " characters");
  }
  std::string known(kBuiltInCells);
  for (std::size_t i = 0; i < map.legend.size(); ++i) {
    const auto code = static_cast<unsigned char>(map.legend[i].symbol);
    if (code <= ' ' || code > '~' || known.find(map.legend[i].symbol) != std::string::npos) {
      throw SetupError("grid", i, "legend",
                       "terrain needs a printable ASCII character of its own, and none of " + known);
    }
    check_factor(map.legend[i].speed_factor, "grid", i, "legend");
    known += map.legend[i].symbol;
  }
}

Rules make_rules(const Setup& setup) {
  constexpr std::size_t kMostRoles = 1000;  // They are looked up one by one.
  if (setup.roles.size() > kMostRoles) {
    throw SetupError("roles", kMostRoles, "", "a world has at most " + std::to_string(kMostRoles) + " roles");
  }
  check_each(setup.roles, "roles");
  check_classes(setup.roles, setup.map.legend);
  Rules rules{setup.seed, setup.tick_rate, setup.settings, built_in_roles(), setup.routes};
  for (const Role& role : setup.roles) {
    const auto same = std::ranges::find(rules.roles, role.name, &Role::name);
    if (same == rules.roles.end()) {
      rules.roles.push_back(role);
    } else {
      *same = role;
    }
  }
  check_rules(rules);
  return rules;
}

void check_head_count(const Setup& setup) {
  std::int64_t agents = 0;
  const auto add = [&](const auto& entries, const char* part) {
    check_each(entries, part);
    for (std::size_t i = 0; i < entries.size(); ++i) {
      agents += entries[i].count.value_or(1);
      if (const Outcome refused = check_agent_count(agents)) {
        throw SetupError(part, i, refused->key, refused->message);
      }
    }
  };
  add(setup.npcs, "npcs");
  add(setup.bugs, "bugs");
}

void add_bugs(Simulation& simulation, const Setup& setup) {
  const BugContext context = simulation.bug_context();
  Swarm& swarm = simulation.state.swarm;
  check_each(setup.exits, "exits");
  if (!setup.exits.empty() && swarm.apply(SetExits{setup.exits}, context)) {
    for (std::size_t i = 0; i < setup.exits.size(); ++i) {  // To say which one.
      throw_if(swarm.apply(SetExits{{setup.exits[i]}}, context), "exits", i);
    }
  }
  std::vector<std::size_t> order(setup.bugs.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {},
                    [&](std::size_t i) { return std::tuple{!setup.bugs[i].at, setup.bugs[i].id, i}; });
  for (const std::size_t i : order) {
    throw_if(swarm.apply(setup.bugs[i], context), "bugs", i);
  }
  swarm.commit_commands();
}

/// Walls and doors go into the map before the grid is made, and props onto the grid.
void lay_ground(Simulation& simulation, const Setup& setup) {
  Map map = setup.map;
  std::vector<Door> doors = setup.doors;
  if (!setup.rooms.empty()) {
    check_map(map);
    check_each(setup.rooms, "rooms");
    stamp_rooms(setup.rooms, map, doors);
  }
  simulation.grid = make_grid(std::move(map), *simulation.rules, doors);
  simulation.state.rooms.layout = furnish(setup.rooms, simulation.grid);
  check_each(setup.links, "links");
  for (std::size_t i = 0; i < setup.links.size(); ++i) {
    throw_if(add_link(simulation, setup.links[i]), "links", i);
  }
  simulation.state.grid_changes.clear();
}

void check_routes(const Grid& grid, std::span<const Route> routes) {
  std::set<std::string_view> ids;
  for (std::size_t i = 0; i < routes.size(); ++i) {
    if (!ids.insert(routes[i].id).second) {
      throw SetupError("routes", i, "id", "another route has the id '" + routes[i].id + "'");
    }
    if (routes[i].points.size() < 2) {
      throw SetupError("routes", i, "points", "a route needs at least two points");
    }
    for (const Cell point : routes[i].points) {
      throw_if(grid.contains(point) ? Outcome() : off_the_map(grid, area_of(point), "points"), "routes", i);
    }
  }
}

}  // namespace

void check_rules(const Rules& rules) {
  throw_if(check_ranges(rules.settings), "settings");
  check_each(rules.routes, "routes");
  throw_if(check_ranges(rules), "tick_rate");
}

Grid make_grid(Map map, const Rules& rules, std::span<const Door> doors) {
  check_map(map);
  check_classes(rules.roles, map.legend);
  Grid grid(std::move(map), rules.settings.speed, {}, rules.roles);
  for (int code = 0; code < 256; ++code) {
    if (const auto symbol = static_cast<char>(code); grid.count_of(symbol) > 0 && !grid.knows(symbol)) {
      const Cell at = grid.cell_at(static_cast<std::uint32_t>(grid.map().cells.find(symbol)));
      throw SetupError("grid", 0, "cells",
                       "the character at " + to_text(at) + " is neither one of " + std::string(kBuiltInCells) +
                           " nor in the legend");
    }
  }
  for (std::size_t i = 0; i < grid.map().indoor.size(); ++i) {
    const Area& area = grid.map().indoor[i];
    throw_if(grid.contains(area) ? Outcome() : off_the_map(grid, area, "indoor"), "grid", i);
  }
  check_routes(grid, rules.routes);
  check_each(doors, "doors");

  // Checked as a whole and added at once, as adding doors one by one takes quadratic time.
  std::set<std::string_view> ids;
  std::set<std::uint32_t> cells;
  for (std::size_t i = 0; i < doors.size(); ++i) {
    throw_if(check_door(grid, rules, doors[i]), "doors", i);
    if (!ids.insert(doors[i].id).second) {
      throw SetupError("doors", i, "id", "another door has the id '" + doors[i].id + "'");
    }
    if (!cells.insert(grid.index(doors[i].at)).second) {
      throw SetupError("doors", i, "at", "there is already a door at " + to_text(doors[i].at));
    }
  }
  grid.add_doors(doors);
  return grid;
}

void build(Simulation& simulation, const Setup& setup) {
  simulation.rules = std::make_shared<const Rules>(make_rules(setup));
  check_head_count(setup);
  lay_ground(simulation, setup);
  std::size_t at_fault = 0;
  const StepContext step = simulation.step_context();
  Transitions transitions = simulation.transitions(step);
  Npcs& npcs = simulation.state.npcs;
  BodyIndex bodies(npcs, step.grid);
  TalkIndex talks(npcs.conversations.talks);
  const Outcome refused = spawn_npcs(
      {step, npcs, transitions, simulation.names, simulation.crowd, bodies, talks}, setup.npcs, at_fault);
  throw_if(refused, "npcs", at_fault);
  npcs.edits.commit(npcs.id, npcs);
  note_rooms(step, *simulation.state.rooms.layout, npcs.room);
  add_bugs(simulation, setup);
  chain_digest(simulation, 0);
}

}  // namespace navsim
