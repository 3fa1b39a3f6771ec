#include "threads.hpp"

#include <atomic>
#include <memory>

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "console.hpp"

namespace navsim::cli {

int core_count() { return tbb::info::default_concurrency(); }

Executor tick_executor(int threads) {
  if (threads == 1) {
    return {};
  }
  // By default oneTBB limits a pool to the number of cores, but `verify --strict` needs seven threads.
  static const tbb::global_control no_cap(tbb::global_control::max_allowed_parallelism, 256);
  return [arena = std::make_shared<tbb::task_arena>(threads)](std::size_t count,
                                                              const std::function<void(std::size_t)>& job) {
    arena->execute([&] { tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) { job(index); }); });
  };
}

void for_each_job(int threads, std::size_t count, const std::function<void(std::size_t)>& job) {
  std::atomic<std::size_t> next = 0;
  const auto take_jobs = [&](std::size_t /*thread*/) {
    try {
      for (std::size_t index = next++; index < count && !interrupted(); index = next++) {
        job(index);
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  const Executor pool = tick_executor(threads);
  pool ? pool(threads, take_jobs) : take_jobs(0);
}

}  // namespace navsim::cli
