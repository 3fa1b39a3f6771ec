#include <complex>
#include <map>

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

TEST(Traffic, OneUsesTheBay) {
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
        EXPECT_LE(stage.count<Yielded>(), 2) << bays << ' ' << radius;
      }
    }
  }
}

TEST(Traffic, TheOneNearerTheMouthBacksOut) {
  Scenery setup = two_rooms(12, 1);
  setup.npcs = {walker(1, 4, 6, 34, 6), walker(2, 22, 6, 1, 6)};
  Stage stage(setup);
  EXPECT_TRUE(stage.run_until<Arrived>(16 * kSecond, 2));
  ASSERT_EQ(stage.count<Yielded>(), 1);
  EXPECT_EQ(stage.all<Yielded>()[0].npc, NpcId{1});
  EXPECT_EQ(stage.count<Stuck>(), 0);
}

TEST(Traffic, AnIdleNpcStepsIntoTheBayAndIsNotPushedToTheEnd) {
  Scenery setup = drawn("............/#######.####");
  setup.npcs = {walker(1, 0, 0, 11, 0), idler(2, 3, 0)};
  Stage stage(setup);
  EXPECT_TRUE(stage.run_until<Arrived>(8 * kSecond));
  EXPECT_LT(stage.distance_to(7, 1, 2), 0.2);
}

TEST(Traffic, WithNoBayRecoveryEndsItInBoundedTime) {
  for (const Recovery recovery : {Recovery::kTiered, Recovery::kQuick}) {
    for (int length = 5; length < 17; ++length) {
      Scenery setup = open_ground(length, 1);
      setup.seed = length;
      setup.settings.mover = length % 2 == 0 ? Mover::kDirect : Mover::kSmooth;
      setup.settings.recovery = recovery;
      setup.npcs = {walker(1, 0, 0, length - 1, 0), walker(2, length - 1, 0, 0, 0)};
      Stage stage(setup);
      EXPECT_TRUE(stage.run_until<Stuck>(40 * kSecond)) << length;
      stage.run(60 * kSecond);
      EXPECT_EQ(stage.count<Arrived>() + stage.count<GaveUp>(), 2) << length;
    }
  }
}

