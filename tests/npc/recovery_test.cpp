
#include <gmock/gmock.h>

#include "support/stage.hpp"

namespace navsim::test {
namespace {

using enum StuckAction;
using testing::ElementsAre;

Scenery snagged(const std::string& snags, Recovery recovery = Recovery::kTiered) {
  std::string row(20, '.');
  row.replace(5, snags.size(), snags);
  Scenery setup = drawn(row + "/" + std::string(20, '#') + "/" + std::string(20, '.'));
  setup.settings.recovery = recovery;
  setup.npcs = {walker(1, 0, 0, 19, 0)};
  return setup;
}

std::vector<StuckAction> steps_to_arrive(const Scenery& setup) {
  Stage stage(setup);
  EXPECT_TRUE(stage.run_until<Arrived>(40 * kSecond));
  EXPECT_FALSE(stage.npc().stuck);
  return stage.stuck_actions();
}

TEST(Recovery, TakesTheLeastStepThatClearsASnag) {
  EXPECT_THAT(steps_to_arrive(snagged("_")), ElementsAre(kVault));
  EXPECT_THAT(steps_to_arrive(snagged("________")), ElementsAre(kVault));
  EXPECT_THAT(steps_to_arrive(snagged("=")), ElementsAre(kVault, kJump));
  EXPECT_THAT(steps_to_arrive(snagged("!")), ElementsAre(kVault, kJump, kReplan, kSoftFail, kTeleport));
}

TEST(Recovery, RealProgressStartsTheCountAfresh) {
  EXPECT_THAT(steps_to_arrive(snagged("_......=")), ElementsAre(kVault, kVault, kJump));
  EXPECT_THAT(steps_to_arrive(snagged("!.......!", Recovery::kQuick)),
              ElementsAre(kOffsetGoal, kTeleport, kOffsetGoal, kTeleport));
}

TEST(Recovery, TimesCountFromWhenProgressStopped) {
  Stage stage(snagged("!"));
  while (stage.x() < 3.99) {
    stage.run(1);
  }
  const Tick stopped = stage.world.tick();
  ASSERT_TRUE(stage.run_until<Teleported>(11 * kSecond));
  const std::array seconds{1.5, 3.0, 5.0, 6.0, 10.0};
  for (std::size_t i = 0; i < seconds.size(); ++i) {
    const auto step = stage.all<Stuck>().at(i);
    EXPECT_NEAR(static_cast<double>(step.tick - stopped), seconds.at(i) * 60, 3);
    EXPECT_EQ(step.attempt, i + 1);
  }
  EXPECT_NEAR(stage.x(), 6, 0.01);
}

TEST(Recovery, WalkingToAnOffsetGoalAndBackIsNoProgress) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Scenery setup = snagged("!", Recovery::kQuick);
    setup.seed = seed;
    EXPECT_THAT(steps_to_arrive(setup), ElementsAre(kOffsetGoal, kTeleport)) << seed;
  }
}

TEST(Recovery, NoTeleportNearAPlayerOrInItsSight) {
  Scenery near = snagged("!");
  near.npcs.push_back(idler(2, 5, 2));
  Scenery in_sight = drawn(".....!" + std::string(40, '.'));
  in_sight.npcs = {walker(1, 0, 0, 19, 0), idler(2, 45, 0)};
  for (Scenery* setup : {&near, &in_sight}) {
    setup->npcs[1].player = true;
    Stage stage(*setup);
    ASSERT_TRUE(stage.run_until<GaveUp>(17 * kSecond));
    EXPECT_THAT(stage.stuck_actions(), ElementsAre(kVault, kJump, kReplan, kSoftFail, kGiveUp));
    EXPECT_EQ(stage.npc().activity, Activity::kIdle);
  }
}

TEST(Recovery, GivesUpAfterThreeRoundsAtOneObstruction) {
  Stage stage(snagged("!!!!!!!!!!!!"));
  ASSERT_TRUE(stage.run_until<GaveUp>(60 * kSecond));
  EXPECT_EQ(stage.count<Teleported>(), 3);
  EXPECT_EQ(stage.all<GaveUp>()[0].reason, GiveUpReason::kStuck);
}

