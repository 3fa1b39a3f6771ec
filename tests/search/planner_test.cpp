#include "search/planner.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "search/scene.hpp"

namespace navsim::search_test {
namespace {

constexpr double kRoot2 = std::numbers::sqrt2;

/// Each test runs under `auto` and under `astar`.
class EitherAlgorithm : public testing::TestWithParam<Algorithm> {
 protected:
  static Scene drawn(std::string_view text, std::vector<Terrain> legend = {}) {
    Scene scene(text, std::move(legend));
    scene.request.algorithm = GetParam();
    return scene;
  }
};

INSTANTIATE_TEST_SUITE_P(Search, EitherAlgorithm, testing::Values(Algorithm::kAuto, Algorithm::kAstar),
                         [](const auto& run) { return std::string(name_of(run.param)); });

void expect_invalid_at_once(const Path& path) {
  EXPECT_EQ(text_of(path), "invalid, cost 0.000000, expanded 0: ");
}

TEST(AStar, ExpandsOnlyTheLineOnOpenGround) {
  Scene scene("S....G../......../........");
  scene.request.algorithm = Algorithm::kAstar;
  EXPECT_EQ(text_of(scene.search()), "complete, cost 5.000000, expanded 6: [0, 0][5, 0]");
}

TEST(AStar, BreaksTiesByEstimateAndThenByCellIndex) {
  Scene open("S.../...G");
  open.request.algorithm = Algorithm::kAstar;
  EXPECT_EQ(text_of(open.search().waypoints), "[0, 0][1, 1][3, 1]");
  Scene pillar(".../S#G/...");
  pillar.request.algorithm = Algorithm::kAstar;
  EXPECT_EQ(text_of(pillar.search().waypoints), "[0, 1][0, 0][2, 0][2, 1]");
}

TEST(Search, OpenGroundNeedsNoSearch) {
  Scene scene("S....#/....../#....G");
  EXPECT_EQ(text_of(scene.search()), "complete, cost 5.828427, expanded 0: [0, 0][2, 2][5, 2]");
}

TEST_P(EitherAlgorithm, GoesRoundAWall) {
  EXPECT_NEAR(drawn("....../..#.../S.#..G/..#.../......").search().cost, 7.243, 0.001);
}

TEST_P(EitherAlgorithm, StartIsGoal) {
  Scene scene = drawn("S.");
  EXPECT_EQ(text_of(scene.search()), "complete, cost 0.000000, expanded 0: [0, 0]");
}

TEST_P(EitherAlgorithm, NeverSqueezesBetweenDiagonalBlocksOrPassesOne) {
  for (const char* text : {"S#/#G", "SD/DG", "S#/DG", "S..#G"}) {
    expect_invalid_at_once(drawn(text).search());
  }
  EXPECT_EQ(drawn("SD/.G").search().cost, 2);
}

TEST_P(EitherAlgorithm, FourMovesTakeNoDiagonal) {
  Scene scene = drawn("S..#./.#.../...#G");
  scene.request.moves = Moves::kFour;
  EXPECT_EQ(scene.search().cost, 6);
}

TEST_P(EitherAlgorithm, StairsJoinOnlyStairs) {
  EXPECT_EQ(text_of(drawn("S.H|..H|G.H").search().waypoints), "[0, 0][2, 0][2, 0, 2][0, 0, 2]");
  EXPECT_EQ(drawn("S.H|..H|G.H").search().cost, 7);
  expect_invalid_at_once(drawn("S.H|GH.").search());
}

TEST_P(EitherAlgorithm, TimeCostTakesADownhillLaneBesideTheLine) {
  Scene scene = drawn("S..........G/.<<<<<<<<<<.");
  scene.request.cost = PathCost::kTime;
  EXPECT_NEAR(scene.search().cost, (kRoot2 + 9) / 1.3 + kRoot2, 0.001);
  std::swap(scene.request.from, scene.request.to);
  EXPECT_EQ(scene.search().cost, 11);
}

TEST_P(EitherAlgorithm, TimeCostWalksAwayFromTheGoalToReachAFastRoad) {
  Scene scene = drawn("S........G/........../++++++++++", {{'+', 10}});
  scene.request.cost = PathCost::kTime;
  EXPECT_NEAR(scene.search().cost, 1 + 0.1 * kRoot2 + 0.8 + 2, 0.001);
}

TEST_P(EitherAlgorithm, EachWidthTakesTheNearestGapThatItFitsInAnyOrderOfAsking) {
  const auto gap_taken = [](Scene& scene, std::int32_t width) {
    scene.request.filter.movement.width = width;
    return scene.search();
  };
  const char* text = "....#..../.S.....G./....#..../....#..../........./........./.........";
  Scene narrow_first = drawn(text);
  Scene wide_first = drawn(text);
  const Path narrow = gap_taken(narrow_first, width_for(to_fixed(0.3)));
  const Path wide = gap_taken(wide_first, width_for(to_fixed(0.9)));
  EXPECT_EQ(narrow.cost, 6);
  EXPECT_NEAR(wide.cost, 6 + 3 * kRoot2, 0.001) << text_of(wide);
  EXPECT_EQ(text_of(gap_taken(narrow_first, 2)), text_of(wide));
  EXPECT_EQ(text_of(gap_taken(wide_first, 1)), text_of(narrow));
  expect_invalid_at_once(gap_taken(wide_first, 4));
}

TEST_P(EitherAlgorithm, AWideBodyStartsAndEndsWhereItFits) {
  Scene scene = drawn("....../S....G");
  scene.request.filter.movement.width = 2;
  EXPECT_EQ(text_of(scene.search().waypoints), "[0, 0][4, 0]");
}

TEST_P(EitherAlgorithm, AWideBodyDoesNotStartOnTheFarSideOfAWall) {
  Scene scene = drawn("..#S###/..#.###/###.#G./###....");
  scene.request.filter.movement.width = 2;
  EXPECT_EQ(text_of(scene.search().waypoints), "[5, 2]");
}

TEST_P(EitherAlgorithm, ABlockedGoalMovesToTheNearestCellThatCanBeReached) {
  Scene scene = drawn("S..###.");
  scene.request.to = {5, 0};
  EXPECT_EQ(text_of(scene.search().waypoints), "[0, 0][2, 0]");
  scene.request.goal_reach = 2.9;
  expect_invalid_at_once(scene.search());
}

TEST_P(EitherAlgorithm, AGoalJustOffTheMapMovesOntoIt) {
  Scene scene = drawn("S../...");
  scene.request.to = {5, 5};
  EXPECT_EQ(text_of(scene.search().waypoints), "[0, 0][1, 1][2, 1]");
  for (const Cell far : {Cell{6, 5}, Cell{2'147'483'647, -2'147'483'647}, Cell{0, 0, 1}}) {
    scene.request.to = far;
    expect_invalid_at_once(scene.search());
  }
}

TEST_P(EitherAlgorithm, ASplitMapIsKnownWithoutSearching) {
  Scene scene(open_map(512, 512));
  scene.request = {.to = {511, 511}, .algorithm = GetParam()};
  for (std::int32_t y = 0; y < 512; ++y) {
    EXPECT_TRUE(scene.planner.connected(scene.grid, {}, scene.request.to, {}));
    scene.set_cell({256, y}, kWall);
  }
  expect_invalid_at_once(scene.search());
}

TEST_P(EitherAlgorithm, ALockedDoorNeedsItsKey) {
  Scene scene = drawn("S..D..G/.#####./.......");
  EXPECT_EQ(scene.search().cost, 10);
  const std::array<std::string, 1> keys{"brass"};
  scene.request.filter.keys = keys;
  EXPECT_EQ(scene.search().cost, 6);
}

TEST_P(EitherAlgorithm, AnOpenDoorStillAdmitsOnlyItsRoles) {
  Scene scene = drawn("S.G");
  scene.grid.add_door({.id = "vestry", .at = {1, 0}, .state = DoorState::kOpen, .allow = {"priest"}});
  scene.request.filter.role = "scout";
  expect_invalid_at_once(scene.search());
  scene.request.filter.role = "priest";
  EXPECT_EQ(scene.search().cost, 2);
}

TEST_P(EitherAlgorithm, WhoeverStandsInAForbiddenDoorMayWalkOut) {
  Scene scene = drawn(".D.G");
  scene.request.from = {1, 0};
  EXPECT_EQ(scene.search().cost, 2);
}

TEST(Search, CostsDoNotOverflowOnALongSerpentine) {
  constexpr std::int32_t kSide = 2048;
  Map map{.width = kSide, .height = kSide - 1, .legend = {{'~', 0.01}}};
  for (std::int32_t y = 0; y < map.height; ++y) {
    std::string row(kSide, y % 2 == 0 ? '~' : kWall);
    (y % 4 == 1 ? row.back() : row.front()) = '~';
    map.cells += row;
  }
  Scene scene(std::move(map));
  scene.request.to = {0, kSide - 2};
  constexpr double kLength = 1024 * 2047 + 2046;
  EXPECT_EQ(scene.search().cost, kLength);
  scene.request.cost = PathCost::kTime;
  EXPECT_NEAR(scene.search().cost, kLength * 100, 100);
}

TEST_P(EitherAlgorithm, ABudgetEndsAtTheExpandedCellNearestTheGoal) {
  Scene scene = drawn("S..#G/.###./.....");
  scene.request.node_budget = 5;
  EXPECT_EQ(text_of(scene.search()), "partial, cost 2.000000, expanded 5: [0, 0][2, 0]");
  scene.request.node_budget = 11;
  EXPECT_EQ(scene.search().status, PathStatus::kComplete);
}

TEST(Routes, AreJoinedInEitherDirectionAndFollowedWhileTheyCanBeWalked) {
  for (const bool reversed : {false, true}) {
    Scene scene("S..#...G/...#..../......../........");
    Route road{.points = {{2, 3}, {5, 3}, {7, 1}}};
    if (reversed) {
      std::ranges::reverse(road.points);
    }
    scene.request.node_budget = 3;
    scene.request.routes = {&road, 1};
    EXPECT_EQ(text_of(scene.search()), "partial, cost 10.828427, expanded 3: [0, 0][2, 0][2, 3][5, 3][7, 1]");
    scene.set_cell({6, 2}, kWall);
    EXPECT_EQ(text_of(scene.search().waypoints), "[0, 0][2, 0][2, 3][5, 3]");
    scene.set_cell({4, 3}, kWall);
    EXPECT_EQ(text_of(scene.search().waypoints), "[0, 0][2, 0]");
  }
}

TEST(Routes, ASlantedLegBecomesLegalSteps) {
  Scene scene("S........./........../.........G");
  const Route road{.points = {{1, 1}, {8, 2}}};
  scene.request.node_budget = 1;
  scene.request.routes = {&road, 1};
  const Path path = scene.search();
  EXPECT_EQ(text_of(std::vector{path.waypoints.back()}), "[8, 2]");
  EXPECT_NEAR(Oracle(scene.grid, scene.request).cost_of(path.waypoints).value_or(0), 6 + 2 * kRoot2, 0.001);
}

TEST(Flood, ListsCellsByWalkingDistanceAndThenByIndex) {
  Scene scene("..#./.S#./....");
  std::vector<Cell> cells;
  for (const Reached& reached : scene.planner.flood(scene.grid, scene.request.from, {}, 2)) {
    cells.push_back(reached.cell);
  }
  EXPECT_EQ(text_of(cells), "[1, 1][1, 0][0, 1][1, 2][0, 0][0, 2][2, 2]");
}

}  // namespace
}  // namespace navsim::search_test
