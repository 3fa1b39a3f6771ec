// The benchmark of `navsim serve`: from a request to the first step, in a busy world.
#pragma once

#include "bench/bench.hpp"

namespace navsim::cli {

[[nodiscard]] bench::Workload latency_workload();

}  // namespace navsim::cli
