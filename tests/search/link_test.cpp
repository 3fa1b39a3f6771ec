#include <vector>

#include <gtest/gtest.h>

#include "search/scene.hpp"
#include "search/smoothing.hpp"

namespace navsim::search_test {
namespace {

TEST(Links, BothEndsStayWaypointsOnAStraightWay) {
  for (const Algorithm algorithm : {Algorithm::kAuto, Algorithm::kAstar}) {
    Scene scene("S..#..G");
    scene.request.algorithm = algorithm;
    scene.add_link({.from = {2, 0}, .to = {4, 0}, .length = 3});
    const Path path = scene.search();
    EXPECT_EQ(text_of(path.waypoints), "[0, 0][2, 0][4, 0][6, 0]");
    EXPECT_DOUBLE_EQ(path.cost, 7);
  }
}

TEST(Links, ALinkLeadsOneWayAndOnlyWhileItIsThere) {
  Scene scene("S.#.G");
  scene.add_link({.from = {1, 0}, .to = {3, 0}});
  EXPECT_TRUE(scene.planner.connected(scene.grid, {0, 0}, {4, 0}, {}));
  EXPECT_FALSE(scene.planner.connected(scene.grid, {4, 0}, {0, 0}, {}));
  scene.remove_link({1, 0}, {3, 0});
  EXPECT_EQ(scene.search().status, PathStatus::kInvalid);
}

TEST(Links, ATeleporterBehindTheStartBeatsTheDirectWalk) {
  Scene scene("..S...........G.");
  scene.add_link({.from = {0, 0}, .to = {15, 0}, .length = 1});
  EXPECT_EQ(text_of(scene.search().waypoints), "[2, 0][0, 0][15, 0][14, 0]");
}

TEST(Links, FlightsOfStairsMakeOneLeg) {
  Scene scene("SH.|#H#|#HG");
  EXPECT_EQ(text_of(scene.search().waypoints), "[0, 0][1, 0][1, 0, 2][2, 0, 2]");
  EXPECT_EQ(scene.grid.first_link({1, 0, 0}, {1, 0, 2}), scene.grid.stairs_from({1, 0, 0}, true));
  EXPECT_EQ(scene.grid.link_between({1, 0, 0}, {1, 0, 2}), std::nullopt);
}

TEST(Links, AStoredRouteCrossesALink) {
  Scene scene("S...#...G");
  scene.add_link({.from = {3, 0}, .to = {5, 0}, .length = 4});
  const std::vector<Route> routes{{.id = "over", .points = {{3, 0}, {5, 0}, {8, 0}}}};
  scene.request.node_budget = 2;
  scene.request.routes = routes;
  const Path path = scene.search();
  EXPECT_EQ(text_of(path.waypoints), "[0, 0][3, 0][5, 0][8, 0]");
  EXPECT_DOUBLE_EQ(path.cost, 10);
}

TEST(Links, SmoothingKeepsBothEnds) {
  Scene scene("......../......../......../........");
  const std::vector<Position> points{centre_of({0, 3}), centre_of({1, 0}), centre_of({6, 0}),
                                     centre_of({7, 3})};
  const Obstacles obstacles{scene.grid, kCell / 2};
  EXPECT_EQ(pull_string(obstacles, points, PathCost::kDistance).size(), 2);
  scene.add_link({.from = {1, 0}, .to = {6, 0}});
  EXPECT_EQ(pull_string(obstacles, points, PathCost::kDistance), points);
  EXPECT_EQ(round_corners(obstacles, points, {.smoothing = Smoothing::kChaikin}), points);
}

}  // namespace
}  // namespace navsim::search_test
