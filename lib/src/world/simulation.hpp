// What is behind a World.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <navsim/world.hpp>

#include "bugs/swarm.hpp"
#include "npc/arrivals/review.hpp"
#include "npc/commands/command_context.hpp"
#include "npc/doors/doors.hpp"
#include "npc/traffic/right_of_way.hpp"
#include "rooms/room_state.hpp"
#include "world/archive.hpp"

namespace navsim {

/// All that the future depends on, beside the rules and the grid.
struct WorldState {
  Tick tick = 0;
  std::uint64_t digest = 0;
  std::int64_t time_owed = 0;  ///< What advance() has left over, in nanoseconds times the tick rate.
  std::vector<Command> pending;
  Npcs npcs;
  std::vector<GridChange> grid_changes;
  std::vector<PendingDoor> pending_doors;
  CostOverlay congestion;  ///< Where walkers have lately been held up, as extra costs for detours.
  Swarm swarm;
  RoomState rooms;
  std::vector<NamedLink> links;  ///< In the order of their ids.

  /// Without `pending`, whose commands have yet to be checked, and `time_owed`, which is the host's own.
  static void fields(auto& self, auto& visit) {
    visit(self.tick, Field("tick").in(0, kMaxTicks));
    visit(self.digest, Field("digest"));
    visit(self.npcs, Field("npcs"));
    Npcs::shared_fields(self.npcs, visit);
    visit(self.grid_changes, Field("grid_changes"));
    visit(self.pending_doors, Field("pending_doors"));
    visit(self.congestion, Field("congestion"));
    visit(self.swarm, Field("swarm"));
    visit(self.rooms, Field("rooms"));
    visit(self.links, Field("links").since(3).input());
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
  std::vector<OrderStatus> ended_orders;
  WorkCounts work;
};

struct HashedArray {
  std::span<const std::byte> bytes;
  std::uint64_t hash = 0;
};

struct Simulation : WorldContent {
  HostOptions host;
  const Kernels* kernels = kernels_for({});
  Crowd crowd;
  TrafficScratch traffic_scratch;
  NameIndex names;
  FloodCache floods;
  Writer<Scope::kHashed> digest_input;
  std::vector<HashedArray> digest_arrays;
  std::vector<PhaseTime> phase_times;

  [[nodiscard]] StepContext step_context();
  [[nodiscard]] Transitions transitions(const StepContext& step) {
    return {step, state.npcs, crowd, events, ended_orders};
  }
  [[nodiscard]] DoorAccess door_access(BodyIndex& bodies);
  [[nodiscard]] BugContext bug_context();
  [[nodiscard]] Features features() const;
  [[nodiscard]] bool has_bug_in(const Area& area) const;
  /// Whether a wall there would bury any NPC, active or not, or any bug.
  [[nodiscard]] bool is_occupied(BodyIndex& bodies, const Area& area) const;
  /// Changes a cell, and lists it. note_grid_change() must follow.
  void set_cell(Cell cell, char symbol);
  /// Tells everything that keeps a table derived from the grid. `opens` if some way may now be shorter.
  void note_grid_change(const Area& area, bool opens);
};

/// Throws SetupError.
void build(Simulation& simulation, const Setup& setup);
/// The checks that a Setup and a snapshot share. They throw SetupError.
void check_rules(const Rules& rules);
[[nodiscard]] Grid make_grid(Map map, const Rules& rules, std::span<const Door> doors);

/// Carries out the pending commands, in order.
void apply_commands(Simulation& simulation, const StepContext& step, Transitions& transitions);
/// What a door must be, to be added to this grid.
[[nodiscard]] Outcome check_door(const Grid& grid, const Rules& rules, const Door& door);

/// The first broken invariant of the state itself, in words. It assumes nothing, so it can check a snapshot.
[[nodiscard]] std::optional<std::string> validate_state(const WorldState& state, const Rules& rules,
                                                        const Grid& grid);
/// The same, with the tables that are derived from the state.
[[nodiscard]] std::optional<std::string> validate(const Simulation& simulation, bool checks_grid);

/// One tick. It adds to `events` and `changed_cells`.
void run_tick(Simulation& simulation);
/// Chains this tick's digest, over the events from `first_event` on.
void chain_digest(Simulation& simulation, std::size_t first_event);

}  // namespace navsim
