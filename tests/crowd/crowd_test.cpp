#include <cmath>
#include <numbers>

#include <gmock/gmock.h>

#include "support/stage.hpp"

namespace navsim::test {
namespace {

TEST(Crowds, TwoWhoMeetHeadOnPassEachKeepingRight) {
  for (const Preset preset : {Preset::kRealistic, Preset::kArcade}) {
    Scenery setup = open_ground(7, 3, preset);
    setup.settings.arrive_within = 0.35;
    setup.npcs = {walker(1, 0, 1, 6, 1), walker(2, 6, 1, 0, 1)};
    Stage stage(setup);
    double south_of_the_other = 0;
    stage.run(6 * kSecond, [&] { south_of_the_other = std::max(south_of_the_other, stage.y(1) - stage.y(2)); });
    EXPECT_EQ(stage.count<Arrived>(), 2);
    EXPECT_GT(south_of_the_other, 0.85);
    EXPECT_EQ(stage.count<Stuck>(), 0);
  }
}

TEST(Crowds, AnticipatingStepsAsideBeforeAnyTouch) {
  Scenery setup = open_ground(30, 9);
  setup.npcs = {walker(1, 0, 4, 29, 4), walker(2, 29, 4, 0, 4)};
  Stage stage(setup);
  EXPECT_TRUE(stage.run_until<Arrived>(11 * kSecond, 2));
  EXPECT_EQ(stage.world.work().contacts, 0);
}

TEST(Crowds, WithoutAvoidanceBodiesPassThroughEachOther) {
  Scenery setup = drawn(".........");
  setup.settings.avoidance = Avoidance::kNone;
  setup.npcs = {walker(1, 0, 0, 8, 0), walker(2, 8, 0, 0, 0)};
  EXPECT_TRUE(Stage(setup).run_until<Arrived>(3 * kSecond, 2));
}

TEST(Crowds, FastBodiesNeverPassThroughEachOther) {
  for (const double speed : {30.0, 61.0, 180.0, 500.0}) {
    Scenery setup = open_ground(40, 1, Preset::kArcade);
    setup.settings.recovery = Recovery::kNone;
    setup.settings.base_speed = speed;
    setup.npcs = {walker(1, 0, 0, 39, 0), walker(2, 39, 0, 0, 0)};
    Stage stage(setup);
    stage.run(2 * kSecond, [&] { ASSERT_LT(stage.x(1), stage.x(2)) << speed; });
  }
}

TEST(Crowds, AnIdleNpcGivesWayAndAFrozenOneDoesNot) {
  for (const bool frozen : {false, true}) {
    Scenery setup = open_ground(12, 2);
    setup.npcs = {walker(1, 0, 0, 11, 0), idler(2, 5, frozen ? 0 : 0.5)};
    setup.npcs[1].speed = frozen ? 0 : 3.5;
    Stage stage(setup);
    const Position before = stage.npc(2).pos;
    EXPECT_TRUE(stage.run_until<Arrived>(7 * kSecond)) << frozen;
    EXPECT_EQ(stage.npc(2).pos == before, frozen);
  }
}

TEST(Crowds, AWalkerTriesTheOtherSideWhenAWallClosesItsRight) {
  Scenery setup = open_ground(12, 3);
  setup.npcs = {walker(1, 0, 2, 11, 2), idler(2, 5, 2)};
  setup.npcs[1].speed = 0;
  Stage stage(setup);
  EXPECT_TRUE(stage.run_until<Arrived>(7 * kSecond));
  EXPECT_EQ(stage.count<Teleported>(), 0);
}

TEST(Crowds, NoPressureForcesAnyoneThroughASlantedWall) {
  for (const Preset preset : {Preset::kRealistic, Preset::kArcade}) {
    Scenery setup = open_ground(20, 20, preset);
    for (int i = 0; i < 20; ++i) {
      setup.map.cells[i * 20 + i] = '#';
    }
    setup.settings.recovery = Recovery::kNone;
    setup.npcs = {group(1, 40, {0, 11, 9, 19}, Patrol{.points = {position_at(9, 10), position_at(10, 11)}})};
    Stage stage(setup);
    stage.run(10 * kSecond);
    for (const NpcState& npc : stage.world.npcs()) {
      EXPECT_GT(npc.pos.y, npc.pos.x);
    }
  }
}

TEST(Crowds, AGroupWithOneGoalArrivesAndComesToRest) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    Scenery setup = open_ground(25, 25);
    setup.seed = seed;
    setup.npcs = {group(1, 20, {0, 0, seed % 2 == 0 ? 24 : 4, 24}, GoTo{.to = position_at(14, 12)})};
    Stage stage(setup);
    ASSERT_TRUE(stage.run_until<Arrived>(15 * kSecond, 20));
    stage.run(kSecond);
    stage.run(kSecond, [&] { ASSERT_EQ(stage.world.count_npcs().moving, 0); });
    EXPECT_EQ(stage.world.npcs_near(position_at(14, 12), 5).size(), 20);
    EXPECT_EQ(stage.count<Stuck>(), 0);
  }
}

