#include <gmock/gmock.h>

#include <navsim/sweep.hpp>

#include "replay/invariants.hpp"
#include "support/scenarios.hpp"

namespace navsim::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Scenes that no sound engine would show.
class StagedScenes : public testing::Test {
 protected:
  StagedScenes() { scene.map = &map; }

  /// The next tick, with NPCs 1, 2 and so on at these points. Returns the kinds of failure so far.
  std::vector<std::string> show(const std::vector<std::pair<double, double>>& points) {
    scene.npcs.resize(points.size(),
                      {.state = {.radius = kCell / 2}, .details = {.role = "child", .longest_move = kCell}});
    for (std::uint32_t i = 0; i < points.size(); ++i) {
      scene.npcs[i].state.id = NpcId{i + 1};
      scene.npcs[i].state.pos = position_at(points[i].first, points[i].second);
    }
    invariants.check(scene);
    std::vector<std::string> kinds;
    std::ranges::transform(invariants.failures(), std::back_inserter(kinds), &Failure::kind);
    return kinds;
  }

  Map map = map_from_rows({".....#", "......", "......"});
  TickState scene;
  Invariants invariants;
};

TEST_F(StagedScenes, ABodyMayOnlyGrazeAWallOrTheEdge) {
  EXPECT_THAT(show({{4.009, 0}}), IsEmpty());
  EXPECT_THAT(show({{4.02, 0}}), ElementsAre("in_wall"));
  EXPECT_THAT(show({{4, -0.6}}), ElementsAre("in_wall", "outside_map"));
}

TEST_F(StagedScenes, OnlyATeleportMayLeap) {
  show({{0, 0}});
  scene.npcs[0].was_placed = true;
  EXPECT_THAT(show({{4, 2}}), IsEmpty());
  scene.npcs[0].was_placed = false;
  EXPECT_THAT(show({{3, 2}}), IsEmpty());
  EXPECT_THAT(show({{1.9, 2}}), ElementsAre("too_fast"));
}

TEST_F(StagedScenes, BodiesThatBeganStackedCountOnceTheyHaveParted) {
  EXPECT_THAT(show({{1, 1}, {1, 1}}), IsEmpty());
  EXPECT_THAT(show({{1, 1}, {1.5, 1}}), IsEmpty());
  EXPECT_THAT(show({{1, 1}, {1.91, 1}}), IsEmpty());
  EXPECT_THAT(show({{1, 1}, {1.6, 1.6}}), ElementsAre("overlap"));
}

TEST_F(StagedScenes, AWalkMustKeepGainingOnItsBest) {
  const Position goal = position_at(5, 2);
  const auto walk = [&](Tick tick, double left) {
    scene.tick = tick;
    scene.walks = {{.npc = NpcId{1}, .goal = goal, .left = left, .speed = 1}};
    scene.npcs[0].details.goal = goal;
    return show({{1, 1}});
  };
  show({{1, 1}});
  scene.patience = 100;
  walk(0, 20);
  EXPECT_THAT(walk(1000, 19), IsEmpty());
  EXPECT_THAT(walk(1100, 29), IsEmpty());  // A setback of 10 cells, which earns it 60 ticks.
  EXPECT_THAT(walk(1260, 19), IsEmpty());
  EXPECT_THAT(walk(1261, 19), ElementsAre("endless_walk"));
}

TEST_F(StagedScenes, AnInactiveBodyIsNotSolid) {
  show({{1, 1}, {2, 1}});
  scene.npcs[1].state.activity = Activity::kInactive;
  EXPECT_THAT(show({{2, 1}, {2, 1}}), IsEmpty());
  scene.npcs[1].state.activity = Activity::kIdle;
  EXPECT_THAT(show({{2, 1}, {2, 1}}), IsEmpty());
}

TEST_F(StagedScenes, ADoorKeepsOutTheRolesThatItDoesNotAllow) {
  const std::vector<Door> doors{{.id = "gate", .at = {2, 1}, .state = DoorState::kOpen, .allow = {"warrior"}}};
  scene.doors = doors;
  EXPECT_THAT(show({{1, 1}}), IsEmpty());
  EXPECT_THAT(show({{1.8, 1}}), ElementsAre("forbidden_door"));
}

TEST_F(StagedScenes, BugsKeepOutOfWallsAndOfEachOther) {
  scene.bugs = {
      {.id = BugId{1}, .cell = {1, 1}}, {.id = BugId{2}, .cell = {5, 0}}, {.id = BugId{3}, .cell = {1, 1}}};
  EXPECT_THAT(show({}), ElementsAre("bug_in_wall", "shared_cell"));
}

TEST(Sweep, ASoundRunHasNoFailure) { EXPECT_THAT(find_failures(parsed(kBusy)), IsEmpty()); }

