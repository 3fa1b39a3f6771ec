// The same jobs that navsim's benchmarks do, done by other libraries.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <navsim/scenario.hpp>

namespace navsim::bench {

struct PeerSearches {
  double seconds = 0;
  std::vector<double> costs{};
};

/// Boost.Graph's A* on a compressed graph, which resets only what the last search touched. Building the
/// graph is not timed. Every query has a path.
[[nodiscard]] PeerSearches boost_searches(const Map& map, std::span<const ListedQuery> queries);

/// Seconds an agent a tick for DetourCrowd, with its cheapest obstacle avoidance, wandering an open square.
[[nodiscard]] double detour_tick(std::int32_t agents, std::int32_t side);

}  // namespace navsim::bench
