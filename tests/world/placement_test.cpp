#include <array>
#include <set>

#include <gmock/gmock.h>

#include "support/stage.hpp"

namespace navsim::test {
namespace {

TEST(Placement, ManySmallGroupsAreSpreadEvenlyAndApart) {
  Scenery setup = open_ground(200, 100);
  for (std::uint32_t id = 1; id < 2000; id += 2) {
    setup.npcs.push_back(group(id, 2, {0, 0, 199, 99}, {}));
  }
  std::set<std::pair<int, int>> cells;
  std::array<int, 4> quarters{};
  for (const NpcState& npc : World(setup).npcs()) {
    const Cell cell = cell_of(npc.pos);
    cells.emplace(cell.x, cell.y);
    ++quarters.at(cell.x / 100 + cell.y / 50 * 2);
  }
  EXPECT_EQ(cells.size(), 2000);
  EXPECT_THAT(quarters, testing::Each(testing::AllOf(testing::Gt(420), testing::Lt(580))));
}

TEST(Placement, ASmallGroupFindsTheOnlyOpenCellsOfALargeArea) {
  Scenery setup = open_ground(100, 100);
  std::ranges::fill(setup.map.cells, '#');
  for (const int index : {101, 5050, 9898}) {
    setup.map.cells[index] = '.';
  }
  setup.npcs = {group(1, 3, {0, 0, 99, 99}, {})};
  EXPECT_EQ(World(setup).npcs().size(), 3);
  setup.npcs[0].count = 4;
  EXPECT_THROW(World{setup}, SetupError);
}

}  // namespace
}  // namespace navsim::test
