#include <deque>

#include <gtest/gtest.h>

#include "bugs/yard.hpp"
#include "search/scene.hpp"

namespace navsim::bugs_test {
namespace {

TEST(Cooperative, ABugFollowsIntoACellThatIsBeingLeft) {
  Yard yard(yard_setup("ABC....", "....ABC"));
  EXPECT_TRUE(yard.settles(4));
}

TEST(Cooperative, ARingRotates) {
  Yard yard(yard_setup("AB DC", "DA CB"));
  EXPECT_TRUE(yard.settles(1));
}

TEST(Cooperative, TwoBugsPassAtASiding) {
  Yard yard(yard_setup("A.........B ##.########", "B.........A ##.########"));
  EXPECT_TRUE(yard.settles(30));
}

TEST(Cooperative, ABugOnItsGoalMakesWayAndReturnsAndArrivesOnce) {
  Yard yard(yard_setup("A.B.. ##.##", "..B.A ##.##"));
  yard.run(12);
  EXPECT_TRUE(yard.is_settled());
  EXPECT_EQ(yard.all<BugArrived>().size(), 2U);
}

TEST(Cooperative, AnIdleBugIsLedOutOfADeadEnd) {
  Yard yard(yard_setup("..#### A....B ..####", "..#### .....A ..####"));
  EXPECT_TRUE(yard.settles(30));
}

TEST(Cooperative, SolvesPuzzlesThatOneStepOfForesightCannot) {
  for (const auto& [starts, goals] : {std::pair{"#A## .B.. #C## #D## #.##", "#D## .C.. #B## #A## #.##"},
                                      {"HFG BED C.A", "ABC DEF GH."},
                                      {"AB.CD ##.## ##.##", "DC.BA ##.## ##.##"},
                                      {"ABCD..... #####.###", "DCBA..... #####.###"}}) {
    Yard yard(yard_setup(starts, goals));
    EXPECT_TRUE(yard.settles(400)) << starts;
  }
}

TEST(Cooperative, ADeadlockIsReportedOnceAndTheBugsComeToRest) {
  Yard yard(yard_setup("A...B", "B...A"));
  yard.run(100);
  std::set<BugId> reported;
  for (const auto& [tick, event] : yard.all<BugStuck>()) {
    EXPECT_EQ(event.reason, BugStuckReason::kDeadlock);
    EXPECT_TRUE(reported.insert(event.bug).second);
  }
  EXPECT_FALSE(reported.empty());
  const std::size_t steps = yard.all<BugAdvanced>().size();
  yard.run(100);
  EXPECT_EQ(yard.all<BugAdvanced>().size(), steps);
  yard.world.apply(Remove{.bug = BugId{1}});
  EXPECT_TRUE(yard.settles(6));
}

TEST(Cooperative, ACrowdTakesTurnsAtStationsInDeadEnds) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Random random = search_test::random_for(seed);
    navsim::Setup setup =
        yard_setup("#.#.#.#.#.#.# #.#.#.#.#.#.# ABCDEFGHI.... .###.###.###. ....JKLMNOPQR #.#.#.#.#.#.#");
    for (SpawnBug& bug : setup.bugs) {
      bug.step = Duration::ticks(seed % 2 == 0 ? 3 : random.between(1, 3));
      while (bug.goals.size() < 6) {
        bug.goals.push_back({2 * random.between(0, 5) + 1, 5 * random.between(0, 1)});
      }
    }
    EXPECT_TRUE(Yard(setup, false).settles(3 * 200)) << "seed " << seed;
  }
}

TEST(Cooperative, AQueueForAnExitDoesNotShuffle) {
  navsim::Setup setup = yard_setup(".");
  setup.map = open_map(12, 12);
  setup.exits = {{0, 12}};
  setup.bugs = {{.id = BugId{1}, .count = 100}};
  Yard yard(setup, false);
  std::size_t least = 0;
  for (const BugState& bug : yard.world.bugs()) {
    least += bug.cell.x + 12 - bug.cell.y;
  }
  yard.run(110);
  EXPECT_EQ(yard.all<BugExited>().size(), 100U);
  EXPECT_LT(yard.all<BugAdvanced>().size(), least * 3 / 2);
}

