#include "rooms/furnishing.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "rooms/sentences.hpp"
#include "rooms/visits.hpp"
#include "rooms/words.hpp"

namespace navsim {
namespace {

auto reading_order(Cell cell) { return std::pair{cell.y, cell.x}; }
auto prop_order(const Prop& prop) { return std::tie(prop.at.y, prop.at.x, prop.id, prop.span, prop.solid); }

Outcome check_own_cell(const Room& room, Cell own, const char* key) {
  if (own.z == 0 && room.area.contains(on_map(room, own))) {
    return std::nullopt;
  }
  return Refusal{Rejection::kOutsideMap, key,
                 to_text(own) + " is outside the room '" + room.id + "', whose own cells run from [0, 0] to " +
                     to_text(in_room(room, {room.area.x1, room.area.y1}))};
}

Outcome check_prop(const Room& room, const Prop& prop, std::size_t count, const char* key) {
  if (count > kMaxPropsInRoom) {
    return Refusal{Rejection::kNoRoom, key,
                   "a room holds at most " + std::to_string(kMaxPropsInRoom) + " props"};
  }
  const Outcome refused = check_text(prop.id, key, "a prop's name");
  return refused ? refused : check_own_cell(room, prop.at, key);
}

Outcome check_contents(const Room& room) {
  Outcome refused = room.center ? check_own_cell(room, *room.center, "center") : Outcome();
  for (const auto& [key, cells] : {std::pair{"doors", &room.doors},
                                   {"work", &room.work},
                                   {"coffee", &room.coffee},
                                   {"sleep", &room.sleep}}) {
    for (const Cell cell : *cells) {
      refused = refused ? refused : check_own_cell(room, cell, key);
    }
  }
  for (const Cell door : room.doors) {
    if (!refused && grown(room.area, -1).contains(on_map(room, door))) {
      refused = Refusal{Rejection::kBadValue, "doors", to_text(door) + " is not on the room's border"};
    }
  }
  for (const Prop& prop : room.props) {
    refused = refused ? refused : check_prop(room, prop, room.props.size(), "props");
  }
  return refused;
}

/// Checks one room against the map, and against the rooms before it in the list.
Outcome check_room(std::span<const Room> rooms, std::size_t index, const Map& map) {
  const Room& room = rooms[index];
  if (index >= kMaxRooms) {
    return Refusal{Rejection::kNoRoom, "", "a world holds at most " + std::to_string(kMaxRooms) + " rooms"};
  }
  if (Outcome refused = check_text(room.id, "id", "a room's id")) {
    return refused;
  }
  const Area floor = floor_of(room);
  const Area whole{0, 0, map.width - 1, map.height - 1, std::clamp(room.area.z, 0, map.levels - 1)};
  if (floor.x0 > floor.x1 || floor.y0 > floor.y1) {
    return Refusal{Rejection::kBadValue, "area", "the room '" + room.id + "' has no floor; make it larger"};
  }
  if (shared_by(whole, room.area) != room.area) {
    return Refusal{Rejection::kOutsideMap, "area",
                   "the room '" + room.id + "' runs from " +
                       to_text({room.area.x0, room.area.y0, room.area.z}) + " to " +
                       to_text({room.area.x1, room.area.y1, room.area.z}) +
                       ", which is off the map; move it or enlarge `grid`"};
  }
  for (const Room& other : rooms.first(index)) {
    if (other.id == room.id) {
      return Refusal{Rejection::kDuplicate, "id", "another room has the id '" + room.id + "'"};
    }
    if (overlap(grown(room.area, -1), other.area) || overlap(room.area, grown(other.area, -1))) {
      return Refusal{Rejection::kBlocked, "area",
                     "the room '" + room.id + "' overlaps '" + other.id + "'; rooms may share only a wall"};
    }
  }
  return check_contents(room);
}

std::vector<Room> in_order(std::span<const Room> given) {
  std::vector<Room> rooms(given.begin(), given.end());
  std::ranges::sort(rooms, {}, &Room::id);
  for (Room& room : rooms) {
    std::ranges::sort(room.props, {}, prop_order);
    for (std::vector<Cell>* cells : {&room.doors, &room.work, &room.coffee, &room.sleep}) {
      std::ranges::sort(*cells, {}, reading_order);
    }
  }
  return rooms;
}

Outcome check_doors_clear(const Grid& grid, const Room& room, const Prop& prop, const char* key) {
  if (prop.solid && any_cell(footprint(room, prop), [&](Cell cell) { return grid.door_at(cell) != nullptr; })) {
    return Refusal{Rejection::kBlocked, key,
                   "the prop '" + prop.id + "' at " + to_text(prop.at) + " would stand in a door"};
  }
  return std::nullopt;
}

auto find_covered(std::vector<Covered>& covered, std::uint32_t cell) {
  return std::ranges::lower_bound(covered, cell, {}, &Covered::cell);
}

}  // namespace

void stamp_rooms(std::span<const Room> rooms, Map& map, std::vector<Door>& doors) {
  for (std::size_t i = 0; i < rooms.size(); ++i) {
    if (const Outcome refused = check_room(rooms, i, map)) {
      throw SetupError("rooms", i, refused->key, refused->message);
    }
  }
  const auto symbol = [&](Cell cell) -> char& {
    return map.cells[(cell.z * map.height + cell.y) * map.width + cell.x];
  };
  const std::vector<Room> ordered = in_order(rooms);
  for (const Room& room : ordered) {
    map.indoor.push_back(room.area);
    if (room.walled) {
      for_each_cell(room.area,
                    [&](Cell cell) { symbol(cell) = floor_of(room).contains(cell) ? kFloor : kWall; });
    }
  }
  // Doors are cut after all walls are drawn, because two rooms may share a wall. If the setup already has a
  // door on a cell, the room adds none there.
  std::set<std::array<std::int32_t, 3>> taken;
  std::ranges::for_each(doors, [&](const Door& door) { taken.insert({door.at.x, door.at.y, door.at.z}); });
  for (const Room& room : ordered) {
    for (std::size_t i = 0; i < room.doors.size(); ++i) {
      const Cell at = on_map(room, room.doors[i]);
      symbol(at) = kFloor;
      if (taken.insert({at.x, at.y, at.z}).second) {
        doors.push_back({.id = door_id(room, i), .at = at, .state = DoorState::kOpen});
      }
    }
  }
}

std::shared_ptr<const Layout> furnish(std::span<const Room> rooms, Grid& grid) {
  std::map<std::uint32_t, char> ground;
  for (std::size_t i = 0; i < rooms.size(); ++i) {
    for (const Prop& prop : rooms[i].props) {
      if (const Outcome refused = check_doors_clear(grid, rooms[i], prop, "props")) {
        throw SetupError("rooms", i, refused->key, refused->message);
      }
      if (prop.solid) {
        for_each_cell(footprint(rooms[i], prop), [&](Cell cell) {
          ground.try_emplace(grid.index(cell), grid.at(cell));
          grid.set_cell(cell, kWall);
        });
      }
    }
  }
  Layout layout;
  layout.rooms = in_order(rooms);
  for (const auto& [cell, symbol] : ground) {
    layout.covered.push_back({cell, symbol});
  }
  return sealed(std::move(layout));
}

bool are_rooms_sound(const RoomState& rooms, const Grid& grid, const Npcs& npcs) {
  const Layout& layout = *rooms.layout;
  for (std::size_t i = 0; i < layout.rooms.size(); ++i) {
    if (check_room(layout.rooms, i, grid.map())) {
      return false;
    }
  }
  const auto rises = [](const auto& list, const auto& key) {
    return std::ranges::adjacent_find(list, std::ranges::greater_equal(), key) == list.end();
  };
  const auto is_ground = [&](const Covered& covered) {
    return covered.cell < grid.map().cells.size() && grid.knows(covered.ground);
  };
  return rises(layout.rooms, &Room::id) && rises(layout.covered, &Covered::cell) &&
         rises(rooms.visits.entries, &Visit::npc) && rises(rooms.topics.entries, &Topic::npc) &&
         std::ranges::all_of(layout.covered, is_ground) &&
         std::ranges::all_of(rooms.visits.entries,
                             [&](const Visit& visit) { return grid.contains(visit.faced); }) &&
         std::ranges::all_of(npcs.room, [&](std::int32_t room) { return room <= std::ssize(layout.rooms); });
}

Outcome add_prop(const StepContext& step, RoomContext& rooms, const AddProp& command, const MapAccess& map) {
  const Room* room = rooms.state.layout->named(command.room);
  if (room == nullptr) {
    return no_such_room(*rooms.state.layout, command.room);
  }
  const Prop& prop = command.prop;
  Outcome refused = check_prop(*room, prop, room->props.size() + 1, "prop");
  refused = refused ? refused : check_doors_clear(step.grid, *room, prop, "at");
  if (refused) {
    return refused;
  }
  const Area area = footprint(*room, prop);
  if (prop.solid && map.is_occupied(area)) {
    return Refusal{Rejection::kWouldBury, "at", "a solid prop there would bury an agent"};
  }
  const auto number = room - rooms.state.layout->rooms.data();
  Layout& layout = rooms.edit_layout();
  std::vector<Prop>& props = layout.rooms[number].props;
  props.insert(std::ranges::upper_bound(props, prop_order(prop), {}, prop_order), prop);
  layout.prop_names.add(prop.id);
  if (prop.solid) {
    for_each_cell(area, [&](Cell cell) {
      const std::uint32_t index = step.grid.index(cell);
      if (const auto place = find_covered(layout.covered, index);
          place == layout.covered.end() || place->cell != index) {
        layout.covered.insert(place, {index, step.grid.at(cell)});
        map.set_cell(cell, kWall);
      }
    });
  }
  return std::nullopt;
}

Outcome remove_prop(const StepContext& step, RoomContext& rooms, const RemoveProp& command,
                    const MapAccess& map) {
  const Room* room = rooms.state.layout->named(command.room);
  if (room == nullptr) {
    return no_such_room(*rooms.state.layout, command.room);
  }
  const std::vector<std::string> names = indexed_names(*room);
  const auto found = std::ranges::find_if(room->props, [&](const Prop& prop) {
    return names[&prop - room->props.data()] == command.prop ||
           (prop.id + "-1" == command.prop && std::ranges::count(names, command.prop) == 0);
  });
  if (found == room->props.end()) {
    return Refusal{
        Rejection::kNotFound, "prop",
        "'" + command.prop + "' is not one prop of the room '" + room->id + "', which has " + listed(names)};
  }
  const Area area = footprint(*room, *found);
  cancel_visits_to(step, rooms, found->id, area);

  const auto place_in_room = found - room->props.begin();
  const auto number = room - rooms.state.layout->rooms.data();
  Layout& layout = rooms.edit_layout();
  std::vector<Prop>& props = layout.rooms[number].props;
  props.erase(props.begin() + place_in_room);
  for_each_cell(area, [&](Cell cell) {
    const std::uint32_t index = step.grid.index(cell);
    const auto place = find_covered(layout.covered, index);
    if (place != layout.covered.end() && place->cell == index && !has_solid_prop(layout, area_of(cell))) {
      map.set_cell(cell, place->ground);
      layout.covered.erase(place);
    }
  });
  return std::nullopt;
}

bool has_solid_prop(const Layout& layout, const Area& area) {
  return std::ranges::any_of(layout.rooms, [&](const Room& room) {
    return overlap(room.area, area) && std::ranges::any_of(room.props, [&](const Prop& prop) {
             return prop.solid && overlap(footprint(room, prop), area);
           });
  });
}

Refusal no_such_room(const Layout& layout, const std::string& id) {
  return {Rejection::kNotFound, "room",
          "there is no room '" + id + "'; the world has " +
              listed({layout.labels.begin() + 1, layout.labels.end()})};
}

void note_rooms(const StepContext& step, const Layout& layout, std::span<std::int32_t> room) {
  const Npcs& npcs = step.npcs;
  for (Row row = 0; !layout.rooms.empty() && row < npcs.size(); ++row) {
    room[row] = layout.number_at(cell_of(npcs.position(row)));
  }
}

}  // namespace navsim
