// Times a workload in this process.
#pragma once

#include "bench/bench.hpp"
#include "bench/results.hpp"

namespace navsim::bench {

/// Each repetition runs the trial for about a tenth of a second, and at least once.
[[nodiscard]] Samples time_workload(const Workload& workload, int repetitions);

}  // namespace navsim::bench
