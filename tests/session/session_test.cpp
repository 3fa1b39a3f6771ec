#include <random>

#include <gmock/gmock.h>

#include <navsim/session.hpp>

namespace navsim::test {
namespace {

using testing::ElementsAre;

/// Three bugs above a row of exits, which may step in every tick and only when told to, and one NPC.
navsim::Setup bug_lanes() {
  navsim::Setup setup{.map = open_map(6, 2),
                      .exits = {{0, 2}, {1, 2}, {2, 2}},
                      .npcs = {{.id = NpcId{1}, .at = position_at(5, 0)}},
                      .bugs = {{.id = BugId{1}, .at = Cell{0, 0}},
                               {.id = BugId{2}, .at = Cell{1, 0}},
                               {.id = BugId{3}, .at = Cell{2, 1}}}};
  setup.settings.bugs.planner = BugPlanner::kNone;
  setup.settings.bugs.step = Duration::ticks(1);
  return setup;
}

Session session_with_bug_paths() {
  Session session(bug_lanes());
  session.apply(SetBugPath{.bug = BugId{1}, .path = {{0, 1}, {0, 2}}});
  session.apply(SetBugPath{.bug = BugId{2}, .path = {{1, 1}, {1, 2}}});
  session.apply(SetBugPath{.bug = BugId{3}, .path = {{2, 2}}});
  session.step();
  return session;
}

StepBug step_of(std::uint32_t bug, Direction direction = Direction::kSouth) { return {BugId{bug}, direction}; }

std::vector<std::string_view> verdicts_of(std::span<const CommandResult> results) {
  std::vector<std::string_view> verdicts;
  for (const CommandResult& result : results) {
    verdicts.push_back(result.accepted() ? "accepted" : name_of(result.rejection->reason));
  }
  return verdicts;
}

TEST(Session, EachCommandGetsItsOwnResultAlsoWhenItIsRejectedLaterInItsTick) {
  for (const bool in_one_advance : {false, true}) {
    Session session = session_with_bug_paths();
    session.apply(step_of(2, Direction::kEast));
    session.apply(step_of(2));
    session.apply(step_of(9));
    session.apply(Stop{.npc = {NpcId{1}}});
    session.apply(step_of(1));
    EXPECT_EQ(session.apply(step_of(1)), 5U);
    if (in_one_advance) {
      ASSERT_EQ(session.advance(std::chrono::seconds(1)), 60);
    } else {
      session.step();
    }
    EXPECT_THAT(verdicts_of(session.last_results()),
                ElementsAre("off_path", "accepted", "not_found", "accepted", "accepted", "too_early"));
    EXPECT_THAT(session.last_results()[0].rejection->message, testing::StartsWith("bug 2 cannot step"));
    EXPECT_TRUE(session.last_commands()[0].unchecked);
    EXPECT_FALSE(session.last_commands()[1].unchecked);
  }
}

TEST(Session, AStepIsRejectedIfItsBugLeavesFirst) {
  Session session = session_with_bug_paths();
  session.apply(step_of(3));
  session.apply(step_of(3));
  session.apply(step_of(1));
  session.apply(Remove{.bug = BugId{1}});
  session.apply(SpawnBug{.id = BugId{1}, .at = Cell{0, 0}});
  session.apply(step_of(1));
  session.step();
  EXPECT_THAT(verdicts_of(session.last_results()),
              ElementsAre("accepted", "not_found", "not_found", "accepted", "accepted", "off_path"));
}

TEST(Session, StartsFromASnapshotWithTheCommandsThatWereQueuedInIt) {
  World world(bug_lanes());
  world.step();
  world.apply(Stop{.npc = {"nobody"}});
  Session session(World::load(world.save()));
  EXPECT_EQ(session.apply(Stop{.npc = {NpcId{1}}}), 1U);
  EXPECT_EQ(session.advance(std::chrono::milliseconds(1)), 0);
  EXPECT_TRUE(session.commands().empty());
  session.step();
  EXPECT_THAT(verdicts_of(session.results()), ElementsAre("not_found", "accepted"));
  EXPECT_EQ(session.commands()[0].tick, 2);
}

/// What a flight recorder relies on: a copy of the world, and the log since then, give the present.
TEST(Session, TheLogSinceACopyReplaysTheRunThroughRollbacks) {
  std::mt19937 random(7);
  const auto below = [&](std::uint32_t limit) { return static_cast<std::uint32_t>(random() % limit); };
  Session game = session_with_bug_paths();
  World start = game.world();
  World earlier = start;
  for (int round = 0; round < 300; ++round) {
    if (round % 50 == 0) {
      start = earlier = game.world();
      game.forget_through(start.tick());
    }
    game.apply(step_of(1 + below(4), static_cast<Direction>(below(4))));
    game.apply(GoTo{.npc = {NpcId{1 + below(2)}}, .to = position_at(3 + below(3), below(2))});
    game.advance(std::chrono::milliseconds(17 + below(50)));
    if (below(5) == 0) {
      game.roll_back(earlier);
    } else if (below(3) == 0) {
      earlier = game.world();
    }

    Session replay(start);
    for (std::span script = game.commands(); replay.world().tick() < game.world().tick(); replay.step()) {
      replay.apply_due(script);
    }
    ASSERT_EQ(replay.world().digest(), game.world().digest()) << round;
    ASSERT_EQ(verdicts_of(replay.results()), verdicts_of(game.results())) << round;
  }
}

}  // namespace
}  // namespace navsim::test
