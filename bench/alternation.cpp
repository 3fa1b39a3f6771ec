#include "bench/alternation.hpp"

#include <bit>

#include <fmt/format.h>

#include "bench/driver.hpp"
#include "bench/process.hpp"
#include "bench/selection.hpp"

namespace navsim::bench {
namespace {

/// This build also runs in a fresh process each time. The luck of a memory layout is then noise on both
/// sides, and not a bias on one.
constexpr std::string_view kThisProgram = "/proc/self/exe";

/// It is shared out among all the benchmarks, and all the times that each is judged.
constexpr double kRunSignificance = 0.02;
constexpr std::array kRoundsAtLooks{8, 16, 32};

/// Adds one repetition, and returns false if the program has no such benchmark. Release 1 has all these flags.
bool take_turn(std::string_view program, const Workload& workload, int threads, Samples& samples) {
  std::vector<std::string> words{std::string(program),   "bench", "--json", "--repetitions", "1", "--threads",
                                 std::to_string(threads)};
  words.insert(words.end(), workload.flags.begin(), workload.flags.end());
  const Finished finished = run_process(words, "BENCHMARK_");
  if (finished.status != 0 && finished.err.find(kNoMatch) != std::string::npos) {
    return false;
  }
  if (finished.status != 0) {
    const std::string said = finished.err.substr(0, finished.err.find_last_not_of('\n') + 1);
    throw InputError(fmt::format("{}: it exited with status {} on {}{}{}", program, finished.status,
                                 workload.name, said.empty() ? "" : ":\n", said));
  }
  const std::string source = fmt::format("the output of {}", program);
  const Samples turn = results_of(toolkit::parse_json(finished.out, source), source).begin()->second;
  samples.repetitions.push_back(turn.repetitions.front());
  samples.outcome = turn.outcome;
  return true;
}

/// The numbers of rounds after which the benchmark is judged.
std::vector<int> looks_of(const Plan& plan) {
  if (plan.repetitions || plan.gate == Gate::kWork) {
    return {plan.repetitions.value_or(1)};
  }
  return {kRoundsAtLooks.begin(), kRoundsAtLooks.end()};
}

}  // namespace

Entry alternate(const Workload& workload, const Plan& plan) {
  const std::vector<int> looks = looks_of(plan);
  const PairedTest test{
      .threshold = plan.threshold,
      .significance = kRunSignificance / static_cast<double>(plan.workloads.size() * looks.size()),
      .may_use_cpu_time = plan.threads == 1 && !workload.waits};
  Samples ours{.name = workload.name};
  Samples theirs{.name = workload.name};
  Judgement judgement;
  for (const int rounds : looks) {
    while (std::ssize(ours.repetitions) < rounds) {
      // The order is the Thue-Morse sequence, AB BA BA AB and so on, which favours neither side under a drift.
      const bool theirs_is_first = std::popcount(ours.repetitions.size()) % 2 == 0;
      for (const bool is_theirs : {theirs_is_first, !theirs_is_first}) {
        if (!take_turn(is_theirs ? plan.baseline_program : kThisProgram, workload, plan.threads,
                       is_theirs ? theirs : ours)) {
          return {.samples = time_workload(workload, plan.repetitions.value_or(kDefaultRepetitions))};
        }
      }
    }
    judgement = plan.gate == Gate::kWork ? judge_work(theirs.outcome, ours.outcome, plan.threshold)
                                         : judge_rounds(theirs, ours, test);
    if (judgement.is_settled) {
      break;
    }
  }
  return {.samples = ours, .baseline = theirs, .judgement = judgement};
}

}  // namespace navsim::bench
