#include <gmock/gmock.h>

#include "queries/terrain_oracle.hpp"

namespace navsim::test {
namespace {

Scenery walled(Scenery setup, const Area& area) {
  for_each_cell(area, [&](Cell cell) { setup.map.cells[RandomLand::number_of(cell)] = '#'; });
  return setup;
}

bool bug_has_way(const Scenery& setup, Cell start) {
  const TerrainOracle ground{setup, setup.roles[0]};
  std::set<int> seen;
  for (std::vector<Cell> open{start}; !open.empty();) {
    const auto [x, y, z] = open.back();
    const Cell at = open.back();
    open.pop_back();
    const bool is_open = ground.factor(at) > 0 && !ground.is_shut(at);
    if (std::ranges::count(setup.exits, at) > 0 && (is_open || y == RandomLand::kSide)) {
      return true;
    }
    if (is_open && seen.insert(RandomLand::number_of(at)).second) {
      open.insert(open.end(), {{x + 1, y, z}, {x - 1, y, z}, {x, y + 1, z}, {x, y - 1, z}});
    }
  }
  return false;
}

std::optional<BuildFault> fault_for_bugs(const Scenery& setup, const Area& area, Cell start) {
  const Scenery after = walled(setup, area);
  if (std::ranges::any_of(setup.doors, [&](const Door& door) { return area.contains(door.at); })) {
    return BuildFault::kDoor;
  }
  if (std::ranges::any_of(setup.bugs, [&](const SpawnBug& bug) { return area.contains(*bug.at); })) {
    return BuildFault::kBuriesBug;
  }
  if (area.contains(start)) {
    return BuildFault::kBuriesStart;
  }
  if (!bug_has_way(after, start)) {
    return bug_has_way(setup, start) ? BuildFault::kCutsOffStart : BuildFault::kNoWay;
  }
  const auto is_cut_off = [&](const SpawnBug& bug) {
    return !bug_has_way(after, *bug.at) && bug_has_way(setup, *bug.at);
  };
  return std::ranges::any_of(setup.bugs, is_cut_off) ? std::optional(BuildFault::kCutsOffBug) : std::nullopt;
}

Area any_plot(RandomLand& land) {
  const auto [x, y, z] = land.any_cell();
  const auto far = [&](int from) { return std::min(from + land.draws.between(0, 2), RandomLand::kSide - 1); };
  return {x, y, far(x), far(y), z};
}

TEST(CanBuild, AgreesWithAFloodOfTheMapAsWallsGoUp) {
  std::map<std::optional<BuildFault>, int> seen;
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    RandomLand land(seed, 15);
    Scenery& setup = land.setup;
    setup.settings.bugs.planner = BugPlanner::kNone;
    setup.exits = {land.fresh_floor(), {3, RandomLand::kSide, 0}, {9, RandomLand::kSide, 1}};
    for (std::uint32_t id = 1; id <= 6; ++id) {
      setup.bugs.push_back({.id = BugId{id}, .at = land.fresh_floor()});
    }
    const Cell start = land.fresh_floor();
    World world(setup);
    for (int i = 0; i < 60; ++i) {
      const Area area = any_plot(land);
      const BuildAnswer answer = world.can_build({area, {start}});
      ASSERT_EQ(answer.reason, fault_for_bugs(setup, area, start)) << "seed " << seed << ", plot " << i;
      ASSERT_EQ(answer.ok, !answer.reason);
      ++seen[answer.reason];
      if (answer.ok) {
        world.apply(SetCell{.area = area, .cell = '#'});
        world.step();
        setup = walled(setup, area);
        ASSERT_EQ(world.map().cells, setup.map.cells);
      }
    }
  }
  EXPECT_EQ(seen.size(), 7);
}

bool npc_has_way(const TerrainOracle& oracle, Cell start) {
  return std::ranges::any_of(oracle.costs_from(start), [&](const auto& reached) {
    const Area under = oracle.under(RandomLand::cell_numbered(reached.first));
    return std::ranges::any_of(oracle.setup.exits, [&](Cell exit) {
      return under.contains({exit.x, std::min(exit.y, RandomLand::kSide - 1), exit.z});
    });
  });
}

TEST(CanBuild, ForARoleGoesByItsGroundDoorsAndLinks) {
  std::map<bool, int> seen;
  for (std::uint64_t seed = 1; seed <= 16; ++seed) {
    RandomLand land(seed, 20);
    land.setup.exits = {land.fresh_floor(), {3, RandomLand::kSide, 0}};
    const World world(land.setup);
    for (std::size_t i = 0; i < 16; ++i) {
      const TerrainOracle before{land.setup, land.setup.roles[i % 4], seed % 2 == 0};
      const Cell start = land.any_cell();
      const int cut = land.draws.between(0, RandomLand::kSide - 1);
      const Area area{0, cut, RandomLand::kSide - 1, cut, start.z};
      const BuildAnswer answer = world.can_build({area, {start}, before.role.name, {}, before.agent().keys});
      if (before.is_clear(start) && answer.reason != BuildFault::kDoor) {
        // A wall on stairs also takes them from a flier, which the query leaves aside.
        const Scenery setup = before.role.flies ? land.setup : walled(land.setup, area);
        const TerrainOracle after{setup, before.role, before.has_key};
        ASSERT_EQ(answer.ok, after.stands(start) && npc_has_way(after, start)) << "seed " << seed << ", " << i;
        ++seen[answer.ok];
      }
    }
  }
  EXPECT_GT(std::min(seen[true], seen[false]), 10);
}

TEST(CanBuild, NamesWhoIsInTheWayAndWhoWouldBeCutOff) {
  Scenery setup = drawn("...../.####");
  setup.exits = {{0, 2}};
  setup.bugs = {{.id = BugId{7}, .at = Cell{4, 0}}};
  setup.npcs = {idler(3, 2, 0)};
  const World world(setup);
  const BuildAnswer answer = world.can_build({.area = {2, 0, 2, 0}});
  EXPECT_EQ(std::tuple(answer.reason, answer.bug, answer.cell),
            std::tuple(BuildFault::kCutsOffBug, BugId{7}, Cell{4, 0}));
  EXPECT_THAT(answer.npcs, testing::ElementsAre(NpcId{3}));
  EXPECT_EQ(world.can_build({.area = {4, 1, 5, 2}}).reason, BuildFault::kOutsideMap);
}

}  // namespace
}  // namespace navsim::test
