#include <gtest/gtest.h>

#include "bugs/nest.hpp"

namespace navsim::bugs_test {
namespace {

TEST(SwarmValidate, NamesABugInAWall) {
  Nest nest("1.2..E", BugPlanner::kFlow);
  EXPECT_EQ(nest.swarm.validate(nest.grid), std::nullopt);
  nest.set_cell({2, 0}, kWall);
  EXPECT_EQ(nest.swarm.validate(nest.grid), "bug 2 is in a wall or a shut door");
}

TEST(SwarmValidate, NoticesABugThatMovedBehindItsBack) {
  Nest nest("1.2..E", BugPlanner::kFlow);
  Bugs& bugs = stored<Bugs>(nest.swarm);
  bugs.x[1] = bugs.next_x[1] = 3;
  EXPECT_EQ(nest.swarm.validate(nest.grid), "the occupancy grid does not match the bugs and exits");
  bugs.x[1] = bugs.next_x[1] = 0;
  EXPECT_EQ(nest.swarm.validate(nest.grid), "bug 2 shares its cell with another");
}

TEST(SwarmValidate, NoticesAnEditThatItWasNotToldOf) {
  Nest nest("1....E", BugPlanner::kFlow);
  nest.run_to(1);
  nest.grid.set_cell({4, 0}, kWall);
  EXPECT_EQ(nest.swarm.validate(nest.grid), "the distance field does not match the map and the exits");
}

}  // namespace
}  // namespace navsim::bugs_test
