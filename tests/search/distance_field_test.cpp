#include "search/distance_field.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <gtest/gtest.h>

#include "search/scene.hpp"

namespace navsim::search_test {
namespace {

TEST(DistanceField, CountsStraightStepsToTheGoal) {
  Random random = random_for(1);
  Scene scene(scatter(random, {40, 30, 1}, 30));
  const Cell goal{20, 15};
  scene.set_cell(goal, kFloor);
  const Lattice lattice(scene.grid);
  const DistanceField field(scene.grid, lattice, {lattice.site(goal)});
  const std::vector<double> costs = Oracle(scene.grid, {.from = goal, .moves = Moves::kFour}).costs();
  for (std::uint32_t i = 0; i < costs.size(); ++i) {
    const Cell cell = scene.grid.cell_at(i);
    const double none = scene.grid.is_wall(cell) ? DistanceField::kSolid : DistanceField::kNoRoute;
    ASSERT_EQ(field.at(lattice.site(cell)), std::isfinite(costs[i]) ? costs[i] : none);
  }
}

TEST(DistanceField, ARepairedFieldEqualsANewOne) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random = random_for(seed);
    Grid grid(scatter(random, {14, 11, 1}, 30), {});
    const Lattice lattice(grid, 1);
    const std::vector<Site> goals{lattice.site(random_cell(grid, random)), lattice.site({3, 11})};
    DistanceField field(grid, lattice, goals);
    for (int round = 0; round < 100; ++round) {
      std::vector<Cell> changed(random.between(1, 6));
      for (Cell& cell : changed) {
        cell = random_cell(grid, random);
        grid.set_cell(cell, random.below(100) < 30 ? kWall : kFloor);
      }
      field.repair(grid, changed);
      const DistanceField fresh(grid, lattice, goals);
      for (Site site = 0; site < lattice.size(); ++site) {
        ASSERT_EQ(field.at(site), fresh.at(site)) << "seed " << seed << ", round " << round;
      }
    }
  }
}

}  // namespace
}  // namespace navsim::search_test
