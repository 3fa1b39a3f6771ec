// oneTBB, behind the engine's Executor.
#pragma once

#include <navsim/world.hpp>

namespace navsim::cli {

/// The cores that this process may use.
[[nodiscard]] int core_count();
/// For the short, even jobs of a tick. Empty, and so serial, for one thread.
[[nodiscard]] Executor tick_executor(int threads);
/// For long, uneven jobs such as whole runs: each thread takes the next in order, until interrupted().
/// Rethrows a job's exception.
void for_each_job(int threads, std::size_t count, const std::function<void(std::size_t)>& job);

}  // namespace navsim::cli