TEST(Crowds, AStackPartsTheSameWayEachRunAndOtherwiseByAnotherSeed) {
  const auto parted = [](std::uint64_t seed, std::uint32_t count) {
    Scenery setup = open_ground(31, 31);
    setup.seed = seed;
    for (std::uint32_t id = 1; id <= count; ++id) {
      setup.npcs.push_back(idler(id, 15, 15));
    }
    Stage stage(setup);
    stage.run(8 * kSecond);
    EXPECT_LE(stage.overlap(), 0.10) << count;
    return stage.world.digest();
  };
  EXPECT_EQ(parted(1, 40), parted(1, 40));
  EXPECT_NE(parted(1, 2), parted(2, 2));
  parted(3, 200);
}

TEST(Crowds, ACircleCrossesItsOwnCentre) {
  Scenery setup = open_ground(45, 45);
  for (std::uint32_t i = 0; i < 60; ++i) {
    const double x = 20 * std::cos(i * std::numbers::pi / 30);
    const double y = 20 * std::sin(i * std::numbers::pi / 30);
    setup.npcs.push_back(walker(i + 1, 22 + x, 22 + y, 22 - x, 22 - y));
  }
  Stage stage(setup);
  EXPECT_TRUE(stage.run_until<Arrived>(25 * kSecond, 60));
  EXPECT_EQ(stage.count<Teleported>(), 0);
}

TEST(Crowds, NoBalanceAtADoorLastsEvenWithoutRecovery) {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    Scenery setup = open_ground(24, 16);
    for (int y = 0; y < 16; ++y) {
      setup.map.cells[y * 24 + 14] = y == 7 || y == 8 ? '.' : '#';
    }
    setup.seed = seed;
    setup.settings.recovery = Recovery::kNone;
    setup.settings.mover = seed % 2 == 0 ? Mover::kSmooth : Mover::kDirect;
    setup.npcs = {
        group(1, 70, {0, 0, 12, 15}, GoTo{.to = position_at(22, 7.5), .within = 5, .then = Then::kLeave})};
    World world(setup);
    world.advance(std::chrono::seconds(45));
    EXPECT_THAT(world.npcs(), testing::IsEmpty()) << seed;
  }
}

TEST(Crowds, BodiesOfAllSizesAndSpeedsStaySolidOnRandomMaps) {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    Scenery setup = scattered(24, 24, 12, seed);
    setup.settings = preset_settings(seed % 2 == 0 ? Preset::kRealistic : Preset::kArcade);
    std::uint32_t id = 1;
    for (const auto& [radius, speed] : {std::pair{0.9, 2.0}, {0.5, 5.0}, {0.3, 40.0}, {0.1, 150.0}}) {
      setup.npcs.push_back(group(id, 12, {0, 0, 23, 23}, Wander{}));
      setup.npcs.back().radius = radius;
      setup.npcs.back().speed = speed;
      id += 12;
    }
    Stage stage(setup);
    stage.run(5 * kSecond);
    EXPECT_GT(stage.world.work().contacts, 0);
  }
}

}  // namespace
}  // namespace navsim::test
