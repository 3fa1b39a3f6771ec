#include <array>
#include <cmath>
#include <future>
#include <numeric>
#include <string>
#include <tuple>
#include <vector>

#include <gtest/gtest.h>

#include "grid/refusal.hpp"
#include "search/costs.hpp"
#include "search/scene.hpp"

namespace navsim::search_test {
namespace {

constexpr SearchRequest kByHierarchy{.algorithm = Algorithm::kHierarchical, .cost = PathCost::kTime};

template <class T>
T drawn_from(Random& random, std::initializer_list<T> choices) {
  return std::data(choices)[random.below(static_cast<std::uint32_t>(choices.size()))];
}

/// Half of the cells are on a border between clusters or near one, where mistakes would be.
Cell telling_cell(const Grid& grid, Random& random) {
  Cell cell = random_cell(grid, random);
  for (std::int32_t* at : {&cell.x, &cell.y}) {
    *at = random.below(3) == 0 && *at >= 34 ? (*at - 2) / 32 * 32 + random.between(-2, 2) : *at;
  }
  return cell;
}

void paint(Scene& scene, Cell corner, Cell size, char ground) {
  for_each_cell(Area{corner.x, corner.y, corner.x + size.x - 1, corner.y + size.y - 1, corner.z},
                [&](Cell cell) {
                  if (scene.grid.contains(cell) && scene.grid.door_at(cell) == nullptr) {
                    scene.set_cell(cell, ground);
                  }
                });
}

void put_door(Scene& scene, Cell cell, Random& random) {
  if (scene.grid.door_at(cell) != nullptr) {
    scene.grid.remove_door(cell);
  } else {
    scene.grid.set_cell(cell, kFloor);
    scene.grid.add_door({.id = to_text(cell),
                         .at = cell,
                         .state = drawn_from(random, {DoorState::kOpen, DoorState::kLocked}),
                         .key = "brass"});
  }
  scene.planner.note_change(cell);
}

/// A wall with a wide door in it, a flight of stairs, a link, a road or a patch of other ground.
void add_feature(Scene& scene, Random& random) {
  const Cell cell = telling_cell(scene.grid, random);
  const Cell along = drawn_from(random, {Cell{1, 0}, Cell{0, 1}});
  const std::uint32_t kind = random.below(8);
  if (kind == 0) {
    paint(scene, cell, {1 + 40 * along.x, 1 + 40 * along.y}, kWall);
    for (std::int32_t i = 5; i < 8; ++i) {
      if (const Cell gap{cell.x + i * along.x, cell.y + i * along.y, cell.z}; scene.grid.contains(gap)) {
        put_door(scene, gap, random);
      }
    }
  } else if (kind == 1) {
    for (std::int32_t z = 0; z < scene.grid.levels(); ++z) {
      paint(scene, {cell.x, cell.y, z}, {1, 1}, kStairs);
    }
  } else if (const Cell to = telling_cell(scene.grid, random); kind == 2) {
    if (to != cell && !scene.grid.link_between(cell, to)) {
      scene.add_link(
          {.from = cell, .to = to, .kind = LinkKind::kTimed, .ticks = drawn_from<Tick>(random, {1, 90})});
    }
  } else if (kind == 3) {
    paint(scene, cell, {2 + 90 * along.x, 2 + 90 * along.y}, 'R');
  } else {
    paint(scene, cell, {random.between(1, 20), random.between(1, 20)},
          drawn_from(random, {',', ',', 'm', '>', '^', 'w', kWall, kFloor}));
  }
}

/// The second class of terrain is quick in mud, and can cross water.
Scene painted_scene(Random& random, Cell size, std::uint32_t walls_percent) {
  Map map = scatter(random, size, walls_percent);
  map.legend = {{'R', 1.5}, {'m', 0.3}, {'w', 0}};
  map.cells[0] = ',';
  Scene scene(open_map(1, 1));
  scene.grid = Grid(std::move(map), {}, {}, std::array{Role{.terrain = {{'m', 1.2}, {'w', 0.5}}}});
  scene.request = kByHierarchy;
  for (std::int32_t i = 0; i < size.x * size.y * size.z / 400; ++i) {
    add_feature(scene, random);
  }
  return scene;
}

QueryFilter drawn_filter(Random& random) {
  static const std::array<std::string, 1> keys{"brass"};
  return {.movement = {drawn_from(random, {1, 1, 2, 3}), static_cast<TerrainId>(random.below(2))},
          .keys = std::span(keys).first(random.below(2)),
          .speed = drawn_from(random, {0.2F, 1.0F})};
}

/// Jams, and lines of bodies that block the way.
CostOverlay drawn_overlay(const Grid& grid, Random& random) {
  std::vector<CostOverlay::Entry> entries;
  for (int line = 0; line < 5; ++line) {
    const Cell first = telling_cell(grid, random);
    const Move move = random.between(0, kMoveCount - 1);
    const Fixed extra = drawn_from(random, {kCell, CostOverlay::kBlocked, CostOverlay::kBlocked});
    for (std::int32_t i = -20; i < 20; ++i) {
      entries.push_back({after_move(first, move, i), extra});
    }
  }
  return CostOverlay::sum_of(std::move(entries));
}

/// Checks the scene's request against the cheapest cost, and adds the proportion by which it is dearer.
void expect_good_path(Scene& scene, const Oracle& oracle, double cheapest, std::vector<double>& excesses) {
  const SearchRequest& request = scene.request;
  const Path path = scene.search();
  SCOPED_TRACE(to_text(request.from) + " to " + to_text(request.to) + ": " + text_of(path));
  ASSERT_EQ(path.status, std::isfinite(cheapest) ? PathStatus::kComplete : PathStatus::kInvalid);
  if (path.status == PathStatus::kComplete && cheapest > 0) {
    ASSERT_TRUE(path.waypoints.front() == request.from && path.waypoints.back() == request.to);
    ASSERT_NEAR(oracle.cost_of(path.waypoints).value_or(-1), path.cost, 1e-3 * path.cost);
    excesses.push_back(path.cost / cheapest - 1);
    ASSERT_LE(excesses.back(), 0.15);
  }
}

void expect_good_paths(Scene& scene, Random& random, std::vector<double>& excesses) {
  scene.request.from = telling_cell(scene.grid, random);
  const Oracle oracle(scene.grid, scene.request);
  if (!oracle.fits(scene.request.from)) {
    return;
  }
  const std::vector<double> costs = oracle.costs();
  for (int i = 0; i < 25 && !testing::Test::HasFailure(); ++i) {
    scene.request.to = telling_cell(scene.grid, random);
    if (oracle.fits(scene.request.to)) {
      expect_good_path(scene, oracle, costs[scene.grid.index(scene.request.to)], excesses);
    }
  }
}

TEST(Hierarchy, PathsAreLegalAndNearlyTheCheapest) {
  constexpr std::array<Cell, 5> kSizes{{{97, 65, 1}, {300, 40, 1}, {34, 260, 1}, {70, 66, 2}, {200, 3, 1}}};
  std::vector<double> excesses;
  for (std::uint64_t seed = 0; seed < 40 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random = random_for(seed);
    Scene scene = painted_scene(random, kSizes.at(seed % 5), drawn_from(random, {0U, 2U, 10U, 30U}));
    scene.request.moves = seed % 4 == 3 ? Moves::kFour : Moves::kEight;
    scene.request.filter = drawn_filter(random);
    const CostOverlay overlay = drawn_overlay(scene.grid, random);
    for (int round = 0; round < 3; ++round) {
      scene.request.filter.overlay = round == 2 ? &overlay : nullptr;
      expect_good_paths(scene, random, excesses);
    }
  }
  ASSERT_GT(excesses.size(), 500);
  EXPECT_LT(std::accumulate(excesses.begin(), excesses.end(), 0.0) / static_cast<double>(excesses.size()),
            0.02);
}

void expect_fresh_answers(Scene& scene, Random& random) {
  Planner fresh;
  for (int i = 0; i < 30; ++i) {
    scene.request.from = random_cell(scene.grid, random);
    scene.request.to = random_cell(scene.grid, random);
    ASSERT_EQ(text_of(scene.search()), text_of(fresh.search(scene.grid, scene.request)));
  }
}

TEST(Hierarchy, ARepairEqualsAFreshBuildAndLeavesACopyAlone) {
  for (std::uint64_t seed = 0; seed < 6 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random = random_for(seed);
    Scene scene = painted_scene(random, {100, 70, 1}, 3);
    scene.request.filter = drawn_filter(random);
    // The copy shares clusters that are built, or that either side may build later.
    if (seed % 2 == 0) {
      scene.planner.prepare(scene.grid, scene.request);
    }
    static_cast<void>(scene.search());
    Scene copy = scene;
    for (int round = 0; round < 4; ++round) {
      add_feature(scene, random);
      for (int i = 0; i < 3; ++i) {
        paint(scene, telling_cell(scene.grid, random), {1, 1}, drawn_from(random, {'R', 'm', kWall}));
      }
      put_door(scene, telling_cell(scene.grid, random), random);
      // So many edits have the other tables built anew.
      paint(scene, {0, 0}, round == 2 ? Cell{40, 31} : Cell{}, ',');
      expect_fresh_answers(scene, random);
    }
    expect_fresh_answers(copy, random);
  }
}

TEST(Hierarchy, AGroupOnThreadsGetsTheAnswersOfSingleSearches) {
  static const std::array<std::string, 1> keys{"brass"};
  Random random = random_for(7);
  Scene scene = painted_scene(random, {330, 40, 1}, 5);
  paint(scene, {150, 0}, {1, 38}, kWall);
  scene.set_cell({150, 4}, kFloor);
  scene.grid.add_door({.id = "gate", .at = {150, 4}, .state = DoorState::kLocked, .key = "brass"});
  std::vector<SearchRequest> requests(120, kByHierarchy);
  for (SearchRequest& request : requests) {
    request.from = {random.between(0, 15), random.between(0, 15)};
    request.to = {random.between(310, 325), random.between(0, 15)};
    request.filter = {.keys = std::span(keys).first(random.below(2)),
                      .speed = drawn_from(random, {0.1F, 9.0F})};
  }
  const auto on_threads = [](std::size_t count, const std::function<void(std::size_t)>& job) {
    std::vector<std::future<void>> jobs;
    jobs.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
      jobs.push_back(std::async(std::launch::async, job, i));
    }
  };
  std::vector<Path> paths(requests.size());
  for (const Executor& executor : {Executor(on_threads), Executor()}) {
    scene.planner.search_all(scene.grid, requests, paths, executor);
    Planner single;
    for (std::size_t i = 0; i < requests.size(); ++i) {
      ASSERT_EQ(text_of(paths[i]), text_of(single.search(scene.grid, requests[i])));
    }
    EXPECT_GT(std::ranges::count(paths, PathStatus::kComplete, &Path::status), 60);
    paint(scene, {100, 0}, {20, 30}, 'm');  // The next batch must not keep anything of this one.
  }
}

TEST(Hierarchy, ExpandsFarFewerNodesThanAStar) {
  Scene scene(open_map(300, 200));
  paint(scene, {60, 30}, {180, 140}, ',');
  scene.request = kByHierarchy;
  scene.request.from = {3, 90};
  scene.request.to = {290, 110};
  const Path quick = scene.search();
  scene.request.algorithm = Algorithm::kAstar;
  const Path best = scene.search();
  EXPECT_LT(30 * quick.expanded, best.expanded);
  EXPECT_LT(quick.cost, 1.02 * best.cost);
}

TEST(Hierarchy, ARoadOneCellWideIsFollowedAcrossEveryBorder) {
  Scene scene(Map{.width = 140, .height = 30, .cells = std::string(4200, 'm'), .legend = {{'m', 0.1}}});
  paint(scene, {0, 13}, {140, 1}, kFloor);
  scene.request = kByHierarchy;
  scene.request.from = {1, 13};
  scene.request.to = {138, 13};
  EXPECT_EQ(text_of(scene.search().waypoints), "[1, 13][138, 13]");
}

TEST(Hierarchy, AClusterFullOfStairsIsSearchedByItsCells) {
  Scene scene(Map{.width = 100, .height = 20, .levels = 2, .cells = std::string(4000, kFloor)});
  paint(scene, {40, 0, 0}, {20, 20}, kStairs);
  paint(scene, {40, 0, 1}, {20, 20}, kStairs);
  scene.request = kByHierarchy;
  scene.request.from = {0, 8, 0};
  scene.request.to = {99, 8, 1};
  EXPECT_NEAR(scene.search().cost, 99 + 3, 1e-3);
}

TEST(Hierarchy, PlainLengthsAndBudgetsAreLeftToTheOtherSearches) {
  Random random = random_for(3);
  Scene scene(scatter(random, {90, 90, 1}, 10, ".,"));
  for (const SearchRequest& request : {SearchRequest{}, {.cost = PathCost::kTime, .node_budget = 50}}) {
    scene.request = request;
    scene.request.to = {89, 80};
    const Path expected = scene.search();
    scene.request.algorithm = Algorithm::kHierarchical;
    EXPECT_EQ(text_of(scene.search()), text_of(expected));
  }
}

TEST(Links, HundredsOfCheapLinksStillGiveTheCheapestPaths) {
  Random random = random_for(5);
  Scene scene(scatter(random, {60, 60, 1}, 25, ".,"));
  scene.set_cell({0, 0}, kFloor);
  for (int round = 0; round < 4; ++round) {
    for (int i = 0; i < 100; ++i) {
      const Cell from = random_cell(scene.grid, random);
      const Cell to = round < 3 ? after_move(from, i % kMoveCount, 3) : random_cell(scene.grid, random);
      if (from != to && scene.grid.contains(to) && !scene.grid.link_between(from, to)) {
        scene.add_link({.from = from, .to = to, .length = drawn_from(random, {1.0F, 2.5F})});
      }
    }
    scene.request.cost = round % 2 == 0 ? PathCost::kDistance : PathCost::kTime;
    const std::vector<double> costs = Oracle(scene.grid, scene.request).costs();
    for (std::uint32_t goal = 0; goal < costs.size(); goal += 97) {
      scene.request.to = scene.grid.cell_at(goal);
      if (std::isfinite(costs[goal])) {
        ASSERT_NEAR(scene.search().cost, costs[goal], 1e-3 * costs[goal]);
      }
    }
  }
}

/// What Planner::nearest is to give, by trying every cell.
Cell nearest_of_all(Scene& scene, Cell from, Cell to, const QueryFilter& filter) {
  const auto rank_of = [&](Cell cell) {
    const Cell by{cell.x - to.x, cell.y - to.y};
    return std::tuple{cell.z != to.z, by.x * by.x + by.y * by.y, octile(from, cell), cell.y, cell.x};
  };
  Cell best = from;
  for (std::uint32_t i = 0; i < scene.grid.map().cells.size(); ++i) {
    if (const Cell cell = scene.grid.cell_at(i); (cell.z == to.z || cell.z == from.z) &&
                                                 rank_of(cell) < rank_of(best) &&
                                                 scene.planner.connected(scene.grid, from, cell, filter)) {
      best = cell;
    }
  }
  return best;
}

TEST(Nearest, IsTheBestOfAllCellsThatCanBeReached) {
  int tried = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random = random_for(seed);
    Scene scene = painted_scene(random, {36, 20, 3}, drawn_from(random, {10U, 40U}));
    for (int i = 0; i < 60; ++i) {
      put_door(scene, random_cell(scene.grid, random), random);
    }
    for (int i = 0; i < 20; ++i) {
      const QueryFilter filter = drawn_filter(random);
      const Cell from = random_cell(scene.grid, random);
      const Cell to{random.between(-9, 45), random.between(-9, 29), random.between(0, 3)};
      if (Oracle(scene.grid, {.from = from, .filter = filter}).fits(from)) {
        ASSERT_EQ(scene.planner.nearest(scene.grid, from, to, filter), nearest_of_all(scene, from, to, filter));
        ++tried;
      }
    }
  }
  EXPECT_GT(tried, 100);
}

}  // namespace
}  // namespace navsim::search_test
