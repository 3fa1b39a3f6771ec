// What a designer would see: no shaking, no flicker, no needless bumps.
#include <cmath>
#include <map>

#include <gmock/gmock.h>

#include "support/stage.hpp"

namespace navsim::test {
namespace {

struct Blemishes {
  int wobbles = 0;  ///< Turns of over 1.5 degrees that undo one of the last ten ticks.
  int jolts = 0;    ///< Changes of velocity by over 1.5 cells a second.
  int sprints = 0;  ///< That began.
  int stops = 0;
};

/// Runs the stage, and sums over its NPCs.
Blemishes watch(Stage& stage, Tick ticks) {
  struct Last {
    double east = 0;
    double south = 0;
    double turn = 0;
    Tick turned_at = 0;
    bool sprinting = false;
  };
  std::map<NpcId, Last> lasts;
  Blemishes seen;
  stage.run(ticks, [&] {
    for (const NpcState& npc : stage.world.npcs()) {
      const double east = to_cells(npc.vel_x) * kSecond;
      const double south = to_cells(npc.vel_y) * kSecond;
      Last& last = lasts.try_emplace(npc.id, Last{east, south}).first->second;
      const double turn = last.east * south - last.south * east;
      if (std::abs(turn) > 0.026 * 3.5 * std::hypot(east, south)) {
        seen.wobbles += turn * last.turn < 0 && stage.world.tick() - last.turned_at <= 10 ? 1 : 0;
        last.turn = turn;
        last.turned_at = stage.world.tick();
      }
      seen.jolts += std::hypot(east - last.east, south - last.south) > 1.5 ? 1 : 0;
      seen.sprints += npc.sprinting && !last.sprinting ? 1 : 0;
      seen.stops += east == 0 && south == 0 && (last.east != 0 || last.south != 0) ? 1 : 0;
      last = {east, south, last.turn, last.turned_at, npc.sprinting};
    }
  });
  return seen;
}

TEST(Motion, OvertakingIsOneSmoothCurveWithNoTouch) {
  for (const double slant : {-2.0, -0.5, 0.0, 0.5, 2.0}) {
    Scenery setup = open_ground(45, 9);
    setup.npcs = {walker(1, 0, 4, 44, 4), walker(2, 5, 4, 44, 4 + slant)};
    setup.npcs[1].role = "elder";
    Stage stage(setup);
    const Blemishes seen = watch(stage, 6 * kSecond);
    EXPECT_GT(stage.x(1), stage.x(2) + 5) << slant;
    EXPECT_EQ(seen.wobbles + seen.jolts, 0) << slant;
    EXPECT_EQ(stage.world.work().contacts, 0) << slant;
  }
}

TEST(Motion, WanderersSeldomWobbleOrBump) {
  Scenery setup = open_ground(45, 45);
  setup.npcs = {group(1, 100, {0, 0, 44, 44}, Wander{})};
  Stage stage(setup);
  const Blemishes seen = watch(stage, 10 * kSecond);
  constexpr int kSecondsWalked = 100 * 10;
  EXPECT_LT(seen.wobbles, kSecondsWalked / 2);
  EXPECT_LT(seen.jolts, kSecondsWalked / 20);
}

TEST(Motion, AChaserKeepsStepWithASlowerTargetAndStopsWhenItDoes) {
  for (const Mover mover : {Mover::kSmooth, Mover::kDirect}) {
    Scenery setup = open_ground(60, 9);
    setup.npcs = {walker(1, 10, 4, 50, 4), idler(2, 0, 2)};
    setup.npcs[0].speed = 2;
    setup.npcs[1].order =
        Chase{.target = NpcId{1}, .within = 3, .options = {.urgency = Urgency::kHigh, .mover = mover}};
    Stage stage(setup);
    EXPECT_EQ(watch(stage, 6 * kSecond).sprints, 1);
    stage.run(10 * kSecond, [&] {
      ASSERT_NEAR(stage.speed(2), 2, 0.15);
      ASSERT_NEAR(stage.gap(1, 2), 2.75, 0.25);
      ASSERT_FALSE(stage.npc(2).sprinting);
    });
    EXPECT_EQ(watch(stage, 8 * kSecond).stops, 2) << "once each";
    EXPECT_EQ(stage.speed(2), 0);
    EXPECT_LE(stage.gap(1, 2), 3);
  }
}

TEST(Motion, ASprintIsRunOutAndNotBegunForAFewSteps) {
  Scenery setup = open_ground(80, 3);
  setup.npcs = {idler(1, 0, 1)};
  setup.npcs[0].order = GoTo{.to = position_at(1.8, 1), .options = {.urgency = Urgency::kHigh}};
  Stage stage(setup);
  EXPECT_EQ(watch(stage, 2 * kSecond).sprints, 0);
  stage.world.apply(GoTo{.npc = just(1), .to = position_at(79, 1), .options = {.urgency = Urgency::kHigh}});
  const Blemishes seen = watch(stage, 11 * kSecond);
  EXPECT_EQ(seen.sprints, 1);
  EXPECT_EQ(seen.jolts, 0);
  EXPECT_NEAR(stage.speed(), 3.5, 0.01);
}

}  // namespace
}  // namespace navsim::test
