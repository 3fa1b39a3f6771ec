#include "bench/bulk_scenes.hpp"

#include <array>
#include <string>

namespace navsim::bench {
namespace {

constexpr std::int32_t kFieldSide = 600;
constexpr std::int32_t kSouthernIds = 1'000'000;
constexpr Area kSouth{0, kFieldSide / 2, kFieldSide - 1, kFieldSide - 1};

NpcId npc_id(std::int32_t number) { return NpcId{static_cast<std::uint32_t>(number)}; }
BugId bug_id(std::int32_t number) { return BugId{static_cast<std::uint32_t>(number)}; }

/// Places in the north of the field, four cells apart along a row, with a free row between rows.
Cell plot(std::int32_t number, std::int32_t east = 0) {
  return {number * 4 % kFieldSide + east, number * 4 / kFieldSide * 2};
}

Scenario field() {
  Scenario scenario;
  scenario.setup.map = open_map(kFieldSide, kFieldSide);
  scenario.ticks = 5;
  return scenario;
}

Scenario field_with_crowd(std::int32_t size) {
  Scenario scenario = field();
  scenario.setup.npcs = {{.id = npc_id(kSouthernIds), .count = size, .area = kSouth, .tags = {"all"}}};
  return scenario;
}

void command(Scenario& scenario, Command given) { scenario.commands.push_back({2, std::move(given)}); }

Scenario many_expectations(std::int32_t size) {
  Scenario scenario = field_with_crowd(size);
  scenario.setup.npcs[0].order = GoTo{.to = position_at(0, 0)};
  for (std::int32_t i = 0; i < size; ++i) {
    const Match match{.field = "npc", .npcs = {npc_id(kSouthernIds + i)}};
    scenario.expect.emplace_back(EventExpectation{.event = std::string(PathFound::kName), .matches = {match}});
  }
  return scenario;
}

/// Each new NPC has a lower id than all before it.
Scenario many_spawns(std::int32_t size) {
  Scenario scenario = field_with_crowd(size);
  for (std::int32_t i = 0; i < size; ++i) {
    command(scenario, SpawnNpc{.id = npc_id(size - i), .at = centre_of(plot(i))});
  }
  return scenario;
}

Scenario many_removals(std::int32_t size) {
  Scenario scenario = field_with_crowd(size);
  for (std::int32_t i = 0; i < size; ++i) {
    command(scenario, Remove{.npc = {npc_id(kSouthernIds + i)}});
  }
  return scenario;
}

/// Each NPC and bug is replaced by one that the seed places, and the new NPC gets an order by name.
Scenario much_turnover(std::int32_t size) {
  Scenario scenario = field_with_crowd(size);
  scenario.setup.bugs = {{.id = bug_id(kSouthernIds), .count = size}};
  for (std::int32_t i = 0; i < size; ++i) {
    const std::string name = "recruit-" + std::to_string(i);
    command(scenario, Remove{.npc = {npc_id(kSouthernIds + i)}});
    command(scenario, SpawnNpc{.id = npc_id(size - i), .name = name, .count = 1});
    command(scenario, Wander{.npc = {name}});
    command(scenario, Remove{.bug = bug_id(kSouthernIds + i)});
    command(scenario, SpawnBug{.id = bug_id(size - i), .count = 1});
  }
  return scenario;
}

/// Each NPC opens a door of its own, and a wall is built behind it.
Scenario many_doors(std::int32_t size) {
  Scenario scenario = field();
  for (std::int32_t i = 0; i < size; ++i) {
    scenario.setup.doors.push_back({.id = std::to_string(i), .at = plot(i, 1), .close_after = true});
    scenario.setup.npcs.push_back(
        {.id = npc_id(i + 1), .at = centre_of(plot(i)), .order = GoTo{.to = centre_of(plot(i, 2))}});
    command(scenario, SetCell{.at = plot(i, 3), .cell = '#'});
  }
  return scenario;
}

/// Each player has a talker beside it, and ends the conversation.
Scenario many_talks(std::int32_t size) {
  Scenario scenario = field();
  for (std::int32_t i = 0; i < size; ++i) {
    scenario.setup.npcs.push_back({.id = npc_id(2 * i + 1), .at = centre_of(plot(i)), .player = true});
    scenario.setup.npcs.push_back({.id = npc_id(2 * i + 2), .at = centre_of(plot(i, 1)), .talks = true});
    command(scenario, EndConversation{.npc = {npc_id(2 * i + 2)}});
  }
  return scenario;
}

Scenario hall_with_crowd(std::int32_t size) {
  Scenario scenario = field_with_crowd(size);
  scenario.setup.rooms = {{.id = "hall", .area = kSouth, .props = {{.id = "desk", .at = {300, 150}}}}};
  return scenario;
}

Scenario one_squad_visit(std::int32_t size) {
  Scenario scenario = hall_with_crowd(size);
  command(scenario, Navigate{.npc = {"all"}, .target = "desk"});
  return scenario;
}

/// Each NPC is sent to a spot of its own, the highest id first.
Scenario many_visits(std::int32_t size) {
  Scenario scenario = hall_with_crowd(size);
  for (std::int32_t i = 0; i < size; ++i) {
    command(scenario, Navigate{.npc = {npc_id(kSouthernIds + size - 1 - i)},
                               .target = std::to_string(plot(i).x) + ", " + std::to_string(plot(i).y),
                               .target_type = TargetType::kPosition});
  }
  return scenario;
}

Scenario many_props(std::int32_t size) {
  Scenario scenario = field();
  scenario.setup.rooms = {{.id = "hall", .area = kSouth}};
  for (std::int32_t i = 0; i < size; ++i) {
    command(scenario, AddProp{.room = "hall", .prop = {.id = "crate", .at = plot(i)}});
  }
  return scenario;
}

constexpr std::array kBulkScenes{BulkScene{"expectations", "check", 2000, many_expectations},
                                 BulkScene{"spawns", "spawn", 2000, many_spawns},
                                 BulkScene{"removals", "removal", 2000, many_removals},
                                 BulkScene{"turnover", "NPC", 2000, much_turnover},
                                 BulkScene{"doors", "door", 2000, many_doors},
                                 BulkScene{"talks", "talk", 2000, many_talks},
                                 BulkScene{"squad", "NPC", 60, one_squad_visit},
                                 BulkScene{"visits", "visit", 1000, many_visits},
                                 BulkScene{"props", "prop", 400, many_props}};

}  // namespace

std::span<const BulkScene> bulk_scenes() { return kBulkScenes; }

}  // namespace navsim::bench
