#include "bugs/swarm.hpp"

#include <functional>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "bugs/nest.hpp"

namespace navsim::bugs_test {
namespace {

using Ticks = std::vector<Tick>;

class EitherPlanner : public testing::TestWithParam<BugPlanner> {};

INSTANTIATE_TEST_SUITE_P(Bugs, EitherPlanner, testing::Values(BugPlanner::kSearch, BugPlanner::kFlow),
                         [](const auto& run) { return std::string(name_of(run.param)); });

TEST_P(EitherPlanner, ABugStepsOnceASecondAndLeavesByTheRowSouthOfTheMap) {
  Nest nest("1/./.", GetParam(), 60);
  nest.accept(SetExits{{{0, 3}}});
  nest.run_to(400);
  EXPECT_EQ(nest.ticks_of<BugAdvanced>(), (Ticks{60, 120, 180}));
  EXPECT_EQ(nest.ticks_of<BugExited>(), Ticks{180});
  EXPECT_EQ(nest.work.bug_steps, 3);
}

TEST_P(EitherPlanner, TheViewGivesTheNextCellAndTheProgressTowardIt) {
  Nest nest("1.E#2", GetParam(), 60);
  nest.run_to(75);
  EXPECT_EQ(to_text(nest.swarm.state(0).next), "[2, 0]");
  EXPECT_EQ(nest.swarm.state(0).progress, kCell / 4);
  EXPECT_EQ(to_text(nest.swarm.state(1).next), "[4, 0]");
  EXPECT_EQ(nest.swarm.state(1).progress, 0);
}

TEST_P(EitherPlanner, ABugThatIsHeldUpIsDrawnOnItsOwnCell) {
  Nest nest("2.1/#.#/#E#", GetParam(), 60);
  nest.run_to(90);
  EXPECT_EQ(nest.swarm.state(0).progress, kCell / 2);
  EXPECT_EQ(to_text(nest.swarm.state(1).next), "[1, 0]");
  EXPECT_EQ(nest.swarm.state(1).progress, 0);
}

TEST_P(EitherPlanner, ACellLeftByALowerIdIsFreeInThatTick) {
  Nest lower_ahead("321..E", GetParam(), 10);
  lower_ahead.run_to(19);
  EXPECT_EQ(lower_ahead.ticks_of<BugAdvanced>(), (Ticks{10, 10, 10}));
  Nest higher_ahead("123..E", GetParam(), 10);
  higher_ahead.run_to(19);
  EXPECT_EQ(higher_ahead.ticks_of<BugAdvanced>(), (Ticks{10, 11, 12}));
}

TEST_P(EitherPlanner, TheLowerIdGetsACellThatTwoWant) {
  Nest nest("2.1/#E#", GetParam());
  nest.run_to(1);
  EXPECT_EQ(nest.trail(1), "[1, 0]");
  EXPECT_EQ(nest.trail(2), "");
}

TEST_P(EitherPlanner, AWalledInBugKeepsOneStepInHandAndNoMore) {
  Nest nest("1#.E", GetParam(), 60);
  nest.run_to(299);
  nest.set_cell({1, 0}, kFloor);
  nest.run_to(600);
  EXPECT_EQ(nest.ticks_of<BugAdvanced>(), (Ticks{300, 360, 420}));
}

TEST_P(EitherPlanner, AWallAheadTurnsABugAtOnce) {
  Nest nest("1...E/.###./.....", GetParam());
  nest.run_to(1);
  nest.set_cell({3, 0}, kWall);
  nest.run_to(3);
  EXPECT_EQ(nest.trail(1), "[1, 0][0, 0][0, 1]");
}

TEST_P(EitherPlanner, AShutDoorIsAWall) {
  Nest nest("1DE", GetParam());
  nest.run_to(5);
  nest.grid.set_door({1, 0}, DoorState::kOpen);
  nest.swarm.note_change({1, 0});
  nest.run_to(10);
  EXPECT_EQ(nest.ticks_of<BugExited>(), Ticks{7});
}

TEST_P(EitherPlanner, AWallClosesAnExitUntilItIsRemoved) {
  Nest nest("1..E", GetParam());
  nest.run_to(1);
  nest.set_cell({3, 0}, kWall);
  nest.run_to(5);
  nest.set_cell({3, 0}, kFloor);
  nest.run_to(10);
  EXPECT_EQ(nest.ticks_of<BugAdvanced>(), (Ticks{1, 6, 7}));
  EXPECT_EQ(nest.ticks_of<BugPathNeeded>(), (Ticks{1, 2}));
}

TEST_P(EitherPlanner, NewExitsTurnOneBugAndTakeAnotherThatStandsOnThem) {
  Nest nest("...1..2E", GetParam(), 10);
  nest.run_to(5);
  nest.accept(SetExits{{{6, 0}, {2, 0}}});
  nest.run_to(20);
  EXPECT_EQ(nest.trail(1), "[2, 0]");
  EXPECT_EQ(nest.ticks_of<BugExited>(), (Ticks{6, 10}));
}

TEST_P(EitherPlanner, AHostsPathComesBeforeThePlanners) {
  Nest nest("..1E", GetParam());
  nest.accept(SetBugPath{BugId{1}, {{1, 0}, {0, 0}}});
  nest.run_to(10);
  EXPECT_EQ(nest.trail(1), "[1, 0][0, 0][1, 0][2, 0][3, 0]");
}

TEST(SearchPlanner, EqualExitsGoByManhattanDistanceThenColumnThenRow) {
  const auto exit_taken = [](const char* text) {
    Nest nest(text, BugPlanner::kSearch);
    nest.run_to(10);
    return to_text(std::get<BugExited>(nest.events.back()).at);
  };
  EXPECT_EQ(exit_taken("E...1#E/####..."), "[6, 0]");
  EXPECT_EQ(exit_taken(".E./E1E/.E."), "[0, 1]");
  EXPECT_EQ(exit_taken(".E./.1E/.E."), "[1, 0]");
}

TEST(SearchPlanner, GoesRoundAnotherBugOrElseQueues) {
  Nest round("12.E/....", BugPlanner::kSearch);
  round.run_to(1);
  EXPECT_EQ(round.trail(1), "[0, 1]");
  Nest queue("1.2.E", BugPlanner::kSearch);
  queue.run_to(1);
  EXPECT_EQ(queue.trail(1), "[1, 0]");
}

TEST(FlowPlanner, ABlockedBugTakesAnotherNearerCellButNeverAFurtherOne) {
  Nest nest("12./..E", BugPlanner::kFlow);
  nest.run_to(1);
  EXPECT_EQ(nest.trail(1), "[0, 1]");
  Nest waiting("12E/...", BugPlanner::kFlow);
  waiting.run_to(1);
  EXPECT_EQ(waiting.trail(1), "");
}

TEST(HostSteering, AStepThatIsEarlyOffThePathOrBlockedIsRefused) {
  Nest nest("1.2/...", BugPlanner::kNone, 10);
  nest.accept(SetBugPath{BugId{1}, {{1, 0}, {2, 0}, {2, 1}}});
  const auto step = [&](Tick tick, Direction direction) -> std::string_view {
    nest.run_to(tick - 1);
    nest.accept(StepBug{BugId{1}, direction});
    nest.run_to(tick);
    if (std::holds_alternative<BugAdvanced>(nest.events.back())) {
      return "taken";
    }
    EXPECT_TRUE(std::holds_alternative<BugPathNeeded>(nest.events.back()));
    return name_of(std::get<CommandRejected>(nest.events[nest.events.size() - 2]).reason);
  };
  EXPECT_EQ(step(9, Direction::kEast), "too_early");
  EXPECT_EQ(step(10, Direction::kSouth), "off_path");
  EXPECT_EQ(step(11, Direction::kEast), "taken");
  EXPECT_EQ(step(30, Direction::kEast), "cell_taken");
  EXPECT_FALSE(nest.swarm.remove(BugId{2}, nest.context()));
  nest.swarm.commit_commands();
  EXPECT_EQ(step(31, Direction::kEast), "taken");
  nest.set_cell({2, 1}, kWall);
  EXPECT_EQ(step(50, Direction::kSouth), "blocked");
}

TEST(HostSteering, APathMustBeOpenConnectedAndStartBesideTheBug) {
  Nest nest("1.#/...", BugPlanner::kNone);
  EXPECT_EQ(nest.offer(SetBugPath{BugId{2}, {{1, 0}}}), Rejection::kNotFound);
  EXPECT_EQ(nest.offer(SetBugPath{BugId{1}, {}}), Rejection::kBadValue);
  EXPECT_EQ(nest.offer(SetBugPath{BugId{1}, {{1, 1}}}), Rejection::kBadValue);
  EXPECT_EQ(nest.offer(SetBugPath{BugId{1}, {{1, 0}, {2, 1}}}), Rejection::kBadValue);
  EXPECT_EQ(nest.offer(SetBugPath{BugId{1}, {{1, 0}, {2, 0}}}), Rejection::kBlocked);
  EXPECT_EQ(nest.offer(SetBugPath{BugId{1}, {{0, 1}, {0, 2}}}), Rejection::kOutsideMap);
  EXPECT_EQ(to_text(nest.swarm.state(0).next), "[0, 0]");
}

TEST(Spawning, ARefusedCommandChangesNothing) {
  Nest nest("3.#./.DE.", BugPlanner::kFlow);
  EXPECT_EQ(nest.offer(SpawnBug{.id = BugId{0}, .at = Cell{1, 0}}), Rejection::kBadValue);
  EXPECT_EQ(nest.offer(SpawnBug{.id = BugId{kMaxId}, .count = 2}), Rejection::kBadValue);
  EXPECT_EQ(nest.offer(SpawnBug{.id = BugId{2}, .count = 2}), Rejection::kDuplicate);
  EXPECT_EQ(nest.offer(SpawnBug{.id = BugId{4}, .at = Cell{0, 0}}), Rejection::kCellTaken);
  EXPECT_EQ(nest.offer(SpawnBug{.id = BugId{4}, .at = Cell{1, 1}}), Rejection::kBlocked);
  EXPECT_EQ(nest.offer(SpawnBug{.id = BugId{4}, .at = Cell{0, 2}}), Rejection::kOutsideMap);
  EXPECT_EQ(nest.offer(SpawnBug{.id = BugId{4}, .count = 5}), Rejection::kNoRoom);
  EXPECT_EQ(nest.offer(SetExits{{{0, 2}, {2, 0}}}), Rejection::kBlocked);
  EXPECT_EQ(nest.offer(SetExits{{{0, 3}}}), Rejection::kOutsideMap);
  EXPECT_EQ(nest.count(), 1);
  EXPECT_EQ(nest.events.size(), 1);
  EXPECT_EQ(nest.exits().size(), 1);

  nest.accept(SpawnBug{.id = BugId{4}, .count = 4});
  for (const Cell cell : {Cell{1, 0}, Cell{3, 0}, Cell{0, 1}, Cell{3, 1}}) {
    EXPECT_TRUE(nest.swarm.is_occupied(nest.grid, cell));
  }
}

TEST(Snapshots, AStateThatCannotBeIsRefused) {
  Nest nest("1.2#/...E", BugPlanner::kSearch, 10);
  nest.run_to(1);
  const std::vector<std::function<void(Swarm&)>> faults{
      [](Swarm& swarm) { stored<Bugs>(swarm).y.pop_back(); },
      [](Swarm& swarm) { stored<Bugs>(swarm).id[1] = BugId{1}; },
      [](Swarm& swarm) { stored<Bugs>(swarm).x[1] = 3; },
      [](Swarm& swarm) { stored<Bugs>(swarm).x[1] = 0; },
      [](Swarm& swarm) { stored<Bugs>(swarm).z[0] = -5; },
      [](Swarm& swarm) { stored<Bugs>(swarm).next_x[0] = 1'000'000; },
      [](Swarm& swarm) { stored<Bugs>(swarm).earned[0] = -1; },
      [](Swarm& swarm) { stored<BugPlans>(swarm).moves.pop_back(); },
      [](Swarm& swarm) { stored<BugPlans>(swarm).moves[0][0] = 200; },
      [](Swarm& swarm) { stored<BugPlans>(swarm).moves[0].assign(9, 0); },
      [](Swarm& swarm) { stored<std::vector<Cell>>(swarm)[0].y = 3; }};
  EXPECT_TRUE(Swarm(nest.swarm).restore(nest.context()));
  for (std::size_t i = 0; i < faults.size(); ++i) {
    Swarm swarm = nest.swarm;
    faults[i](swarm);
    EXPECT_FALSE(swarm.restore(nest.context())) << "fault " << i;
  }
}

}  // namespace
}  // namespace navsim::bugs_test
