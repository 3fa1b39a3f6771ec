#include "serve/latency.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "serve/api.hpp"

namespace navsim::cli {
namespace {

constexpr std::int32_t kWalkers = 100;
constexpr std::int32_t kListeners = 100;
constexpr std::int32_t kRequests = 40;

/// Wanderers in a hall. Beside it, out of their way, stand NPCs that are each sent off once.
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

struct Audience {
  std::atomic<std::int32_t> connected = 0;
  std::atomic<std::int32_t> heard = 0;  ///< `bot_navigate` events, summed over the streams.

  void listen(const std::string& url) {
    constexpr std::string_view kSign = "event: bot_navigate\n";
    std::string tail;
    http_follow(url, "/api/events", [&](std::string_view piece) {
      connected += tail.empty() ? 1 : 0;
      tail += piece;
      for (std::size_t at = tail.find(kSign); at != std::string::npos; at = tail.find(kSign, at + 1)) {
        ++heard;
      }
      tail.erase(0, tail.size() - std::min(tail.size(), kSign.size() - 1));
      return true;
    });
  }
};

/// A request's time ends when the NPC has moved and every stream has told of it.
bench::Measure time_requests() {
  Audience audience;
  std::vector<std::jthread> listeners(kListeners);
  LiveServer server(busy_hall(), {}, {});
  const std::string url = server.http.url();
  const std::jthread ticker(
      [&](const std::stop_token& stop) { server.live.run([&] { return stop.stop_requested(); }); });
  std::ranges::generate(listeners, [&] { return std::jthread([&audience, url] { audience.listen(url); }); });
  await([&] { return audience.connected == kListeners; });

  bench::Measure measure{.items = kRequests};
  double worst = 0;
  for (std::int32_t i = 1; i <= kRequests; ++i) {
    std::this_thread::sleep_for(std::chrono::microseconds(430 * i));  // To meet every part of a tick.
    const double seconds = bench::seconds_of([&] {
      const std::string body = fmt::format(R"({{"session_key": {}, "target": "walk to the server rack"}})", i);
      bool has_moved = false;
      if (http_post(url, "/api/rooms/lab/navigate", body) != 200) {
        throw std::runtime_error("serve/latency: the request was refused");
      }
      await([&] {
        server.live.read(
            [&](const World& world) { has_moved = world.npc(NpcId(i))->pos != position_at(50, 2 * (i - 1)); });
        return has_moved && audience.heard == i * kListeners;
      });
    });
    measure.seconds += seconds;
    worst = std::max(worst, seconds);
  }
  measure.figures["worst_request_ms"] = 1e3 * worst;
  return measure;
}

}  // namespace

bench::Workload latency_workload() {
  return {.name = "serve/latency", .item = "request", .prepare = [] { return bench::Trial(time_requests); }};
}

}  // namespace navsim::cli
