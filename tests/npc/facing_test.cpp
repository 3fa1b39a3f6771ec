#include "npc/facing/facing.hpp"

#include <gmock/gmock.h>

#include "npc/facing/turn_batch.hpp"
#include "support/stage.hpp"

namespace navsim::test {
namespace {

TEST(Facing, TurnsByTheShorterArcAtALimitedRateAndIgnoresTinyChanges) {
  constexpr TurnLimits kLimits{5000, 500};
  EXPECT_EQ(turned(358'000, 2000, kLimits), 2000);
  EXPECT_EQ(turned(1000, 270'000, kLimits), 356'000);
  EXPECT_EQ(turned(0, 180'000, kLimits), 5000);
  EXPECT_EQ(turned(90'000, 90'400, kLimits), 90'000);
  EXPECT_EQ(turned(turned(0, 5200, kLimits), 5200, kLimits), 5200);
}

TEST(Facing, TheKernelTurnsAsOneNpcDoesOnEveryVectorTarget) {
  for (const std::string& target : vector_targets()) {
    Random random(5, 0, 0, Purpose::kWander);
    for (int round = 0; round < 120; ++round) {
      const Fixed most = 1 << (11 + round % 20);
      TurnBatch batch{.limits = {round % 3 == 0 ? 5000 : kHalfTurn, round % 7 * 700}, .count = kBatchLanes};
      Lanes<MilliDegrees> expected{};
      for (std::size_t lane = 0; lane < kBatchLanes; ++lane) {
        const Position point{random.between(-most + 1, most - 1),
                             lane % 9 == 0 ? 0 : random.between(-most + 1, most - 1)};
        batch.east[lane] = point.x;
        batch.south[lane] = point.y;
        batch.offset[lane] = random.between(0, kFullTurn - 1);
        const MilliDegrees wanted = facing_of({}, point) + batch.offset[lane];
        const MilliDegrees before = batch.angle[lane] =
            wrapped(wanted + random.between(-9000, 9000) * (lane % 2 == 0 ? 1 : 20));
        expected[lane] =
            is_within({}, point, TurnBatch::kUnderfoot) ? before : turned(before, wanted, batch.limits);
      }
      kernels_for(target)->turn(batch);
      ASSERT_EQ(batch.angle, expected) << target;
    }
  }
}

TEST(Facing, WalkingSouthGives270000PlusTheOffset) {
  for (const auto& [offset, facing] : {std::pair{0, 270'000}, {90, 0}, {-45, 225'000}}) {
    Scenery setup = open_ground(3, 30);
    setup.npcs = {walker(1, 1, 0, 1, 29)};
    setup.npcs[0].angle_offset = offset;
    Stage stage(setup);
    stage.run(18);
    EXPECT_EQ(stage.npc().facing, facing);
  }
}

TEST(Facing, LooksRoundACornerBeforeReachingIt) {
  Scenery setup = drawn("....../#####./#####./#####.");
  setup.npcs = {walker(1, 0, 0, 5, 3)};
  Stage stage(setup);
  while (stage.x() < 4.6) {
    stage.run(1);
  }
  EXPECT_THAT(stage.npc().facing, testing::AllOf(testing::Gt(270'000), testing::Lt(350'000)));
}

TEST(Facing, LookAtFixesItAndNeverAffectsMovement) {
  Scenery setup = open_ground(40, 20);
  setup.npcs = {walker(1, 0, 10, 39, 10), walker(2, 0, 19, 39, 19)};
  Stage stage(setup);
  Stage plain(setup);
  const std::vector<std::pair<LookAt, MilliDegrees>> looks{
      {{.npc = just(1), .angle = -190}, 170'000},
      {{.npc = just(1), .target = NpcId{2}}, 270'000},
      {{.npc = just(1), .point = position_at(-3, 10)}, 180'000},
      {{.npc = just(1)}, 0}};
  for (const auto& [look, facing] : looks) {
    stage.world.apply(look);
    stage.run(kSecond);
    plain.run(kSecond);
    EXPECT_EQ(stage.npc().facing, facing);
    EXPECT_EQ(stage.npc().pos, plain.npc().pos);
  }
}

}  // namespace
}  // namespace navsim::test
