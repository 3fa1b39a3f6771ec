// What is behind a World.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <navsim/world.hpp>

#include "bugs/swarm.hpp"
#include "npc/scene.hpp"
#include "rooms/premises.hpp"
#include "world/archive.hpp"

namespace navsim {

/// All that the future depends on, beside the rules and the grid.
struct WorldState {
  Tick tick = 0;
  std::uint64_t digest = 0;
  std::int64_t time_owed = 0;  ///< What advance() has left over, in nanoseconds times the tick rate.
  std::vector<Command> pending;
  Npcs npcs;
  Affairs affairs;
  Swarm swarm;
  Premises premises;

  /// Without `pending`, whose commands have yet to be checked, and `time_owed`, which is the host's own.
  static void fields(auto& self, auto& visit) {
    visit(self.tick, Field("tick").in(0, kMaxTicks));
    visit(self.digest, Field("digest"));
    visit(self.npcs, Field("npcs"));
    visit(self.affairs, Field("affairs"));
    visit(self.swarm, Field("swarm"));
    visit(self.premises, Field("premises"));
  }
};

/// What a copy of a world takes along.
struct WorldContent {
  std::shared_ptr<const Rules> rules;
  Grid grid;
  WorldState state;
  Planner planner;
  std::vector<Event> events;
  std::array<std::int64_t, std::variant_size_v<Event>> event_counts{};
  /// In `events`: where each command of the last tick began, and where the last ended.
  std::vector<std::size_t> command_marks;
  std::vector<Cell> changed_cells;
  WorkCounts work;
};

struct HashedArray {
  std::span<const std::byte> bytes;
  std::uint64_t hash = 0;
};

struct Simulation : WorldContent {
  HostOptions host;
  Crowd crowd;
  Directory directory;
  Writer<Scope::kObservable> digest_input;
  std::vector<HashedArray> digest_arrays;
  std::vector<PhaseTime> phase_times;

  [[nodiscard]] Scene scene();
  [[nodiscard]] BugContext bug_context();
  /// Changes a cell, and lists it. note_grid_change() must follow.
  void set_cell(Cell cell, char symbol);
  /// Tells all who keep something derived from the grid.
  void note_grid_change(const Area& area);
};

/// Throws SetupError.
void build(Simulation& simulation, const Setup& setup);
/// The checks that a Setup and a snapshot share. They throw SetupError.
void check_rules(const Rules& rules);
[[nodiscard]] Grid make_grid(Map map, const Rules& rules, std::span<const Door> doors);

/// Carries out the pending commands, in order.
void apply_commands(Simulation& simulation);
/// What a door must be, to be added to this grid.
[[nodiscard]] Outcome check_door(const Grid& grid, const Rules& rules, const Door& door);

/// One tick. It adds to `events` and `changed_cells`.
void run_tick(Simulation& simulation);
/// Chains this tick's digest, over the events from `first_event` on.
void chain_digest(Simulation& simulation, std::size_t first_event);

}  // namespace navsim
