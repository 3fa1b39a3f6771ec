#include "support/random_game.hpp"

namespace navsim::test {

RandomGame::RandomGame(std::uint64_t seed) : random_(seed) {
  setup_.seed = seed;
  choose_settings();
  draw_map();
  setup_.roles = {{.name = "frog", .terrain = {{'~', 2}, {'_', 0.5}}, .mass = 5},
                  {.name = "bird", .flies = true},
                  {.name = "ghost", .terrain = {{'#', 0.5}}, .layer = "none"}};
  if (const AddLink link = any_link(); link.from != link.to && link.from.x > 6 && link.to.x > 6) {
    cell(link.from) = cell(link.to) = '.';
    setup_.links.push_back(link);
  }
  for (int left = 2 + below(24); left > 0; --left) {
    setup_.npcs.push_back(new_npc());
    try {
      const World trial(setup_);
    } catch (const SetupError&) {  // It stands in a wall, say.
      setup_.npcs.pop_back();
    }
  }
}

void RandomGame::choose_settings() {
  Settings& settings = setup_.settings = preset_settings(
      one_of({Preset::kArcade, Preset::kRealistic, Preset::kRealistic, Preset::kRts, Preset::kRts}));
  setup_.tick_rate = one_of({10, 20, 30, 60});
  settings.base_speed = one_of({3.5, 3.5, 7.0, settings.base_speed});
  settings.avoidance = one_of({settings.avoidance, settings.avoidance, static_cast<Avoidance>(below(3))});
  settings.recovery = one_of({settings.recovery, static_cast<Recovery>(below(3))});
  settings.path.cost = one_in(4) ? PathCost::kTime : PathCost::kDistance;
  if (one_in(5)) {
    settings.path.searches_per_tick = 1;
  }
  if (one_in(6)) {
    settings.path.node_budget = 8;
  }
  settings.rooms.dwell_min = settings.proximity.talk_time = Duration::ticks(20);
  settings.rooms.dwell_max = Duration::ticks(60);
  settings.rooms.follow_mentions = true;
}

void RandomGame::draw_map() {
  Map& map = setup_.map;
  map = {
      .width = 14 + below(20), .height = 9 + below(12), .levels = one_of({1, 1, 2, 3}), .legend = {{'~', 0}}};
  const int walls = one_of({0, 8, 20, 30});
  for (int left = map.width * map.height * map.levels; left > 0; --left) {
    map.cells += below(100) < walls ? '#' : one_of({one_in(12) ? ",>_=!~"[below(6)] : '.', '.'});
  }
  const int divide = 7 + below(map.width - 9);
  for (int y = 0; y < map.height; ++y) {
    cell({divide, y}) = '#';
  }
  for (const int y : {1, map.height / 2, map.height - 2}) {
    cell({divide - 1, y}) = cell({divide, y}) = cell({divide + 1, y}) = '.';
    if (one_in(2)) {
      setup_.doors.push_back({.id = "door-" + std::to_string(setup_.doors.size()),
                              .at = {divide, y},
                              .state = static_cast<DoorState>(below(3)),
                              .key = "brass",
                              .close_after = one_in(2)});
    }
  }
  for (int flight = 0; flight < 3 * (map.levels - 1); ++flight) {
    const Cell foot{below(divide), below(map.height), flight / 3};
    cell(foot) = cell({foot.x, foot.y, foot.z + 1}) = 'H';
  }
  if (one_in(2)) {
    setup_.rooms = {{.id = "study",
                     .area = {0, 0, 6, 6},
                     .walled = true,
                     .doors = {{3, 6}},
                     .props = {{.id = "desk", .at = {1, 1}}, {.id = "shelf", .at = {5, 3}}},
                     .work = {{2, 1}},
                     .coffee = {{4, 1}},
                     .sleep = {{1, 4}}}};
  }
}

char& RandomGame::cell(Cell at) {
  return setup_.map.cells[(at.z * setup_.map.height + at.y) * setup_.map.width + at.x];
}

Cell RandomGame::any_cell() {
  return {below(setup_.map.width), below(setup_.map.height), one_in(2) ? 0 : below(setup_.map.levels)};
}

Position RandomGame::any_point() {
  Position point = centre_of(any_cell());
  point.x += one_in(4) ? below(kCell / 2) : 0;
  return point;
}

Squad RandomGame::any_squad() { return one_in(4) ? Squad{"red"} : Squad{any_npc()}; }

std::string RandomGame::any_role() {
  return one_of({"warrior", "warrior", "warrior", "scout", "child", "frog", "bird", "ghost"});
}

AddLink RandomGame::any_link() {
  return {.id = one_of({"ledge", "ladder", "portal"}),
          .from = any_cell(),
          .to = any_cell(),
          .time = Duration::ticks(one_of({0, 3, 20})),
          .one_way = one_in(3),
          .allow = std::vector<std::string>(one_in(3) ? 1 : 0, "warrior")};
}

Order RandomGame::any_order() {
  OrderOptions options{.priority = one_of({0, 0, 0, 1, Navigate::kPriority}),
                       .urgency = one_in(3) ? static_cast<Urgency>(below(4)) : Urgency::kNone,
                       .label = one_in(2) ? "errand" : "",
                       .queue = one_in(5)};
  if (one_in(6)) {
    options.mover = static_cast<Mover>(below(2));
  }
  switch (below(11)) {
    case 0: {
      std::vector<Position> points{any_point(), any_point(), any_point()};
      points.resize(1 + below(3));
      return Patrol{.points = points, .mode = static_cast<PatrolMode>(below(3)), .options = options};
    }
    case 1:
      return Chase{.target = any_npc(), .within = one_of({0.0, 1.5, 5.0}), .options = options};
    case 2:
      return Flee{.target = any_npc(), .options = options};
    case 3:
      return Wander{.pause = Duration::ticks(below(20)), .options = options};
    case 4:
      return one_in(2) ? Order(Hold{.options = options})
                       : Drive{.velocity = {one_of({0.0, 3.0, -30.0}), 1}, .options = options};
    case 5:
    case 6:
      return GoTo{.to = any_point(),
                  .options = options,
                  .formation = static_cast<Formation>(below(6)),
                  .together = one_in(2)};
    default:
      return GoTo{.to = any_point(), .then = one_in(8) ? Then::kLeave : Then::kStay, .options = options};
  }
}

SpawnNpc RandomGame::new_npc() {
  SpawnNpc npc{.id = static_cast<NpcId>(++last_id_),
               .at = any_point(),
               .role = any_role(),
               .radius = one_of({0.5, 0.5, 0.5, 0.3, 0.4, 0.9}),
               .player = one_in(15),
               .talks = one_in(5),
               .status = one_in(4) ? static_cast<NpcStatus>(below(5)) : NpcStatus::kNone};
  npc.tags.resize(below(2), "red");
  npc.keys.resize(below(2), "brass");
  if (one_in(12)) {
    npc.speed = 0;
  }
  if (!one_in(4)) {
    npc.order = any_order();
  }
  return npc;
}

Command RandomGame::npc_command() {
  switch (below(24)) {
    case 0:
      return Stop{.npc = any_squad()};
    case 1:
      return Stop{.npc = any_squad(), .priority = below(2)};
    case 2:
      return Replan{.npc = any_squad()};
    case 3:
      return EndConversation{.npc = {any_npc()}};
    case 4:
      return LookAt{.npc = any_squad(), .target = one_of<std::optional<NpcRef>>({any_npc(), {}})};
    case 5:
      return Set{.npc = any_squad(), .active = !one_in(3)};
    case 6:
      return Set{.npc = any_squad(), .status = static_cast<NpcStatus>(below(5))};
    case 7:
      return Set{.npc = {any_npc()}, .speed = one_of({0.0, 2.0, 9.0}), .keys = {{"brass"}}};
    case 8:
      return Set{.npc = any_squad(), .pose = 0.5, .mover = static_cast<Mover>(below(2))};
    case 9:
      return new_npc();
    case 10:
      return Remove{.npc = {any_npc()}};
    case 11:
      return Teleport{.npc = {any_npc()}, .to = any_point()};
    case 12:
    case 13:
      return Navigate{.npc = any_squad(), .target = one_of({"desk", "shelf", "the door"})};
    case 14:
      return StopNavigation{.npc = any_squad()};
    case 15:
      return Say{.npc = {any_npc()}, .text = "I will look at the shelf"};
    default:
      return std::visit(
          [&](auto order) -> Command {
            order.npc = any_squad();
            return order;
          },
          any_order());
  }
}

Command RandomGame::map_command() {
  switch (below(9)) {
    case 0:
      return SetDoor{.door = "door-0", .state = static_cast<DoorState>(below(3))};
    case 1:
      return AddDoor{.id = "hatch", .at = any_cell()};
    case 2:
      return RemoveDoor{.door = one_of({"hatch", "hatch", "door-1"})};
    case 3:
      return AddProp{.room = "study", .prop = {.id = "desk", .at = {1 + below(5), 1 + below(5)}}};
    case 4:
      return RemoveProp{.room = "study", .prop = "desk-1"};
    default:
      return SetCell{.at = any_cell(), .cell = "##..,H!"[below(7)]};
  }
}

Command RandomGame::strategy_command() {
  const Cell at = any_cell();
  switch (below(8)) {
    case 0:
      return Push{
          .npc = any_squad(), .velocity = {one_of({-40.0, 6.0}), 3}, .time = Duration::ticks(1 + below(9))};
    case 1:
      return Set{.npc = {any_npc()}, .role = any_role()};
    case 2:
      return SetCell{
          .area = Area{at.x, at.y, at.x + 2, at.y + 1, at.z}, .cell = "#~"[below(2)], .displace = true};
    case 3:
      return SetLink{.link = any_link().id, .open = one_in(2)};
    case 4:
      return RemoveLink{.link = any_link().id};
    default:
      return any_link();
  }
}

std::vector<Command> RandomGame::next_commands() {
  std::vector<Command> commands;
  while (one_in(12)) {
    commands.push_back(one_in(4) ? map_command() : npc_command());
  }
  if (one_in(30)) {
    commands.push_back(strategy_command());
  }
  return commands;
}

}  // namespace navsim::test
