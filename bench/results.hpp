// What benchmarks measured, and its form as Google Benchmark's JSON.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <navsim_toolkit/json.hpp>

namespace navsim::bench {

using toolkit::Json;

/// The times are means over the iterations.
struct Repetition {
  std::int64_t iterations = 1;
  double seconds = 0;
  double cpu_seconds = 0;  ///< Of the main thread, with each iteration's untimed preparation.
  std::map<std::string, double> figures{};
};

/// What a benchmark did, which is the same on every machine.
struct Outcome {
  std::string digest{};
  std::map<std::string, std::int64_t> work{};

  bool operator==(const Outcome&) const = default;
};

struct Samples {
  std::string name{};
  std::vector<Repetition> repetitions{};
  Outcome outcome{};

  /// One of the two times, from each repetition.
  [[nodiscard]] std::vector<double> times(double Repetition::* clock = &Repetition::seconds) const;
};

/// The figure that gives a benchmark's speed in searches, ticks or whatever else it counts.
inline constexpr std::string_view kItemsPerSecond = "items_per_second";

/// The date, the machine and the build, as the JSON's `context`.
[[nodiscard]] Json current_context(int threads);

/// Every repetition, and with two or more also their mean, median, standard deviation and its ratio to the
/// mean.
[[nodiscard]] Json results_json(const Json& context, std::span<const Samples> results);
/// By name. Each has a repetition, and every time is positive. Throws InputError, which starts with `source`.
[[nodiscard]] std::map<std::string, Samples> results_of(const Json& json, std::string_view source);

}  // namespace navsim::bench
