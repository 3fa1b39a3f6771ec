#include <array>
#include <cmath>
#include <string>
#include <thread>
#include <vector>

#include <gtest/gtest.h>

#include "grid/refusal.hpp"
#include "search/planner.hpp"
#include "search/scene.hpp"

namespace navsim::search_test {
namespace {

template <class T>
T one_of(Draws& draws, std::initializer_list<T> choices) {
  return std::data(choices)[draws.below(static_cast<std::uint32_t>(choices.size()))];
}

/// Adds, changes or removes a door.
void edit_door(Scene& scene, Cell cell, Draws& draws) {
  const DoorState state = one_of(draws, {DoorState::kOpen, DoorState::kLocked, DoorState::kLocked});
  if (scene.grid.door_at(cell) == nullptr) {
    scene.set_cell(cell, one_of(draws, {kFloor, kFloor, kStairs}));
    scene.grid.add_door(
        {.id = to_text(cell), .at = cell, .state = state, .key = one_of(draws, {"brass", "iron"})});
  } else if (draws.below(2) == 0) {
    scene.grid.set_door(cell, state);
  } else {
    scene.grid.remove_door(cell);
  }
  scene.planner.note_change(cell);
}

void edit_anything(Scene& scene, Draws& draws, std::uint32_t walls_percent) {
  const Cell cell = random_cell(scene.grid, draws);
  if (scene.grid.door_at(cell) != nullptr || draws.below(16) == 0) {
    edit_door(scene, cell, draws);
  } else {
    const char ground = draws.below(12) == 0 ? kStairs : kFloor;
    scene.set_cell(cell, draws.below(100) < walls_percent ? kWall : ground);
  }
}

Credentials any_credentials(Draws& draws) {
  static const std::array<std::string, 2> keys{"brass", "iron"};
  return {.role = "", .keys = std::span(keys).first(draws.below(3))};
}

void expect_optimal_path(Scene& scene, const Oracle& oracle, double cost) {
  const SearchRequest& request = scene.request;
  const Path path = scene.search();
  SCOPED_TRACE(to_text(request.from) + " to " + to_text(request.to) + ": " + text_of(path));
  ASSERT_EQ(scene.planner.connected(scene.grid, request.from, request.to, request.traveller),
            std::isfinite(cost));
  if (!std::isfinite(cost)) {
    ASSERT_TRUE(path.status == PathStatus::kInvalid && path.expanded == 0);
    return;
  }
  ASSERT_TRUE(path.status == PathStatus::kComplete && path.waypoints.front() == request.from &&
              path.waypoints.back() == request.to);
  const double slack = (request.cost == PathCost::kTime ? 2e-4 : 1e-6) * cost;
  ASSERT_NEAR(path.cost, cost, slack);
  ASSERT_NEAR(oracle.cost_of(path.waypoints).value_or(-1), cost, slack);
}

/// From one start to many goals, by both algorithms. Returns how many goals had a path.
int expect_dijkstras_costs(Scene& scene, Draws& draws) {
  scene.request.from = random_cell(scene.grid, draws);
  const Oracle oracle(scene.grid, scene.request);
  if (!oracle.fits(scene.request.from)) {
    return 0;
  }
  const std::vector<double> costs = oracle.costs();
  int paths = 0;
  for (int i = 0; i < 24 && !testing::Test::HasFailure(); ++i) {
    scene.request.to = random_cell(scene.grid, draws);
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
    Draws draws = draws_for(seed);
    Cell size{std::array{1, 63, 64, 65, 128}.at(seed % 5), one_of(draws, {2, 9, 20}), 1};
    if (seed % 2 == 0) {
      std::swap(size.x, size.y);
    }
    Scene scene(scatter(draws, size, one_of(draws, {1U, 5U, 20U, 35U})));
    scene.request.moves = seed % 3 == 0 ? Moves::kFour : Moves::kEight;
    paths += expect_dijkstras_costs(scene, draws);
  }
  EXPECT_GT(paths, 1000);
}

TEST(SearchProperty, MatchesDijkstraWithWidthsLevelsDoorsAndTerrain) {
  int paths = 0;
  for (std::uint64_t seed = 0; seed < 400 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Draws draws = draws_for(seed);
    const std::int32_t width = one_of(draws, {1, 1, 1, 2, 3});
    const bool timed = seed % 3 == 0;
    Scene scene(scatter(draws, {draws.between(4, 24), draws.between(4, 16), draws.between(1, 3)},
                        draws.below(40 / (width * width)), timed ? "....,^v<>~+HH" : "......H"));
    for (std::uint32_t doors = draws.below(20); doors > 0; --doors) {
      edit_door(scene, random_cell(scene.grid, draws), draws);
    }
    scene.request = {.traveller = {width, any_credentials(draws)},
                     .moves = seed % 5 == 0 ? Moves::kFour : Moves::kEight,
                     .cost = timed ? PathCost::kTime : PathCost::kDistance};
    paths += expect_dijkstras_costs(scene, draws);
  }
  EXPECT_GT(paths, 2000);
}

TEST(SearchProperty, MatchesDijkstraForEveryWidth) {
  for (std::int32_t width = 1; width <= 16; ++width) {
    SCOPED_TRACE(width);
    Draws draws = draws_for(width);
    Scene scene(open_map(3 * width + 8, 2 * width + 8));
    scene.request.traveller.width = width;
    int paths = 0;
    for (int round = 0; round < 8; ++round) {
      const Cell cell = random_cell(scene.grid, draws);
      scene.set_cell(cell, kWall);
      paths += expect_dijkstras_costs(scene, draws);
      scene.set_cell(cell, kFloor);
    }
    EXPECT_GT(paths, 0);
  }
}

TEST(SearchProperty, EditsAndRollbacksLeaveNoTraceInAnAnswer) {
  for (std::uint64_t seed = 0; seed < 40 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Draws draws = draws_for(seed);
    const std::uint32_t walls = one_of(draws, {4U, 15U, 35U, 45U});
    Scene scene(scatter(draws, {draws.between(5, 30), draws.between(5, 20), draws.between(1, 2)}, walls));
    Scene saved = scene;
    scene.planner.prepare(scene.grid, {});
    for (int round = 0; round < 300; ++round) {
      for (int edits = round % 100 == 99 ? 90 : draws.between(0, 3); edits > 0; --edits) {
        edit_anything(scene, draws, walls);
      }
      if (draws.below(30) == 0) {
        saved = scene;
      } else if (draws.below(60) == 0) {
        scene = saved;
      }
      scene.request = {.from = random_cell(scene.grid, draws),
                       .to = random_cell(scene.grid, draws),
                       .traveller = {one_of(draws, {1, 1, 1, 2, 3}), any_credentials(draws)}};
      ASSERT_EQ(text_of(scene.search()), text_of(Planner().search(scene.grid, scene.request)))
          << "round " << round;
    }
    expect_dijkstras_costs(scene, draws);
  }
}

TEST(SearchProperty, AShiftedSceneGivesTheShiftedPath) {
  constexpr std::int32_t kMargin = 8;
  constexpr std::int32_t kShift = 5000;
  Draws draws = draws_for(1);
  const Grid piece(scatter(draws, {30, 30, 1}, 25), {});
  Scene near(open_map(30 + 2 * kMargin, 30 + 2 * kMargin));
  Scene far(open_map(kShift + 100, kShift + 77));
  const auto moved = [](Cell cell, std::int32_t by) { return Cell{cell.x + by, cell.y + by}; };
  for (std::uint32_t i = 0; i < piece.map().cells.size(); ++i) {
    near.set_cell(moved(piece.cell_at(i), kMargin), piece.map().cells[i]);
    far.set_cell(moved(piece.cell_at(i), kMargin + kShift), piece.map().cells[i]);
  }
  for (int i = 0; i < 200; ++i) {
    near.request = {.from = moved(random_cell(piece, draws), kMargin),
                    .to = moved(random_cell(piece, draws), kMargin),
                    .traveller = {1 + i % 2},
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
  const std::jthread other(every_other, 1);
  every_other(0);
}

TEST(SearchProperty, ABatchOnThreadsEqualsSingleSearches) {
  Draws draws = draws_for(2);
  Scene scene(scatter(draws, {60, 60, 1}, 12));
  std::vector<SearchRequest> requests(400);
  for (SearchRequest& request : requests) {
    request = {.from = random_cell(scene.grid, draws),
               .to = random_cell(scene.grid, draws),
               .traveller = {draws.between(1, 2)},
               .algorithm = one_of(draws, {Algorithm::kAuto, Algorithm::kAstar})};
  }
  std::vector<Path> paths(requests.size());
  scene.planner.search_all(scene.grid, requests, paths, run_on_two_threads);
  Planner single;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    ASSERT_EQ(text_of(paths[i]), text_of(single.search(scene.grid, requests[i])));
  }
}

TEST(SearchProperty, CopiesAreEditedOnTheirOwnThreads) {
  Draws first_draws = draws_for(3);
  std::vector<Scene> scenes{Scene(scatter(first_draws, {30, 30, 1}, 20))};
  scenes[0].planner.prepare(scenes[0].grid, {});
  scenes.push_back(scenes[0]);
  run_on_two_threads(2, [&](std::size_t i) {
    Draws draws = draws_for(i);
    for (int round = 0; round < 20; ++round) {
      edit_anything(scenes[i], draws, 20);
      expect_dijkstras_costs(scenes[i], draws);
    }
  });
}

}  // namespace
}  // namespace navsim::search_test
