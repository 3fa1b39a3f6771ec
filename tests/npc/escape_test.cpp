#include <map>

#include <gtest/gtest.h>

#include "npc/orders/goals.hpp"
#include "support/stage.hpp"
#include "world/simulation.hpp"

namespace navsim::test {
namespace {

/// The rule in full, with two fresh floods of the greatest size.
Escape escape_by_full_floods(const StepContext& step, Row row, Row threat, float wanted) {
  QueryFilter as_point = step.filter(threat);
  as_point.movement.width = 1;
  std::map<std::uint32_t, float> danger;
  for (const Reached& reached :
       step.planner.flood(step.grid, cell_of(step.npcs.position(threat)), as_point, wanted + 1)) {
    danger[step.grid.index(reached.cell)] = reached.distance;
  }
  const auto safety = [&](Cell cell) {
    return danger.try_emplace(step.grid.index(cell), wanted + 2).first->second;
  };
  float best = safety(step.waypoint(row));
  Escape escape{.is_safe = best >= wanted, .goal = {}};
  for (const Reached& reached :
       step.planner.flood(step.grid, step.waypoint(row), step.filter(row), 2 * (wanted + 1))) {
    if (!escape.is_safe && best < wanted + 0.5F && safety(reached.cell) > best + 0.5F &&
        step.grid.obstacle_height(reached.cell, {}) == ObstacleHeight::kNone) {
      best = safety(reached.cell);
      escape.goal = standing_on(reached.cell, step.npcs.radius[row]);
    }
  }
  return escape;
}

TEST(Escapes, AreThoseOfFullFloodsWhileTheMapChanges) {
  for (int seed = 0; seed < 12; ++seed) {
    Scenery setup = scattered(40, 40, seed * 3, static_cast<std::uint64_t>(seed));
    setup.npcs = {{.id = NpcId{1}, .count = 30}};
    if (seed < 6) {
      setup.npcs.insert(setup.npcs.begin(), {.id = NpcId{100}, .count = 5, .radius = 0.9});
    }
    Simulation simulation;
    build(simulation, setup);
    const StepContext step = simulation.step_context();
    for (std::int32_t round = 0; round < 3; ++round) {
      for (Row row = 2; row < step.npcs.size(); ++row) {
        const float distance = row % 3 == 0 ? 9.5F : 22;
        const Escape found = find_escape(step, row, row % 2, distance);
        const Escape wanted = escape_by_full_floods(step, row, row % 2, distance);
        ASSERT_EQ(found.is_safe, wanted.is_safe) << seed;
        ASSERT_EQ(found.goal, wanted.goal) << seed;
      }
      const Area line{5, 10 + 10 * round, 34, 10 + 10 * round};
      for_each_cell(line, [&](Cell cell) { simulation.set_cell(cell, round == 0 ? kWall : 'H'); });
      simulation.note_grid_change(line, true);
    }
  }
}

TEST(Escapes, FromOneThreatShareItsFlood) {
  Scenery setup = open_ground(60, 60);
  setup.npcs = {idler(1, 30, 30), group(2, 100, {20, 20, 40, 40}, Flee{.target = NpcId{1}, .distance = 20})};
  Simulation simulation;
  build(simulation, setup);
  run_tick(simulation);
  EXPECT_EQ(simulation.floods.misses(), 1);
}

}  // namespace
}  // namespace navsim::test
