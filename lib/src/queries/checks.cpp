#include "queries/checks.hpp"

#include <stdexcept>

#include "npc/commands/spawning.hpp"
#include "npc/state/transitions.hpp"

namespace navsim {

void require_valid(const Outcome& refused) {
  if (refused) {
    const bool names_key = refused->key.empty() || refused->message.starts_with('`');
    throw std::invalid_argument((names_key ? "" : "`" + refused->key + "`: ") + refused->message);
  }
}

void require_on_map(const Grid& grid, Cell cell, const char* key) {
  if (!grid.contains(cell)) {
    require_valid(off_the_map(grid, area_of(cell), key));
  }
}

void require_one_level(Position from, Position to) {
  if (from.z != to.z) {
    throw std::invalid_argument("`from` and `to` must be on one level");
  }
}

const Role& require_role(const Rules& rules, const std::string& name) {
  require_valid(check_role(rules, name, ""));
  return *rules.role_named(name);
}

Obstacles obstacles_for(const Simulation& simulation, const std::string& role, std::optional<double> radius,
                        std::span<const std::string> keys) {
  const Rules& rules = *simulation.rules;
  const Role& known = require_role(rules, role);
  const Fixed size = to_fixed(radius.value_or(known.radius.value_or(rules.settings.radius)));
  Identity identity;
  identity.role = role;
  return {simulation.grid,
          size,
          {.movement = {width_for(std::max(size, 1)), simulation.grid.terrain_of(known)},
           .role = known.name,
           .keys = keys,
           .speed = walking_speed(rules, identity, kCell)}};
}

}  // namespace navsim
