// Walking among NPCs that will not move, and to goals that are taken.
#include <gmock/gmock.h>

#include "support/stage.hpp"

namespace navsim::test {
namespace {

SpawnNpc statue(std::uint32_t id, double x, double y, double radius = 0.5) {
  SpawnNpc npc = idler(id, x, y);
  npc.speed = 0;
  npc.radius = radius;
  return npc;
}

/// Calls `test` with a copy of the scene for each tick rate and mover.
void in_every_mode(const Scenery& scene, const std::function<void(Stage&, Tick second)>& test) {
  for (const int rate : {10, 25, 60}) {
    for (const Mover mover : {Mover::kSmooth, Mover::kDirect}) {
      SCOPED_TRACE(testing::Message() << rate << " Hz, " << name_of(mover));
      Scenery setup = scene;
      setup.tick_rate = rate;
      setup.settings.mover = mover;
      Stage stage(setup);
      test(stage, rate);
    }
  }
}

TEST(Standing, ALineOfThemIsWalkedRound) {
  for (const double radius : {0.3, 0.5, 1.0}) {
    Scenery setup = open_ground(40, 31);
    setup.npcs = {walker(1, 5, 15, 35, 15)};
    setup.npcs[0].radius = radius;
    for (int i = 0; i < 13; ++i) {
      setup.npcs.push_back(statue(2 + i, 20, 9 + i));
    }
    in_every_mode(setup, [&](Stage& stage, Tick second) {
      EXPECT_TRUE(stage.run_until<Arrived>(15 * second)) << radius;
      EXPECT_EQ(stage.count<Stuck>(), 0) << radius;
    });
  }
}

TEST(Standing, AFileThatMeetsOneInAnAisleTurnsRoundAndTakesTheNext) {
  for (const auto& [count, goals_apart] : {std::pair{2, 0}, {2, 1}, {3, 1}, {6, 0}, {6, 1}}) {
    Scenery setup = open_ground(34, 6);
    for (int x = 10; x < 24; ++x) {
      for (const int y : {0, 2, 3, 5}) {
        setup.map.cells[34 * y + x] = '#';
      }
    }
    setup.npcs = {statue(100, 20, 1)};
    for (int i = 0; i < count; ++i) {
      setup.npcs.push_back(walker(1 + i, 8 - 1.2 * i, 1, 32 - i * goals_apart, 1));
    }
    in_every_mode(setup, [&](Stage& stage, Tick second) {
      stage.run(35 * second);
      EXPECT_EQ(stage.count<Arrived>(), count);
      EXPECT_EQ(stage.count<Teleported>() + stage.count<GaveUp>(), 0) << count;
    });
  }
}

TEST(Standing, AWalkerGetsOutOfACupOfThem) {
  Scenery setup = open_ground(30, 21);
  setup.npcs = {walker(1, 2, 10, 27, 10)};
  for (int i = 0; i < 7; ++i) {
    setup.npcs.push_back(statue(10 + i, 17, 7 + i));
    setup.npcs.push_back(statue(20 + i, 10 + i, 7));
    setup.npcs.push_back(statue(30 + i, 10 + i, 13));
  }
  in_every_mode(setup, [](Stage& stage, Tick second) {
    EXPECT_TRUE(stage.run_until<Arrived>(17 * second));
    EXPECT_EQ(stage.count<Teleported>(), 0);
  });
}

TEST(Standing, APluggedGapIsLeftForAFreeOne) {
  Scenery setup = drawn(
      "......#....../............./......#....../......#....../......#....../............./......#......");
  setup.npcs = {walker(1, 1, 1, 11, 1), statue(2, 6, 1)};
  in_every_mode(setup, [](Stage& stage, Tick second) {
    EXPECT_TRUE(stage.run_until<Arrived>(9 * second));
    EXPECT_EQ(stage.count<Teleported>(), 0);
  });
}

TEST(Standing, AWalkerWhoMeetsNoneOfThemKeepsItsPath) {
  Scenery alone = open_ground(30, 21);
  alone.npcs = {walker(1, 2, 2, 27, 5)};
  Scenery with_others = alone;
  with_others.npcs.push_back(statue(2, 15, 15));
  Stage first(alone);
  Stage second(with_others);
  second.run(9 * kSecond, [&] {
    first.run(1);
    ASSERT_EQ(first.npc().pos, second.npc().pos);
  });
  EXPECT_EQ(second.count<Arrived>(), 1);
}

TEST(Standing, ATakenGoalIsReachedAsNearAsItCanBe) {
  for (const double radius : {0.3, 0.5, 1.5}) {
    Scenery setup = open_ground(22, 11);
    setup.npcs = {walker(1, 1, 5, 14, 5), statue(2, 14, 5, radius)};
    in_every_mode(setup, [&](Stage& stage, Tick second) {
      EXPECT_TRUE(stage.run_until<Arrived>(7 * second)) << radius;
      EXPECT_LT(stage.gap(1, 2), radius + 1.3) << radius;
      EXPECT_EQ(stage.count<Stuck>(), 0) << radius;
    });
  }
}

TEST(Standing, ATakenGoalIsNotReachedFromBehindAWall) {
  Scenery setup = drawn("........../.########./.#......../.#########/..........");
  setup.npcs = {walker(1, 0, 4, 2, 2), statue(2, 2, 2)};
  in_every_mode(setup, [](Stage& stage, Tick second) {
    EXPECT_TRUE(stage.run_until<Arrived>(12 * second));
    EXPECT_LT(stage.distance_to(3, 2), 0.6);
  });
}

TEST(Standing, ATakenWaypointIsPassed) {
  Scenery setup = open_ground(20, 12);
  setup.npcs = {idler(1, 1, 2), statue(2, 9, 2), statue(3, 16, 9)};
  setup.npcs[0].order =
      Patrol{.points = {position_at(9, 2), position_at(16, 9), position_at(3, 9)}, .mode = PatrolMode::kOnce};
  in_every_mode(setup, [](Stage& stage, Tick second) {
    EXPECT_TRUE(stage.run_until<Arrived>(14 * second));
    EXPECT_EQ(stage.count<Stuck>(), 0);
  });
}

TEST(Standing, AGuardAtItsOnePostDoesNotKeepSearching) {
  for (const bool is_taken : {false, true}) {
    Scenery setup = open_ground(20, 7);
    setup.settings.orders.point_within = is_taken ? 0.35 : 3;
    setup.npcs = {idler(1, 1, 3), statue(2, is_taken ? 12 : 19, 3)};
    setup.npcs[0].order = Patrol{.points = {position_at(12, 3)}};
    in_every_mode(setup, [&](Stage& stage, Tick second) {
      stage.run(12 * second);
      EXPECT_LE(stage.count<PathFound>(), 4) << is_taken;
    });
  }
}

TEST(Standing, GuardsWhoShareAPostComeToRest) {
  for (const int count : {2, 3, 9}) {
    Scenery setup = open_ground(20, 11);
    setup.npcs = {group(1, count, {0, 0, 4, 10}, Patrol{.points = {position_at(13, 5)}})};
    in_every_mode(setup, [&](Stage& stage, Tick second) {
      stage.run(20 * second);
      const std::size_t searches = stage.count<PathFound>();
      stage.run(10 * second);
      EXPECT_EQ(stage.count<PathFound>(), searches) << count;
      EXPECT_LT(stage.distance_to(13, 5), 4) << count;
    });
  }
}

TEST(Standing, OnlyTheFirstOfAQueueBehindOneOfThemTriesToClimb) {
  Scenery setup = open_ground(16, 1);
  setup.npcs = {statue(9, 10, 0)};
  for (std::uint32_t id = 1; id <= 5; ++id) {
    setup.npcs.push_back(walker(id, 6.0 - id, 0, 15, 0));
  }
  Stage stage(setup);
  stage.run(9 * kSecond);
  std::vector<NpcId> climbers;
  for (const Stuck& stuck : stage.all<Stuck>()) {
    if (stuck.action == StuckAction::kVault) {
      climbers.push_back(stuck.npc);
    }
  }
  EXPECT_THAT(climbers, testing::ElementsAre(NpcId{1}));
}

TEST(Standing, ASquadSentJustPastABridgeCrossesIt) {
  for (const int count : {10, 30}) {
    Scenery setup = open_ground(32, 15);
    for (int y = 0; y < 15; ++y) {
      setup.map.cells.replace(y * 32 + 12, 5, 5, y == 7 ? '.' : '#');
    }
    setup.npcs = {group(1, count, {1, 2, 9, 12}, GoTo{.to = position_at(18, 7)})};
    in_every_mode(setup, [&](Stage& stage, Tick second) {
      EXPECT_TRUE(stage.run_until<Arrived>(45 * second, count)) << count;
      for (const NpcState& npc : stage.world.npcs()) {
        EXPECT_GT(to_cells(npc.pos.x), 11.5) << count;  // The near bank ends there.
      }
    });
  }
}

TEST(Standing, ChasersSettleRoundTheirTargetAndLeaveItWhereItIs) {
  for (const int count : {3, 6, 14}) {
    Scenery setup = open_ground(32, 20);
    setup.npcs = {idler(1, 22, 10),
                  group(2, count, {1, 3, 9, 17}, Chase{.target = just(1).front(), .within = 1.3})};
    in_every_mode(setup, [&](Stage& stage, Tick second) {
      stage.run(25 * second);
      EXPECT_LT(stage.distance_to(22, 10), 1) << count;
      for (const NpcState& npc : stage.world.npcs()) {
        EXPECT_EQ(npc.vel_x | npc.vel_y, 0) << count;
        EXPECT_LT(stage.gap(1, static_cast<std::uint32_t>(npc.id)), 4) << count;
      }
      EXPECT_EQ(stage.count<GaveUp>() + stage.count<Teleported>(), 0) << count;
    });
  }
}

}  // namespace
}  // namespace navsim::test
