// The handlers of the routes. They throw NotFound, and InputError for a malformed request.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include <navsim_toolkit/json.hpp>

#include "server/live_world.hpp"
#include "server/requests.hpp"

namespace navsim::toolkit {

class NotFound : public std::runtime_error {
 public:
  NotFound(std::string_view kind, const std::string& message) : std::runtime_error(message), error(kind) {}
  std::string_view error;
};

struct Call {
  LiveWorld& live;
  std::string id;  ///< The part of the path that matched the route's `*`.
  const std::string& body;
  const std::string& format;
};

[[nodiscard]] inline Reply json_reply(const Json& json) { return {.body = json_text(json)}; }
/// The body. If the path names a kind of command or query, that is put under `kind_key`. Throws InputError.
[[nodiscard]] inline Json request_in(const Call& call, const char* kind_key) {
  Json request = object_in(call.body);
  if (!call.id.empty()) {
    request[kind_key] = call.id;
  }
  return request;
}
const Room& room_named(const World& world, const std::string& id);
/// Finds an NPC by name, or else by id. Tags do not count.
[[nodiscard]] NpcId npc_named(const World& world, const std::string& name);

// These wait for the tick in which their command acts.
[[nodiscard]] Reply post_navigate(const Call& call);
[[nodiscard]] Reply post_stop(const Call& call);
[[nodiscard]] Reply post_command(const Call& call);

/// Waits for the gap between two ticks.
[[nodiscard]] Reply post_query(const Call& call);

[[nodiscard]] Reply get_command_tools(const Call& call);
[[nodiscard]] Reply get_query_tools(const Call& call);
/// Passes a tool call's arguments on to the tool's own route.
[[nodiscard]] Reply post_tool(const Call& call);

// These are called between two ticks.
[[nodiscard]] Reply get_rooms(const Call& call, const World& world);
[[nodiscard]] Reply get_props(const Call& call, const World& world);
[[nodiscard]] Reply get_layout(const Call& call, const World& world);
[[nodiscard]] Reply get_location(const Call& call, const World& world);
[[nodiscard]] Reply get_npc(const Call& call, const World& world);
[[nodiscard]] Reply get_tools(const Call& call, const World& world);
[[nodiscard]] Reply get_state(const Call& call, const World& world);

}  // namespace navsim::toolkit
