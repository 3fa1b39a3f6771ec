#include "bench/scenes.hpp"

#include <algorithm>
#include <string>

#include "bench/maps.hpp"

namespace navsim::bench {
namespace {

Scenario scene_of(Setup setup, Tick ticks) {
  Scenario scenario;
  scenario.setup = std::move(setup);
  scenario.ticks = ticks;
  return scenario;
}

void at_tick(Scenario& scenario, Tick tick, Command command) {
  scenario.commands.push_back({tick, std::move(command)});
}

/// One yard of 24 x 24 cells with a hut in it, and its ten NPCs.
void add_yard(Setup& setup, std::int32_t west, std::int32_t north) {
  const auto cell = [&](std::int32_t x, std::int32_t y) -> char& {
    return setup.map.cells[(north + y) * setup.map.width + west + x];
  };
  const auto spot = [&](std::int32_t x, std::int32_t y) { return centre_of({west + x, north + y}); };
  for (std::int32_t i = 0; i <= 6; ++i) {
    cell(i, 0) = cell(i, 6) = cell(0, i) = cell(6, i) = '#';
    cell(14 + i, 18) = '_';
    cell(12, 2 + i) = ',';
  }
  cell(3, 6) = '.';
  setup.map.indoor.push_back({west, north, west + 6, north + 6});
  setup.doors.push_back({.id = std::to_string(setup.doors.size()),
                         .at = {west + 3, north + 6},
                         .state = DoorState::kLocked,
                         .key = "hut",
                         .close_after = true});

  const auto add = [&](Position at, std::optional<Order> order) -> SpawnNpc& {
    const NpcId id{static_cast<std::uint32_t>(setup.npcs.size() + 1)};
    return setup.npcs.emplace_back(SpawnNpc{.id = id, .at = at, .keys = {"hut"}, .order = std::move(order)});
  };
  const Wander stroll{.area = Area{west, north + 8, west + 23, north + 16}};
  const NpcId guard = add(spot(3, 3), Patrol{.points = {spot(3, 12), spot(3, 2)}}).id;
  add(spot(3, 10), Patrol{.points = {spot(2, 3), spot(5, 11)}});
  add(spot(17, 16), Patrol{.points = {spot(17, 21), spot(17, 15)}});
  const NpcId runner =
      add(spot(8, 22), Patrol{.points = {spot(22, 23), spot(0, 23)}, .options = {.urgency = Urgency::kHigh}})
          .id;
  add(spot(10, 14), Chase{.target = runner, .within = 2, .options = {.urgency = Urgency::kLow}});
  add(spot(8, 8), Flee{.target = guard, .distance = 15});
  add(spot(15, 10), stroll).player = true;
  add(spot(21, 14), stroll).talks = true;
  add(spot(16, 1), std::nullopt).talks = true;
  add(spot(20, 1), std::nullopt).talks = true;
}

}  // namespace

Scenario characters_scene() {
  Setup setup{.map = open_map(240, 240)};
  for (std::int32_t yard = 0; yard < 100; ++yard) {
    add_yard(setup, yard % 10 * 24, yard / 10 * 24);
  }
  return scene_of(std::move(setup), 600);
}

Scenario muster_scene() {
  Scenario scenario =
      scene_of({.map = rooms_map(32), .npcs = {{.id = NpcId{1}, .count = 10'000, .tags = {"all"}}}}, 120);
  at_tick(scenario, 30, GoTo{.npc = {"all"}, .to = position_at(270, 270)});
  return scenario;
}

Scenario lockout_scene() {
  Setup setup{.map = open_map(256, 256), .doors = {{.id = "gate", .at = {128, 60}, .state = DoorState::kOpen}}};
  for (std::int32_t y = 0; y < 250; ++y) {
    setup.map.cells[y * 256 + 128] = y == 60 ? '.' : '#';
  }
  setup.npcs = {
      {.id = NpcId{1}, .count = 1000, .area = Area{0, 0, 110, 120}, .order = GoTo{.to = position_at(240, 60)}}};
  Scenario scenario = scene_of(std::move(setup), 120);
  at_tick(scenario, 30, SetDoor{"gate", DoorState::kLocked});
  return scenario;
}

Scenario stampede_scene() {
  const SpawnNpc threat{.id = NpcId{1}, .at = position_at(150, 150)};
  const SpawnNpc herd{.id = NpcId{2}, .count = 500, .area = Area{120, 120, 180, 180}, .tags = {"herd"}};
  Scenario scenario = scene_of({.map = open_map(300, 300), .npcs = {threat, herd}}, 120);
  at_tick(scenario, 30, Flee{.npc = {"herd"}, .target = threat.id, .distance = 50});
  return scenario;
}

Setup click_setup() {
  const Area camp{16, 16, 35, 35};
  Setup setup{.settings = preset_settings(Preset::kRts),
              .map = painted_caves_map(),
              .npcs = {{.id = NpcId{1}, .count = 200, .area = camp, .tags = {"army"}}}};
  for (std::ptrdiff_t y = camp.y0; y <= camp.y1; ++y) {
    std::fill_n(setup.map.cells.begin() + y * setup.map.width + camp.x0, camp.x1 - camp.x0 + 1, '.');
  }
  return setup;
}

Scenario edits_scene() {
  Scenario scenario =
      scene_of({.map = rooms_map(32), .npcs = {{.id = NpcId{1}, .at = position_at(270, 270)}}}, 1000);
  for (std::int32_t tick = 1; tick <= scenario.ticks; ++tick) {
    at_tick(scenario, tick, SetCell{.at = Cell{tick * 151 % 509, tick * 367 % 503}, .cell = '#'});
    at_tick(scenario, tick, GoTo{.npc = {NpcId{1}}, .to = position_at(tick * 241 % 499, tick * 97 % 491)});
  }
  return scenario;
}

}  // namespace navsim::bench
