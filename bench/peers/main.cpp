// navsim_peers [MAP-FOLDER]: compares navsim with Boost.Graph and DetourCrowd, in one run on one thread.
#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <fmt/format.h>

#include "bench/bench.hpp"
#include "bench/maps.hpp"
#include "bench/peers/peers.hpp"

namespace navsim::bench {
namespace {

constexpr std::size_t kPeerQueries = 100;

/// Returns how many times faster navsim is. It starts with cold caches, and answers each query once.
double compare_searches(const MapSource& source) {
  const QueriedMap job = source.load();
  std::optional<World> world;
  const double setup = seconds_of([&] { world.emplace(Setup{.map = job.map}).prepare_paths({}); });
  std::vector<Path> paths(job.queries.size());
  const double ours = seconds_of([&] {
                        std::ranges::transform(job.queries, paths.begin(), [&](const ListedQuery& query) {
                          return world->find_path({.from = query.from, .to = query.to});
                        });
                      }) /
                      static_cast<double>(paths.size());

  // Boost would take minutes to answer every query, so it gets an evenly spaced sample.
  std::vector<ListedQuery> sample;
  const std::size_t stride = std::max<std::size_t>(paths.size() / kPeerQueries, 1);
  for (std::size_t i = stride / 2; i < paths.size(); i += stride) {
    if (paths[i].status == PathStatus::kComplete && paths[i].waypoints.back() == job.queries[i].to) {
      sample.push_back({job.queries[i].from, job.queries[i].to, paths[i].cost});
    }
  }
  const PeerSearches peer = boost_searches(job.map, sample);
  const auto agrees = [](const ListedQuery& query, double cost) {
    return std::abs(query.cost - cost) <= 1e-3 + 1e-5 * cost;
  };
  if (sample.empty() || !std::ranges::equal(sample, peer.costs, agrees)) {
    throw std::runtime_error(source.name + ": the two do not find the same costs");
  }
  const double theirs = peer.seconds / static_cast<double>(sample.size());
  fmt::print("{:<20}{:>12.0f}{:>12.1f}{:>12.0f}{:>9.0f}x\n", source.name, 1e3 * setup, 1e6 * ours, 1e6 * theirs,
             theirs / ours);
  return theirs / ours;
}

void compare_maps(const std::vector<MapSource>& maps) {
  fmt::print("{:<20}{:>12}{:>12}{:>12}\n", "map", "set-up, ms", "navsim, us", "Boost, us");
  double logs = 0;
  for (const MapSource& source : maps) {
    logs += std::log(compare_searches(source));
  }
  fmt::print("{:<56}{:>9.0f}x\n\n", "geometric mean", std::exp(logs / static_cast<double>(maps.size())));
}

/// DetourCrowd needs a navigation mesh for walls, so it is timed on open ground, which is its best case.
void compare_crowds_among_walls(const std::vector<MapSource>& maps) {
  constexpr std::int32_t kAgents = 10'000;
  const auto best_of_three = [](const auto& seconds) { return std::min({seconds(), seconds(), seconds()}); };
  const double theirs = best_of_three([] { return detour_tick(kAgents, crowd_side(kAgents)); });
  fmt::print("\n{:<20}{:>12}{:>12}{:>12}   (Detour on open ground: {:.0f} ns)\n", "map", "agents", "navsim, ns",
             "worst, ms", 1e9 * theirs);
  double logs = 0;
  for (const MapSource& source : maps) {
    const Trial trial = walls_trial(source.load().map, {});
    Measure measure;
    const double ours = best_of_three([&] {
      measure = trial();
      return measure.seconds / static_cast<double>(measure.items);
    });
    fmt::print("{:<20}{:>12.0f}{:>12.0f}{:>12.2f}{:>9.1f}x\n", source.name, measure.figures["npcs"], 1e9 * ours,
               measure.figures["worst_tick_ms"], theirs / ours);
    logs += std::log(theirs / ours);
  }
  fmt::print("{:<56}{:>9.1f}x\n", "geometric mean", std::exp(logs / static_cast<double>(maps.size())));
}

void compare_crowds() {
  constexpr std::int32_t kMostForDetour = 20'000;  // Its proximity grid has 16-bit indices.
  fmt::print("{:<20}{:>12}{:>12}   (ns an agent a tick, best of 3)\n", "agents", "navsim", "Detour");
  for (const std::int32_t agents : {100, 1'000, 10'000, 100'000}) {
    const Trial trial = crowd_trial(agents, {});
    double ours = 1;
    double theirs = 1;
    for (int round = 0; round < 3; ++round) {
      const Measure measure = trial();
      ours = std::min(ours, measure.seconds / static_cast<double>(measure.items));
      theirs = agents <= kMostForDetour ? std::min(theirs, detour_tick(agents, crowd_side(agents))) : 0;
    }
    fmt::print("{:<20}{:>12.0f}{}\n", agents, 1e9 * ours,
               theirs > 0 ? fmt::format("{:>12.0f}{:>9.0f}x", 1e9 * theirs, theirs / ours) : "");
  }
}

}  // namespace
}  // namespace navsim::bench

int main(int argc, char** argv) try {
  namespace bench = navsim::bench;
  bench::compare_maps(argc > 1 ? bench::maps_in(argv[1]) : bench::generated_maps());
  bench::compare_crowds();
  bench::compare_crowds_among_walls(argc > 1 ? bench::maps_in(argv[1]) : bench::generated_crowd_maps());
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 2;
}
