// The routes that only read the world.
#include <algorithm>
#include <charconv>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "display/given_commands.hpp"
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

Json point_json(const std::optional<Position>& point) {
  return point ? Json{to_cells(point->x), to_cells(point->y), point->z} : Json();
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

Reply get_npc(const Call& call, const World& world) {
  const NpcId id = npc_named(world, call.id);
  const NpcState state = *world.npc(id);
  const NpcDetails npc = *world.details(id);
  Json orders = Json::array();
  for (const std::vector<OrderStatus> open = world.orders_of(id);
       const OrderStatus& order : std::views::reverse(open)) {
    orders.push_back({{"do", std::visit([](const auto& kind) { return kind.kName; }, order.record->order)},
                      {"text", order_text(order.record->order)},
                      {"given_at", order.record->given_at},
                      {"slot", point_json(order.slot)}});
  }
  return json_reply({{"id", static_cast<std::uint32_t>(id)},
                     {"name", npc.name},
                     {"role", npc.role},
                     {"tags", std::vector(npc.tags.begin(), npc.tags.end())},
                     {"keys", std::vector(npc.keys.begin(), npc.keys.end())},
                     {"pos", point_json(state.pos)},
                     {"radius", to_cells(state.radius)},
                     {"activity", name_of(state.activity)},
                     {"layer", npc.layer},
                     {"flies", npc.flies},
                     {"mass", npc.mass},
                     {"goal", point_json(npc.goal)},
                     {"post", point_json(npc.post)},
                     {"orders", orders}});
}

Reply get_state(const Call& /*call*/, const World& world) {
  Reply reply;
  append_tick_record(reply.body, world, true);
  if (!world.links().empty()) {
    std::vector<std::string> links(world.links().size());
    std::ranges::transform(world.links(), links.begin(), [](const NamedLink& link) { return to_json(link); });
    reply.body.insert(reply.body.rfind('}'), fmt::format(R"(,"links":[{}])", fmt::join(links, ",")));
  }
  return reply;
}

Reply post_query(const Call& call) {
  Json request = request_in(call, "ask");
  Json head = take_id(request);
  const Query query =
      query_in(request, [&](std::string text) { return call.live.read_query(std::move(text)); });
  Answer answer;
  call.live.read([&](const World& world) {
    head["tick"] = world.tick();
    answer = answer_of(world, query);
  });
  return {.body = answer_line(head, answer)};
}

}  // namespace navsim::toolkit
