#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <tuple>
#include <vector>

#include <gtest/gtest.h>

#include "bugs/nest.hpp"
#include "bugs/swarm.hpp"

namespace navsim::bugs_test {
namespace {

using search_test::random_cell;
using search_test::random_for;

Nest random_nest(Random& random, BugPlanner planner) {
  Nest nest(".", planner, random.between(1, 3));
  nest.swarm = {};
  nest.grid = Grid(
      search_test::scatter(random, {random.between(6, 20), random.between(6, 14), 1}, random.below(35)), {});
  SetExits exits{std::vector<Cell>(random.between(1, 5))};
  for (Cell& exit : exits.exits) {
    exit = random_cell(nest.grid, random);
    nest.set_cell(exit, kFloor);
  }
  nest.accept(exits);
  const auto room = static_cast<std::int32_t>(nest.grid.count_of(kFloor)) - 5;
  nest.accept(SpawnBug{.id = BugId{1}, .count = random.between(1, room / random.between(1, 6))});
  return nest;
}

/// Steps to the exit that the rules choose, its Manhattan distance, its column and its row.
std::tuple<double, int, int, int> best_exit(const Grid& grid, std::span<const Cell> exits, Cell from) {
  const std::vector<double> costs = search_test::Oracle(grid, {.from = from, .moves = Moves::kFour}).costs();
  std::tuple best{std::numeric_limits<double>::infinity(), 0, 0, 0};
  for (const Cell exit : exits) {
    best = std::min(best, {costs[grid.index(exit)], manhattan(from, exit), exit.x, exit.y});
  }
  return best;
}

/// Replays the events on the cells that the bugs held before them.
void expect_legal_steps(const Nest& nest, std::set<std::uint32_t>& taken) {
  for (const Event& event : nest.events) {
    if (const auto* step = std::get_if<BugAdvanced>(&event)) {
      ASSERT_TRUE(manhattan(step->from, step->to) == 1 && !nest.grid.is_solid(step->to) &&
                  taken.erase(nest.grid.index(step->from)) == 1 &&
                  taken.insert(nest.grid.index(step->to)).second);
    } else if (const auto* left = std::get_if<BugExited>(&event)) {
      ASSERT_TRUE(Exits::contains(nest.exits(), left->at));
      taken.erase(nest.grid.index(left->at));
    }
  }
  ASSERT_EQ(taken.size(), nest.count());
}

TEST(SwarmProperty, BugsNeverShareACellAndAllWithARouteGetOut) {
  for (std::uint64_t seed = 0; seed < 200 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random = random_for(seed);
    Nest nest = random_nest(random, seed % 4 == 0 ? BugPlanner::kFlow : BugPlanner::kSearch);
    std::set<std::uint32_t> taken;
    for (Row row = 0; row < nest.count(); ++row) {
      taken.insert(nest.grid.index(nest.swarm.state(row).cell));
    }
    nest.run_to(static_cast<Tick>(60 + 3 * nest.count()) * nest.step_ticks);
    expect_legal_steps(nest, taken);
    for (const std::uint32_t index : taken) {
      ASSERT_FALSE(std::isfinite(std::get<0>(best_exit(nest.grid, nest.exits(), nest.grid.cell_at(index)))));
    }
  }
}

TEST(SwarmProperty, SearchTakesTheBestExitRoundTheOthersOrElseThroughThem) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random = random_for(seed);
    Nest nest = random_nest(random, BugPlanner::kSearch);
    nest.step_ticks = 10;
    nest.run_to(1);
    Grid crowded = nest.grid;
    for (Row row = 0; row < nest.count(); ++row) {
      crowded.set_cell(nest.swarm.state(row).cell, kWall);
    }
    for (Row row = 0; row < nest.count(); ++row) {
      const Cell from = nest.swarm.state(row).cell;
      auto best = best_exit(crowded, nest.exits(), from);
      best = std::isfinite(std::get<0>(best)) ? best : best_exit(nest.grid, nest.exits(), from);
      const BugPath& path = stored<BugPlans>(nest.swarm).moves[row];
      Cell end = from;
      for (const Move move : path) {
        end = after_move(end, move);
      }
      const std::tuple taken{static_cast<double>(path.size()), manhattan(from, end), end.x, end.y};
      ASSERT_TRUE(std::isfinite(std::get<0>(best)) ? taken == best : path.empty())
          << "seed " << seed << ", row " << row;
    }
  }
}

TEST(SwarmProperty, ASwarmRestoredEveryTickRunsAsOneThatIsNot) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random = random_for(seed);
    Nest warm = random_nest(random, seed % 2 == 0 ? BugPlanner::kFlow : BugPlanner::kSearch);
    Nest cold = warm;
    for (Tick tick = 1; tick <= 60; ++tick) {
      const Cell cell = random_cell(warm.grid, random);
      const char symbol = random.below(3) == 0 && !warm.swarm.is_occupied(warm.grid, cell) ? kWall : kFloor;
      ASSERT_TRUE(cold.swarm.restore(cold.context()));
      for (Nest* nest : {&warm, &cold}) {
        if (tick % 3 == 0) {
          nest->set_cell(cell, symbol);
        }
        nest->run_to(tick);
        ASSERT_EQ(nest->swarm.validate(nest->grid), std::nullopt) << "seed " << seed << ", tick " << tick;
      }
      const Bugs& one = warm.swarm.bugs();
      const Bugs& other = cold.swarm.bugs();
      ASSERT_TRUE(std::tie(one.x, one.y, one.next_x, one.next_y, warm.event_ticks) ==
                  std::tie(other.x, other.y, other.next_x, other.next_y, cold.event_ticks))
          << "seed " << seed << ", tick " << tick;
    }
  }
}

}  // namespace
}  // namespace navsim::bugs_test
