// Holding, driving, knock-backs and displacement.
#include <gmock/gmock.h>

#include "support/stage.hpp"

namespace navsim::test {
namespace {

TEST(Hold, NothingMovesItAndWalkersGoRound) {
  Scenery setup = open_ground(20, 11);
  setup.npcs = {group(1, 8, {0, 2, 3, 8}, GoTo{.to = position_at(17, 5)}), group(20, 7, {9, 2, 9, 8}, Hold{})};
  Stage stage(setup);
  stage.run(1);
  stage.world.apply(Push{.npc = just(20), .velocity = {9, 0}, .time = Duration::ticks(30)});
  EXPECT_TRUE(stage.run_until<Arrived>(12 * kSecond, 8));
  for (std::uint32_t id = 20; id < 27; ++id) {
    EXPECT_EQ(stage.distance_to(9, id - 18, id), 0);
    EXPECT_EQ(stage.npc(id).activity, Activity::kHolding);
  }
}

TEST(Drive, SlidesAlongAWallAndLooksWhereItIsSteered) {
  Scenery setup = drawn("...#./...#./...#./...#./...#./...#.");
  setup.npcs = {idler(1, 0, 0)};
  setup.npcs[0].order = Drive{.velocity = {2, 2}};
  Stage stage(setup);
  stage.run(kSecond / 2);
  EXPECT_LT(stage.distance_to(1, 1), 0.001);
  stage.run(3 * kSecond / 2);
  EXPECT_LT(stage.distance_to(2, 4), 0.01);
  EXPECT_EQ(stage.npc().facing, 315'000);
  stage.run(20 * kSecond);
  EXPECT_EQ(stage.count<PathFound>() + stage.count<Stuck>() + stage.count<GaveUp>(), 0);
}

TEST(Drive, IsSlowedByTheGroundAndBrakesWhenItIsStopped) {
  Scenery setup = drawn(std::string(40, ','));
  setup.npcs = {idler(1, 0, 0)};
  setup.npcs[0].order = Drive{.velocity = {20, 0}};
  Stage stage(setup);
  stage.run(kSecond);
  EXPECT_NEAR(stage.x(), 14, 0.01);
  stage.world.apply(Stop{.npc = just(1)});
  stage.run(kSecond);
  EXPECT_LT(stage.x(), 15);
  EXPECT_EQ(stage.speed(), 0);
}

TEST(Push, CoversVelocityTimesTimeAtAnyTickRateAndThenTheOrderGoesOn) {
  for (const int rate : {4, 20, 60}) {
    Scenery setup = open_ground(30, 12);
    setup.tick_rate = rate;
    setup.npcs = {walker(1, 2, 1, 12, 1), idler(2, 20, 1)};
    Stage stage(setup);
    stage.world.apply(
        Push{.npc = {NpcId{1}, NpcId{2}}, .velocity = {0, 16}, .time = Duration::ticks(rate / 2)});
    stage.run(rate / 2);
    EXPECT_LT(stage.distance_to(2, 9), 0.01);
    EXPECT_EQ(stage.npc().activity, Activity::kPushed);
    EXPECT_TRUE(stage.run_until<Arrived>(Tick{5} * rate));
    EXPECT_LT(stage.distance_to(20, 9, 2), 0.01);
  }
}

TEST(Push, NeverPassesAWallOrAShutDoor) {
  for (const double radius : {0.05, 0.5}) {
    Scenery setup = drawn("....#..../........./....#....");
    setup.tick_rate = 5;
    setup.doors = {{.id = "gate", .at = {4, 1}}};
    setup.npcs = {idler(1, 0, 0), idler(2, 0, 1), idler(3, 2, 1)};
    setup.npcs[0].radius = setup.npcs[1].radius = radius;
    Stage stage(setup);
    stage.world.apply(
        Push{.npc = {NpcId{1}, NpcId{2}}, .velocity = {kMaxSpeed, 0}, .time = Duration::ticks(5)});
    stage.run(6);
    EXPECT_NEAR(stage.x(1), 3.5 - radius, 0.01);
    EXPECT_LT(std::max(stage.x(2), stage.x(3)), 3.5);
  }
}

TEST(Displace, PutsThoseUnderABuildingOnFreeGroundOnTheirSideOfAWall) {
  Scenery setup = drawn("......#../......#../......#../......#../......#../......#..");
  setup.npcs = {group(1, 12, {3, 0, 5, 3}, {})};
  Stage stage(setup);
  stage.world.apply(SetCell{.area = Area{3, 0, 5, 3}, .cell = '#', .displace = true});
  stage.run(1);
  EXPECT_EQ(stage.count<Displaced>(), 12);
  EXPECT_EQ(stage.world.changed_cells().size(), 12);
  EXPECT_EQ(stage.overlap(), 0);
  EXPECT_THAT(stage.world.npcs(), testing::Each(testing::Field(
                                      &NpcState::pos, testing::Field(&Position::x, testing::Lt(6 * kCell)))));
}

TEST(Displace, IsRefusedWholeIfOneHasNowhereToGo) {
  Scenery setup = drawn("....#....");
  setup.npcs = {group(1, 3, {0, 0, 2, 0}, {})};
  Stage stage(setup);
  stage.world.apply(SetCell{.area = Area{0, 0, 1, 0}, .cell = '#', .displace = true});
  stage.run(1);
  EXPECT_EQ(stage.all<CommandRejected>().at(0).reason, Rejection::kNoRoom);
  EXPECT_EQ(stage.count<Displaced>() + stage.world.changed_cells().size(), 0);
}

}  // namespace
}  // namespace navsim::test
