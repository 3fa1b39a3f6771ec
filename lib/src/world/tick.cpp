// The order of a tick.
#include <chrono>

#include "npc/arrival.hpp"
#include "npc/doors.hpp"
#include "npc/facing.hpp"
#include "npc/movers.hpp"
#include "npc/orders.hpp"
#include "npc/proximity.hpp"
#include "npc/recovery.hpp"
#include "npc/review.hpp"
#include "npc/searches.hpp"
#include "npc/spawning.hpp"
#include "npc/stairs.hpp"
#include "npc/yielding.hpp"
#include "rooms/furnishing.hpp"
#include "rooms/routines.hpp"
#include "rooms/visits.hpp"
#include "world/simulation.hpp"

namespace navsim {
namespace {

void report_pushes(const Scene& scene) {
  const std::span<const Push> pushes = scene.crowd.pushes();
  for (Row row = 0; row < pushes.size(); ++row) {
    if (const Push& push = pushes[row]; push.neighbours > 0) {
      const auto per_second = [&](float per_tick) {
        return static_cast<double>(per_tick) * scene.rules.tick_rate;
      };
      scene.events.emplace_back(
          Avoided{scene.npcs.id[row], push.neighbours, {per_second(push.force.x), per_second(push.force.y)}});
    }
  }
}

}  // namespace

void run_tick(Simulation& simulation) {
  ++simulation.state.tick;
  const std::size_t first_event = simulation.events.size();
  const Scene scene = simulation.scene();
  Premises& premises = simulation.state.premises;
  const std::function<Obstacles(Row)> obstacles_of = [&](Row row) { return scene.obstacles(row); };
  const CrowdContext around{{scene.grid, obstacles_of}, scene.settings, scene.rules.tick_rate,
                            scene.rules.seed,           scene.tick,     scene.executor};

  using Clock = std::chrono::steady_clock;
  simulation.phase_times.clear();
  const auto phase = [&](std::string_view name, const auto& run) {
    const Clock::time_point start = simulation.host.time_phases ? Clock::now() : Clock::time_point();
    run();
    if (simulation.host.time_phases) {
      simulation.phase_times.push_back({name, std::chrono::nanoseconds(Clock::now() - start).count()});
    }
  };

  // clang-format off
  phase("commands",  [&] { apply_commands(simulation); });
  phase("routines",  [&] { keep_visits(scene, premises); follow_routines(scene, premises); });
  phase("orders",    [&] { follow_orders(scene); });
  phase("searches",  [&] { search_paths(scene); });
  phase("movers",    [&] { follow_ways(scene); climb_stairs(scene); });
  phase("index",     [&] { scene.crowd.broad_phase(scene.npcs, around); });
  phase("steering",  [&] { scene.crowd.steer(scene.npcs, around, simulation.host.report_avoided); report_pushes(scene); });
  phase("contacts",  [&] { scene.crowd.move(scene.npcs, around); });
  phase("facing",    [&] { turn_facings(scene); });
  phase("arrivals",  [&] { review_moves(scene); settle_arrivals(scene); });
  phase("doors",     [&] { work_doors(scene); });
  phase("stuck",     [&] { take_turns(scene); recover_stuck(scene); remove_leavers(scene); });
  phase("rooms",     [&] { note_rooms(scene, *premises.layout); settle_visits(scene, premises); });
  phase("proximity", [&] { mind_proximity(scene); });
  phase("bugs",      [&] { simulation.state.swarm.step(simulation.bug_context()); });
  phase("digest",    [&] { chain_digest(simulation, first_event); });
  // clang-format on

  scene.work.npc_steps += scene.npcs.size();
  scene.work.contacts += std::ssize(scene.crowd.contacts());
}

}  // namespace navsim
