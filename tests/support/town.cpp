#include "support/town.hpp"

#include "support/stage.hpp"

namespace navsim::test {

Setup town(std::uint64_t seed, int crowd) {
  const int side = crowd > 300 ? 80 : 30;
  Setup setup = scattered(side, side, 6, seed);
  setup.map.cells.replace(0, 3 * static_cast<std::size_t>(side), 3 * static_cast<std::size_t>(side), '.');
  setup.map.cells.replace(side + 1, 20, "####.####,,>>_######");
  setup.settings.base_speed = 7;
  setup.settings.path.searches_per_tick = crowd / 8;
  setup.settings.bugs.step = Duration::ticks(7);
  setup.settings.proximity.talk_time = Duration::ticks(30);
  setup.doors = {
      {.id = "gate", .at = {5, 1}, .state = DoorState::kLocked, .key = "brass", .close_after = true}};
  setup.exits = {{side - 1, 0}};
  const Area fields{0, 3, side - 1, side - 1};
  setup.bugs = {{.id = BugId{1}, .count = 15, .area = fields}};
  setup.npcs = {walker(1, 2, 0, 19, 0),
                walker(2, 18, 0, 2, 0),
                walker(3, 5, 2, 5, 0),
                idler(4, 25, 2),
                idler(5, 25, 2),
                group(6, 3, fields, Chase{.target = NpcId{1}, .options = {.urgency = Urgency::kHigh}}),
                group(10, 3, fields, Flee{.target = NpcId{6}}),
                group(20, 10, fields, {}),
                group(100, crowd, fields, Wander{})};
  setup.npcs[2].keys = {"brass"};
  setup.npcs[3].player = true;
  setup.npcs[4].talks = setup.npcs[7].talks = true;
  setup.npcs[7].tags = {"idlers"};
  return setup;
}

void step_town(World& world) {
  const auto tick = static_cast<std::int32_t>(world.tick() + 1);
  if (tick % 13 == 0) {
    world.apply(SetCell{.at = Cell{tick % 29, 5 + tick % 23}, .cell = tick % 2 == 0 ? '#' : ','});
  }
  if (tick == 50) {
    world.apply(GoTo{.npc = {"idlers"}, .to = position_at(24, 1)});
    world.apply(LookAt{.npc = just(4), .target = NpcId{1}});
    world.apply(Remove{.npc = just(101)});
  }
  world.step();
}

}  // namespace navsim::test
