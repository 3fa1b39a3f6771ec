// The tools that let a language model call the routes.
#include <algorithm>

#include <fmt/format.h>

#include <navsim_toolkit/text.hpp>

#include "server/routes.hpp"

namespace navsim::toolkit {
namespace {

constexpr auto kToolNames = spellings("navigate_to", "stop_navigation", "get_location");
constexpr auto kToolFormats = spellings("openai", "openai-responses", "anthropic", "mcp");

struct Tool {
  std::string_view name;
  std::string description;
  std::string route;
  Json properties;
  Json required;
};

Json text_parameter(std::string_view description) { return {{"type", "string"}, {"description", description}}; }

/// The rooms' layouts go with the parameter if `is_brief`, since some APIs limit a tool's own description.
std::vector<Tool> tools_of(const World& world, bool is_brief) {
  std::string layouts;
  Json ids = Json::array();
  for (const Room& room : world.rooms()) {
    ids.push_back(room.id);
    layouts += " " + world.describe(room);
  }
  const Json who = text_parameter("The character's name.");
  const std::string room_help = "The room to look in; usually the one that get_location reports.";
  Json where = text_parameter(room_help);
  if (!ids.empty()) {
    where["enum"] = ids;
  }
  Json where_in_detail = where;
  where_in_detail["description"] = room_help + (is_brief ? layouts : "");
  const Json target = text_parameter(
      "A prop or place in plain words, such as 'server rack', 'the desk on the west wall', 'desk 2', "
      "'the other one', 'door', 'southeast corner' or 'the whiteboard in the meeting room'.");
  Json type = text_parameter("What the target is, if that needs saying. A position is 'x, z' within the room.");
  type["enum"] = names_of(TargetType{});
  return {{kToolNames[0],
           "Walk a character to a prop or a place. A failure lists what there is to choose from." +
               (is_brief ? "" : layouts),
           "POST /api/rooms/{room_id}/navigate",
           {{"room_id", where_in_detail}, {"session_key", who}, {"target", target}, {"target_type", type}},
           {"room_id", "session_key", "target"}},
          {kToolNames[1],
           "Cancel a character's navigate_to, so that it goes back to what it was doing.",
           "POST /api/rooms/{room_id}/stop",
           {{"room_id", where}, {"session_key", who}},
           Json::array({"room_id", "session_key"})},
          {kToolNames[2],
           "Find out a character's room, zone, nearest prop and activity.",
           "GET /api/npcs/{session_key}/location",
           {{"session_key", who}},
           Json::array({"session_key"})}};
}

Json tool_json(const Tool& tool, std::string_view format) {
  Json json{{"name", tool.name}, {"description", tool.description}};
  std::string schema_key = "parameters";
  if (format.empty()) {
    json["route"] = tool.route;
  } else if (format == "openai-responses") {
    json.update({{"type", "function"}, {"strict", false}});  // Strict mode allows no optional parameter.
  } else if (format != "openai") {
    schema_key = format == "mcp" ? "inputSchema" : "input_schema";
  }
  json[schema_key] = {{"type", "object"},
                      {"properties", tool.properties},
                      {"required", tool.required},
                      {"additionalProperties", false}};
  return format == "openai" ? Json{{"type", "function"}, {"function", json}} : json;
}

/// `group` is a key of request_schemas(), and also names the route.
std::vector<Tool> tools_for_each_kind(const std::string& group) {
  static const Json schemas = Json::parse(request_schemas());
  const Json& kinds = schemas.at(group);
  std::vector<Tool> tools;
  for (auto kind = kinds.begin(); kind != kinds.end(); ++kind) {
    tools.push_back({kind.key(), kind->at("description").get<std::string>(),
                     fmt::format("POST /api/{}/{}", group, kind.key()), kind->at("properties"),
                     kind->at("required")});
  }
  return tools;
}

Reply tools_reply(const Call& call, const std::vector<Tool>& tools) {
  const std::string format = to_lower(call.format);
  if (!format.empty() && std::ranges::count(kToolFormats, format) == 0) {
    throw InputError("unknown `format`; " + suggest(format, kToolFormats));
  }
  Json list = Json::array();
  for (const Tool& tool : tools) {
    list.push_back(tool_json(tool, format));
  }
  return json_reply({{"tools", list}});
}

/// The argument that the tool's own route takes in its path.
std::string path_argument(const Call& call, const std::string& key) {
  const Json value = object_in(call.body).value(key, Json());
  if (!value.is_string() && !value.is_number_unsigned()) {
    throw InputError(fmt::format("`{}` must be a name", key));
  }
  return call.live.spelling_of(value.is_string() ? value.get<std::string>() : value.dump());
}

}  // namespace

Reply get_tools(const Call& call, const World& world) {
  return tools_reply(call, tools_of(world, !call.format.empty()));
}

Reply get_command_tools(const Call& call) { return tools_reply(call, tools_for_each_kind("commands")); }
Reply get_query_tools(const Call& call) { return tools_reply(call, tools_for_each_kind("queries")); }

Reply post_tool(const Call& call) {
  if (std::ranges::count(kToolNames, call.id) == 0) {
    throw NotFound("tool_not_found", "there is no such tool; " + suggest(call.id, kToolNames));
  }
  const bool is_query = call.id == kToolNames[2];
  const Call routed{call.live, path_argument(call, is_query ? "session_key" : "room_id"), call.body,
                    call.format};
  if (!is_query) {
    return call.id == kToolNames[0] ? post_navigate(routed) : post_stop(routed);
  }
  Reply reply;
  call.live.read([&](const World& world) { reply = get_location(routed, world); });
  return reply;
}

}  // namespace navsim::toolkit
