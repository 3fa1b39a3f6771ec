#include <array>
#include <cmath>
#include <future>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "grid/refusal.hpp"
#include "search/planner.hpp"
#include "search/scene.hpp"

namespace navsim::search_test {
namespace {

template <class T>
T one_of(Random& random, std::initializer_list<T> choices) {
  return std::data(choices)[random.below(static_cast<std::uint32_t>(choices.size()))];
}

/// Adds, changes or removes a door.
void edit_door(Scene& scene, Cell cell, Random& random) {
  const DoorState state = one_of(random, {DoorState::kOpen, DoorState::kLocked, DoorState::kLocked});
  if (scene.grid.door_at(cell) == nullptr) {
    scene.set_cell(cell, one_of(random, {kFloor, kFloor, kStairs}));
    scene.grid.add_door(
        {.id = to_text(cell), .at = cell, .state = state, .key = one_of(random, {"brass", "iron"})});
  } else if (random.below(2) == 0) {
    scene.grid.set_door(cell, state);
  } else {
    scene.grid.remove_door(cell);
  }
  scene.planner.note_change(cell);
}

/// Adds a one-way link, which may be far shorter or far longer than the walk, or removes one.
void edit_link(Scene& scene, Random& random) {
  const std::span<const Link> links = scene.grid.added_links();
  const auto any_link = [&] { return links[random.below(static_cast<std::uint32_t>(links.size()))]; };
  if (!links.empty() && random.below(4) == 0) {
    const Link link = any_link();
    scene.remove_link(link.from, link.to);
    return;
  }
  // Some links share an end, as adding or removing those changes no cell's flags.
  const Cell from = !links.empty() && random.below(3) == 0 ? any_link().to : random_cell(scene.grid, random);
  const Cell to = !links.empty() && random.below(3) == 0 ? any_link().from : random_cell(scene.grid, random);
  if (from != to && !scene.grid.link_between(from, to)) {
    scene.add_link({.from = from,
                    .to = to,
                    .length = one_of(random, {0.5F, 1.0F, 4.0F, 20.0F, 60'000.0F}),
                    .speed_factor = one_of(random, {0.1F, 1.0F, 2.0F})});
  }
}

/// Clumps of costs from small to blocked, a few of them off the map.
CostOverlay any_overlay(const Grid& grid, Random& random) {
  std::vector<CostOverlay::Entry> entries;
  for (int clumps = one_of(random, {1, 3, 12}); clumps > 0; --clumps) {
    Cell cell = random_cell(grid, random);
    const Fixed extra = one_of(random, {kCell / 2, 3 * kCell, 20'000 * kCell, CostOverlay::kBlocked});
    for (int size = random.between(1, 8); size > 0; --size) {
      entries.push_back({cell, extra});
      cell = {cell.x + random.between(-1, 1), cell.y + random.between(-1, 1), cell.z};
    }
  }
  return CostOverlay::sum_of(std::move(entries));
}

void edit_anything(Scene& scene, Random& random, std::uint32_t walls_percent) {
  const Cell cell = random_cell(scene.grid, random);
  if (scene.grid.door_at(cell) != nullptr || random.below(16) == 0) {
    edit_door(scene, cell, random);
  } else {
    const char ground = random.below(12) == 0 ? kStairs : kFloor;
    scene.set_cell(cell, random.below(100) < walls_percent ? kWall : ground);
  }
}

QueryFilter any_filter(Random& random, std::int32_t width) {
  static const std::array<std::string, 2> keys{"brass", "iron"};
  return {.movement = {width}, .keys = std::span(keys).first(random.below(3))};
}

void expect_optimal_path(Scene& scene, const Oracle& oracle, double cost) {
  const SearchRequest& request = scene.request;
  const Path path = scene.search();
  SCOPED_TRACE(to_text(request.from) + " to " + to_text(request.to) + ": " + text_of(path));
  const bool connected = scene.planner.connected(scene.grid, request.from, request.to, request.filter);
  ASSERT_TRUE(connected == std::isfinite(cost) || (connected && request.filter.has_overlay()));
  if (!std::isfinite(cost)) {
    ASSERT_TRUE(path.status == PathStatus::kInvalid && path.waypoints.empty());
    ASSERT_TRUE(connected || path.expanded == 0);
    return;
  }
  ASSERT_TRUE(path.status == PathStatus::kComplete && path.waypoints.front() == request.from &&
              path.waypoints.back() == request.to);
  const double slack = (request.cost == PathCost::kTime ? 2e-4 : 1e-6) * cost;
  ASSERT_NEAR(path.cost, cost, slack);
  ASSERT_NEAR(oracle.cost_of(path.waypoints).value_or(-1), cost, slack);
}

/// From one start to many goals, by both algorithms. Returns how many goals had a path.
int expect_dijkstras_costs(Scene& scene, Random& random) {
  scene.request.from = random_cell(scene.grid, random);
  const Oracle oracle(scene.grid, scene.request);
  if (!oracle.fits(scene.request.from)) {
    return 0;
  }
  const std::vector<double> costs = oracle.costs();
  int paths = 0;
  for (int i = 0; i < 24 && !testing::Test::HasFailure(); ++i) {
    scene.request.to = random_cell(scene.grid, random);
    scene.request.algorithm = i % 4 == 0 ? Algorithm::kAstar : Algorithm::kAuto;
    if (oracle.fits(scene.request.to)) {
      const double cost = costs[scene.grid.index(scene.request.to)];
      expect_optimal_path(scene, oracle, cost);
      paths += std::isfinite(cost) ? 1 : 0;
    }
  }
  return paths;
}

TEST(SearchProperty, MatchesDijkstraAroundTheWidthOfAWord) {
  int paths = 0;
  for (std::uint64_t seed = 0; seed < 150 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random = random_for(seed);
    Cell size{std::array{1, 63, 64, 65, 128}.at(seed % 5), one_of(random, {2, 9, 20}), 1};
    if (seed % 2 == 0) {
      std::swap(size.x, size.y);
    }
    Scene scene(scatter(random, size, one_of(random, {1U, 5U, 20U, 35U})));
    scene.request.moves = seed % 3 == 0 ? Moves::kFour : Moves::kEight;
    paths += expect_dijkstras_costs(scene, random);
  }
  EXPECT_GT(paths, 1000);
}

TEST(SearchProperty, MatchesDijkstraWithWidthsLevelsDoorsAndTerrain) {
  int paths = 0;
  for (std::uint64_t seed = 0; seed < 400 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random = random_for(seed);
    const std::int32_t width = one_of(random, {1, 1, 1, 2, 3});
    const bool timed = seed % 3 == 0;
    Scene scene(scatter(random, {random.between(4, 24), random.between(4, 16), random.between(1, 3)},
                        random.below(40 / (width * width)), timed ? "....,^v<>~+HH" : "......H"));
    for (std::uint32_t doors = random.below(20); doors > 0; --doors) {
      edit_door(scene, random_cell(scene.grid, random), random);
    }
    scene.request = {.filter = any_filter(random, width),
                     .moves = seed % 5 == 0 ? Moves::kFour : Moves::kEight,
                     .cost = timed ? PathCost::kTime : PathCost::kDistance};
    paths += expect_dijkstras_costs(scene, random);
  }
  EXPECT_GT(paths, 2000);
}

/// A small map with levels, doors and terrain, and a request of any kind.
Scene any_scene(Random& random) {
  const std::int32_t width = one_of(random, {1, 1, 1, 2, 3});
  const bool timed = random.below(4) == 0;
  const std::uint32_t walls = one_of(random, {0U, 4U, 20U, 38U}) / static_cast<std::uint32_t>(width * width);
  const Cell size{random.between(4, 30), random.between(4, 16), one_of(random, {1, 1, 2, 3})};
  const char* const even_ground = size.z > 1 ? "............H" : ".";
  Scene scene(scatter(random, size, walls, timed ? "....,^v<>~+HH" : even_ground));
  for (int doors = one_of(random, {0, 0, 6}); doors > 0; --doors) {
    edit_door(scene, random_cell(scene.grid, random), random);
  }
  scene.request = {.filter = any_filter(random, width),
                   .moves = random.below(6) == 0 ? Moves::kFour : Moves::kEight,
                   .cost = timed ? PathCost::kTime : PathCost::kDistance};
  return scene;
}

TEST(SearchProperty, MatchesDijkstraAsLinksComeAndGo) {
  int paths = 0;
  for (std::uint64_t seed = 0; seed < 150 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random = random_for(seed);
    Scene scene = any_scene(random);
    for (int round = 0; round < 4; ++round) {
      for (int edits = random.between(1, 4); edits > 0; --edits) {
        edit_link(scene, random);
      }
      edit_anything(scene, random, 20);
      paths += expect_dijkstras_costs(scene, random);
    }
    EXPECT_EQ(scene.grid.validate(), std::nullopt);
  }
  EXPECT_GT(paths, 4000);
}

TEST(SearchProperty, MatchesDijkstraUnderOneOverlayAfterAnother) {
  int paths = 0;
  for (std::uint64_t seed = 0; seed < 200 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random = random_for(seed);
    Scene scene = any_scene(random);
    for (int edits = seed % 3 == 0 ? 4 : 0; edits > 0; --edits) {
      edit_link(scene, random);
    }
    for (int round = 0; round < 4; ++round) {
      const CostOverlay overlay = round == 2 ? CostOverlay() : any_overlay(scene.grid, random);
      scene.request.filter.overlay = &overlay;
      paths += expect_dijkstras_costs(scene, random);
      scene.request.algorithm = Algorithm::kAuto;
      ASSERT_EQ(text_of(scene.search()), text_of(Planner().search(scene.grid, scene.request)));
    }
  }
  EXPECT_GT(paths, 5000);
}

TEST(SearchProperty, AFloodMatchesDijkstraWithLinksAndAnOverlay) {
  constexpr float kLimit = 11.9F;  // No sum of the costs in use comes near it.
  std::size_t cells = 0;
  for (std::uint64_t seed = 0; seed < 100 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random = random_for(seed);
    Scene scene = any_scene(random);
    for (int edits = random.between(0, 6); edits > 0; --edits) {
      edit_link(scene, random);
    }
    const CostOverlay overlay = any_overlay(scene.grid, random);
    SearchRequest request{.from = random_cell(scene.grid, random), .filter = scene.request.filter};
    request.filter.overlay = &overlay;
    if (const Oracle oracle(scene.grid, request); oracle.fits(request.from)) {
      const std::vector<double> costs = oracle.costs();
      const std::vector<Reached> found = scene.planner.flood(scene.grid, request.from, request.filter, kLimit);
      EXPECT_EQ(std::ssize(found), std::ranges::count_if(costs, [&](double cost) { return cost <= kLimit; }));
      for (const Reached& reached : found) {
        ASSERT_NEAR(reached.distance, costs[scene.grid.index(reached.cell)], 1e-4);
      }
      cells += found.size();
    }
  }
  EXPECT_GT(cells, 3000);
}

TEST(SearchProperty, MatchesDijkstraForEveryWidth) {
  for (std::int32_t width = 1; width <= 16; ++width) {
    SCOPED_TRACE(width);
    Random random = random_for(width);
    Scene scene(open_map(3 * width + 8, 2 * width + 8));
    scene.request.filter.movement.width = width;
    int paths = 0;
    for (int round = 0; round < 8; ++round) {
      const Cell cell = random_cell(scene.grid, random);
      scene.set_cell(cell, kWall);
      paths += expect_dijkstras_costs(scene, random);
      scene.set_cell(cell, kFloor);
    }
    EXPECT_GT(paths, 0);
  }
}

TEST(SearchProperty, EditsAndRollbacksLeaveNoTraceInAnAnswer) {
  for (std::uint64_t seed = 0; seed < 40 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random = random_for(seed);
    const std::uint32_t walls = one_of(random, {4U, 15U, 35U, 45U});
    Scene scene(scatter(random, {random.between(5, 30), random.between(5, 20), random.between(1, 2)}, walls));
    Scene saved = scene;
    scene.planner.prepare(scene.grid, {});
    for (int round = 0; round < 300; ++round) {
      for (int edits = round % 100 == 99 ? 90 : random.between(0, 3); edits > 0; --edits) {
        edit_anything(scene, random, walls);
      }
      if (random.below(30) == 0) {
        saved = scene;
      } else if (random.below(60) == 0) {
        scene = saved;
      }
      scene.request = {.from = random_cell(scene.grid, random),
                       .to = random_cell(scene.grid, random),
                       .filter = any_filter(random, one_of(random, {1, 1, 1, 2, 3}))};
      ASSERT_EQ(text_of(scene.search()), text_of(Planner().search(scene.grid, scene.request)))
          << "round " << round;
    }
    expect_dijkstras_costs(scene, random);
    EXPECT_EQ(scene.grid.validate(), std::nullopt);
  }
}

TEST(SearchProperty, AShiftedSceneGivesTheShiftedPath) {
  constexpr std::int32_t kMargin = 8;
  constexpr std::int32_t kShift = 5000;
  Random random = random_for(1);
  const Grid piece(scatter(random, {30, 30, 1}, 25), {});
  Scene near(open_map(30 + 2 * kMargin, 30 + 2 * kMargin));
  Scene far(open_map(kShift + 100, kShift + 77));
  const auto moved = [](Cell cell, std::int32_t by) { return Cell{cell.x + by, cell.y + by}; };
  for (std::uint32_t i = 0; i < piece.map().cells.size(); ++i) {
    near.set_cell(moved(piece.cell_at(i), kMargin), piece.map().cells[i]);
    far.set_cell(moved(piece.cell_at(i), kMargin + kShift), piece.map().cells[i]);
  }
  for (int i = 0; i < 200; ++i) {
    near.request = {.from = moved(random_cell(piece, random), kMargin),
                    .to = moved(random_cell(piece, random), kMargin),
                    .filter = {{1 + i % 2}},
                    .algorithm = i % 3 == 0 ? Algorithm::kAstar : Algorithm::kAuto};
    far.request = near.request;
    far.request.from = moved(near.request.from, kShift);
    far.request.to = moved(near.request.to, kShift);
    Path path = far.search();
    for (Cell& cell : path.waypoints) {
      cell = moved(cell, -kShift);
    }
    const Path expected = near.search();
    // A* may run into the edge of the smaller map, and so expand fewer cells.
    path.expanded = near.request.algorithm == Algorithm::kAstar ? expected.expanded : path.expanded;
    ASSERT_EQ(text_of(path), text_of(expected));
  }
}

void run_on_two_threads(std::size_t count, const std::function<void(std::size_t)>& job) {
  const auto every_other = [&](std::size_t first) {
    for (std::size_t i = first; i < count; i += 2) {
      job(i);
    }
  };
  std::future<void> other = std::async(std::launch::async, every_other, 1);
  every_other(0);
  other.get();
}

TEST(SearchProperty, ABatchOnThreadsEqualsSingleSearches) {
  Random random = random_for(2);
  Scene scene(scatter(random, {60, 60, 1}, 12));
  std::vector<SearchRequest> requests(400);
  for (SearchRequest& request : requests) {
    request = {.from = random_cell(scene.grid, random),
               .to = random_cell(scene.grid, random),
               .filter = {{random.between(1, 2)}},
               .algorithm = one_of(random, {Algorithm::kAuto, Algorithm::kAstar})};
  }
  std::vector<Path> paths(requests.size());
  scene.planner.search_all(scene.grid, requests, paths, run_on_two_threads);
  Planner single;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    ASSERT_EQ(text_of(paths[i]), text_of(single.search(scene.grid, requests[i])));
  }
}

TEST(SearchProperty, CopiesAreEditedOnTheirOwnThreads) {
  Random first_random = random_for(3);
  std::vector<Scene> scenes{Scene(scatter(first_random, {30, 30, 1}, 20))};
  scenes[0].planner.prepare(scenes[0].grid, {});
  scenes.push_back(scenes[0]);
  run_on_two_threads(2, [&](std::size_t i) {
    Random random = random_for(i);
    for (int round = 0; round < 20; ++round) {
      edit_anything(scenes[i], random, 20);
      expect_dijkstras_costs(scenes[i], random);
    }
  });
}

}  // namespace
}  // namespace navsim::search_test
