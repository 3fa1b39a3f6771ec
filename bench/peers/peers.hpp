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

/// Times Boost.Graph's A* on a compressed sparse row graph. Between searches, only the nodes that the last one
/// touched are reset. Building the graph is not timed. Every query must have a path.
[[nodiscard]] PeerSearches boost_searches(const Map& map, std::span<const ListedQuery> queries);

/// DetourCrowd's time in seconds per agent per tick. The agents wander an open square, with its cheapest
/// obstacle avoidance.
[[nodiscard]] double detour_tick(std::int32_t agents, std::int32_t side);

}  // namespace navsim::bench
