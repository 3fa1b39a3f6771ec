// The routes that only read the world.
#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server/routes.hpp"

namespace navsim::toolkit {
namespace {

Json prop_json(const Room& room, const Prop& prop) {
  return {{"propId", prop.id},
          {"displayName", display_name(prop.id)},
          {"grid", {prop.at.x, prop.at.y}},
          {"span", prop.span},
          {"solid", prop.solid},
          {"zone", name_of(zone_of(room, prop.at))}};
}

}  // namespace

const Room& room_named(const World& world, const std::string& id) {
  const std::span<const Room> rooms = world.rooms();
  const auto found = std::ranges::find(rooms, id, &Room::id);
  if (found == rooms.end()) {
    std::vector<std::string_view> ids(rooms.size());
    std::ranges::transform(rooms, ids.begin(), &Room::id);
    throw NotFound("room_not_found",
                   fmt::format("there is no room '{}'; the rooms are [{}]", id, fmt::join(ids, ", ")));
  }
  return *found;
}

NpcId npc_named(const World& world, const std::string& name) {
  for (const NpcId id : world.find_npcs({name})) {
    if (world.details(id)->name == name) {
      return id;
    }
  }
  std::uint32_t number = 0;
  const char* const end = name.data() + name.size();
  if (std::from_chars(name.data(), end, number).ptr != end || !world.npc(NpcId{number})) {
    throw NotFound("npc_not_found", fmt::format("there is no NPC '{}'", name.substr(0, 100)));
  }
  return NpcId{number};
}

Reply get_rooms(const Call& /*call*/, const World& world) {
  Json rooms = Json::array();
  for (const Room& room : world.rooms()) {
    const Area& area = room.area;
    rooms.push_back({{"id", room.id},
                     {"area", {area.x0, area.y0, area.x1, area.y1, area.z}},
                     {"layout", world.describe(room)}});
  }
  return json_reply({{"rooms", rooms}});
}

Reply get_props(const Call& call, const World& world) {
  const Room& room = room_named(world, call.id);
  Json props = Json::array();
  std::ranges::for_each(room.props, [&](const Prop& prop) { props.push_back(prop_json(room, prop)); });
  return json_reply({{"room_id", room.id}, {"props", props}});
}

Reply get_layout(const Call& call, const World& world) {
  return json_reply({{"room_id", call.id}, {"layout", world.describe(room_named(world, call.id))}});
}

Reply get_location(const Call& call, const World& world) {
  const NpcId id = npc_named(world, call.id);
  const Location where = *world.locate(id);
  const bool is_inside = !where.room.empty();
  return json_reply({{"session_key", call.id},
                     {"room", is_inside ? Json(where.room) : Json()},
                     {"zone", is_inside ? Json(name_of(where.zone)) : Json()},
                     {"grid", is_inside ? Json({where.cell.x, where.cell.y}) : Json()},
                     {"nearest_prop", where.nearest_prop ? Json(where.nearest_prop->id) : Json()},
                     {"activity", name_of(world.npc(id)->activity)},
                     {"message", where.sentence}});
}

Reply get_state(const Call& /*call*/, const World& world) {
  Reply reply;
  append_tick_record(reply.body, world, true);
  return reply;
}

}  // namespace navsim::toolkit