TEST(Cooperative, AGoalWithNoRouteIsReportedHoldsUpNobodyAndIsReachedOnceAWayOpens) {
  Yard yard(yard_setup("B.A..#. ##.####", "....B#A ##.####"));
  yard.run(10);
  ASSERT_EQ(yard.all<BugStuck>().size(), 1U);
  EXPECT_EQ(yard.all<BugStuck>()[0].second.goal, (Cell{6, 0}));
  EXPECT_EQ(yard.bug(2).cell, (Cell{4, 0}));
  yard.world.apply(SetCell{.at = Cell{5, 0}, .cell = '.'});
  EXPECT_TRUE(yard.settles(30));
}

TEST(Cooperative, AWallTurnsABugBackAtOnceAndAGapLetsItCutShort) {
  Yard yard(yard_setup("A........ .#######. .........", "........A .#######. ........."));
  yard.run(1);
  yard.world.apply(SetCell{.at = Cell{7, 0}, .cell = '#'});
  yard.run(1);
  EXPECT_EQ(yard.bug(1).cell, (Cell{0, 0}));
  yard.world.apply(SetCell{.at = Cell{7, 0}, .cell = '.'});
  EXPECT_TRUE(yard.settles(8));
}

TEST(Cooperative, AFastBugOvertakesASlowOne) {
  navsim::Setup setup =
      yard_setup("AB.................. ....................", "..................AB ....................");
  setup.bugs[0].step = Duration::ticks(2);
  setup.bugs[1].step = Duration::ticks(20);
  Yard yard(setup);
  yard.run(60);
  EXPECT_EQ(yard.bug(1).cell, (Cell{18, 0}));
}

TEST(Cooperative, APathThatIsSetIsFollowedAndThenThePlannerTakesOver) {
  Yard yard(yard_setup("..A..", "....A"));
  yard.world.apply(SetBugPath{BugId{1}, {{1, 0}, {0, 0}}});
  yard.run(2);
  EXPECT_EQ(yard.bug(1).cell, (Cell{0, 0}));
  EXPECT_TRUE(yard.settles(4));
}

TEST(Cooperative, TheBudgetSpreadsTheSearchesOverTicks) {
  navsim::Setup setup{
      .settings = {.bugs = {.planner = BugPlanner::kCooperative, .step = Duration::ticks(1), .budget = 1000}},
      .map = open_map(60, 60)};
  for (std::int32_t i = 0; i < 120; ++i) {
    setup.bugs.push_back(
        {.id = static_cast<BugId>(i + 1), .at = Cell{i % 60, i / 60}, .goal = Cell{59 - i % 60, 59 - i / 60}});
  }
  Yard yard(setup, false);
  std::int64_t most = 0;
  while (!yard.is_settled() && yard.world.tick() < 400) {
    const std::int64_t before = yard.world.work().bug_expanded;
    yard.run(1);
    most = std::max(most, yard.world.work().bug_expanded - before);
  }
  EXPECT_TRUE(yard.is_settled());
  EXPECT_GT(yard.world.work().bug_expanded, 10'000);
  EXPECT_LT(most, 2500);
}

std::vector<Cell> shuffled_floor(const Map& map, Random& random) {
  std::vector<Cell> cells;
  for (std::int32_t i = 0; i < std::ssize(map.cells); ++i) {
    if (map.cells[i] == '.') {
      cells.push_back({i % map.width, i / map.width});
      std::swap(cells.back(), cells[random.below(static_cast<std::uint32_t>(cells.size()))]);
    }
  }
  return cells;
}

/// Whether the bugs can get to their goals one move at a time, by trying every position.
bool is_solvable(const navsim::Setup& setup) {
  const Map& map = setup.map;
  std::string start = map.cells;
  std::string end = map.cells;
  for (const SpawnBug& bug : setup.bugs) {
    for (const auto& [cells, cell] : {std::pair(&start, bug.at), std::pair(&end, bug.goal)}) {
      (*cells)[cell.value_or(Cell{}).y * map.width + cell.value_or(Cell{}).x] = static_cast<char>(bug.id);
    }
  }
  std::set<std::string> seen{start};
  for (std::deque queue{start}; !queue.empty() && !seen.contains(end); queue.pop_front()) {
    const std::string& cells = queue.front();
    for (std::int32_t i = 0; i < std::ssize(cells); ++i) {
      for (const std::int32_t other : {(i + 1) % map.width == 0 ? i : i + 1, i + map.width}) {
        if (other < std::ssize(cells) && cells[i] != '#' && cells[other] != '#' &&
            (cells[i] == '.') != (cells[other] == '.')) {
          std::string next = cells;
          std::swap(next[i], next[other]);
          if (seen.insert(next).second) {
            queue.push_back(next);
          }
        }
      }
    }
  }
  return seen.contains(end);
}

TEST(CooperativeProperty, SolvesEverySmallPuzzleThatHasASolution) {
  int solvable = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random = search_test::random_for(seed);
    navsim::Setup setup = yard_setup(".");
    setup.map = search_test::scatter(random, {random.between(3, 5), 3, 1}, 30);
    const std::vector<Cell> starts = shuffled_floor(setup.map, random);
    const std::vector<Cell> goals = shuffled_floor(setup.map, random);
    for (std::size_t i = 0; i < std::min<std::size_t>(2 + seed % 3, starts.size()); ++i) {
      setup.bugs.push_back({.id = static_cast<BugId>(i + 1),
                            .at = starts[i],
                            .step = Duration::ticks(seed % 2 == 0 ? 1 : random.between(1, 3)),
                            .goal = goals[i]});
    }
    if (is_solvable(setup)) {
      ++solvable;
      EXPECT_TRUE(Yard(setup).settles(900)) << "seed " << seed;
    }
  }
  EXPECT_GT(solvable, 100);
}

