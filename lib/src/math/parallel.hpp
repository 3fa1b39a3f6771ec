// Splitting a range of work over the host's executor.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

#include <navsim/world.hpp>

namespace navsim {

[[nodiscard]] constexpr std::size_t chunk_count(std::size_t items, std::size_t chunk_size) {
  return (items + chunk_size - 1) / chunk_size;
}

/// Calls `job(chunk, begin, end)` for each run of `chunk_size` items. The chunks do not depend on the number of
/// threads, so neither do results that are gathered chunk by chunk.
template <class Job>
void for_chunks(const Executor& executor, std::size_t items, std::size_t chunk_size, const Job& job) {
  const auto run = [&](std::size_t chunk) {
    job(chunk, chunk * chunk_size, std::min(items, (chunk + 1) * chunk_size));
  };
  const std::size_t chunks = chunk_count(items, chunk_size);
  if (executor && chunks > 1) {
    executor(chunks, std::cref(run));  // A std::function holds a reference without allocating.
    return;
  }
  for (std::size_t chunk = 0; chunk < chunks; ++chunk) {
    run(chunk);
  }
}

}  // namespace navsim
