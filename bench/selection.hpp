// Which benchmarks a run has.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bench/bench.hpp"

namespace navsim::bench {

struct ScenarioFile {
  std::filesystem::path file;
  Scenario scenario;
};

/// Any maps or scenarios replace the built-in benchmarks.
struct Selection {
  std::vector<std::string> maps{};  ///< Files or folders.
  std::vector<ScenarioFile> scenarios{};
  std::string filter = ".";  ///< A POSIX extended regular expression.
};

/// Every release has these words in its refusal of a filter.
inline constexpr std::string_view kNoMatch = "matches no benchmark";

/// Their names differ. Throws InputError if the filter leaves none.
[[nodiscard]] std::vector<Workload> select_workloads(const Selection& selection, const Executor& executor);

}  // namespace navsim::bench