TEST(Recovery, GoesHomeWhenNothingNearIsFree) {
  Scenery setup = drawn("...!!!!!!!!!!!!.!!!!!!!!!!!!...");
  setup.npcs = {walker(1, 15, 0, 30, 0)};
  setup.npcs[0].home = position_at(1, 0);
  Stage stage(setup);
  ASSERT_TRUE(stage.run_until<Teleported>(11 * kSecond));
  EXPECT_EQ(stage.npc().pos, position_at(1, 0));

  setup.doors = {{.id = "private", .at = {2, 0}, .state = DoorState::kLocked}};
  EXPECT_FALSE(Stage(setup).run_until<Teleported>(20 * kSecond));
}

TEST(Recovery, NoneLeavesTheNpcAtTheSnag) {
  EXPECT_FALSE(Stage(snagged("_", Recovery::kNone)).run_until<Stuck>(20 * kSecond));
}

TEST(FalseAlarms, ASlowNpcOnADetourIsNotStuck) {
  for (const Recovery recovery : {Recovery::kTiered, Recovery::kQuick}) {
    Scenery setup = drawn(",,,,,,../#######./........");
    setup.settings.recovery = recovery;
    setup.npcs = {walker(1, 0, 0, 0, 2)};
    setup.npcs[0].role = "elder";
    setup.npcs[0].mobility = Mobility::kElderly;
    Stage stage(setup);
    EXPECT_TRUE(stage.run_until<Arrived>(70 * kSecond));
    EXPECT_EQ(stage.count<Stuck>(), 0);
  }
}

TEST(FalseAlarms, TurningRoundAtFullSpeedIsNotStuck) {
  Scenery setup = open_ground(20, 1);
  setup.settings.recovery = Recovery::kQuick;
  setup.npcs = {walker(1, 0, 0, 19, 0)};
  Stage stage(setup);
  stage.run(2 * kSecond);
  stage.world.apply(GoTo{.npc = just(1), .to = position_at(0, 0)});
  EXPECT_TRUE(stage.run_until<Arrived>(4 * kSecond));
  EXPECT_THAT(stage.stuck_actions(), testing::IsEmpty());
}

TEST(FalseAlarms, AQueueThatMovesIsNotStuck) {
  for (const auto& [recovery, mover] : {std::pair{Recovery::kTiered, Mover::kSmooth},
                                        {Recovery::kQuick, Mover::kSmooth},
                                        {Recovery::kTiered, Mover::kDirect},
                                        {Recovery::kQuick, Mover::kDirect}}) {
    Scenery setup = open_ground(
        24, 15, recovery == Recovery::kQuick && mover == Mover::kDirect ? Preset::kArcade : Preset::kRealistic);
    for (int y = 0; y < 15; ++y) {
      setup.map.cells[y * 24 + 14] = y == 7 ? '.' : '#';
    }
    setup.settings.recovery = recovery;
    setup.settings.mover = mover;
    setup.npcs = {
        group(1, 50, {0, 0, 12, 14}, GoTo{.to = position_at(22, 7), .within = 3, .then = Then::kLeave})};
    for (setup.seed = 0; setup.seed < 3; ++setup.seed) {
      Stage stage(setup);
      EXPECT_TRUE(stage.run_until<Left>(60 * kSecond, 50));
      EXPECT_THAT(stage.stuck_actions(), testing::IsEmpty());
    }
  }
}

TEST(FalseAlarms, FollowingASlowNpcDownACorridorIsNotStuck) {
  Scenery setup = open_ground(12, 1);
  setup.npcs = {walker(1, 0, 0, 9, 0), walker(2, 2, 0, 11, 0)};
  setup.npcs[1].speed = 0.3;
  Stage stage(setup);
  EXPECT_TRUE(stage.run_until<Arrived>(40 * kSecond, 2));
  EXPECT_EQ(stage.count<Stuck>(), 0);
}

}  // namespace
}  // namespace navsim::test
