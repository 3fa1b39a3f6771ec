
#include <gmock/gmock.h>

#include "support/stage.hpp"

namespace navsim::test {
namespace {

/// Two rooms, joined by a passage of this length and width.
Scenery two_rooms(int length, int width) {
  Scenery setup = open_ground(24 + length, 13);
  for (int y = 0; y < 13; ++y) {
    if (y < 6 || y >= 6 + width) {
      setup.map.cells.replace(y * setup.map.width + 12, length, length, '#');
    }
  }
  return setup;
}

TEST(Yielding, OneUsesTheBay) {
  for (const Preset preset : {Preset::kRealistic, Preset::kArcade}) {
    for (const double radius : {0.3, 0.4, 0.5}) {
      for (const char* bays : {"####.####", "##.######", "#######.#"}) {
        Scenery setup = drawn(std::string("........./") + bays, preset);
        setup.settings.radius = radius;
        setup.settings.arrive_within = 0.35;
        setup.settings.recovery = Recovery::kNone;
        setup.npcs = {walker(1, 0, 0, 8, 0), walker(2, 8, 0, 0, 0)};
        Stage stage(setup);
        EXPECT_TRUE(stage.run_until<Arrived>(10 * kSecond, 2)) << bays << ' ' << radius;
        EXPECT_LE(stage.count<Yielded>(), 1) << bays << ' ' << radius;
      }
    }
  }
}

TEST(Yielding, TheOneNearerTheMouthBacksOut) {
  Scenery setup = two_rooms(12, 1);
  setup.npcs = {walker(1, 4, 6, 34, 6), walker(2, 22, 6, 1, 6)};
  Stage stage(setup);
  EXPECT_TRUE(stage.run_until<Arrived>(16 * kSecond, 2));
  ASSERT_EQ(stage.count<Yielded>(), 1);
  EXPECT_EQ(stage.all<Yielded>()[0].npc, NpcId{1});
  EXPECT_EQ(stage.count<Stuck>(), 0);
}

TEST(Yielding, AnIdleNpcStepsIntoTheBayAndIsNotPushedToTheEnd) {
  Scenery setup = drawn("............/#######.####");
  setup.npcs = {walker(1, 0, 0, 11, 0), idler(2, 3, 0)};
  Stage stage(setup);
  EXPECT_TRUE(stage.run_until<Arrived>(8 * kSecond));
  EXPECT_LT(stage.distance_to(7, 1, 2), 0.2);
}

TEST(Yielding, WithNoBayRecoveryEndsItInBoundedTime) {
  for (const Recovery recovery : {Recovery::kTiered, Recovery::kQuick}) {
    for (int length = 5; length < 17; ++length) {
      Scenery setup = open_ground(length, 1);
      setup.seed = length;
      setup.settings.mover = length % 2 == 0 ? Mover::kDirect : Mover::kSmooth;
      setup.settings.recovery = recovery;
      setup.npcs = {walker(1, 0, 0, length - 1, 0), walker(2, length - 1, 0, 0, 0)};
      Stage stage(setup);
      EXPECT_TRUE(stage.run_until<Stuck>(5 * kSecond)) << length;
      stage.run(30 * kSecond);
      EXPECT_EQ(stage.count<Arrived>() + stage.count<GaveUp>(), 2) << length;
    }
  }
}

TEST(Yielding, AGoalAtADeadEndWhereSomeoneStandsIsNotTriedForEver) {
  for (const Recovery recovery : {Recovery::kTiered, Recovery::kQuick}) {
    for (const Mover mover : {Mover::kSmooth, Mover::kDirect}) {
      Scenery setup = drawn("......");
      setup.settings.recovery = recovery;
      setup.settings.mover = mover;
      setup.npcs = {walker(1, 5, 0, 0, 0), idler(2, 2, 0)};
      Stage stage(setup);
      stage.run(60 * kSecond);
      EXPECT_EQ(stage.count<Arrived>() + stage.count<GaveUp>(), 1) << name_of(recovery) << name_of(mover);
    }
  }
}

TEST(Yielding, GroupsTakeTurnsAtADoorOrACorridorWithNoTeleport) {
  std::uint64_t seed = 0;
  for (const auto& [length, width] : {std::pair{1, 1}, {1, 2}, {7, 1}}) {
    for (const int count : {3, 10, 25}) {
      Scenery setup = two_rooms(length, width);
      const int east = setup.map.width - 1;
      setup.seed = ++seed;
      setup.npcs = {
          group(1, count, {2, 0, 9, 12}, GoTo{.to = position_at(east, 6), .within = 3, .then = Then::kLeave}),
          group(100, count, {east - 9, 0, east - 2, 12},
                GoTo{.to = position_at(0, 6), .within = 3, .then = Then::kLeave})};
      Stage stage(setup);
      EXPECT_TRUE(
          stage.run_until<Left>((20 + 2 * count + length) * kSecond, 2 * static_cast<std::size_t>(count)))
          << seed;
      EXPECT_EQ(stage.count<Teleported>() + stage.count<GaveUp>(), 0) << seed;
    }
  }
}

TEST(Yielding, AnEndlessStreamDoesNotShutTheOtherSideOut) {
  Scenery setup = two_rooms(4, 1);
  setup.npcs = {walker(1, 26, 6, 1, 1)};
  Stage stage(setup);
  const auto has_arrived = [&] { return stage.npc().activity == Activity::kIdle; };
  for (std::uint32_t id = 2; id < 60 && (id == 2 || !has_arrived()); ++id) {
    stage.world.apply(SpawnNpc{.id = NpcId{id},
                               .count = 1,
                               .area = Area{4, 3, 8, 9},
                               .order = GoTo{.to = position_at(27, 12), .within = 2, .then = Then::kLeave}});
    stage.run(45);
  }
  EXPECT_LT(stage.distance_to(1, 1), 1);
  EXPECT_EQ(stage.count<Teleported>(), 0);
}

}  // namespace
}  // namespace navsim::test
