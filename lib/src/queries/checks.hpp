// What the queries share: refusing a bad one, and the obstacles of the body that it is about.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "world/ranges.hpp"
#include "world/simulation.hpp"

namespace navsim {

// All of these throw std::invalid_argument.

void require_valid(const Outcome& refused);
void require_on_map(const Grid& grid, Cell cell, const char* key);
void require_one_level(Position from, Position to);
[[nodiscard]] const Role& require_role(const Rules& rules, const std::string& name);

/// As a healthy NPC of that role has them. The keys must outlive the result.
[[nodiscard]] Obstacles obstacles_for(const Simulation& simulation, const std::string& role,
                                      std::optional<double> radius, std::span<const std::string> keys = {});
[[nodiscard]] inline Obstacles obstacles_for(const Simulation& simulation, const QueryAgent& agent) {
  return obstacles_for(simulation, agent.role, agent.radius, agent.keys);
}

}  // namespace navsim
