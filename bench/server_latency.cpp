// The benchmark of `navsim serve`: the time from a request to the NPC's first step, in a busy world.
#include <algorithm>
#include <atomic>
#include <future>
#include <memory>
#include <stdexcept>
#include <thread>

#include <fmt/format.h>
#include <httplib.h>

#include <navsim_toolkit/server.hpp>

#include "bench/bench.hpp"

namespace navsim::bench {
namespace {

constexpr std::int32_t kWalkers = 100;
constexpr std::int32_t kListeners = 100;
constexpr std::int32_t kRequests = 40;

/// Wanderers in a hall, and in a room beside it one standing NPC for each request.
Scenario busy_hall() {
  const Area hall{0, 0, 39, 39};
  Scenario scenario{
      .setup = {.map = open_map(80, 2 * kRequests),
                .npcs = {{.id = NpcId{1000}, .count = kWalkers, .area = hall, .order = Wander{.area = hall}}},
                .rooms = {{.id = "lab",
                           .area = {45, 0, 79, 2 * kRequests - 1},
                           .props = {{.id = "server-rack", .at = {30, 20}, .span = {2, kRequests}}}}}}};
  for (std::int32_t i = 0; i < kRequests; ++i) {
    scenario.setup.npcs.push_back({.id = NpcId(i + 1), .at = position_at(50, 2 * i)});
  }
  return scenario;
}

void await(const std::function<bool()>& is_done) {
  const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  while (!is_done()) {
    if (std::chrono::steady_clock::now() > limit) {
      throw std::runtime_error("serve/latency: the server does not respond");
    }
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
}

struct StreamClients {
  std::atomic<std::int32_t> connected = 0;
  std::atomic<std::int32_t> heard = 0;  ///< `bot_navigate` events, summed over the streams.

  void listen(const std::string& url) {
    constexpr std::string_view kSign = "event: bot_navigate\n";
    std::string tail;
    httplib::Client(url).Get("/api/events", [&](const char* data, std::size_t length) {
      connected += tail.empty() ? 1 : 0;
      tail.append(data, length);
      for (std::size_t at = tail.find(kSign); at != std::string::npos; at = tail.find(kSign, at + 1)) {
        ++heard;
      }
      tail.erase(0, tail.size() - std::min(tail.size(), kSign.size() - 1));
      return true;
    });
  }
};

/// A request's time ends when the NPC has moved and every stream has delivered the event.
Measure time_requests() {
  StreamClients clients;
  std::vector<std::future<void>> listeners(kListeners);
  toolkit::Server server(busy_hall(), {}, {});
  const std::string url = server.url();
  std::future<void> ticker;
  // The server runs for as long as this pointer lives, so an exception stops it too.
  const auto running = std::make_shared<bool>();
  ticker = std::async(std::launch::async, [&server, alive = std::weak_ptr(running)] {
    server.run([&] { return alive.expired(); });
  });
  std::ranges::generate(
      listeners, [&] { return std::async(std::launch::async, [&clients, url] { clients.listen(url); }); });
  await([&] { return clients.connected == kListeners; });

  Measure measure{.items = kRequests};
  double worst = 0;
  for (std::int32_t i = 1; i <= kRequests; ++i) {
    std::this_thread::sleep_for(std::chrono::microseconds(430 * i));  // Spreads the requests over a tick.
    const double seconds = seconds_of([&] {
      const std::string body = fmt::format(R"({{"session_key": {}, "target": "walk to the server rack"}})", i);
      bool has_moved = false;
      httplib::Client client(url);
      client.set_tcp_nodelay(true);
      if (const auto reply = client.Post("/api/rooms/lab/navigate", body, "application/json");
          !reply || reply->status != 200) {
        throw std::runtime_error("serve/latency: the request was refused");
      }
      await([&] {
        server.read(
            [&](const World& world) { has_moved = world.npc(NpcId(i))->pos != position_at(50, 2 * (i - 1)); });
        return has_moved && clients.heard == i * kListeners;
      });
    });
    measure.seconds += seconds;
    worst = std::max(worst, seconds);
  }
  measure.figures["worst_request_ms"] = 1e3 * worst;
  return measure;
}

}  // namespace

Workload latency_workload() {
  return {.name = "serve/latency",
          .item = "request",
          .prepare = [] { return Trial(time_requests); },
          .waits = true};
}

}  // namespace navsim::bench
