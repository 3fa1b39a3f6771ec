#include <cmath>

#include <gmock/gmock.h>

#include "npc/orders/goals.hpp"
#include "support/stage.hpp"

namespace navsim::test {
namespace {

std::vector<int> visits(PatrolMode mode, Tick ticks, std::size_t arrivals) {
  Scenery setup = open_ground(9, 1, Preset::kArcade);
  setup.npcs = {idler(1, 1, 0)};
  setup.npcs[0].order =
      Patrol{.points = {position_at(0, 0), position_at(4, 0), position_at(8, 0)}, .mode = mode};
  Stage stage(setup);
  stage.run(ticks);
  EXPECT_EQ(stage.count<Arrived>(), arrivals);
  std::vector<int> goals;
  for (const auto& found : stage.all<PathFound>()) {
    EXPECT_TRUE(goals.empty() || found.from.x == goals.back()) << "a point is reached within 0.35";
    goals.push_back(found.to.x);
  }
  return goals;
}

TEST(Patrol, LoopsGoesBackAndForthOrEndsOnce) {
  EXPECT_THAT(visits(PatrolMode::kLoop, 22, 0), testing::ElementsAre(0, 4, 8, 0, 4, 8));
  EXPECT_THAT(visits(PatrolMode::kBackAndForth, 20, 0), testing::ElementsAre(0, 4, 8, 4, 0, 4));
  EXPECT_THAT(visits(PatrolMode::kOnce, 40, 1), testing::ElementsAre(0, 4, 8));
}

TEST(Chase, TheInterceptIsWhereBothGetInTheSameTime) {
  EXPECT_NEAR(intercept_time({0, 40}, {3, 0}, 5).value_or(0), 10, 1e-4);
  EXPECT_NEAR(intercept_time({10, 0}, {-2, 0}, 2).value_or(0), 2.5, 1e-4);
  EXPECT_FALSE(intercept_time({10, 0}, {3, 0}, 2));
}

TEST(Chase, LeadsTheTargetKeepsUpAndEndsWhenItIsGone) {
  Scenery setup = open_ground(120, 41);
  setup.npcs = {walker(1, 0, 0, 119, 0), idler(2, 0, 40)};
  setup.npcs[0].name = "prey";
  setup.npcs[0].speed = 3;
  setup.npcs[1].speed = 5;
  setup.npcs[1].order = Chase{.target = "prey"};
  Stage stage(setup);
  stage.run(2 * kSecond);
  EXPECT_GT(stage.x(2), 3);
  stage.run(10 * kSecond);
  stage.run(5 * kSecond, [&] { ASSERT_NEAR(stage.gap(1, 2), 5, 0.6); });
  EXPECT_EQ(stage.count<Arrived>() + stage.count<Stuck>(), 0);
  stage.world.apply(Remove{.npc = {"prey"}});
  stage.run(1);
  EXPECT_EQ(stage.all<GaveUp>().at(0).reason, GiveUpReason::kTargetLost);
}

TEST(Chase, FollowsCloseBehindWithoutWeaving) {
  for (const double within : {1.5, 3.0, 5.0}) {
    Scenery setup = open_ground(60, 40);
    setup.npcs = {walker(1, 6, 2, 59, 35), idler(2, 0, 6)};
    setup.npcs[0].speed = 2.5;
    setup.npcs[1].order = Chase{.target = NpcId{1}, .within = within, .options = {.urgency = Urgency::kHigh}};
    Stage stage(setup);
    stage.run(8 * kSecond);
    const auto heading = [&](std::uint32_t id) { return std::atan2(stage.npc(id).vel_y, stage.npc(id).vel_x); };
    stage.run(8 * kSecond, [&] {
      ASSERT_NEAR(heading(2), heading(1), 0.1) << within;
      ASSERT_LE(stage.gap(1, 2), within + 0.05);
    });
  }
}

TEST(Chase, SearchesOnceForAStillTargetAndAtOnceWhenItJumps) {
  Scenery setup = open_ground(60, 30);
  setup.npcs = {idler(1, 59, 0), idler(2, 0, 0)};
  setup.npcs[1].order = Chase{.target = NpcId{1}};
  Stage stage(setup);
  stage.run(kSecond);
  EXPECT_EQ(stage.count<PathFound>(), 1);
  stage.world.apply(Teleport{just(1), position_at(59, 11)});
  stage.run(1);
  EXPECT_EQ(stage.count<PathFound>(), 2);
}

TEST(Flee, GoesByWalkingDistanceAndReachableGround) {
  Scenery setup = drawn("......../#######./........");
  setup.npcs = {idler(1, 3, 0), idler(2, 5, 0)};
  setup.npcs[1].order = Flee{.target = NpcId{1}, .distance = 10};
  Stage stage(setup);
  ASSERT_TRUE(stage.run_until<Arrived>(5 * kSecond));
  EXPECT_LT(stage.gap(1, 2), 3);
  EXPECT_GE(stage.world.find_path({.from = {3, 0}, .to = cell_of(stage.npc(2).pos)}).cost, 10);
}

TEST(Flee, GivesUpInTheFurthestCornerOfASmallRoom) {
  Scenery setup = open_ground(6, 6);
  setup.npcs = {idler(1, 1, 1), idler(2, 2, 2)};
  setup.npcs[1].order = Flee{.target = NpcId{1}, .distance = 30};
  Stage stage(setup);
  EXPECT_TRUE(stage.run_until<GaveUp>(5 * kSecond));
  EXPECT_LT(stage.distance_to(5, 5, 2), 1.5);
}

TEST(Wander, VisitsReachableSpotsInItsAreaAndPauses) {
  Scenery setup = drawn("......#.../......#.../......#.../......#...");
  setup.npcs = {idler(1, 0, 0)};
  setup.npcs[0].order = Wander{.area = Area{3, 0, 9, 3}, .pause = Duration::ticks(45)};
  Stage stage(setup);
  int resting = 0;
  stage.run(30 * kSecond, [&] { resting += stage.npc().path_status == PathStatus::kNone ? 1 : 0; });
  const auto found = stage.all<PathFound>();
  ASSERT_GT(found.size(), 10);
  EXPECT_GE(resting, 45 * (found.size() - 1));
  for (const auto& path : found) {
    EXPECT_TRUE(path.to.x >= 3 && path.to.x <= 5);
  }
  stage.world.apply(Wander{.npc = just(1), .area = Area{7, 0, 9, 3}});
  EXPECT_TRUE(stage.run_until<GaveUp>(1));
}

TEST(Layers, TheHighestDrivesAndTheOneBeneathResumesWithNoJump) {
  Scenery setup = open_ground(20, 10);
  setup.npcs = {walker(1, 0, 0, 19, 0)};
  Stage stage(setup);
  stage.run(2 * kSecond);
  stage.world.apply(GoTo{.npc = just(1),
                         .to = position_at(5, 9),
                         .options = {.priority = 5, .mover = Mover::kDirect, .label = "errand"}});
  stage.world.apply(GoTo{.npc = just(1), .to = position_at(19, 5), .options = {.label = "replacement"}});
  stage.run(12 * kSecond, [&] { ASSERT_LE(stage.speed(), 3.51); });
  const auto arrivals = stage.all<Arrived>();
  ASSERT_EQ(arrivals.size(), 2);
  EXPECT_EQ(arrivals[0].label, "errand");
  EXPECT_EQ(arrivals[1].label, "replacement");
  EXPECT_LT(stage.distance_to(19, 5), 0.36);
}

TEST(Layers, StopWithAPriorityEndsOnlyThatOne) {
  Scenery setup = open_ground(20, 10);
  setup.npcs = {walker(1, 0, 0, 19, 0)};
  Stage stage(setup);
  stage.world.apply(Wander{.npc = just(1), .options = {.priority = 2}});
  stage.run(5);
  EXPECT_EQ(stage.npc().activity, Activity::kWandering);
  stage.world.apply(Stop{just(1), 2});
  stage.run(1);
  EXPECT_EQ(stage.npc().activity, Activity::kWalking);
}

TEST(Squads, ATagAddressesEachMemberAndThoseThatLeaveAreGone) {
  Scenery setup = open_ground(20, 10);
  setup.npcs = {group(1, 5, {0, 0, 3, 9}, {}), idler(9, 0, 0)};
  setup.npcs[0].tags = {"red"};
  Stage stage(setup);
  stage.world.apply(GoTo{.npc = {"red", NpcId{2}}, .to = position_at(19, 5), .then = Then::kLeave});
  EXPECT_TRUE(stage.run_until<Left>(12 * kSecond, 5));
  EXPECT_EQ(stage.count<Arrived>(), 5);
  EXPECT_EQ(stage.world.npcs().size(), 1);
  EXPECT_THAT(stage.world.find_npcs({"red"}), testing::IsEmpty());
}

TEST(Inactive, AnNpcIsSkippedAndNotSolidAndThenGoesOn) {
  Scenery setup = open_ground(20, 1);
  setup.npcs = {walker(1, 0, 0, 19, 0), walker(2, 8, 0, 12, 0)};
  Stage stage(setup);
  stage.run(20);
  stage.world.apply(Set{.npc = just(2), .active = false});
  const Position parked = stage.npc(2).pos;
  ASSERT_TRUE(stage.run_until<Arrived>(7 * kSecond));
  EXPECT_EQ(stage.npc(2).pos, parked);
  EXPECT_EQ(stage.speed(2), 0);
  EXPECT_EQ(stage.npc(2).path_status, PathStatus::kNone);
  stage.world.apply(Set{.npc = just(2), .active = true});
  EXPECT_TRUE(stage.run_until<Arrived>(2 * kSecond, 2));
}

}  // namespace
}  // namespace navsim::test
