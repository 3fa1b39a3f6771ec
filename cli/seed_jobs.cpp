#include "seed_jobs.hpp"

#include <chrono>
#include <cstdlib>
#include <future>

#include "console.hpp"
#include "scenario_files.hpp"
#include "threads.hpp"

namespace navsim::cli {

SeedJobs::SeedJobs(const Arguments& arguments) : shard_(Shard::from(arguments)), threads_(arguments.threads()) {
  constexpr std::uint64_t kMostSeeds = 1'000'000'000;
  if (!arguments.has(kSeedsOption.name)) {
    return;
  }
  const std::vector<std::uint64_t> ends = arguments.wholes(kSeedsOption.name, "..");
  if (ends.empty() || ends.size() > 2 || ends.front() > ends.back() ||
      ends.back() - ends.front() >= kMostSeeds) {
    arguments.refuse(kSeedsOption.name, "a rising range of at most a billion, such as 1..1000");
  }
  first_ = ends.front();
  last_ = ends.back();
}

void SeedJobs::stamp(Json& results) const {
  shard_.stamp(results);
  if (interrupted()) {
    results["interrupted"] = true;
  }
}

ExitStatus SeedJobs::run(std::mutex& mutex, const std::function<void(std::uint64_t seed)>& job,
                         const std::function<ExitStatus()>& report) const {
  using std::chrono_literals::operator""ms;
  const std::uint64_t mine = total() < shard_.index ? 0 : (total() - shard_.index) / shard_.count + 1;
  Progress progress(static_cast<std::int64_t>(mine), "seed");
  std::int64_t done = 0;
  catch_interrupts();
  std::future<void> jobs = std::async(std::launch::async, [&] {
    for_each_job(threads_, mine, [&](std::size_t index) {
      job(first_ + shard_.index - 1 + index * shard_.count);
      const std::scoped_lock lock(mutex);
      progress.show(++done);
    });
  });
  while (!interrupted() && jobs.wait_for(50ms) != std::future_status::ready) {
  }
  const bool have_ended = jobs.wait_for(1000ms) == std::future_status::ready;
  if (have_ended) {
    jobs.get();
  }
  const std::scoped_lock lock(mutex);
  progress.clear();
  const ExitStatus status = report();
  if (!have_ended) {
    flush_output();
    std::_Exit(kInterrupted + interrupting_signal());
  }
  return interrupted() ? kInterrupted : status;
}

Scenario open_swept(const Arguments& arguments, const std::string& file, bool takes_settings) {
  Scenario scenario = open_scenario(file);
  if (takes_settings) {
    arguments.adjust(scenario.setup);
  }
  scenario.ticks = arguments.last_tick(scenario);
  static_cast<void>(make_world(scenario));  // A mistake in the file is bad input, not a finding.
  return scenario;
}

Scenario with_seed(Scenario scenario, std::uint64_t seed) {
  scenario.setup.seed = seed;
  return scenario;
}

}  // namespace navsim::cli
