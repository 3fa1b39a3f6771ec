#include <gtest/gtest.h>

#include "bugs/yard.hpp"

namespace navsim::bugs_test {
namespace {

constexpr std::array kSteeringPlanners{BugPlanner::kSearch, BugPlanner::kFlow, BugPlanner::kCooperative};

std::string error_of(const navsim::Setup& setup) {
  try {
    const World world(setup);
  } catch (const SetupError& error) {
    return error.key + ": " + error.what();
  }
  return "";
}

TEST(BugItinerary, EachBugHasItsOwnStepAndExitsUnderEveryPlanner) {
  for (const BugPlanner planner : kSteeringPlanners) {
    SCOPED_TRACE(name_of(planner));
    navsim::Setup setup = yard_setup("A.... ##### B.... ##### C....", "", planner);
    setup.exits = {{1, 0}, {2, 2}, {4, 4}};
    setup.bugs[0].step = Duration::ticks(10);
    setup.bugs[0].exits = {{4, 0}};
    setup.bugs[1].step = Duration::time(std::chrono::milliseconds(50));
    setup.bugs[2].exits = {{3, 5}};
    Yard yard(setup);
    yard.run(50);
    std::vector<std::pair<Tick, Cell>> exits;
    for (const auto& [tick, event] : yard.all<BugExited>()) {
      exits.emplace_back(tick, event.at);
    }
    EXPECT_EQ(exits, (std::vector<std::pair<Tick, Cell>>{{4, {3, 5}}, {6, {2, 2}}, {40, {4, 0}}}));
  }
}

TEST(BugItinerary, WavesThatMeetHeadOnGetPastEachOtherAndPastAParkedBug) {
  for (const BugPlanner planner : kSteeringPlanners) {
    SCOPED_TRACE(name_of(planner));
    navsim::Setup setup = yard_setup("AB..#..DE C...G...F ....#....", "", planner);
    for (SpawnBug& bug : setup.bugs) {
      bug.exits = {{bug.id < BugId{4} ? 8 : 0, 2}};
    }
    setup.bugs[6].exits = {};
    setup.bugs[6].goal = setup.bugs[6].at;
    Yard yard(setup);
    EXPECT_EQ(std::vector(yard.world.all_exits().begin(), yard.world.all_exits().end()),
              (std::vector<Cell>{{0, 2}, {8, 2}}));
    yard.run(60);
    EXPECT_EQ(yard.all<BugExited>().size(), 6U);
    EXPECT_TRUE(yard.is_settled());
    EXPECT_TRUE(yard.world.all_exits().empty());
  }
}

TEST(BugItinerary, AQueuedGoalComesBeforeTheWorldsExits) {
  navsim::Setup setup = yard_setup("..A..");
  setup.exits = {{4, 0}};
  Yard yard(setup);
  yard.world.apply(SetBugGoals{.bug = BugId{1}, .goals = {{0, 0}}, .queue = true});
  yard.run(9);
  ASSERT_EQ(yard.all<BugExited>().size(), 1U);
  EXPECT_EQ(yard.all<BugExited>()[0].first, 6);
}

TEST(BugItinerary, GoalsAreVisitedInTurnAndThenTheExitIsTaken) {
  for (const BugPlanner planner : kSteeringPlanners) {
    SCOPED_TRACE(name_of(planner));
    navsim::Setup setup = yard_setup("..A..", "", planner);
    setup.bugs[0].goals = {{2, 0}, {4, 0}, {0, 0}};
    setup.bugs[0].exits = {{3, 0}};
    Yard yard(setup);
    yard.run(20);
    std::vector<std::tuple<Tick, int, int>> arrivals;
    for (const auto& [tick, event] : yard.all<BugArrived>()) {
      arrivals.emplace_back(tick, event.at.x, event.goals_left);
    }
    EXPECT_EQ(arrivals, (std::vector<std::tuple<Tick, int, int>>{{1, 2, 2}, {2, 4, 1}, {6, 0, 0}}));
    ASSERT_EQ(yard.all<BugExited>().size(), 1U);
    EXPECT_EQ(yard.all<BugExited>()[0].first, 9);
  }
}

TEST(BugItinerary, ABugWithAGoalWalksOverTheWorldsExits) {
  navsim::Setup setup = yard_setup("A...", "...A");
  setup.exits = {{1, 0}, {3, 0}};
  Yard yard(setup);
  yard.run(9);
  EXPECT_EQ(yard.bug(1).cell, (Cell{3, 0}));
}

TEST(BugItinerary, ACommandReplacesGoalsOrAddsToThem) {
  Yard yard(yard_setup("A........", "........A"));
  yard.run(2);
  yard.world.apply(SetBugGoals{.bug = BugId{1}, .goals = {{0, 0}}, .goal = Cell{5, 0}});
  yard.world.apply(SetBugGoals{.bug = BugId{1}, .goals = {{7, 0}}, .queue = true});
  yard.world.apply(SpawnBug{.id = BugId{2}, .at = Cell{8, 0}, .goal = Cell{8, 0}});
  yard.run(20);
  std::vector<int> columns;
  for (const auto& [tick, event] : yard.all<BugArrived>()) {
    columns.push_back(event.at.x);
  }
  EXPECT_EQ(columns, (std::vector{8, 0, 7, 5}));
}

TEST(BugItinerary, BadGoalsAreRefusedByName) {
  const auto with = [](const auto& change) {
    navsim::Setup setup = yard_setup("A.#.B", ".A#B.");
    change(setup.bugs[1]);
    return error_of(setup);
  };
  EXPECT_EQ(with([](SpawnBug& bug) { bug.goal = {2, 0}; }), "goal: [2, 0] is a wall; a goal needs floor");
  EXPECT_EQ(with([](SpawnBug& bug) { bug.goals = {{0, 1}}; }), "goals: [0, 1] is outside the map");
  EXPECT_EQ(with([](SpawnBug& bug) { bug.goal = {1, 0}; }),
            "goal: [1, 0] is already the `goal` of bug 1; only lists of `goals` may share a cell");
  EXPECT_EQ(with([](SpawnBug& bug) { bug.goals = {{1, 0}}; }), "");
  EXPECT_TRUE(with([](SpawnBug& bug) { bug.exits = {{4, 1}}; }).starts_with("goal: a bug ends at"));
  EXPECT_TRUE(with([](SpawnBug& bug) { bug.colour = "#12345"; }).starts_with("colour: "));
  EXPECT_TRUE(with([](SpawnBug& bug) {
                bug = {.id = bug.id, .count = 2, .goal = bug.goal};
              }).starts_with("goal: only one bug"));
}

TEST(BugItinerary, ListsOfExitsAreLimitedAndAreFreedByTheirLastBug) {
  navsim::Setup setup{.settings = {.bugs = {.planner = BugPlanner::kNone}}, .map = open_map(64, 32)};
  for (std::int32_t i = 0; i < 1024; ++i) {
    setup.bugs.push_back(
        {.id = static_cast<BugId>(i + 1), .at = Cell{i % 64, i / 64}, .exits = {{i % 64, 16 + i / 64}}});
  }
  Yard yard(setup);
  const SpawnBug another{.id = BugId{2000}, .at = Cell{0, 31}, .exits = {{5, 32}}};
  yard.world.apply(another);
  yard.world.apply(Remove{.bug = BugId{7}});
  yard.world.apply(another);
  yard.run(1);
  ASSERT_EQ(yard.all<CommandRejected>().size(), 1U);
  EXPECT_EQ(yard.all<CommandRejected>()[0].second.reason, Rejection::kNoRoom);
  EXPECT_TRUE(yard.world.bug(another.id));
}

TEST(BugItinerary, ReadySaysWhetherTheNextStepCommandIsInTime) {
  navsim::Setup setup = yard_setup("A...", "...A", BugPlanner::kNone);
  setup.bugs[0].step = Duration::ticks(4);
  Yard yard(setup);
  yard.world.apply(SetBugPath{BugId{1}, {{1, 0}, {2, 0}, {3, 0}}});
  for (Tick tick = 1; tick <= 12; ++tick) {
    const BugState before = yard.bug(1);
    EXPECT_EQ(World::load(yard.world.save()).bugs().front().ready, before.ready);
    yard.world.apply(StepBug{BugId{1}, Direction::kEast});
    yard.run(1);
    EXPECT_EQ(yard.bug(1).cell != before.cell, before.ready) << tick;
  }
  ASSERT_EQ(yard.all<BugArrived>().size(), 1U);
  EXPECT_EQ(yard.all<BugArrived>()[0].first, 12);
}

TEST(BugItinerary, AColourIsShownAndNotHashed) {
  navsim::Setup setup = yard_setup("AB.C");
  const World plain(setup);
  setup.bugs[0].colour = "#00A0ff";
  setup.bugs[1].colour = "Black";
  const Yard yard(setup);
  EXPECT_EQ(yard.bug(1).colour, 0x00a0ffU);
  EXPECT_EQ(yard.bug(2).colour, 0U);
  EXPECT_EQ(yard.bug(3).colour, std::nullopt);
  EXPECT_EQ(yard.world.digest(), plain.digest());
}

TEST(BugItinerary, CanBuildMindsGoalsAndOwnExits) {
  navsim::Setup setup = yard_setup("A.... ##### B....", "..A.. ##### .....");
  setup.bugs[1].exits = {{2, 3}};
  setup.exits = {{0, 3}};
  const World world(setup);
  EXPECT_TRUE(world.can_build({.area = {3, 2, 3, 2}, .from = {{1, 2}}}).ok);
  EXPECT_EQ(world.can_build({.area = {3, 2, 3, 2}, .from = {{1, 2}}, .exits = {{4, 3}}}).reason,
            BuildFault::kCutsOffStart);
  for (const std::int32_t y : {0, 2}) {
    for (std::int32_t x = 1; x < 5; ++x) {
      const BuildAnswer answer = world.can_build({.area = {x, y, x, y}});
      EXPECT_EQ(answer.bug, x <= 2 ? std::optional(static_cast<BugId>(1 + y / 2)) : std::nullopt)
          << x << ' ' << y;
    }
  }
}

}  // namespace
}  // namespace navsim::bugs_test
