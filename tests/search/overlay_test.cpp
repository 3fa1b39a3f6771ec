#include <vector>

#include <gtest/gtest.h>

#include "search/scene.hpp"
#include "search/smoothing.hpp"

namespace navsim::search_test {
namespace {

constexpr Fixed kBlocked = CostOverlay::kBlocked;

Path search_under(Scene& scene, std::vector<CostOverlay::Entry> entries) {
  const CostOverlay overlay = CostOverlay::sum_of(std::move(entries));
  SearchRequest request = scene.request;
  request.filter.overlay = &overlay;
  return scene.planner.search(scene.grid, request);
}

TEST(Overlay, EqualCostsMakeEqualOverlays) {
  CostOverlay edited;
  edited.set({1, 2}, 5);
  edited.set({7, 0}, kBlocked);
  edited.set({3, 3}, 9);
  edited.set({3, 3}, 0);
  EXPECT_EQ(edited,
            CostOverlay::sum_of({{{1, 2}, 2}, {{7, 0}, kBlocked}, {{4, 4}, 0}, {{7, 0}, 1}, {{1, 2}, 3}}));
  EXPECT_TRUE(edited.is_canonical());
  std::swap(edited.entries[0], edited.entries[1]);
  EXPECT_FALSE(edited.is_canonical());
}

TEST(Overlay, ACostIsPaidOnlyIfTheDetourIsDearer) {
  Scene scene("S...G/.###./.....");
  EXPECT_DOUBLE_EQ(search_under(scene, {{{2, 0}, 3 * kCell}}).cost, 7);
  EXPECT_EQ(text_of(search_under(scene, {{{2, 0}, 5 * kCell}}).waypoints), "[0, 0][0, 2][4, 2][4, 0]");
}

TEST(Overlay, NoPathSlipsThroughADiagonalLine) {
  Scene scene("S../.../..G");
  EXPECT_EQ(search_under(scene, {{{2, 0}, kBlocked}, {{1, 1}, kBlocked}, {{0, 2}, kBlocked}}).status,
            PathStatus::kInvalid);
}

TEST(Overlay, ABlockedGoalMovesAndABlockedStartIsFree) {
  Scene scene("S...G");
  const Path path = search_under(scene, {{{0, 0}, kBlocked}, {{4, 0}, kBlocked}});
  EXPECT_EQ(text_of(path.waypoints), "[0, 0][3, 0]");
  EXPECT_DOUBLE_EQ(path.cost, 3);
}

TEST(Overlay, AStoredRouteIsNotFollowedThroughABlockedCell) {
  Scene scene("S.......G");
  const std::vector<Route> routes{{.id = "east", .points = {{3, 0}, {8, 0}}}};
  scene.request.node_budget = 2;
  scene.request.routes = routes;
  EXPECT_EQ(text_of(search_under(scene, {{{5, 0}, kBlocked}}).waypoints), "[0, 0][3, 0]");
}

TEST(Overlay, APathThatMissesItIsUnchanged) {
  Scene scene("S..#....../...#..#.../......#..G/........../..........");
  EXPECT_EQ(text_of(search_under(scene, {{{0, 4}, kBlocked}})), text_of(scene.search()));
}

TEST(Overlay, ASmallOneKeepsTheSearchSmallOnALargeMap) {
  Scene scene(open_map(400, 400));
  for (std::int32_t y = 0; y < 380; ++y) {
    scene.set_cell({200, y}, kWall);
  }
  scene.request = {.from = {10, 10}, .to = {390, 10}};
  const std::vector<CostOverlay::Entry> in_the_gap{{{200, 380}, kBlocked}, {{200, 381}, 8 * kCell}};
  const Path path = search_under(scene, in_the_gap);
  EXPECT_GT(path.cost, scene.search().cost);
  EXPECT_LT(path.expanded, 50);
  scene.request.algorithm = Algorithm::kAstar;
  EXPECT_DOUBLE_EQ(search_under(scene, in_the_gap).cost, path.cost);
}

TEST(Overlay, SmoothingDoesNotCutAcrossIt) {
  const Scene scene("......./......./......./.......");
  const CostOverlay overlay = CostOverlay::sum_of({{{3, 0}, kCell}});
  const std::vector<Position> points{centre_of({0, 0}), centre_of({3, 3}), centre_of({6, 0})};
  EXPECT_EQ(pull_string({scene.grid, kCell / 2}, points, PathCost::kDistance).size(), 2);
  const Obstacles obstacles{scene.grid, kCell / 2, {.overlay = &overlay}};
  const std::vector<Position> smooth =
      round_corners(obstacles, pull_string(obstacles, points, PathCost::kDistance), {});
  for (std::size_t i = 1; i < smooth.size(); ++i) {
    const Vec2 start = between(centre_of({3, 0}), smooth[i - 1]);
    EXPECT_GT(length(nearest_on_segment(start, between(smooth[i - 1], smooth[i]))), 0.98F);
  }
}

}  // namespace
}  // namespace navsim::search_test
