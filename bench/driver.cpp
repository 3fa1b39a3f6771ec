#include "bench/driver.hpp"

#include <algorithm>
#include <ctime>

namespace navsim::bench {
namespace {

constexpr double kRepetitionSeconds = 0.1;
/// Ends a repetition whose trials spend nearly all their time on untimed preparation.
constexpr double kMostWallSeconds = 0.5;
/// A first trial that is shorter only warms the caches, and the tables that the engine builds on first use.
constexpr double kLeastColdSeconds = 1;

double thread_cpu_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

/// Sums the iterations of one repetition.
class Iterations {
 public:
  void run(const Trial& trial) {
    const double cpu_before = thread_cpu_seconds();
    wall_seconds_ += seconds_of([&] { last_ = trial(); });
    cpu_seconds_ += thread_cpu_seconds() - cpu_before;
    seconds_ += last_.seconds;
    ++count_;
  }

  [[nodiscard]] bool is_enough() const {
    return seconds_ >= kRepetitionSeconds || wall_seconds_ >= kMostWallSeconds;
  }
  [[nodiscard]] Outcome outcome() const { return {.digest = to_hex(last_.digest), .work = last_.work}; }

  [[nodiscard]] Repetition repetition() const {
    const auto count = static_cast<double>(count_);
    Repetition result{.iterations = count_,
                      .seconds = std::max(seconds_ / count, 1e-9),
                      .cpu_seconds = cpu_seconds_ / count,
                      .figures = last_.figures};
    if (last_.items > 0) {
      result.figures.emplace(kItemsPerSecond, static_cast<double>(last_.items) / result.seconds);
    }
    return result;
  }

 private:
  Measure last_;
  std::int64_t count_ = 0;
  double seconds_ = 0;
  double cpu_seconds_ = 0;
  double wall_seconds_ = 0;
};

}  // namespace

Samples time_workload(const Workload& workload, int repetitions) {
  const Trial trial = workload.prepare();
  Iterations iterations;
  iterations.run(trial);
  // The work is that of the first trial, so it cannot depend on how many the clock allowed.
  Samples samples{.name = workload.name, .outcome = iterations.outcome()};
  if (iterations.repetition().seconds < kLeastColdSeconds) {
    iterations = {};
  }
  while (std::ssize(samples.repetitions) < repetitions) {
    while (!iterations.is_enough()) {
      iterations.run(trial);
    }
    samples.repetitions.push_back(iterations.repetition());
    iterations = {};
  }
  return samples;
}

}  // namespace navsim::bench
