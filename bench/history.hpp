// A folder of stored results, as one series in time for each benchmark.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bench/results.hpp"

namespace navsim::bench {

/// One file of results.
struct StoredRun {
  std::filesystem::path file;
  std::string date;  ///< As it is written there.
  double time;       ///< Seconds since 1970, in UTC.
  std::string host;
  std::string machine;  ///< In words. Two runs are from the same machine if this is the same.
};

struct Reading {
  std::size_t run;      ///< An index of History::runs.
  double seconds;       ///< The median of the repetitions.
  std::size_t outcome;  ///< An index of Series::outcomes.
};

struct Series {
  std::vector<Reading> readings;  ///< Oldest first.
  std::vector<Outcome> outcomes;  ///< Each one once.
};

struct LeftOut {
  std::filesystem::path file;
  std::string reason;
};

struct History {
  std::filesystem::path folder;
  std::vector<StoredRun> runs;  ///< Oldest first; by file name where dates are equal.
  std::map<std::string, Series> series;
  std::vector<LeftOut> skipped;  ///< Empty files, and JSON of other kinds.
  std::vector<LeftOut> damaged;
};

/// The `.json` files at any depth that are not hidden, in order. Throws InputError if there is none.
[[nodiscard]] std::vector<std::filesystem::path> result_files(const std::filesystem::path& folder);
/// Holds one file in memory at a time.
[[nodiscard]] History read_history(const std::filesystem::path& folder,
                                   const std::vector<std::filesystem::path>& files);

/// Seconds since 1970 of an ISO 8601 date, such as `2030-01-31T12:00:00+01:00`. Without a zone it is in UTC.
[[nodiscard]] std::optional<double> parse_date(const std::string& text);

}  // namespace navsim::bench
