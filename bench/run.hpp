// A whole run of `navsim bench`: each benchmark is timed, and judged against a baseline if there is one.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "bench/baseline.hpp"
#include "bench/bench.hpp"

namespace navsim::bench {

enum class Gate : std::uint8_t { kTime, kWork };
constexpr auto names_of(Gate /*tag*/) { return spellings("time", "work"); }

inline constexpr int kDefaultRepetitions = 5;

struct Plan {
  std::vector<Workload> workloads;
  /// Against another program they are rounds, and by default as many as it takes to settle the verdict.
  std::optional<int> repetitions{};
  int threads = 1;
  std::filesystem::path baseline_file{};  ///< Stored results. At most one of these two baselines is given.
  std::string baseline_program{};         ///< Another build, which takes turns with this one.
  Gate gate = Gate::kTime;
  double threshold = 5;  ///< The least change that counts, in percent.
};

struct Entry {
  Samples samples;
  std::optional<Samples> baseline{};  ///< Absent if the baseline lacks this benchmark.
  Judgement judgement{};
};

struct Report {
  Json context;
  std::vector<Entry> entries;

  /// Google Benchmark's JSON, of this build's results.
  [[nodiscard]] Json results() const;
  /// By name, for the benchmarks that the baseline has. Throws InputError, which starts with `baseline`, if
  /// none of them could be judged: a gate must not pass by checking nothing.
  [[nodiscard]] Json comparison(std::string_view baseline) const;
};

/// `progress` is called as each benchmark ends. Throws InputError.
[[nodiscard]] Report run(const Plan& plan, const std::function<void(const Workload&, const Entry&)>& progress);

}  // namespace navsim::bench
