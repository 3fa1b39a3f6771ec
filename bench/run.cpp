#include "bench/run.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "bench/alternation.hpp"
#include "bench/driver.hpp"

namespace navsim::bench {
namespace {

Entry beside_stored(const Workload& workload, const Plan& plan, const std::map<std::string, Samples>& stored) {
  Entry entry{.samples = time_workload(workload, plan.repetitions.value_or(kDefaultRepetitions))};
  if (const auto found = stored.find(workload.name); found != stored.end()) {
    entry.baseline = found->second;
    entry.judgement = plan.gate == Gate::kWork
                          ? judge_work(found->second.outcome, entry.samples.outcome, plan.threshold)
                          : judge_times(found->second, entry.samples, plan.threshold);
  }
  return entry;
}

}  // namespace

Json Report::results() const {
  std::vector<Samples> all(entries.size());
  std::ranges::transform(entries, all.begin(), &Entry::samples);
  return results_json(context, all);
}

Json Report::comparison(std::string_view baseline) const {
  Json rows = Json::object();
  bool has_verdict = false;
  for (const Entry& entry : entries) {
    if (entry.baseline) {
      rows[entry.samples.name] = comparison_json(*entry.baseline, entry.samples, entry.judgement);
      has_verdict = has_verdict || entry.judgement.verdict != Verdict::kUncounted;
    }
  }
  if (!has_verdict) {
    throw InputError(fmt::format("{}: it has {} of the benchmarks that were run", baseline,
                                 rows.empty() ? "none" : "no counted work for any"));
  }
  return rows;
}

Report run(const Plan& plan, const std::function<void(const Workload&, const Entry&)>& progress) {
  std::map<std::string, Samples> stored;
  if (!plan.baseline_file.empty()) {
    stored = results_of(toolkit::read_json(plan.baseline_file), plan.baseline_file.string());
  }
  Report report{.context = current_context(plan.threads), .entries = {}};
  for (const Workload& workload : plan.workloads) {
    report.entries.push_back(plan.baseline_program.empty() ? beside_stored(workload, plan, stored)
                                                           : alternate(workload, plan));
    progress(workload, report.entries.back());
  }
  return report;
}

}  // namespace navsim::bench
