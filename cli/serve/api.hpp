// The routes of `navsim serve`.
#pragma once

#include <string>

#include "serve/http.hpp"
#include "serve/live.hpp"

namespace navsim::cli {

/// For any thread but the world's.
[[nodiscard]] Reply answer(LiveWorld& live, const Request& request);

/// Tool definitions for a language model, as JSON.
[[nodiscard]] std::string tools_json(const World& world);

/// A world and its server, taken down in an order that leaves no request waiting.
struct LiveServer {
  LiveServer(Scenario scenario, HostOptions options, Access access)
      : live(std::move(scenario), std::move(options)),
        http(std::move(access), [this](const Request& request) { return answer(live, request); }) {}
  LiveServer(const LiveServer&) = delete;
  LiveServer& operator=(const LiveServer&) = delete;
  ~LiveServer() { live.close(); }

  LiveWorld live;
  HttpServer http;
};

}  // namespace navsim::cli