TEST(Traffic, AGoalAtADeadEndWhereSomeoneStandsIsNotTriedForEver) {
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

TEST(Traffic, GroupsTakeTurnsAtADoorOrACorridorWithNoTeleport) {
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

TEST(Traffic, AnEndlessStreamDoesNotShutTheOtherSideOut) {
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

TEST(Traffic, TwoWhoMeetInALongCorridorGetThroughAtAnyTickRate) {
  for (const auto& [length, rate] : {std::pair{150, 10}, {230, 20}, {90, 60}}) {
    Scenery setup = two_rooms(length, 1);
    setup.tick_rate = rate;
    setup.settings.recovery = Recovery::kNone;
    setup.npcs = {walker(1, 9, 6, length + 15, 6), walker(2, length + 15, 6, 9, 6)};
    Stage stage(setup);
    EXPECT_TRUE(stage.run_until<Arrived>(static_cast<Tick>(2.5 * (length + 6) / 3.5 * rate), 2)) << length;
    EXPECT_EQ(stage.count<Yielded>(), 1) << length;
  }
}

TEST(Traffic, TwoCrowdsAtOneNeckNeverLock) {
  for (const int width : {1, 2, 3}) {
    Scenery setup = two_rooms(4, width);
    setup.tick_rate = 20;
    setup.settings.recovery = Recovery::kNone;
    const int count = 20 * width;
    setup.npcs = {
        group(1, count, {0, 0, 10, 12}, GoTo{.to = position_at(27, 6), .within = 2, .then = Then::kLeave}),
        group(100, count, {17, 0, 27, 12}, GoTo{.to = position_at(0, 6), .within = 2, .then = Then::kLeave})};
    Stage stage(setup);
    // Each lane of the neck passes one NPC a second, or more.
    EXPECT_TRUE(stage.run_until<Left>(Tick{50} * 20, 2 * static_cast<std::size_t>(count))) << width;
  }
}

TEST(Traffic, NobodyIsSweptAlongByAnOncomingCrowd) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    Scenery setup = open_ground(44, 8);
    setup.seed = seed;
    setup.tick_rate = seed % 2 == 0 ? 60 : 20;
    setup.npcs = {
        group(1, 30, {0, 0, 9, 7}, GoTo{.to = position_at(43, 4), .within = 4, .then = Then::kLeave}),
        group(101, 30, {34, 0, 43, 7}, GoTo{.to = position_at(0, 3), .within = 4, .then = Then::kLeave})};
    Stage stage(setup);
    std::map<NpcId, double> furthest;
    double worst_setback = 0;
    for (int half_seconds = 0; half_seconds < 50; ++half_seconds) {
      for (const auto& npc : stage.world.npcs()) {
        const double along = npc.id < NpcId{101} ? to_cells(npc.pos.x) : 43 - to_cells(npc.pos.x);
        furthest[npc.id] = std::max(furthest[npc.id], along);
        worst_setback = std::max(worst_setback, furthest[npc.id] - along);
      }
      stage.run(setup.tick_rate / 2);
    }
    EXPECT_EQ(stage.count<Left>(), 60) << seed;
    EXPECT_LT(worst_setback, 8) << seed;
  }
}

TEST(Traffic, CrowdsFromThreeDoorsDoNotPackARoomSolid) {
  constexpr std::size_t kCount = 45 + 45 + 28;
  constexpr int kSeeds = 5;
  double seconds = 0;
  for (std::uint64_t seed = 0; seed < kSeeds; ++seed) {
    Scenery setup = open_ground(29, 29);
    const auto draw_row = [&](int y, const char* row) { setup.map.cells.replace(y * 29, 29, row); };
    for (int y = 11; y < 18; ++y) {
      draw_row(y, "..........#.......###########");
    }
    draw_row(10, "################.############");
    draw_row(14, "..................###########");
    draw_row(18, "################.############");
    setup.seed = seed;
    setup.tick_rate = 20;
    setup.settings.recovery = Recovery::kNone;
    const GoTo north{.to = position_at(17, 0), .within = 2, .then = Then::kLeave};
    const GoTo south{.to = position_at(17, 28), .within = 2, .then = Then::kLeave};
    setup.npcs = {group(1, 45, {4, 0, 28, 9}, south), group(101, 45, {4, 19, 28, 28}, north),
                  group(201, 28, {0, 11, 9, 17}, north)};
    Stage stage(setup);
    while (stage.count<Left>() < kCount && stage.world.tick() < Tick{150} * 20) {
      seconds += static_cast<double>(kCount - stage.count<Left>());
      stage.run(20);
    }
    EXPECT_EQ(stage.count<Left>(), kCount) << seed;
  }
  EXPECT_LT(seconds / (kCount * kSeeds), 54);  // The mean time that an NPC takes.
}

TEST(Traffic, ACrowdKeepsClearOfTheMouthOfACorridorWhileTheOtherSideComesOut) {
  Tick total = 0;
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    Scenery setup = two_rooms(7, 1);
    setup.seed = seed;
    setup.npcs = {
        group(1, 25, {2, 0, 9, 12}, GoTo{.to = position_at(30, 6), .within = 3, .then = Then::kLeave}),
        group(100, 25, {21, 0, 28, 12}, GoTo{.to = position_at(0, 6), .within = 3, .then = Then::kLeave})};
    Stage stage(setup);
    EXPECT_TRUE(stage.run_until<Left>(90 * kSecond, 50)) << seed;
    EXPECT_EQ(stage.count<Teleported>(), 0) << seed;
    total += stage.world.tick();
  }
  EXPECT_LT(total / 6, 42 * kSecond);
}

