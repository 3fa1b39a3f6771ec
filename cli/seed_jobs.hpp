// Running a job for each seed of a `sweep`, and reporting promptly when that is interrupted.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <string>

#include "shard.hpp"

namespace navsim::cli {

inline constexpr Option kSeedsOption{"--seeds", "A..B", "The seeds, both ends included (default: 1..100)"};

class SeedJobs {
 public:
  /// Reads `--seeds`, `--shard` and `--threads`.
  explicit SeedJobs(const Arguments& arguments);

  /// The first and the last, of all shards.
  [[nodiscard]] Json range_json() const { return {first_, last_}; }
  [[nodiscard]] std::uint64_t total() const { return last_ - first_ + 1; }
  /// Notes in the results which shard they are from, and whether they were interrupted.
  void stamp(Json& results) const;
  [[nodiscard]] bool is_shard() const { return shard_.is_given; }

  /// Calls `job` for this shard's seeds, and then `report`, with `mutex` held. A job must hold it too while it
  /// changes what is reported, and should return soon once interrupted(). If one does not, as in a tick of a
  /// million agents, the program reports and ends without it.
  ExitStatus run(std::mutex& mutex, const std::function<void(std::uint64_t seed)>& job,
                 const std::function<ExitStatus()>& report) const;

 private:
  std::uint64_t first_ = 1;
  std::uint64_t last_ = 100;
  Shard shard_;
  int threads_;
};

/// Loads a scenario to sweep, and applies `--ticks`, and `--set` if it `takes_settings`. Throws InputError.
[[nodiscard]] Scenario open_swept(const Arguments& arguments, const std::string& file, bool takes_settings);
[[nodiscard]] Scenario with_seed(Scenario scenario, std::uint64_t seed);

}  // namespace navsim::cli
