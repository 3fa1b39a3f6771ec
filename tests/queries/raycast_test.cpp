#include <gmock/gmock.h>

#include "queries/terrain_oracle.hpp"

namespace navsim::test {
namespace {

/// The distance to the nearest cell that stops the ray, up to 1.5 cells. Inside one, it is minus the depth.
double gap_at(const TerrainOracle& oracle, RayKind kind, double x, double y, std::int32_t z) {
  const Cell own = cell_of(position_at(x, y, z));
  double gap = 1.5;
  for_each_cell({own.x - 2, own.y - 2, own.x + 2, own.y + 2, z}, [&](Cell cell) {
    const double across = std::abs(x - cell.x) - 0.5;
    const double down = std::abs(y - cell.y) - 0.5;
    const double away = std::min(across, down) > 0 ? std::hypot(across, down) : std::max(across, down);
    if (away < gap && (oracle.is_shut(cell) || (oracle.symbol(cell) == '#' && oracle.is_barred(cell)) ||
                       (kind == RayKind::kWalk &&
                        (oracle.is_barred(cell) || (oracle.symbol(cell) == '_' && !oracle.role.flies))))) {
      gap = away;
    }
  });
  return gap;
}

TEST(Raycast, IsClearUpToWhereItStopsAndTouchesThere) {
  int hits = 0;
  int misses = 0;
  for_random_lands(8, 8, [&](RandomLand& land, const World& world, const TerrainOracle& oracle) {
    for (int i = 0; i < 24; ++i) {
      const RaycastQuery query{land.any_point(i % 2), land.any_point(i % 2, 2),
                               i % 3 == 0 ? RayKind::kShot : RayKind::kWalk, oracle.role.name};
      const RaycastAnswer answer = world.raycast(query);
      const double radius = query.kind == RayKind::kShot ? 0 : oracle.radius();
      const Vec2 run = between(query.from, answer.at);
      const auto gap_after = [&](double share) {
        return gap_at(oracle, query.kind, to_cells(query.from.x) + run.x * share,
                      to_cells(query.from.y) + run.y * share, query.from.z) -
               radius;
      };
      ++(answer.hit ? hits : misses);
      ASSERT_NEAR(cross(run, unit(between(query.from, query.to))), 0, 1e-3);
      ASSERT_TRUE(answer.hit ? gap_after(1) < 1e-3 : answer.at == query.to);
      for (int step = 0; step <= 60 && answer.at != query.from; ++step) {
        ASSERT_GT(gap_after(step / 60.0), -0.01);
      }
    }
  });
  EXPECT_GT(std::min(hits, misses), 100);
}

TEST(Raycast, AShotPassesOverWaterButAWalkerDoesNot) {
  Scenery setup = drawn("...~..#.");
  setup.map.legend = {{'~', 0}};
  const World world(setup);
  const RaycastAnswer walk = world.raycast({.from = position_at(0, 0), .to = position_at(7, 0)});
  EXPECT_EQ(walk.at, position_at(2, 0));
  EXPECT_EQ(walk.cell, (Cell{3, 0}));
  EXPECT_THAT(walk.normal, testing::Optional(testing::ElementsAre(-1, 0)));
  const RaycastAnswer shot = world.raycast({position_at(0, 0), position_at(7, 0), RayKind::kShot});
  EXPECT_EQ(shot.cell, (Cell{6, 0}));
  EXPECT_EQ(cell_of(shot.at), (Cell{5, 0}));
  EXPECT_FALSE(world.raycast({shot.at, position_at(0, 0), RayKind::kShot}).hit) << "a ricochet";
}

TEST(Raycast, SlipsThroughNoSeamBetweenWalls) {
  const World world(drawn(".#../#.#./..#."));
  EXPECT_TRUE(world.raycast({position_at(0, 0), position_at(1, 1), RayKind::kShot}).hit);
  EXPECT_TRUE(world.raycast({position_at(1, 1.5), position_at(3, 1.5), RayKind::kShot}).hit);
}

TEST(Raycast, ThatGoesNowhereSaysWhetherTheBodyFits) {
  const World world(drawn("..#"));
  EXPECT_FALSE(world.raycast({position_at(1, 0), position_at(1, 0)}).hit);
  EXPECT_TRUE(world.raycast({position_at(1.1, 0), position_at(1.1, 0)}).hit);
}

TEST(Raycast, StaysExactAcrossTheWidestMap) {
  Scenery setup = open_ground(kMaxMapSide, 3);
  setup.map.cells[16'000] = '#';
  const RaycastAnswer answer =
      World(setup).raycast({.from = position_at(1, 0.8), .to = position_at(20'000, 0.8), .radius = 0.5});
  EXPECT_NEAR(to_cells(answer.at.x), 15'999.1, 1e-4);
}

}  // namespace
}  // namespace navsim::test
