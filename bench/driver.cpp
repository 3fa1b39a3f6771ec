// Runs workloads under Google Benchmark.
#include <algorithm>
#include <sstream>

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <regex.h>

#include "bench/bench.hpp"

namespace navsim::bench {
namespace {

/// The workload that is running. Only one is kept prepared at a time, since some take much memory.
struct Current {
  const Workload* workload = nullptr;
  Trial trial{};
  Measure last{};

  void measure(benchmark::State& state, const Workload& wanted) {
    if (std::exchange(workload, &wanted) != &wanted) {
      trial = nullptr;
      trial = wanted.prepare();
    }
    while (state.KeepRunning()) {
      last = trial();
      state.SetIterationTime(last.seconds);
    }
    state.SetLabel(to_hex(last.digest));
    state.SetItemsProcessed(last.items * state.iterations());
    for (const auto& [name, count] : last.work) {
      state.counters[std::string(kWorkPrefix) + name] = static_cast<double>(count);
    }
    state.counters.insert(last.figures.begin(), last.figures.end());
  }
};

/// Collects the JSON, and reports each benchmark's result as soon as it is ready.
class Reporter : public benchmark::JSONReporter {
 public:
  Reporter(const Current& current, std::function<void(const Result&)> report)
      : current_(&current), report_(std::move(report)) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    if (runs.empty() || runs.front().run_type == Run::RT_Aggregate) {
      return;  // For a counter that is always zero, the coefficient of variation is NaN: invalid in JSON.
    }
    JSONReporter::ReportRuns(runs);
    std::vector<double> seconds;
    std::ranges::transform(runs, std::back_inserter(seconds), [](const Run& run) {
      return run.real_accumulated_time / static_cast<double>(run.iterations);
    });
    std::vector<std::string> figures;
    figures.reserve(current_->last.figures.size());
    for (const auto& [name, value] : current_->last.figures) {
      figures.push_back(value < 100 ? fmt::format("{} {:.3g}", name, value)
                                    : fmt::format("{} {:.0f}", name, value));
    }
    const double middle = median(seconds);
    report_({.name = current_->workload->name,
             .item = current_->workload->item,
             .seconds = middle,
             .spread = (std::ranges::max(seconds) - std::ranges::min(seconds)) / 2 / middle,
             .seconds_per_item = middle / static_cast<double>(std::max<std::int64_t>(current_->last.items, 1)),
             .digest = current_->last.digest,
             .remark = fmt::to_string(fmt::join(figures, ", "))});
  }

 private:
  const Current* current_;
  std::function<void(const Result&)> report_;
};

/// Applies the filter here, because Google Benchmark's own filter also sees the suffix that it adds to each
/// name, so `1000$` would match nothing.
std::vector<const Workload*> filtered(const Plan& plan) {
  regex_t pattern{};
  if (regcomp(&pattern, plan.filter.c_str(), REG_EXTENDED | REG_NOSUB) != 0) {
    throw InputError(fmt::format("--filter must be a regular expression, not `{}`", plan.filter));
  }
  std::vector<const Workload*> chosen;
  std::vector<std::string_view> names;
  for (const Workload& workload : plan.workloads) {
    names.push_back(workload.name);
    if (regexec(&pattern, workload.name.c_str(), 0, nullptr, 0) == 0) {
      chosen.push_back(&workload);
    }
  }
  regfree(&pattern);
  if (chosen.empty()) {
    throw InputError(
        fmt::format("--filter `{}` matches no benchmark; {}", plan.filter, suggest(plan.filter, names)));
  }
  return chosen;
}

}  // namespace

std::string run(const Plan& plan, const std::function<void(const Result&)>& report) {
  Current current;
  for (const Workload* const workload : filtered(plan)) {
    const auto body = [&current, workload](benchmark::State& state) { current.measure(state, *workload); };
    benchmark::RegisterBenchmark(workload->name.c_str(), body)->UseManualTime()->Unit(benchmark::kMillisecond);
  }
  // These are passed as flags, since setting them on a benchmark would add a suffix to its name.
  std::string program = "navsim";
  std::string repetitions = fmt::format("--benchmark_repetitions={}", plan.repetitions);
  std::string least_time = "--benchmark_min_time=0.1";
  std::vector<char*> flags{program.data(), repetitions.data(), least_time.data()};
  auto count = static_cast<int>(flags.size());
  benchmark::Initialize(&count, flags.data());
  benchmark::AddCustomContext("navsim_engine_revision", std::to_string(kEngineRevision));
  benchmark::AddCustomContext("navsim_vector_target", vector_targets().front());

  std::ostringstream json;
  Reporter reporter(current, report);
  reporter.SetOutputStream(&json);
  benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::ClearRegisteredBenchmarks();
  benchmark::Shutdown();
  return json.str();
}

}  // namespace navsim::bench
