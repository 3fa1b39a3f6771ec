#include "grid/grid.hpp"

#include <gtest/gtest.h>

namespace navsim {
namespace {

TEST(GridValidate, NamesADoorThatAnEditHasWalledIn) {
  Grid grid(open_map(4, 4), {});
  grid.add_door({.id = "front", .at = {1, 1}});
  EXPECT_EQ(grid.validate(), std::nullopt);
  grid.set_cell({1, 1}, kWall);
  EXPECT_EQ(grid.validate(), "door front is in a wall, or off the map");
}

TEST(GridValidate, NamesDoorsOnOneCell) {
  Grid grid(open_map(4, 4), {});
  grid.add_door({.id = "a", .at = {1, 1}});
  grid.add_door({.id = "b", .at = {1, 1}});
  EXPECT_EQ(grid.validate(), "door b shares its cell or its id with another");
}

}  // namespace
}  // namespace navsim
