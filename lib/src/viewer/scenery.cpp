#include "viewer/scenery.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include <navsim_toolkit/text.hpp>

#include "display/style.hpp"
#include "viewer/style_json.hpp"

namespace navsim::toolkit {

void SceneryLog::note(const Frame& frame) {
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
  note_links(frame);
  if (!std::ranges::equal(frame.exits, exits_)) {
    exits_.assign(frame.exits.begin(), frame.exits.end());
    add(frame.tick, "exits", "0", list_json(exits_, cell_json));
  }
}

void SceneryLog::note_label(Tick tick, NpcId id, const NpcLabel& label) {
  if (const auto [known, is_new] = labels_.try_emplace(id); is_new || known->second != label) {
    known->second = label;
    add(tick, "label", std::to_string(static_cast<std::uint32_t>(id)),
        fmt::format(R"({{"name":{},"role":{},"player":{},"angleOffset":{},"flies":{},"layer":{},"mass":{}}})",
                    json_string(label.name), json_string(label.role), label.player, label.angle_offset,
                    label.flies, json_string(label.layer), std::isfinite(label.mass) ? label.mass : 1));
  }
}

void SceneryLog::note_plans(Tick tick, NpcId id, Plans plans) {
  constexpr std::size_t kMostListed = 20;
  const auto known = plans_.find(id);
  if (known == plans_.end() ? plans == Plans() : plans == known->second) {
    return;
  }
  std::vector<std::string> orders;
  for (const auto& record : std::span(plans.waiting).first(std::min(plans.waiting.size(), kMostListed))) {
    orders.push_back(order_text(record->order));
  }
  if (plans.waiting.size() > kMostListed) {
    orders.push_back(fmt::format("and {} more", plans.waiting.size() - kMostListed));
  }
  const std::string post =
      plans.post ? fmt::format("[{},{},{}]", to_cells(plans.post->x), to_cells(plans.post->y), plans.post->z)
                 : "null";
  add(tick, "plans", std::to_string(static_cast<std::uint32_t>(id)),
      fmt::format(R"({{"post":{},"waiting":{}}})", post, list_json(orders, json_string)));
  if (plans == Plans()) {
    plans_.erase(id);
  } else {
    plans_[id] = std::move(plans);
  }
}

std::string SceneryLog::take() { return fmt::format("[{}]", std::exchange(changes_, {})); }

void SceneryLog::note_links(const Frame& frame) {
  const auto shown = [](const NamedLink& link) {
    return std::tie(link.id, link.from, link.to, link.one_way, link.open);
  };
  if (std::ranges::equal(frame.links, last_links_, {}, shown, shown)) {
    return;
  }
  last_links_.assign(frame.links.begin(), frame.links.end());
  Items links;
  for (const NamedLink& link : frame.links) {
    links[link.id] = fmt::format(R"({{"from":{},"to":{},"oneWay":{},"state":"{}"}})", cell_json(link.from),
                                 cell_json(link.to), link.one_way, link.open ? "open" : "closed");
  }
  note_items(frame.tick, "link", links_, std::move(links));
}

void SceneryLog::note_rooms(const Frame& frame) {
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
          is_new ? fmt::format(R"({{"id":{},"room":{},"name":{},"area":{},"solid":{}}})", json_string(id),
                               json_string(id.substr(0, room_length)),
                               json_string(display_name(id.substr(room_length + 1))), area, solid)
                 : "null");
    }
  }
  props_ = std::move(props);
}

/// Changed cells are run-length encoded. A run's key is its first cell's index, and its value is its length and
/// its character.
void SceneryLog::note_cells(const Frame& frame) {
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

void SceneryLog::note_items(Tick tick, std::string_view kind, Items& known, Items present) {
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

void SceneryLog::add(Tick tick, std::string_view kind, std::string_view key, std::string_view value) {
  changes_ += fmt::format(R"({}[{},"{}",{},{}])", changes_.empty() ? "" : ",", tick, kind, key, value);
}

}  // namespace navsim::toolkit
