// Benchmarks. Each does a fixed piece of work, and reports a digest and work counters as well as its time.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <navsim/scenario.hpp>

#include "bench/maps.hpp"
#include "bench/statistics.hpp"

namespace navsim::bench {

struct Measure {
  double seconds = 0;
  std::int64_t items = 0;
  std::uint64_t digest = 0;
  std::map<std::string, std::int64_t> work{};
  std::map<std::string, double> figures{};  ///< Other results to print, such as the slowest tick's time.
};

/// Does the same work on every call.
using Trial = std::function<Measure()>;

struct Workload {
  std::string name;
  std::string_view item;           ///< The unit of work that the time is reported for, such as "tick".
  std::function<Trial()> prepare;  ///< Not timed, and called only if the benchmark is chosen.
  bool waits = false;  ///< Its time is mostly waiting, so the processor's time says nothing about it.
  std::vector<std::string> flags{};  ///< Those with which `navsim bench` runs this benchmark and no other.
};

[[nodiscard]] double seconds_of(const auto& job) {
  const auto start = std::chrono::steady_clock::now();
  job();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

[[nodiscard]] std::vector<Workload> path_workloads(const std::vector<MapSource>& maps);
/// Each kind of query, among 1,000 NPCs and 1,000 bugs.
[[nodiscard]] Workload query_workload(const MapSource& source);
/// Searches by time, by A* and by hierarchical search.
[[nodiscard]] std::vector<Workload> terrain_workloads(const std::vector<MapSource>& maps);
/// The side of the open square on which this many NPCs have a density of 0.075 a cell.
[[nodiscard]] std::int32_t crowd_side(std::int32_t count);
[[nodiscard]] Trial crowd_trial(std::int32_t count, const Executor& executor);
/// Wanderers on a map, as many as crowd_size_for() gives.
[[nodiscard]] Trial walls_trial(const Map& map, const Executor& executor);
[[nodiscard]] std::vector<Workload> walls_workloads(const std::vector<MapSource>& maps,
                                                    const Executor& executor);
/// Scenes of many commands or expectations, each at two sizes, which show whether their cost grows in step.
[[nodiscard]] std::vector<Workload> bulk_workloads(const Executor& executor);
/// Crowds, swarms, worst-case ticks, and the cost of tracing and of copying a world.
[[nodiscard]] std::vector<Workload> world_workloads(const Executor& executor);
[[nodiscard]] Workload scenario_workload(const Scenario& scenario, const Executor& executor);
[[nodiscard]] Workload latency_workload();

}  // namespace navsim::bench