TEST(Traffic, AQueueAtADoorIsCalmAndStaysInFrontOfIt) {
  Scenery setup = two_rooms(1, 2);
  setup.settings.radius = 0.4;
  setup.npcs = {
      group(1, 60, {0, 1, 10, 12}, GoTo{.to = position_at(20, 6.5), .within = 2, .then = Then::kLeave})};
  Stage stage(setup);
  std::map<NpcId, std::array<Position, 2>> tracks;
  double turns = 0;
  double minutes = 0;
  double south = 0;
  while (stage.count<Left>() < 60 && stage.world.tick() < 60 * kSecond) {
    stage.run(kSecond / 10);
    for (const NpcState& npc : stage.world.npcs()) {
      auto& [older, old] = tracks.try_emplace(npc.id, std::array{npc.pos, npc.pos}).first->second;
      const std::complex first(to_cells(old.x - older.x), to_cells(old.y - older.y));
      const std::complex second(to_cells(npc.pos.x - old.x), to_cells(npc.pos.y - old.y));
      turns += std::min(abs(first), abs(second)) > 0.02 && (first * conj(second)).real() < 0 ? 1 : 0;
      minutes += 1.0 / 600;
      south += (to_cells(npc.pos.y) - 6.5) / 600;
      older = std::exchange(old, npc.pos);
    }
  }
  EXPECT_EQ(stage.count<Left>(), 60);
  EXPECT_LT(turns / minutes, 6);
  EXPECT_LT(std::abs(south / minutes), 0.7);
}

TEST(Traffic, AnIdleNpcOfAnySizeMakesWayInACorridor) {
  for (const double radius : {0.2, 0.3, 0.4, 0.5}) {
    Scenery setup = two_rooms(8, 1);
    setup.settings.radius = radius;
    setup.npcs = {walker(1, 6, 6, 26, 6), idler(2, 14, 6)};
    Stage stage(setup);
    EXPECT_TRUE(stage.run_until<Arrived>(10 * kSecond)) << radius;
    EXPECT_EQ(stage.count<Stuck>(), 0) << radius;
  }
}

TEST(Traffic, AGiantWadesThroughSmallIdlers) {
  for (const double radius : {1.0, 1.5, 2.5}) {
    Scenery setup = open_ground(40, 27);
    setup.npcs = {walker(1, 4, 13, 34, 13), group(2, 60, {12, 8, 22, 18}, std::nullopt)};
    setup.npcs[0].radius = radius;
    setup.npcs[1].radius = 0.25;
    Stage stage(setup);
    EXPECT_TRUE(stage.run_until<Arrived>(14 * kSecond)) << radius;
    EXPECT_EQ(stage.count<Stuck>(), 0) << radius;
  }
}

TEST(Traffic, AFastNpcPassesASlowRank) {
  for (const int abreast : {1, 3, 5}) {
    Scenery setup = open_ground(50, 17);
    setup.npcs = {walker(1, 2, 8, 44, 8)};
    setup.npcs[0].speed = 7;
    for (int i = 0; i < abreast; ++i) {
      const int y = 8 - abreast / 2 + i;
      setup.npcs.emplace_back(walker(2 + i, 8, y, 48, y)).speed = 1;
    }
    Stage stage(setup);
    EXPECT_TRUE(stage.run_until<Arrived>(8 * kSecond)) << abreast;
  }
}

TEST(Traffic, NobodyIsShownAsYieldingWhereThereIsRoomToStepAside) {
  Scenery setup = drawn(
      "..................../..................../..................../..................../"
      "....................");
  setup.npcs = {group(1, 12, {0, 0, 19, 4}, Patrol{.points = {position_at(1, 0), position_at(18, 0)}})};
  Stage stage(setup);
  stage.run(40 * kSecond);
  EXPECT_EQ(stage.count<Yielded>() + stage.count<Stuck>(), 0);
}

}  // namespace
}  // namespace navsim::test
