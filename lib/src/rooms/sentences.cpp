#include "rooms/sentences.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "grid/refusal.hpp"

namespace navsim {
namespace {

/// A count and a name, with the main noun in the plural if need be: "2 Desks With Monitor".
std::string counted(std::size_t count, std::string name) {
  const std::size_t end = std::min(name.find(" With "), name.size());
  const std::string_view head = std::string_view(name).substr(0, end);
  if (count > 1 && head.ends_with("lf")) {
    name.replace(end - 1, 1, "ves");
  } else if (count > 1 && !head.ends_with('s')) {
    name.insert(end, head.ends_with('x') || head.ends_with("ch") || head.ends_with("sh") ? "es" : "s");
  }
  return std::to_string(count) + " " + name;
}

void add_new(std::vector<std::string>& items, std::string item) {
  if (std::ranges::count(items, item) == 0) {
    items.push_back(std::move(item));
  }
}

}  // namespace

std::string listed(const std::vector<std::string>& items) {
  std::string text = items.empty() ? "none" : items.front();
  for (std::size_t i = 1; i < items.size(); ++i) {
    text += (i + 1 < items.size() ? ", " : " and ") + items[i];
  }
  return text;
}

std::string in_words(Zone zone) {
  constexpr std::array kWords{"northwest", "north",     "northeast", "west",     "center",
                              "east",      "southwest", "south",     "southeast"};
  return kWords.at(static_cast<std::size_t>(zone));
}

std::string display_name(const Room& room) { return room.name.empty() ? display_name(room.id) : room.name; }

std::string session_key(const Npcs& npcs, Row row) {
  const std::string& name = npcs.identity[row]->name;
  return name.empty() ? std::to_string(static_cast<std::uint32_t>(npcs.id[row])) : name;
}

std::string describe_room(const Grid& grid, const Room& room) {
  std::map<std::string_view, std::pair<std::size_t, std::vector<std::string>>> kinds;
  for (const Prop& prop : room.props) {
    auto& [count, zones] = kinds[prop.id];
    ++count;
    add_new(zones, in_words(zone_of(room, prop.at)));
  }
  std::vector<std::string> props;
  props.reserve(kinds.size());
  for (const auto& [id, kind] : kinds) {
    props.push_back(counted(kind.first, display_name(id)) + " (" + listed(kind.second) + ")");
  }
  const std::vector<Doorway> doorways = doorways_of(grid, room);
  std::vector<std::string> sides;
  std::ranges::for_each(doorways,
                        [&](const Doorway& doorway) { add_new(sides, std::string(name_of(doorway.side))); });
  return display_name(room) + " has " + (props.empty() ? "no props" : listed(props)) + ", with " +
         (sides.empty() ? "no door" : counted(doorways.size(), "door") + " (" + listed(sides) + ")") + ".";
}

Location locate_npc(const Layout& layout, const Npcs& npcs, Row row) {
  const Position at = npcs.position(row);
  const Room* room = layout.numbered(npcs.room[row]);
  if (room == nullptr) {
    return {.sentence = session_key(npcs, row) + " is in no room, at " + to_text(cell_of(at)) + "."};
  }
  Location location{.room = room->id, .cell = in_room(*room, cell_of(at))};
  location.zone = zone_of(*room, location.cell);
  location.sentence =
      session_key(npcs, row) + " is in the " + in_words(location.zone) + " of " + display_name(*room);
  if (!room->props.empty()) {
    location.nearest_prop = std::ranges::min(
        room->props, {}, [&](const Prop& prop) { return remoteness(footprint(*room, prop), at); });
    location.sentence += ", nearest to the " + display_name(location.nearest_prop->id);
  }
  location.sentence += ".";
  return location;
}

}  // namespace navsim
