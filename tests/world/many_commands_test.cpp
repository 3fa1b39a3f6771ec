#include <random>

#include <gtest/gtest.h>

#include "rooms/office.hpp"
#include "support/random_game.hpp"
#include "world/simulation.hpp"

namespace navsim::test {
namespace {

/// Runs the commands phase alone, which leaves every row in id order and drops the phase's indexes.
void carry_out_now(Simulation& simulation, std::span<const Command> commands) {
  simulation.state.pending.assign(commands.begin(), commands.end());
  const StepContext step = simulation.step_context();
  Transitions transitions = simulation.transitions(step);
  apply_commands(simulation, step, transitions);
}

/// Spawns and removals that reuse a few ids, in any order.
Command random_turnover(std::mt19937& random) {
  const auto id = static_cast<std::uint32_t>(1 + random() % 30);
  const auto count = static_cast<std::int32_t>(1 + random() % 3);
  switch (random() % 7) {
    case 0:
      return SpawnNpc{.id = NpcId{id}, .count = count, .tags = {"red"}, .talks = true};
    case 1:
    case 2:
      return Remove{.npc = just(id)};
    case 3:
      return SpawnBug{.id = BugId{id}, .count = count};
    case 4:
      return Remove{.bug = BugId{id}};
    case 5:
      return StepBug{.bug = BugId{id}, .direction = Direction::kEast};
    default:
      return Navigate{.npc = just(id), .target = count == 1 ? "the other one" : "desk"};
  }
}

TEST(ManyCommands, InOnePhaseDoWhatTheyDoInAPhaseEach) {
  for (std::uint32_t seed = 1; seed <= 25; ++seed) {
    RandomGame game(seed);
    std::mt19937 random(seed);
    Simulation together;
    Simulation apart;
    build(together, game.setup());
    build(apart, game.setup());
    together.host.validate = true;
    for (int tick = 0; tick < 20; ++tick) {
      std::vector<Command> commands;
      while (commands.size() < 120) {
        for (Command& command : game.next_commands()) {
          commands.push_back(std::move(command));
          commands.push_back(random_turnover(random));
        }
      }
      carry_out_now(together, commands);
      for (const Command& command : commands) {
        carry_out_now(apart, {&command, 1});
      }
      const auto same_kind = [](const Event& a, const Event& b) { return a.index() == b.index(); };
      ASSERT_TRUE(std::ranges::equal(together.events, apart.events, same_kind)) << seed << ", " << tick;
      for (Simulation* simulation : {&together, &apart}) {
        chain_digest(*simulation, 0);
        simulation->events.clear();
        run_tick(*simulation);
      }
      ASSERT_EQ(together.state.digest, apart.state.digest) << seed << ", " << tick;
    }
  }
}

TEST(BodyIndex, AgreesWithAScanAndTestsFewBodiesForEachQuery) {
  Scenery setup = open_ground(100, 100);
  setup.npcs = {{.id = NpcId{1}, .count = 20, .radius = 2.3}, {.id = NpcId{100}, .count = 980, .radius = 0.3}};
  Simulation simulation;
  build(simulation, setup);
  Npcs& npcs = simulation.state.npcs;
  BodyIndex bodies(npcs, simulation.grid);
  for (std::int32_t i = 0; i < 1000; ++i) {
    const auto moved = static_cast<Row>(i);
    npcs.x[moved] = i * 7919 % (99 * kCell);
    bodies.note_placed(moved);
    const Area area{i % 97, i / 11, i % 97 + i % 3, i / 11 + i % 2};
    bool is_reached = false;
    for (Row row = 0; row < npcs.size(); ++row) {
      is_reached = is_reached || reaches_into(npcs.position(row), npcs.radius[row], area);
    }
    ASSERT_EQ(bodies.any_reaches_into(area), is_reached) << i;
  }
  EXPECT_LT(bodies.tested(), 40 * 1000);
}

TEST(ManyCommands, ASquadAtOnePropSharesTheSearchForRoom) {
  Scenery setup = office();
  setup.npcs = {{.id = NpcId{1}, .count = 60, .area = Area{1, 1, 16, 13}, .tags = {"all"}}};
  Simulation simulation;
  build(simulation, setup);
  simulation.state.pending = {Navigate{.npc = {"all"}, .target = "server rack"}};
  run_tick(simulation);
  EXPECT_EQ(simulation.state.rooms.visits.entries.size(), 60);
  EXPECT_EQ(simulation.floods.misses(), 1);
}

}  // namespace
}  // namespace navsim::test
