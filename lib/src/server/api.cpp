#include "server/api.hpp"

#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server/routes.hpp"
#include "viewer/page.hpp"

namespace navsim::toolkit {
namespace {

Reply get_page(const Call& call, const World& world) {
  return {.body = page_html(
              {.title = call.live.name(), .tick_rate = world.tick_rate(), .server = call.live.instance_id()}),
          .type = "text/html; charset=utf-8"};
}
Reply get_events(const Call& call) { return call.live.events().subscribe(); }
Reply get_view(const Call& call) { return call.live.watch(); }

template <Reply (*Handler)(const Call&, const World&)>
Reply between_ticks(const Call& call) {
  Reply reply;
  call.live.read([&](const World& world) { reply = Handler(call, world); });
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
                                Endpoint{"GET", "/api/npcs/*", between_ticks<get_npc>},
                                Endpoint{"POST", "/api/commands", post_command},
                                Endpoint{"POST", "/api/commands/*", post_command},
                                Endpoint{"POST", "/api/queries", post_query},
                                Endpoint{"POST", "/api/queries/*", post_query},
                                Endpoint{"GET", "/api/state", between_ticks<get_state>},
                                Endpoint{"GET", "/api/events", get_events},
                                Endpoint{"GET", "/viewer/stream", get_view},
                                Endpoint{"GET", "/api/tools", between_ticks<get_tools>},
                                Endpoint{"GET", "/api/tools/commands", get_command_tools},
                                Endpoint{"GET", "/api/tools/queries", get_query_tools},
                                Endpoint{"POST", "/api/tools/*", post_tool},
                                Endpoint{"GET", "/", between_ticks<get_page>}};

/// If the path matches the pattern, returns the part that its `*` matched.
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
                 ? endpoint.answer({live, live.spelling_of(*id), request.body, request.format})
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

}  // namespace navsim::toolkit
