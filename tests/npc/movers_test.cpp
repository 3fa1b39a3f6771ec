#include "npc/movers/movers.hpp"

#include <cmath>

#include <gmock/gmock.h>

#include "npc/movers/walker_batch.hpp"
#include "search/smoothing.hpp"
#include "support/stage.hpp"

namespace navsim::test {
namespace {

double cells_a_tick(char ground, const std::function<void(SpawnNpc&)>& change) {
  Scenery setup = drawn(std::string(60, ground), Preset::kArcade);
  setup.map.legend = {{'~', 0.4}};
  setup.roles = {{"golem", 0.2}};
  setup.npcs = {walker(1, 0, 0, 59, 0)};
  change(setup.npcs[0]);
  Stage stage(setup);
  stage.run(10);
  return stage.x() / 10;
}

TEST(Speed, IsBaseTimesRoleTimesMobilityTimesTerrain) {
  EXPECT_NEAR(cells_a_tick('>', [](SpawnNpc& npc) { npc.mobility = Mobility::kInjured; }), 0.35, 1e-4);
  EXPECT_NEAR(cells_a_tick('<', [](SpawnNpc& npc) { npc.role = "priest"; }), 0.65, 1e-4);
  EXPECT_NEAR(cells_a_tick('^', [](SpawnNpc& npc) { npc.role = "golem"; }), 0.2, 1e-4);
  EXPECT_NEAR(cells_a_tick(',', [](SpawnNpc& npc) { npc.role = "scout"; }), 0.84, 1e-4);
  EXPECT_NEAR(cells_a_tick('~',
                           [](SpawnNpc& npc) {
                             npc.role = "elder";
                             npc.speed = 30;
                           }),
              0.2, 1e-4);
}

TEST(Speed, CrouchingHalvesItAndANegativeOneFreezes) {
  Scenery setup = open_ground(60, 1);
  setup.npcs = {walker(1, 0, 0, 59, 0)};
  Stage stage(setup);
  stage.world.apply(Set{.npc = just(1), .pose = 0});
  stage.run(kSecond);
  EXPECT_NEAR(stage.speed(), 1.75, 0.01);
  const double x = stage.x();
  stage.world.apply(Set{.npc = just(1), .speed = -4});
  stage.run(20 * kSecond);
  EXPECT_EQ(stage.x(), x);
  EXPECT_EQ(stage.count<Stuck>(), 0);
}

TEST(Movers, NeitherCirclesAWaypointNorOvershootsAtAnySpeed) {
  for (const Mover mover : {Mover::kDirect, Mover::kSmooth}) {
    for (const double speed : {6.0, 54.0, 180.0}) {
      Scenery setup = drawn("......./######./.......");
      setup.settings.mover = mover;
      setup.settings.base_speed = speed;
      setup.settings.arrive_within = speed > 100 ? 0 : 0.35;
      setup.npcs = {walker(1, 0, 0, 2, 2)};
      Stage stage(setup);
      stage.run(4 * kSecond, [&] { ASSERT_TRUE(stage.y() < 1.5 || stage.x() >= 1.99) << speed; });
      EXPECT_EQ(stage.count<Arrived>(), 1) << speed;
      EXPECT_LE(stage.distance_to(2, 2), setup.settings.arrive_within + 0.002);
      EXPECT_EQ(stage.speed(), 0);
    }
  }
}

TEST(Movers, ArriveOnRandomMapsWithOneSearchAndNoAlarm) {
  for (std::uint64_t seed = 0; seed < 48; ++seed) {
    Scenery setup = scattered(20, 20, 22, seed);
    setup.map.cells.front() = setup.map.cells.back() = '.';
    setup.settings.mover = seed % 3 == 0 ? Mover::kDirect : Mover::kSmooth;
    setup.settings.path.smoothing = seed % 3 == 1 ? Smoothing::kChaikin : Smoothing::kCatmullRom;
    setup.settings.base_speed = std::array{3.5, 9.0, 54.0, 180.0}.at(seed % 4);
    setup.settings.radius = seed % 5 == 0 ? 0.15 : 0.5;
    setup.npcs = {walker(1, 0, 0, 19, 19)};
    Stage stage(setup);
    const Path path = stage.world.find_path({.from = {0, 0}, .to = {19, 19}});
    const bool arrives = stage.run_until<Arrived>(
        static_cast<Tick>(1.3 * path.cost / setup.settings.base_speed * 60) + 3 * kSecond);
    EXPECT_EQ(arrives, path.status == PathStatus::kComplete) << seed;
    EXPECT_EQ(stage.count<PathFound>(), 1) << seed;
    EXPECT_EQ(stage.count<Stuck>(), 0) << seed;
  }
}

TEST(SmoothMover, ReachesFullSpeedInFourTenthsOfASecondAndBrakesOnAStop) {
  Scenery setup = open_ground(40, 1);
  setup.npcs = {walker(1, 0, 0, 39, 0)};
  Stage stage(setup);
  stage.run(12);
  EXPECT_NEAR(stage.speed(), 1.75, 0.02);
  stage.run(12);
  EXPECT_NEAR(stage.speed(), 3.5, 0.02);
  const double x = stage.x();
  stage.world.apply(Stop{.npc = just(1)});
  stage.run(25);
  EXPECT_EQ(stage.speed(), 0);
  EXPECT_NEAR(stage.x() - x, 0.7, 0.05);
}

TEST(SmoothMover, ClearsTheWallAtACorner) {
  Scenery setup = drawn(".../#../...");
  setup.npcs = {walker(1, 0, 0, 2, 2)};
  EXPECT_TRUE(Stage(setup).run_until<Arrived>(2 * kSecond));
}

TEST(SmoothMover, TheSpringIsSquareToTheSegmentZeroOnItAndCapped) {
  // Each is 4 cells short of a corner on a segment that runs east: on it, a little south, and far north.
  WalkerBatch batch{.spring = 0.5F, .spring_cap = 0.25F, .count = 3};
  batch.corner_x = {4 * kCell, 4 * kCell, 4 * kCell};
  batch.corner_y = {0, -kCell / 4, 3 * kCell};
  batch.along_x = {1, 1, 1};
  batch.top_speed = {0.05F, 0.05F, 0.05F};
  kernels_for({})->choose_headings(batch);
  const auto pull_on = [&](std::size_t lane) {
    return (4 * batch.heading_y[lane] / batch.heading_x[lane] - in_cells(batch.corner_y[lane])) /
           batch.gap[lane];
  };
  EXPECT_EQ(pull_on(0), 0);
  EXPECT_NEAR(pull_on(1), -0.125F, 1e-6);
  EXPECT_NEAR(pull_on(2), 0.25F, 1e-6);
}

TEST(Smoothing, RoundsACornerWithinItsLimitsAndKeepsTheEnds) {
  const Grid grid(open_map(30, 30), {});
  const std::vector<Position> corner{position_at(2, 2), position_at(20, 2), position_at(20, 20)};
  for (const Smoothing kind : {Smoothing::kChaikin, Smoothing::kCatmullRom}) {
    const std::vector<Position> curve = round_corners({grid, kCell / 2}, corner, {.smoothing = kind});
    EXPECT_GE(curve.size(), 6);
    EXPECT_EQ(curve.front(), corner.front());
    EXPECT_EQ(curve.back(), corner.back());
    for (const Position point : curve) {
      EXPECT_LE(std::min(std::abs(point.y - 2 * kCell), std::abs(point.x - 20 * kCell)), kCell);
    }
  }
  const std::vector<Position> once = round_corners({grid, kCell / 2}, corner, {.smoothing_rounds = 1});
  EXPECT_THAT(once, testing::ElementsAre(corner[0], position_at(19.25, 2), position_at(20, 2.75), corner[2]));
}

TEST(Smoothing, PullsAPathTightFromAStartThatTouchesAWall) {
  const Grid grid(drawn("................/................/................/....###........./....###........./"
                        "................/................/................")
                      .map,
                  {});
  const std::vector<Position> runs{position_at(0, 7), position_at(8, 7), position_at(15, 0)};
  const std::vector<Position> tight = pull_string({grid, kCell / 2}, runs, PathCost::kDistance);
  ASSERT_EQ(tight.size(), 3);
  EXPECT_LT(distance(tight[0], tight[1]) + distance(tight[1], tight[2]), 16.9);
}

TEST(Smoothing, KeepsAheadOfTheWalkerOnALongPath) {
  Scenery setup = scattered(240, 16, 8, 3);
  setup.map.cells.front() = setup.map.cells.back() = '.';
  setup.npcs = {walker(1, 0, 0, 239, 15)};
  Stage stage(setup);
  const Path path = stage.world.find_path({.from = {0, 0}, .to = {239, 15}});
  double walked = 0;
  int ticks_on_a_late_curve = 0;
  stage.run(80 * kSecond, [&] {
    walked += stage.speed() / 60;
    const std::vector<Position> ahead = stage.world.path_of(NpcId{1});
    ticks_on_a_late_curve += stage.x() > 150 && !ahead.empty() && ahead[0].x % kCell != 0 ? 1 : 0;
  });
  EXPECT_GT(ticks_on_a_late_curve, 10 * kSecond);
  EXPECT_EQ(stage.count<Arrived>(), 1);
  EXPECT_EQ(stage.count<PathFound>(), 1);
  EXPECT_LT(walked, path.cost);
}

TEST(Smoothing, DoesNotPullAFastPathBackOverSlowGround) {
  Scenery setup = drawn("............/.~~~~~~~~~~./.~~~~~~~~~~.");
  setup.map.legend = {{'~', 0.2}};
  setup.settings.path.cost = PathCost::kTime;
  setup.npcs = {walker(1, 0, 2, 11, 2)};
  EXPECT_TRUE(Stage(setup).run_until<Arrived>(6 * kSecond));
}

TEST(Movers, ChangingMoverKeepsPositionVelocityAndFacing) {
  Scenery setup = open_ground(40, 20);
  setup.npcs = {walker(1, 0, 0, 39, 19)};
  Stage stage(setup);
  for (const Mover mover : {Mover::kDirect, Mover::kSmooth}) {
    stage.run(kSecond);
    const NpcState before = stage.npc();
    stage.world.apply(Set{.npc = just(1), .mover = mover});
    stage.run(1);
    EXPECT_NEAR(stage.npc().vel_x, before.vel_x, 8);
    EXPECT_NEAR(stage.npc().pos.y - before.pos.y, before.vel_y, 8);
    EXPECT_EQ(stage.npc().facing, before.facing);
  }
}

TEST(Movers, EachBodyTakesTheNearestGapThatItFits) {
  for (const auto& [radius, lowest] : {std::pair{0.3, 2.0}, {0.9, 8.0}}) {
    Scenery setup =
        drawn("....#..../........./....#..../....#..../....#..../........./........./........./....#....");
    setup.settings.radius = radius;
    setup.npcs = {walker(1, 1, 1, 7, 1)};
    Stage stage(setup);
    double furthest = 0;
    stage.run(8 * kSecond, [&] { furthest = std::max(furthest, stage.y()); });
    EXPECT_EQ(stage.count<Arrived>(), 1);
    EXPECT_LT(furthest, lowest);
    EXPECT_EQ(furthest > 5, radius > 0.5);
  }
}

TEST(Movers, ARadiusOfNineTenthsWalksTheLineBetweenTwoCells) {
  Scenery setup = drawn("........../........../########../########../########..");
  setup.settings.radius = 0.9;
  setup.npcs = {walker(1, 0, 0, 9, 4)};
  Stage stage(setup);
  EXPECT_TRUE(stage.run_until<Arrived>(6 * kSecond));
  EXPECT_EQ(stage.count<Stuck>(), 0);
}

TEST(Movers, ABodyOfAnyWidthWandersRandomMapsWithNoAlarm) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Scenery setup = scattered(16, 16, seed % 4 == 3 ? 8 : 18, seed);
    setup.settings.base_speed = 12;
    setup.settings.radius = std::array{0.5, 0.7, 0.9, 1.2}.at(seed % 4);
    setup.npcs = {group(1, 1, {0, 0, 15, 15}, Wander{})};
    Stage stage(setup);
    EXPECT_FALSE(stage.run_until<Stuck>(20 * kSecond)) << seed;
  }
}

