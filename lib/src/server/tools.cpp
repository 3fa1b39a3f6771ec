// The tool definitions that let a language model call the routes.
#include <navsim_toolkit/json.hpp>

#include "server/api.hpp"

namespace navsim::toolkit {
namespace {

Json text_parameter(std::string_view description) { return {{"type", "string"}, {"description", description}}; }

Json tool(std::string_view name, std::string_view description, std::string_view route, const Json& properties) {
  Json required = Json::array();
  for (const auto& property : properties.items()) {
    if (property.key() != "target_type") {
      required.push_back(property.key());
    }
  }
  return {{"name", name},
          {"description", description},
          {"route", route},
          {"parameters",
           {{"type", "object"},
            {"properties", properties},
            {"required", required},
            {"additionalProperties", false}}}};
}

}  // namespace

std::string tools_json(const World& world) {
  const Json who = text_parameter("The character's name.");
  Json where = text_parameter("The room to look in; usually the one that get_location reports.");
  std::string rooms;
  for (const Room& room : world.rooms()) {
    where["enum"].push_back(room.id);
    rooms += " " + world.describe(room);
  }
  const Json target = text_parameter(
      "A prop or place in plain words, such as 'server rack', 'the desk on the west wall', 'desk 2', 'the "
      "other "
      "one', 'door', 'southeast corner' or 'the whiteboard in the meeting room'.");
  Json type = text_parameter("What the target is, if that needs saying. A position is 'x, z' within the room.");
  type["enum"] = names_of(TargetType{});
  return json_text(
      {{"tools",
        {tool("navigate_to",
              "Walk a character to a prop or a place. A failure lists what there is to choose from." + rooms,
              "POST /api/rooms/{room_id}/navigate",
              {{"room_id", where}, {"session_key", who}, {"target", target}, {"target_type", type}}),
         tool("stop_navigation", "Cancel a character's navigate_to, so that it goes back to what it was doing.",
              "POST /api/rooms/{room_id}/stop", {{"room_id", where}, {"session_key", who}}),
         tool("get_location", "Find out a character's room, zone, nearest prop and activity.",
              "GET /api/npcs/{session_key}/location", {{"session_key", who}})}}});
}

}  // namespace navsim::toolkit
