// A game's logic in a shared library.
#include "plugin.hpp"

#include <navsim/world.hpp>

bool guard_crosses_the_map() {
  using namespace navsim;
  World world(Setup{.map = open_map(8, 1), .npcs = {{.id = NpcId{1}, .at = position_at(0, 0)}}});
  world.apply(GoTo{.npc = {NpcId{1}}, .to = position_at(7, 0)});
  world.advance(std::chrono::seconds(10));
  return cell_of(world.npcs().front().pos) == Cell{7, 0};
}
