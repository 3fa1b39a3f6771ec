#include "serve/api.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "json.hpp"
#include "viewer/page.hpp"

namespace navsim::cli {
namespace {

class NotFound : public std::runtime_error {
 public:
  NotFound(std::string_view kind, const std::string& message) : std::runtime_error(message), error(kind) {}
  std::string_view error;
};

struct Call {
  LiveWorld& live;
  std::string id;  ///< What stands for the `*` of the route.
  const std::string& body;
};

Reply json_reply(const Json& json) { return {.body = json_text(json)}; }

/// Throws InputError.
Json object_in(const std::string& body) {
  constexpr int kMostKeys = 1000;  // The parser's time grows with their square.
  int keys = 0;
  const auto keep_to_limits = [&](int depth, Json::parse_event_t event, Json& /*parsed*/) {
    keys += event == Json::parse_event_t::key || event == Json::parse_event_t::object_start ? 1 : 0;
    if (std::cmp_greater(depth, kMaxNesting) || keys > kMostKeys) {
      throw InputError(fmt::format("the body is over the limit of {} deep or {} keys", kMaxNesting, kMostKeys));
    }
    return true;
  };
  try {
    Json json = Json::parse(body, keep_to_limits);
    if (!json.is_object()) {
      throw InputError("the body must be a JSON object");
    }
    return json;
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    throw InputError(fmt::format("the body is not valid JSON: {}", what.substr(what.find("] ") + 2, 200)));
  }
}

/// By way of the scenario reader, so that whatever is accepted can be recorded and read again.
Command command_from(const Json& json) {
  try {
    return parse_command(json.dump(), "");
  } catch (const InputError& error) {
    const std::string_view message = error.what();  // Its place is in text that the client never saw.
    throw InputError(std::string(message.substr(message.find(' ') + 1)));
  }
}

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

/// By name, or else by id; never by tag.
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

/// A command for the NPC that the request's `session_key` names. The route's room must exist.
Json addressed(const Call& call, const Json& request, std::string_view kind) {
  const Json key = request.value("session_key", Json());
  if (!key.is_string() && !key.is_number_unsigned()) {
    throw InputError("`session_key` must be an NPC's name");
  }
  NpcId npc{};
  call.live.read([&](const World& world) {
    room_named(world, call.id);
    npc = npc_named(world, key.is_string() ? key.get<std::string>() : key.dump());
  });
  return {{"do", kind}, {"npc", static_cast<std::uint32_t>(npc)}};
}

template <class Kind>
const Kind* event_in(const Receipt& receipt) {
  const auto found = std::ranges::find_if(
      receipt.events, [](const Event& event) { return std::holds_alternative<Kind>(event); });
  return found == receipt.events.end() ? nullptr : std::get_if<Kind>(&*found);
}

Reply rejection_reply(const CommandRejected& rejected) {
  int status = rejected.reason == Rejection::kNotFound ? 404 : 409;
  status = rejected.reason == Rejection::kBadValue || rejected.reason == Rejection::kOutsideMap ? 400 : status;
  return error_reply(status, name_of(rejected.reason), rejected.message);
}

Reply failure_reply(const BotNavigateFailed& failed) {
  Json reply{{"status", "error"}, {"error", name_of(failed.error)}, {"message", failed.message}};
  if (failed.error == NavigateError::kPropNotFound) {
    reply["available_props"] = failed.available_props;
  }
  for (const PropMatch& match : failed.matches) {
    reply["matches"].push_back({{"name", match.name}, {"zone", name_of(match.zone)}});
  }
  return json_reply(reply);
}

Reply post_navigate(const Call& call) {
  const Json request = object_in(call.body);
  Json target = request.value("target", Json());
  Json type = request.value("target_type", Json());
  if (target.is_object() && target.contains("x") && target.contains("z")) {
    target = Json::array({target["x"], target["z"]});
  }
  if (target.is_array() && target.size() == 2 && target[0].is_number_integer() &&
      target[1].is_number_integer()) {
    target = target.dump();
    type = "position";
  }
  if (!target.is_string()) {
    throw InputError("`target` must be text, or a position [x, z]");
  }
  Json command = addressed(call, request, Navigate::kName);
  command.update({{"room", call.id}, {"target", target}, {"target_type", type.is_null() ? Json("any") : type}});
  const Receipt receipt = call.live.submit(command_from(command));
  if (const auto* const failed = event_in<BotNavigateFailed>(receipt)) {
    return failure_reply(*failed);
  }
  const auto* const sent = event_in<BotNavigate>(receipt);
  if (sent == nullptr) {
    return rejection_reply(std::get<CommandRejected>(receipt.events.at(0)));
  }
  return json_reply({{"status", sent->already_there ? "already_there" : "navigating"},
                     {"message", fmt::format("{} is {} the {}.", sent->session_key,
                                             sent->already_there ? "already at" : "going to", sent->prop_name)},
                     {"resolved_prop",
                      {{"propId", sent->prop_id},
                       {"displayName", sent->prop_name},
                       {"room", sent->room_id},
                       {"grid", sent->prop_grid},
                       {"zone", name_of(sent->zone)},
                       {"approach_cell", {sent->target_grid.x, sent->target_grid.z}}}}});
}

Reply post_stop(const Call& call) {
  const Receipt receipt =
      call.live.submit(command_from(addressed(call, object_in(call.body), StopNavigation::kName)));
  if (const auto* const rejected = event_in<CommandRejected>(receipt)) {
    return rejection_reply(*rejected);
  }
  const bool was_going = event_in<BotNavigateCancel>(receipt) != nullptr;
  return json_reply(
      {{"status", was_going ? "stopped" : "not_navigating"},
       {"message", was_going ? "The navigation is cancelled." : "There was no navigation to cancel."}});
}

Reply post_command(const Call& call) {
  const Receipt receipt = call.live.submit(command_from(object_in(call.body)));
  if (const auto* const rejected = event_in<CommandRejected>(receipt)) {
    return rejection_reply(*rejected);
  }
  std::vector<std::string> events(receipt.events.size());
  std::ranges::transform(receipt.events, events.begin(), [](const Event& event) { return to_json(event); });
  return {.body = fmt::format(R"({{"status":"ok","tick":{},"events":[{}]}})"
                              "\n",
                              receipt.tick, fmt::join(events, ","))};
}

Json prop_json(const Room& room, const Prop& prop) {
  return {{"propId", prop.id},
          {"displayName", display_name(prop.id)},
          {"grid", {prop.at.x, prop.at.y}},
          {"span", prop.span},
          {"solid", prop.solid},
          {"zone", name_of(zone_of(room, prop.at))}};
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

Reply get_tools(const Call& /*call*/, const World& world) { return {.body = tools_json(world)}; }
Reply get_page(const Call& call, const World& world) {
  return {.body = page_html({.title = call.live.name(), .tick_rate = world.tick_rate()}),
          .type = "text/html; charset=utf-8"};
}
Reply get_events(const Call& call) { return call.live.feed().subscribe(); }
Reply get_view(const Call& call) { return call.live.watch(); }

template <Reply (*Look)(const Call&, const World&)>
Reply between_ticks(const Call& call) {
  Reply reply;
  call.live.read([&](const World& world) { reply = Look(call, world); });
  return reply;
}

struct Endpoint {
  std::string_view method;
  std::string_view path;
  Reply (*answer)(const Call&);
};

constexpr std::array kEndpoints{Endpoint{"POST", "/api/rooms/*/navigate", post_navigate},
                                Endpoint{"POST", "/api/rooms/*/stop", post_stop},
                                Endpoint{"GET", "/api/rooms/*/props", between_ticks<get_props>},
                                Endpoint{"GET", "/api/rooms/*/layout", between_ticks<get_layout>},
                                Endpoint{"GET", "/api/rooms", between_ticks<get_rooms>},
                                Endpoint{"GET", "/api/npcs/*/location", between_ticks<get_location>},
                                Endpoint{"POST", "/api/commands", post_command},
                                Endpoint{"GET", "/api/state", between_ticks<get_state>},
                                Endpoint{"GET", "/api/events", get_events},
                                Endpoint{"GET", "/viewer/stream", get_view},
                                Endpoint{"GET", "/api/tools", between_ticks<get_tools>},
                                Endpoint{"GET", "/", between_ticks<get_page>}};

/// What stands for the pattern's `*`, if the path fits.
std::optional<std::string> match_path(std::string_view pattern, std::string_view path) {
  const std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) {
    return pattern == path ? std::optional(std::string()) : std::nullopt;
  }
  const bool fits = path.size() >= pattern.size() && path.starts_with(pattern.substr(0, star)) &&
                    path.ends_with(pattern.substr(star + 1));
  return fits ? std::optional(std::string(path.substr(star, path.size() - pattern.size() + 1))) : std::nullopt;
}

Reply dispatch_request(LiveWorld& live, const Request& request) {
  std::vector<std::string> known;
  for (const Endpoint& endpoint : kEndpoints) {
    if (const std::optional<std::string> id = match_path(endpoint.path, request.path)) {
      return request.method == endpoint.method
                 ? endpoint.answer({live, *id, request.body})
                 : error_reply(405, "wrong_method", fmt::format("this route takes {}", endpoint.method));
    }
    known.push_back(fmt::format("{} {}", endpoint.method, endpoint.path));
  }
  return error_reply(404, "no_such_route", fmt::format("the routes are {}", fmt::join(known, ", ")));
}

}  // namespace

Reply answer(LiveWorld& live, const Request& request) {
  try {
    return dispatch_request(live, request);
  } catch (const NotFound& missing) {
    return error_reply(404, missing.error, missing.what());
  } catch (const InputError& error) {
    return error_reply(400, "bad_request", error.what());
  } catch (const std::future_error&) {
    return error_reply(503, "stopping", "the server is stopping");
  } catch (const std::exception& error) {
    return error_reply(500, "internal", error.what());
  }
}

}  // namespace navsim::cli