TEST(Sweep, ShrinkingKeepsOnlyWhatTheFailureNeeds) {
  const Scenario scenario = parsed(R"(ticks: 300
grid: {size: [20, 20]}
npcs: [{id: 1, count: 30, order: {do: wander}}]
bugs: [{id: 1, count: 9}]
commands:
  - {tick: 10, do: stop, npc: [3, 4]}
  - {tick: 20, do: set_cell, at: [0, 0], cell: ","}
  - {tick: 40, do: remove, npc: [6, 17]}
  - {tick: 50, do: replan, npc: 17}
expect: [{event: gave_up, reason: target_lost, count: 0}, {event: command_rejected, reason: not_found, count: 0}]
)");
  const std::vector<Failure> failures = find_failures(scenario);
  ASSERT_EQ(failures.size(), 1);
  EXPECT_EQ(failures[0].kind, "expect_2");
  const Scenario small = parsed(to_yaml(shrink(scenario, failures[0])));
  ASSERT_EQ(small.setup.npcs.size(), 1);
  EXPECT_EQ(small.setup.npcs[0].id, NpcId{17});
  EXPECT_THAT(small.setup.bugs, IsEmpty());
  EXPECT_EQ(small.commands.size(), 2);
  EXPECT_EQ(small.ticks, 50);
  EXPECT_EQ(find_failures(small).size(), 1);
}

TEST(Sweep, ShrinkingDropsTheLinksThatPlayNoPart) {
  const Scenario scenario = parsed(R"(ticks: 200
grid: {rows: ["...#...", "...#..."]}
links: [{id: idle, from: [0, 1], to: [2, 1], time: 9s}, {id: hop, from: [2, 0], to: [4, 0]}]
npcs: [{id: 1, at: [0, 0], order: {do: go_to, to: [6, 0]}}]
commands: [{tick: 2, do: set_link, link: idle, open: false}]
expect: [{event: arrived, count: 0}]
)");
  const Scenario small = shrink(scenario, find_failures(scenario).at(0));
  EXPECT_THAT(small.setup.links, ElementsAre(testing::Field(&AddLink::id, "hop")));
  EXPECT_THAT(small.commands, IsEmpty());
}

TEST(Sweep, ShrinkingAMissedArrivalKeepsItsOrderAndItsCause) {
  const Scenario scenario = parsed(R"(ticks: 400
settings: {recovery: none}
grid: {rows: ["........", "########", "........"]}
npcs: [{id: 1, at: [0, 0]}, {id: 2, at: [4, 0], speed: 0}, {id: 3, count: 3, area: [0, 2, 7, 2]}]
commands: [{do: go_to, npc: 1, to: [7, 0]}]
expect: [{event: arrived, npc: 1}]
)");
  const Scenario small = shrink(scenario, find_failures(scenario).at(0));
  EXPECT_EQ(small.setup.npcs.size(), 2);
  EXPECT_EQ(small.commands.size(), 1);
}

/// Fails within its first seconds, when a fourth NPC leaves.
constexpr const char* kExodus = R"(ticks: 60s
tick_rate: 20
grid: {size: [40, 40]}
npcs: [{id: 1, count: 400, order: {do: go_to, to: [39, 20], within: 3, then: leave}}]
expect: [{event: left, max: 3}]
)";

TEST(Sweep, AFailureIsToldWithinASecondOfGameTime) {
  Tick ticks = 0;
  std::vector<Failure> told;
  const std::vector<Failure> failures = find_failures(
      parsed(kExodus), [&] { return ++ticks > 0 && !told.empty(); },
      [&](const Failure& failure) { told.push_back(failure); });
  ASSERT_EQ(told.size(), 1);
  EXPECT_EQ(failures.at(0).kind, "expect_1");
  EXPECT_LE(ticks, told[0].tick + 21);
}

TEST(Sweep, ACrowdShrinksInFewTrialsAndStillFailsWhereverThatStops) {
  Scenario scenario = parsed(kExodus);
  scenario.ticks = 60;
  const Failure failure = find_failures(scenario).at(0);
  int trials = 0;
  const auto count_trial = [&](const Scenario& /*smallest*/, double /*spent*/) { ++trials; };
  EXPECT_EQ(shrink(scenario, failure, {}, count_trial).setup.npcs.size(), 4);
  EXPECT_LT(trials, 40);
  for (const int last : {0, 1, 4, 6}) {
    trials = 0;
    const Scenario partly = shrink(scenario, failure, [&] { return trials >= last; }, count_trial);
    EXPECT_LE(trials, last + 1);
    EXPECT_EQ(find_failures(parsed(to_test_case(partly, failure.kind, false))).at(0).kind, "expect_1");
  }
}

TEST(Sweep, AMetricThatIsTooHighShrinksToTheNpcsThatRaiseIt) {
  const Scenario scenario = parsed(R"(ticks: 400
settings: {recovery: none}
grid: {rows: ["........", "########", "........"]}
npcs:
  - {id: 1, at: [0, 0], order: {do: go_to, to: [7, 0]}}
  - {id: 2, at: [4, 0], speed: 0}
  - {id: 3, count: 3, area: [0, 2, 7, 2]}
expect: [{metric: delay_p95, max: 2}]
)");
  EXPECT_EQ(shrink(scenario, find_failures(scenario).at(0)).setup.npcs.size(), 2);
}

}  // namespace
}  // namespace navsim::test
