// Runs two builds by turns, so that whatever else the machine is doing slows both alike.
#pragma once

#include "bench/run.hpp"

namespace navsim::bench {

/// In each round, this program and the plan's baseline program run one repetition each. Throws InputError if
/// either fails.
[[nodiscard]] Entry alternate(const Workload& workload, const Plan& plan);

}  // namespace navsim::bench
