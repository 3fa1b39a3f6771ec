// Whole ticks: crowds, swarms and scenarios.
#include <algorithm>
#include <cmath>
#include <memory>
#include <sstream>

#include <navsim/flight_recorder.hpp>
#include <navsim/replay.hpp>

#include "bench/bench.hpp"
#include "bench/bulk_scenes.hpp"
#include "bench/scenes.hpp"

namespace navsim::bench {
namespace {

constexpr Tick kCrowdTicks = 120;
constexpr Tick kWallsTicks = 600;
constexpr Tick kSwarmTicks = 20;
constexpr Tick kGoalsTicks = 600;
constexpr std::int32_t kReplayCrowd = 10'000;

/// Wandering NPCs on open ground, at a density of 0.075 a cell.
Setup crowd_setup(std::int32_t count) {
  const std::int32_t side = crowd_side(count);
  return {.settings = {.base_speed = 3},
          .map = open_map(side, side),
          .npcs = {{.id = NpcId{1}, .count = count, .order = Wander{}}}};
}

/// Bugs fill a quarter of the cells and step south in every tick. The exits are too far away for any bug to
/// leave during the benchmark.
Setup swarm_setup(std::int32_t count, BugPlanner planner) {
  const auto side = static_cast<std::int32_t>(std::lround(2 * std::sqrt(count)));
  Setup setup{.settings = {.bugs = {.planner = planner, .step = Duration::ticks(1)}},
              .map = open_map(side, side + static_cast<std::int32_t>(2 * kSwarmTicks)),
              .bugs = {{.id = BugId{1}, .count = count, .area = Area{.x1 = side - 1, .y1 = side - 1}}}};
  for (std::int32_t x = 0; x < side; ++x) {
    setup.exits.push_back({x, setup.map.height});
  }
  return setup;
}

/// Bugs in rooms, each with more goals than it can reach, which step in every tick. The seed picks the cells.
Setup goals_setup(std::int32_t count) {
  constexpr std::size_t kGoals = 8;
  Setup setup{.settings = {.bugs = {.planner = BugPlanner::kCooperative, .step = Duration::ticks(1)}},
              .map = rooms_map(16),
              .bugs = {{.id = BugId{1}, .count = count}}};
  const std::vector<BugState> placed = World(setup).bugs();
  setup.bugs.clear();
  for (const BugState& bug : placed) {
    SpawnBug& entry = setup.bugs.emplace_back(SpawnBug{.id = bug.id, .at = bug.cell});
    for (std::size_t i = 0; i < kGoals; ++i) {
      entry.goals.push_back(placed[(setup.bugs.size() + i * 97) % placed.size()].cell);
    }
  }
  return setup;
}

std::map<std::string, std::int64_t> work_of(const World& world) {
  std::map<std::string, std::int64_t> counts;
  const WorkCounts work = world.work();
  const auto add = [&](std::int64_t count, const Field& field) { counts.emplace(field.name, count); };
  WorkCounts::fields(work, add);
  return counts;
}

/// Times `ticks` calls of `step`, which must advance the world by one tick. Each tick counts as one item.
Measure time_ticks(const World& world, Tick ticks, const std::function<void()>& step) {
  const std::map<std::string, std::int64_t> before = work_of(world);
  Measure measure{.items = ticks};
  double worst = 0;
  for (Tick tick = 0; tick < ticks; ++tick) {
    const double seconds = seconds_of(step);
    measure.seconds += seconds;
    worst = std::max(worst, seconds);
  }
  measure.digest = world.digest();
  measure.figures["worst_tick_ms"] = 1e3 * worst;
  for (const auto& [name, count] : work_of(world)) {
    measure.work[name] = count - before.at(name);
  }
  return measure;
}

/// Each trial starts from a copy of the same world, taken after its initial path searches, and runs one untimed
/// tick to warm the caches.
Trial steady_trial(const Setup& setup, const Executor& executor, Tick warm_up,
                   const std::function<Measure(World&)>& measure) {
  const auto world = std::make_shared<World>(setup);
  world->configure({.executor = executor});
  while (world->tick() < warm_up) {
    world->step();
  }
  return [=, start = std::make_shared<const World>(*world)] {
    *world = *start;
    world->step();
    return measure(*world);
  };
}

Measure time_crowd(World& world) {
  Measure measure = time_ticks(world, kCrowdTicks, [&] { world.step(); });
  measure.items = measure.work.at("npc_steps");
  return measure;
}

Measure time_crowd_among_walls(World& world) {
  Measure measure = time_ticks(world, kWallsTicks, [&] { world.step(); });
  measure.items = measure.work.at("npc_steps");
  measure.figures["mean_tick_ms"] = 1e3 * measure.seconds / kWallsTicks;
  measure.figures["npcs"] = static_cast<double>(world.npc_table().rows);
  return measure;
}

Measure time_swarm(World& world) {
  Measure measure = time_ticks(world, kSwarmTicks, [&] { world.step(); });
  measure.items = measure.work.at("bug_steps");
  return measure;
}

/// From the very first tick, since the planner has most to do before the bugs are under way.
Trial goals_trial(std::int32_t count) {
  return [setup = goals_setup(count)] {
    World world(setup);
    std::int64_t goals = 0;
    Measure measure = time_ticks(world, kGoalsTicks, [&] {
      world.step();
      goals += world.event_counts()[Event(BugArrived{}).index()];
    });
    measure.items = measure.work.at("bug_steps");
    measure.figures["goals_a_step"] = static_cast<double>(goals) / kGoalsTicks;
    measure.figures["mean_tick_ms"] = 1e3 * measure.seconds / kGoalsTicks;
    return measure;
  };
}

Measure time_traced_crowd(World& world) {
  std::ostringstream bytes;
  std::unique_ptr<TraceWriter> trace;
  const double opening = seconds_of([&] { trace = std::make_unique<TraceWriter>(bytes, "crowd", world); });
  Measure measure = time_ticks(world, kCrowdTicks, [&] {
    world.step();
    trace->add(world);
  });
  measure.seconds += opening + seconds_of([&] { trace->finish(); });
  measure.items = measure.work.at("npc_steps");
  measure.figures["bytes_per_npc_tick"] =
      static_cast<double>(bytes.view().size()) / static_cast<double>(measure.items);
  return measure;
}

/// Times the recorder and the tick apart, so that one run gives their ratio. A command comes in every tick.
Measure time_recorded_crowd(World& world) {
  constexpr Tick kKeptTicks = 600;
  constexpr Tick kTicks = 3 * kKeptTicks;
  FlightRecorder recorder(kKeptTicks);
  const std::size_t npcs = world.npc_table().rows;
  double recording = 0;
  double worst = 0;
  Measure measure = time_ticks(world, kTicks, [&] {
    world.apply(LookAt{.npc = {static_cast<NpcId>(1 + world.tick() % npcs)}});
    const double seconds = seconds_of([&] { recorder.record(world); });
    recording += seconds;
    worst = std::max(worst, seconds);
    world.step();
  });
  const double stepping = measure.seconds - recording;
  measure.items = measure.work.at("npc_steps");
  measure.figures = {
      {"recorder_percent_of_tick", 100 * recording / stepping},
      {"worst_record_in_ticks", worst / (stepping / kTicks)},
      {"file_bytes_per_npc", static_cast<double>(recorder.save(world).size()) / static_cast<double>(npcs)}};
  return measure;
}

/// The time is reported for each NPC, so that it can be compared with that of a tick.
Measure time_copy(const World& world) {
  Measure measure{.items = static_cast<std::int64_t>(world.npc_table().rows)};
  measure.seconds = seconds_of([&] { measure.digest = World(world).digest(); });
  return measure;
}

/// The first `untimed` ticks are left out.
Trial scenario_trial(const Scenario& scenario, const Executor& executor, Tick untimed) {
  return [=] {
    Playback playback(scenario);
    playback.world().configure({.executor = executor});
    while (playback.world().tick() < untimed) {
      playback.step();
    }
    return time_ticks(playback.world(), scenario.ticks - untimed, [&] { playback.step(); });
  };
}

/// Times the one tick that takes the order, with the planner's tables built beforehand.
Trial click_trial(const Executor& executor) {
  const auto ready = std::make_shared<World>(click_setup());
  ready->prepare_paths({});
  return [=, world = std::make_shared<World>(*ready)] {
    *world = *ready;
    world->configure({.executor = executor});
    world->step();
    world->apply(GoTo{.npc = {"army"}, .to = position_at(480, 470)});
    return time_ticks(*world, 1, [&] { world->step(); });
  };
}

}  // namespace

std::int32_t crowd_side(std::int32_t count) {
  return static_cast<std::int32_t>(std::lround(std::sqrt(count / 0.075)));
}

Trial crowd_trial(std::int32_t count, const Executor& executor) {
  return steady_trial(crowd_setup(count), executor, 60, time_crowd);
}

Trial walls_trial(const Map& map, const Executor& executor) {
  Setup setup{.map = map};
  if (const std::int32_t count = crowd_size_for(map); count > 0) {
    setup.npcs = {{.id = NpcId{1}, .count = count, .order = Wander{}}};
  }
  return steady_trial(setup, executor, 300, time_crowd_among_walls);
}

std::vector<Workload> walls_workloads(const std::vector<MapSource>& maps, const Executor& executor) {
  std::vector<Workload> workloads;
  workloads.reserve(maps.size());
  for (const MapSource& source : maps) {
    workloads.push_back({.name = "walls/" + source.name, .item = "NPC tick", .prepare = [=] {
                           return walls_trial(source.load().map, executor);
                         }});
  }
  return workloads;
}

std::vector<Workload> bulk_workloads(const Executor& executor) {
  std::vector<Workload> workloads;
  for (const BulkScene& scene : bulk_scenes()) {
    for (const std::int32_t size : {scene.size, 10 * scene.size}) {
      const auto prepare = [=]() -> Trial {
        return [size, trial = scenario_trial(scene.make(size), executor, 0)] {
          Measure measure = trial();
          measure.items = size;
          return measure;
        };
      };
      workloads.push_back({.name = "bulk/" + std::string(scene.name) + "/" + std::to_string(size),
                           .item = scene.item,
                           .prepare = prepare});
    }
  }
  return workloads;
}

std::vector<Workload> world_workloads(const Executor& executor) {
  std::vector<Workload> workloads;
  const auto add_crowd = [&](const std::string& kind, std::int32_t count, std::string_view item,
                             const std::function<Measure(World&)>& measure) {
    workloads.push_back({.name = kind + "/" + std::to_string(count), .item = item, .prepare = [=] {
                           return steady_trial(crowd_setup(count), executor, 60, measure);
                         }});
  };
  const auto add_swarm = [&](BugPlanner planner, std::int32_t count) {
    workloads.push_back(
        {.name = "swarm/" + std::string(name_of(planner)) + "/" + std::to_string(count),
         .item = "bug step",
         .prepare = [=] { return steady_trial(swarm_setup(count, planner), executor, 1, time_swarm); }});
  };
  for (const std::int32_t count : {100, 1'000, 10'000, 100'000}) {
    add_crowd("crowd", count, "NPC tick", time_crowd);
  }
  add_crowd("traced", kReplayCrowd, "NPC tick", time_traced_crowd);
  for (const std::int32_t count : {100, kReplayCrowd}) {
    add_crowd("flight", count, "NPC tick", time_recorded_crowd);
  }
  add_crowd("copy", kReplayCrowd, "NPC", time_copy);
  for (const auto& [name, make] : {std::pair{"characters/1000", &characters_scene},
                                   {"spike/muster", &muster_scene},
                                   {"spike/lockout", &lockout_scene},
                                   {"spike/stampede", &stampede_scene},
                                   {"edits/1000", &edits_scene}}) {
    workloads.push_back({.name = name, .item = "tick", .prepare = [=, scene = make] {
                           return scenario_trial(scene(), executor, 10);
                         }});
  }
  workloads.push_back(
      {.name = "spike/click", .item = "tick", .prepare = [=] { return click_trial(executor); }});
  add_swarm(BugPlanner::kSearch, 1'000);
  add_swarm(BugPlanner::kFlow, 10'000);
  add_swarm(BugPlanner::kFlow, 1'000'000);
  for (const std::int32_t count : {1'000, 10'000}) {
    workloads.push_back({.name = "swarm/cooperative/" + std::to_string(count),
                         .item = "bug step",
                         .prepare = [=] { return goals_trial(count); }});
  }
  return workloads;
}

Workload scenario_workload(const Scenario& scenario, const Executor& executor) {
  static_cast<void>(make_world(scenario));
  if (scenario.ticks == 0) {
    throw InputError(scenario.name + ": the scenario has no ticks to time");
  }
  return {.name = "scenario/" + scenario.name, .item = "tick", .prepare = [=] {
            return scenario_trial(scenario, executor, 0);
          }};
}

}  // namespace navsim::bench
