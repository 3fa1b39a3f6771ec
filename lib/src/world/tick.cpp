// The phases of a tick, in order. Each is handed the step's read-only context, and the state that it may write.
#include <chrono>

#include "npc/arrivals/arrivals.hpp"
#include "npc/facing/facing.hpp"
#include "npc/groups/keep_groups.hpp"
#include "npc/movers/direct_control.hpp"
#include "npc/movers/links.hpp"
#include "npc/movers/movers.hpp"
#include "npc/movers/stairs.hpp"
#include "npc/orders/follow_orders.hpp"
#include "npc/posts/keep_posts.hpp"
#include "npc/proximity/proximity.hpp"
#include "npc/searches/searches.hpp"
#include "npc/stuck/headway.hpp"
#include "npc/stuck/recovery.hpp"
#include "npc/traffic/detours.hpp"
#include "npc/traffic/obey.hpp"
#include "npc/traffic/traffic.hpp"
#include "rooms/furnishing.hpp"
#include "rooms/routines.hpp"
#include "rooms/visits.hpp"
#include "world/simulation.hpp"

namespace navsim {
namespace {

#ifdef NAVSIM_ASSERTS
constexpr bool kAlwaysValidates = true;
#else
constexpr bool kAlwaysValidates = false;
#endif

void report_pushes(const StepContext& step, std::span<const Repulsion> pushes, Events& events) {
  for (Row row = 0; row < pushes.size(); ++row) {
    if (const Repulsion& push = pushes[row]; push.neighbours > 0) {
      const auto per_second = [&](float per_tick) {
        return static_cast<double>(per_tick) * step.rules.tick_rate;
      };
      events.emplace_back(
          Avoided{step.npcs.id[row], push.neighbours, {per_second(push.force.x), per_second(push.force.y)}});
    }
  }
}

void run_phases(Simulation& simulation, const auto& phase) {
  const std::size_t first_event = simulation.events.size();
  const StepContext step = simulation.step_context();
  Transitions transitions = simulation.transitions(step);
  Npcs& npcs = simulation.state.npcs;
  Crowd& crowd = simulation.crowd;
  const RoomAccess rooms{simulation.state.rooms, npcs.orders, transitions};
  const std::function<Obstacles(Row)> obstacles_of = [&](Row row) { return step.obstacles(row); };
  const CrowdContext around{{step.grid, obstacles_of, step.kernels},
                            step.settings,
                            step.rules.tick_rate,
                            step.rules.seed,
                            step.tick,
                            step.executor};

  phase("commands", [&] { apply_commands(simulation, step, transitions); });
  phase("routines", [&] {
    keep_visits(step, rooms);
    follow_routines(step, rooms, npcs.routine_at);
  });
  phase("orders", [&] {
    end_pushes(step, transitions);
    keep_posts(step, npcs.posts, transitions);
    follow_orders(step, npcs.orders, transitions);
    keep_groups(step, npcs.orders, transitions, simulation.state.grid_changes);
  });
  phase("searches", [&] { search_paths(step, npcs.moves, npcs.locomotion, transitions, simulation.work); });
  phase("movers", [&] { follow_paths(step, npcs.locomotion, npcs.sprints, crowd.intents()); });
  phase("traffic", [&] {
    direct_traffic(step, simulation.traffic_scratch, npcs.traffic, npcs.recovery, transitions);
    obey_traffic(step, crowd.intents());
    return_to_posts(step, crowd.intents());
    std::vector<StepAside> asked;
    climb_stairs(step, npcs.locomotion, transitions, asked);
    cross_links(step, simulation.state.links, transitions, asked);
    step_aside(step, asked, crowd.intents());
    take_direct_control(step, npcs, npcs.recovery, crowd.intents());
  });
  phase("index", [&] { crowd.broad_phase(npcs, around); });
  phase("steering", [&] {
    crowd.steer(npcs, around, simulation.host.report_avoided);
    report_pushes(step, crowd.pushes(), simulation.events);
  });
  phase("contacts", [&] { crowd.move(npcs, around); });
  phase("facing", [&] { turn_facings(step, npcs.facings, npcs.locomotion.signals); });
  phase("arrivals", [&] {
    review_moves(step, npcs.locomotion, npcs.moves, npcs.recovery, simulation.state.grid_changes);
    settle_arrivals(step, npcs.orders, npcs.moves, npcs.locomotion, transitions);
  });
  phase("doors", [&] {
    BodyIndex bodies(npcs, step.grid);
    DoorAccess doors = simulation.door_access(bodies);
    work_doors(step, doors, npcs.locomotion);
  });
  phase("stuck", [&] {
    note_hold_ups(step, npcs.traffic);
    record_congestion(step, simulation.state.congestion);
    recover_stuck(step, npcs.recovery, transitions);
    require_headway(step, npcs.moves, transitions);
    transitions.remove_leavers();
  });
  phase("rooms", [&] {
    note_rooms(step, *rooms.state.layout, npcs.room);
    settle_visits(step, rooms, npcs.facings);
  });
  phase("proximity", [&] { update_conversations(step, npcs.conversations, transitions); });
  phase("bugs", [&] { simulation.state.swarm.step(simulation.bug_context()); });
  phase("digest", [&] { chain_digest(simulation, first_event); });
}

}  // namespace

void run_tick(Simulation& simulation) {
  using Clock = std::chrono::steady_clock;
  ++simulation.state.tick;
  simulation.phase_times.clear();
  run_phases(simulation, [&](std::string_view name, const auto& run) {
    const Clock::time_point start = simulation.host.time_phases ? Clock::now() : Clock::time_point();
    run();
    if (simulation.host.time_phases) {
      simulation.phase_times.push_back({name, std::chrono::nanoseconds(Clock::now() - start).count()});
    }
  });
  simulation.work.npc_steps += simulation.state.npcs.size();
  simulation.work.contacts += std::ssize(simulation.crowd.contacts());

  if (kAlwaysValidates || simulation.host.validate) {
    // Checking the grid reads the whole map, so it is done only after an edit.
    const std::vector<GridChange>& changes = simulation.state.grid_changes;
    if (const auto fault =
            validate(simulation, !changes.empty() && changes.back().tick == simulation.state.tick)) {
      throw InvariantError("tick " + std::to_string(simulation.state.tick) + " broke an invariant: " + *fault);
    }
  }
}

}  // namespace navsim