Command random_bug_command(const World& world, Random& random) {
  const auto cell = [&] {
    return Cell{random.between(0, world.map().width - 1), random.between(0, world.map().height - 1)};
  };
  const auto id = static_cast<BugId>(random.between(1, 60));
  const Cell exit = random.below(2) == 0 ? cell() : Cell{cell().x, world.map().height};
  const BugState bug = world.bug(id).value_or(BugState{});
  switch (random.below(12)) {
    case 0:
      return SetCell{.at = cell(), .cell = '#'};
    case 1:
      return SetCell{.at = cell(), .cell = '.'};
    case 2:
      return Remove{.bug = id};
    case 3:
      return SetExits{{exit}};
    case 4:
      return SetBugGoals{.bug = id, .goal = cell()};
    case 5:
      return SetBugGoals{.bug = id, .goals = {cell(), cell()}, .queue = random.below(2) == 0};
    case 6:
      return SetBugGoals{.bug = id, .goals = {cell()}, .exits = {exit}};
    case 7:
      return SetBugPath{id, {{bug.cell.x, bug.cell.y + 1}, {bug.cell.x + 1, bug.cell.y + 1}}};
    case 8:
      return StepBug{id, static_cast<Direction>(random.below(4))};
    case 9:
      return SpawnBug{.id = id, .at = cell(), .step = Duration::ticks(random.between(1, 4))};
    default:
      return SpawnBug{.id = id, .at = cell(), .goal = cell()};
  }
}

TEST(CooperativeProperty, AWorldThatIsSavedLoadedAndCopiedRunsAsOneThatIsNot) {
  for (std::uint64_t seed = 0; seed < 24 && !HasFailure(); ++seed) {
    Random random = search_test::random_for(seed);
    navsim::Setup setup =
        yard_setup(".", "", seed % 2 == 0 ? BugPlanner::kCooperative : static_cast<BugPlanner>(seed % 3));
    setup.settings.bugs.budget = 1000;
    setup.map = search_test::scatter(random, {seed % 4 == 0 ? 120 : 9, 9, 1}, 25);
    Yard warm(setup);
    World cold = warm.world;
    for (Tick tick = 1; tick <= 200; ++tick) {
      cold = tick % 3 == 0 ? World(warm.world) : World::load(cold.save());
      for (std::uint32_t left = random.below(tick % 100 < 50 ? 5 : 1); left > 0; --left) {
        const Command command = random_bug_command(cold, random);
        warm.world.apply(command);
        cold.apply(command);
      }
      warm.run(1);
      cold.step();
      ASSERT_EQ(cold.checksum(), warm.world.checksum()) << "seed " << seed << ", tick " << tick;
    }
  }
}

}  // namespace
}  // namespace navsim::bugs_test
