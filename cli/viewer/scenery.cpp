#include "viewer/scenery.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "footage/look.hpp"
#include "markup.hpp"

namespace navsim::cli {
namespace {

std::string list_json(const auto& items, const auto& item_json) {
  std::vector<std::string> texts(std::size(items));
  std::ranges::transform(items, texts.begin(), item_json);
  return fmt::format("[{}]", fmt::join(texts, ","));
}

std::string cell_json(Cell cell) { return fmt::format("[{},{},{}]", cell.x, cell.y, cell.z); }

std::string area_json(const Area& area) {
  return fmt::format("[{},{},{},{},{}]", area.x0, area.y0, area.x1, area.y1, area.z);
}

std::string ground_json(const Ground& ground) {
  const auto point_json = [](Point point) { return fmt::format("[{},{}]", point.x, point.y); };
  return fmt::format(R"({{"symbol":{},"name":"{}","ink":"{}","marks":{}}})", static_cast<int>(ground.symbol),
                     ground.name, ground.fill.name,
                     list_json(ground.marks, [&](const Stroke& mark) { return list_json(mark, point_json); }));
}

}  // namespace

std::string map_json(const Map& map) {
  const LevelLayout layout(map.width, map.height, map.levels);
  return fmt::format(R"({{"width":{},"height":{},"levels":{},"across":{},"gap":{},"indoor":{},"grounds":{}}})",
                     map.width, map.height, map.levels, layout.across, layout.gap,
                     list_json(map.indoor, area_json), list_json(grounds_of(map), ground_json));
}

void SceneryNotes::note(const Frame& frame) {
  if (rooms_stamp_) {
    note_cells(frame);
  }
  if (std::exchange(rooms_stamp_, frame.rooms_stamp) != frame.rooms_stamp) {
    note_rooms(frame);
  }
  const auto shown = [](const Door& door) { return std::tie(door.id, door.at, door.state); };
  if (!std::ranges::equal(frame.doors, last_doors_, {}, shown, shown)) {
    last_doors_.assign(frame.doors.begin(), frame.doors.end());
    Items doors;
    for (const Door& door : frame.doors) {
      doors[door.id] = fmt::format(R"({{"at":{},"state":"{}"}})", cell_json(door.at), name_of(door.state));
    }
    note_items(frame.tick, "door", doors_, std::move(doors));
  }
  if (!std::ranges::equal(frame.exits, exits_)) {
    exits_.assign(frame.exits.begin(), frame.exits.end());
    add(frame.tick, "exits", "0", list_json(exits_, cell_json));
  }
}

void SceneryNotes::note_label(Tick tick, NpcId id, const NpcLabel& label) {
  const auto members = [](const NpcLabel& of) {
    return std::tie(of.name, of.role, of.player, of.angle_offset);
  };
  if (const auto [known, is_new] = labels_.try_emplace(id);
      is_new || members(known->second) != members(label)) {
    known->second = label;
    add(tick, "label", std::to_string(static_cast<std::uint32_t>(id)),
        fmt::format(R"({{"name":{},"role":{},"player":{},"angleOffset":{}}})", json_string(label.name),
                    json_string(label.role), label.player, label.angle_offset));
  }
}

std::string SceneryNotes::take() { return fmt::format("[{}]", std::exchange(changes_, {})); }

void SceneryNotes::note_rooms(const Frame& frame) {
  Items rooms;
  std::vector<PlacedProp> props;
  for (const Room& room : frame.rooms) {
    rooms[room.id] =
        fmt::format(R"({{"name":{},"area":{}}})", json_string(display_name(room)), area_json(room.area));
    for (const Prop& prop : room.props) {
      const Area area = footprint(room, prop);
      props.push_back(
          {{area.z, area.y0, area.x0, area.y1, area.x1}, prop.solid, room.id + '/' + prop.id, room.id.size()});
    }
  }
  note_items(frame.tick, "room", rooms_, std::move(rooms));
  std::ranges::sort(props);
  for (const bool is_new : {false, true}) {
    std::vector<PlacedProp> changed;
    std::ranges::set_difference(is_new ? props : props_, is_new ? props_ : props, std::back_inserter(changed));
    for (const auto& [place, solid, id, room_length] : changed) {
      const std::string area = area_json({place[2], place[1], place[4], place[3], place[0]});
      add(frame.tick, "prop", json_string(area + id),
          is_new ? fmt::format(R"({{"id":{},"name":{},"area":{},"solid":{}}})", json_string(id),
                               json_string(display_name(id.substr(room_length + 1))), area, solid)
                 : "null");
    }
  }
  props_ = std::move(props);
}

/// As runs: the key is the index of the first cell, and the value the count and the character.
void SceneryNotes::note_cells(const Frame& frame) {
  const Map& map = *frame.map;
  std::vector<std::size_t> changed(frame.changed_cells.size());
  std::ranges::transform(frame.changed_cells, changed.begin(), [&](Cell cell) { return index_of(map, cell); });
  for (std::size_t start = 0, end = 1; start < changed.size(); start = end++) {
    const char symbol = map.cells[changed[start]];
    while (end < changed.size() && changed[end] == changed[end - 1] + 1 && map.cells[changed[end]] == symbol) {
      ++end;
    }
    add(frame.tick, "cells", std::to_string(changed[start]),
        fmt::format("[{},{}]", end - start, static_cast<int>(symbol)));
  }
}

void SceneryNotes::note_items(Tick tick, std::string_view kind, Items& known, Items present) {
  for (const auto& [id, json] : known) {
    if (!present.contains(id)) {
      add(tick, kind, json_string(id), "null");
    }
  }
  for (const auto& [id, json] : present) {
    if (known[id] != json) {
      add(tick, kind, json_string(id), json);
    }
  }
  known = std::move(present);
}

void SceneryNotes::add(Tick tick, std::string_view kind, std::string_view key, std::string_view value) {
  changes_ += fmt::format(R"({}[{},"{}",{},{}])", changes_.empty() ? "" : ",", tick, kind, key, value);
}

}  // namespace navsim::cli