TEST(Arrival, NeedsNoWallBetween) {
  Scenery setup = drawn("......./######./.......", Preset::kArcade);
  setup.npcs = {walker(1, 0, 0, 0, 2)};
  Stage stage(setup);
  ASSERT_TRUE(stage.run_until<Arrived>(kSecond));
  EXPECT_GT(stage.y(), 1.4);
}

TEST(Stairs, TakeTheirLengthAtHalfSpeedUpAndTwoWayTrafficGetsThrough) {
  Scenery setup = drawn("...../..H../...../...../..H../.....");
  setup.map.height = 3;
  setup.map.levels = 2;
  const auto bound_for = [](std::uint32_t id, Position from, Position to) {
    return SpawnNpc{.id = NpcId{id}, .at = from, .order = GoTo{.to = to, .then = Then::kLeave}};
  };
  setup.npcs = {bound_for(1, position_at(2, 1, 0), position_at(2, 1, 1))};
  Stage alone(setup);
  ASSERT_TRUE(alone.run_until<Left>(2 * kSecond));
  EXPECT_NEAR(static_cast<double>(alone.world.tick()), 1.5 / (3.5 * 0.5) * 60, 2);

  setup.npcs.clear();
  for (std::uint32_t i = 0; i < 6; ++i) {
    const auto level = static_cast<std::int32_t>(i % 2);
    setup.npcs.push_back(bound_for(i + 1, position_at(0, i >> 1U, level), position_at(4, 1, 1 - level)));
  }
  Stage busy(setup);
  EXPECT_TRUE(busy.run_until<Left>(20 * kSecond, 6));
  EXPECT_EQ(busy.count<Teleported>(), 0);
}

}  // namespace
}  // namespace navsim::test
