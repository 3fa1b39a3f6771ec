
#include <gmock/gmock.h>

#include "support/stage.hpp"

namespace navsim::test {
namespace {

Scenery two_routes() {
  Scenery setup = drawn("......./.#####./.......");
  setup.npcs = {walker(1, 0, 0, 6, 0)};
  return setup;
}

TEST(Replanning, IgnoresChangesOffThePathAndHeedsOneOnIt) {
  Stage stage(two_routes());
  stage.run(5);
  stage.world.apply(SetCell{.at = Cell{3, 1}, .cell = ','});
  stage.world.apply(SetCell{.at = Cell{3, 1}, .cell = '#'});
  stage.run(10);
  EXPECT_EQ(stage.count<PathFound>(), 1);
  stage.world.apply(SetCell{.at = Cell{4, 0}, .cell = '#'});
  stage.run(6);
  EXPECT_EQ(stage.count<PathFound>(), 2);
  EXPECT_TRUE(stage.run_until<Arrived>(6 * kSecond));
  EXPECT_EQ(stage.count<Stuck>(), 0);
}

TEST(Replanning, ComesAtOnceOnCommand) {
  Stage stage(two_routes());
  stage.run(7);
  stage.world.apply(Replan{just(1)});
  stage.run(1);
  EXPECT_EQ(stage.all<PathFound>().back().tick, 8);
}

TEST(Replanning, FollowsBeingSweptOffTheRoute) {
  Scenery setup = drawn("....../.####./......");
  setup.npcs = {walker(1, 0, 0, 5, 0)};
  Stage stage(setup);
  stage.run(30);
  stage.world.apply(Teleport{just(1), position_at(2, 2)});
  EXPECT_TRUE(stage.run_until<Arrived>(3 * kSecond));
  EXPECT_EQ(stage.count<Stuck>(), 0);
}

TEST(Searches, WithNoRouteAllGiveUpAndNothingIsExpanded) {
  Scenery setup = open_ground(512, 512);
  for (int y = 0; y < 512; ++y) {
    setup.map.cells[y * 512 + 256] = '#';
  }
  setup.npcs = {group(1, 200, {0, 0, 255, 511}, GoTo{.to = position_at(400, 100)})};
  Stage stage(setup);
  stage.run(2);
  EXPECT_EQ(stage.count<GaveUp>(), 200);
  EXPECT_EQ(stage.all<GaveUp>().front().reason, GiveUpReason::kUnreachable);
  EXPECT_EQ(stage.npc().path_status, PathStatus::kInvalid);
  EXPECT_EQ(stage.world.work().expanded, 0);
}

TEST(Searches, ABlockedGoalIsReachedAtTheNearestCellAndAStartAtTheGoalAtOnce) {
  Scenery setup = drawn(".......##/.........");
  setup.npcs = {walker(1, 0, 0, 8, 0), walker(2, 0, 1, 0, 1)};
  Stage stage(setup);
  stage.run(4 * kSecond);
  EXPECT_EQ(stage.all<Arrived>().front().tick, 1);
  EXPECT_EQ(stage.count<Arrived>(), 2);
  EXPECT_LT(stage.distance_to(8, 1), 0.36);
}

TEST(Searches, WaitTheirTurnOldestFirst) {
  Scenery setup = open_ground(20, 36);
  setup.settings.path.searches_per_tick = 5;
  for (std::uint32_t i = 0; i < 12; ++i) {
    setup.npcs.push_back(walker(i + 1, 0, 3 * i, 19, 3 * i));
  }
  Stage stage(setup);
  stage.run(1);
  EXPECT_EQ(stage.npc(6).path_status, PathStatus::kComputing);
  stage.world.apply(Replan{just(1)});
  stage.run(2);
  std::vector<std::pair<Tick, int>> served;
  for (const auto& found : stage.all<PathFound>()) {
    served.emplace_back(found.tick, static_cast<int>(found.npc));
  }
  const std::vector<std::pair<Tick, int>> expected{{1, 1}, {1, 2}, {1, 3},  {1, 4},  {1, 5},  {2, 6}, {2, 7},
                                                   {2, 8}, {2, 9}, {2, 10}, {3, 11}, {3, 12}, {3, 1}};
  EXPECT_EQ(served, expected);
}

Scenery trap() {
  Scenery setup = drawn(
      "............../.##########.../..........#.../..........#.../..........#.../.##########.../"
      "..............");
  setup.settings.path.node_budget = 6;
  setup.npcs = {walker(1, 3, 3, 13, 3)};
  return setup;
}

TEST(Searches, PartialPathsGetOutOfATrapByDoublingTheBudget) {
  Stage stage(trap());
  EXPECT_TRUE(stage.run_until<Arrived>(25 * kSecond));
  EXPECT_EQ(stage.all<PathFound>().front().status, PathStatus::kPartial);
  EXPECT_EQ(stage.count<Stuck>(), 0);
}

TEST(Searches, AStoredRouteCarriesAPartialPathOn) {
  Scenery setup = trap();
  setup.routes = {{"round", {{8, 3}, {0, 3}, {0, 0}, {13, 0}, {13, 2}}}};
  Stage stage(setup);
  EXPECT_TRUE(stage.run_until<Arrived>(15 * kSecond));
  EXPECT_EQ(stage.count<PathFound>(), 2);
}

}  // namespace
}  // namespace navsim::test
