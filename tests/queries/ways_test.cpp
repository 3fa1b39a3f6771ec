#include <gmock/gmock.h>

#include "queries/terrain_oracle.hpp"

namespace navsim::test {
namespace {

Cell clear_cell(RandomLand& land, const TerrainOracle& oracle) {
  for (;;) {
    if (const Cell cell = land.any_cell(); oracle.is_clear(cell)) {
      return cell;
    }
  }
}

Position standing(const TerrainOracle& oracle, Cell cell) {
  return standing_on(cell, to_fixed(oracle.radius()));
}

TEST(Reachable, ListsWhatDijkstraFindsWithinTheCost) {
  for_random_lands(12, 22, [](RandomLand& land, const World& world, const TerrainOracle& oracle) {
    const Cell start = clear_cell(land, oracle);
    const double limit = land.draws.between(10, 300) / 10.0 + 0.013;
    std::map<int, double> costs = oracle.costs_from(start);
    const ReachableAnswer answer = world.reachable({standing(oracle, start), limit, oracle.agent()});
    ASSERT_EQ(answer.cells.size(), answer.costs.size());
    ASSERT_TRUE(std::ranges::is_sorted(answer.costs));
    ASSERT_LE(answer.costs.back(), limit);
    for (std::size_t i = 0; i < answer.cells.size(); ++i) {
      const auto known = costs.extract(RandomLand::number_of(answer.cells[i]));
      ASSERT_TRUE(known);
      ASSERT_NEAR(answer.costs[i], known.mapped(), 2e-3);
    }
    EXPECT_THAT(costs, testing::Each(testing::Pair(testing::_, testing::Gt(limit - 2e-3))));
  });
}

TEST(Reachable, RefusesToListOverAMillionCells) {
  const World world(open_ground(1030, 1030));
  EXPECT_EQ(world.reachable({position_at(500, 0), 100}).costs.back(), 100);
  EXPECT_THROW(static_cast<void>(world.reachable({position_at(500, 500), 1e9})), std::invalid_argument);
}

TEST(Nearest, IsTheReachableCellThatMissesByLeast) {
  for_random_lands(12, 35, [](RandomLand& land, const World& world, const TerrainOracle& oracle) {
    const Cell start = clear_cell(land, oracle);
    const std::map<int, double> costs = oracle.costs_from(start);
    for (int i = 0; i < 10; ++i) {
      const Cell to = cell_of(land.any_point(i % 2, 3));
      const auto miss = [&](Cell cell) {
        return std::pair{cell.z != to.z, squared_distance(centre_of(cell), centre_of(to))};
      };
      const Cell found = world.nearest({standing(oracle, start), centre_of(to), oracle.agent()}).cell.value();
      ASSERT_TRUE(costs.contains(RandomLand::number_of(found)));
      for (const auto& [number, cost] : costs) {
        ASSERT_LE(miss(found), miss(RandomLand::cell_numbered(number)));
      }
    }
  });
}

/// Each leg is a link that the land has, stairs, or a walk that touches nothing barred.
void expect_sound_legs(const TerrainOracle& oracle, const WalkAnswer& answer) {
  for (std::int32_t leg = 0; leg + 1 < std::ssize(answer.points); ++leg) {
    const Position from = answer.points[leg];
    const Position to = answer.points[leg + 1];
    const auto crossed = std::ranges::find(answer.links, leg, &LinkLeg::leg);
    if (crossed == answer.links.end()) {
      ASSERT_EQ(from.z, to.z);
      for (const float share : {0.0F, 0.2F, 0.4F, 0.6F, 0.8F}) {
        ASSERT_FALSE(oracle.is_barred(cell_of(moved(from, between(from, to) * share))));
      }
    } else if (crossed->link) {
      const NamedLink& link = *std::ranges::find(oracle.setup.links, *crossed->link, &NamedLink::id);
      const std::pair ends{standing(oracle, link.from), standing(oracle, link.to)};
      ASSERT_TRUE(link.open && (ends == std::pair(from, to) || (!link.one_way && ends == std::pair(to, from))));
    } else {
      ASSERT_EQ(to, (Position{from.x, from.y, 1 - from.z}));
    }
  }
}

TEST(PathQuery, CostsWhatDijkstraSaysAndNamesItsLinks) {
  std::size_t crossings = 0;
  for_random_lands(12, 22, [&](RandomLand& land, const World& world, const TerrainOracle& oracle) {
    const Cell start = clear_cell(land, oracle);
    const Position from = standing(oracle, start);
    const std::map<int, double> costs = oracle.costs_from(start);
    for (int i = 0; i < 8; ++i) {
      const Cell goal = clear_cell(land, oracle);
      const WalkAnswer answer = world.path({from, standing(oracle, goal), i % 2 == 0, oracle.agent()});
      if (!costs.contains(RandomLand::number_of(goal))) {
        ASSERT_TRUE(answer.status == PathStatus::kInvalid && answer.points.empty());
        continue;
      }
      ASSERT_EQ(answer.status, PathStatus::kComplete);
      ASSERT_NEAR(answer.cost, costs.at(RandomLand::number_of(goal)), 2e-3);
      ASSERT_EQ(std::pair(answer.points.front(), answer.points.back()),
                std::pair(from, standing(oracle, goal)));
      expect_sound_legs(oracle, answer);
      crossings += answer.links.size();
      ASSERT_EQ(std::ranges::count(world.reachable({from, answer.cost, oracle.agent()}).cells, goal), 1);
    }
  });
  EXPECT_GT(crossings, 100);
}

TEST(PathQuery, IsThePathThatAnNpcGets) {
  int compared = 0;
  for_random_lands(12, 15, [&](RandomLand& land, const World& world, const TerrainOracle& oracle) {
    const Position from = standing(oracle, clear_cell(land, oracle));
    const Position to = land.any_point(land.draws.between(0, 1));
    std::vector<Position> points = world.path({from, to, true, oracle.agent()}).points;
    World trial = world;
    trial.apply(SpawnNpc{.id = NpcId{1},
                         .at = from,
                         .role = oracle.role.name,
                         .keys = oracle.agent().keys,
                         .order = GoTo{.to = to}});
    trial.step();
    if (std::vector<Position> ahead = trial.path_of(NpcId{1}); !ahead.empty()) {
      ++compared;
      std::erase(ahead, from);
      std::erase(points, from);
      ASSERT_LE(points.size(), ahead.size() + 1) << "it may have passed a corner already";
      ASSERT_TRUE(std::ranges::search(points, ahead).end() == points.end());
    }
  });
  EXPECT_GT(compared, 30);
}

/// Walls across the map, each with a gap, so that the way has long legs.
Scenery slalom(std::uint64_t seed) {
  constexpr int kWidth = 260;
  constexpr int kHeight = 70;
  Scenery setup = open_ground(kWidth, kHeight);
  Random draws(seed, 0, 0, Purpose::kWander);
  for (int x = 40; x < kWidth - 5; x += draws.between(15, 70)) {
    const int gap = draws.between(0, kHeight - 12);
    for (int y = 0; y < kHeight; ++y) {
      setup.map.cells[y * kWidth + x] = y >= gap && y < gap + 12 ? '.' : '#';
    }
  }
  return setup;
}

TEST(PathQuery, IsTheLineOfAnNpcThatSmoothsAsItWalks) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    Scenery setup = slalom(seed);
    setup.tick_rate = 30;
    setup.settings.base_speed = 8;
    setup.settings.path.check_every = Duration::ticks(1);
    setup.npcs = {walker(1, 1, 5, 258, 60)};
    World world(setup);
    const std::vector<Position> points = world.path({position_at(1, 5), position_at(258, 60)}).points;
    float furthest = 0;
    for (world.step(); !world.path_of(NpcId{1}).empty(); world.step()) {
      const Position at = world.npc(NpcId{1}).value().pos;
      float miss = 1e9F;
      for (std::size_t i = 1; i < points.size(); ++i) {
        miss = std::min(
            miss, length(nearest_on_segment(between(at, points[i - 1]), between(points[i - 1], points[i]))));
      }
      furthest = std::max(furthest, miss);
    }
    EXPECT_GT(world.tick(), 900);
    EXPECT_LT(furthest, 0.3) << "seed " << seed;
  }
}

}  // namespace
}  // namespace navsim::test
