// The invariants of a whole world.
#include "npc/state/validate.hpp"

#include "rooms/furnishing.hpp"
#include "world/ranges.hpp"
#include "world/simulation.hpp"

namespace navsim {

std::optional<std::string> validate_state(const WorldState& state, const Rules& rules, const Grid& grid) {
  if (const Outcome refused = check_ranges(state)) {
    return refused->key + ": " + refused->message;
  }
  if (state.time_owed < 0 || state.time_owed >= std::nano::den) {
    return "the time that advance() has left over is out of range";
  }
  if (!state.congestion.is_canonical()) {
    return "the overlay of path costs is out of order";
  }
  if (auto fault = validate_npcs(state.npcs, rules, grid)) {
    return fault;
  }
  if (!are_rooms_sound(state.rooms, grid, state.npcs)) {
    return "the rooms, their props or the visits to them do not fit the map";
  }
  return std::nullopt;
}

std::optional<std::string> validate(const Simulation& simulation, bool checks_grid) {
  auto fault = checks_grid ? simulation.grid.validate() : std::nullopt;
  fault = fault ? fault : validate_state(simulation.state, *simulation.rules, simulation.grid);
  return fault ? fault : simulation.state.swarm.validate(simulation.grid);
}

std::optional<std::string> World::validate() const { return navsim::validate(*simulation_, true); }

}  // namespace navsim
