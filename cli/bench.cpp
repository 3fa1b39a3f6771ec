// navsim bench
#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bench/run.hpp"
#include "bench/selection.hpp"
#include "console.hpp"
#include "file_guards.hpp"
#include "json.hpp"
#include "scenario_files.hpp"
#include "subcommand.hpp"
#include "threads.hpp"

namespace navsim::cli {
namespace {

constexpr std::uint64_t kMostRepetitions = 1000;

std::string timing_row(const bench::Samples& samples, std::string_view item) {
  const std::vector<double> times = samples.times();
  const double middle = bench::median(times);
  const bench::Repetition& last = samples.repetitions.back();
  double items = 1;
  std::vector<std::string> figures;
  for (const auto& [name, value] : last.figures) {
    if (name == bench::kItemsPerSecond) {
      items = value * last.seconds;
    } else {
      figures.push_back(value < 100 ? fmt::format("{} {:.3g}", name, value)
                                    : fmt::format("{} {:.0f}", name, value));
    }
  }
  return fmt::format("{:<28}{:>10}{:>7.1f}%{:>10} per {:<10}{}  {}\n", samples.name, time_text(middle),
                     50 * (std::ranges::max(times) - std::ranges::min(times)) / middle,
                     time_text(middle / items), item, samples.outcome.digest, fmt::join(figures, ", "));
}

std::string evidence_text(const bench::Judgement& judgement) {
  if (judgement.interval) {
    return fmt::format("{:+.1f} to {:+.1f}%{}", judgement.interval->first, judgement.interval->second,
                       judgement.basis == bench::Basis::kCpuTime ? " CPU" : "");
  }
  return judgement.p ? fmt::format("p = {:.3f}", *judgement.p) : "too few to test";
}

std::string verdict_text(const bench::Judgement& judgement) {
  constexpr auto kOfWork = spellings("unchanged", "more work", "less work", "uncounted");
  constexpr std::array kColours{Colour::kGrey, Colour::kRed, Colour::kGreen, Colour::kGrey};
  const auto index = static_cast<std::size_t>(judgement.verdict);
  const std::string_view word =
      judgement.basis == bench::Basis::kWork ? kOfWork.at(index) : name_of(judgement.verdict);
  return painted(fmt::format("{:<10}", judgement.is_settled ? word : "too noisy"), kColours.at(index));
}

std::string comparison_row(const bench::Entry& entry) {
  const auto& [samples, baseline, judgement] = entry;
  if (!baseline) {
    return fmt::format("{:<28}is not in the baseline\n", samples.name);
  }
  const std::string change =
      std::isinf(judgement.change) ? "from 0" : fmt::format("{:+.1f}%", judgement.change);
  const std::string measured =
      judgement.basis == bench::Basis::kWork
          ? fmt::format("{:>10} {:<11}", change, judgement.counter)
          : fmt::format("{:>10} ->{:>9}{:>9}  {:<20}", time_text(bench::median(baseline->times())),
                        time_text(bench::median(samples.times())), change, evidence_text(judgement));
  return fmt::format("{:<28}{} {} {}\n", samples.name, measured, verdict_text(judgement),
                     bench::outcome_change_text(baseline->outcome, samples.outcome));
}

bench::Plan plan_of(const Arguments& arguments) {
  if (arguments.has("--compare") && arguments.has("--against")) {
    throw InputError("--compare and --against each give a baseline; choose one");
  }
  if (arguments.has("--gate") && !arguments.has("--compare") && !arguments.has("--against")) {
    throw InputError("--gate needs a baseline, from --compare or --against");
  }
  bench::Plan plan{
      .workloads = {},
      .threads = arguments.has(kThreadsOption.name) ? arguments.threads() : 1,
      .baseline_file = arguments.text("--compare"),
      .baseline_program = arguments.text("--against"),
      .gate = static_cast<bench::Gate>(arguments.choice("--gate", names_of(bench::Gate{})).value_or(0)),
      .threshold = arguments.number("--threshold", 0, 1e6).value_or(5)};
  if (const auto repetitions = arguments.whole("--repetitions", 1, kMostRepetitions)) {
    plan.repetitions = static_cast<int>(*repetitions);
  } else if (plan.gate == bench::Gate::kWork && !arguments.has("--out") && !arguments.has("--json")) {
    plan.repetitions = 1;  // Nothing keeps the times.
  }
  bench::Selection selection{.maps = arguments.all("--maps"), .filter = arguments.text("--filter", ".")};
  for (const std::string& file : arguments.all("--scenario")) {
    selection.scenarios.push_back({file, open_scenario(file)});
  }
  plan.workloads = bench::select_workloads(selection, tick_executor(plan.threads));
  return plan;
}

ExitStatus run_benchmarks(const Arguments& arguments) {
  const std::array<std::filesystem::path, 1> inputs{arguments.text("--compare")};
  check_output(arguments, "--out", Output::kBenchmarks, inputs);
  const bench::Plan plan = plan_of(arguments);
  const bool as_json = arguments.has("--json");
  std::string heading =
      fmt::format("{:<28}{:>10}{:>8}{:>10}{:15}digest\n", "benchmark", "median", "spread", "each", "");
  const bench::Report report =
      bench::run(plan, [&](const bench::Workload& workload, const bench::Entry& entry) {
        print(as_json ? "" : std::exchange(heading, "") + timing_row(entry.samples, workload.item));
        flush_output();
      });
  Json json = report.results();
  if (arguments.has("--out")) {
    write_file(arguments.text("--out"), json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
  }
  std::string text;
  if (const std::string baseline = arguments.text("--compare", plan.baseline_program); !baseline.empty()) {
    json["comparison"] = report.comparison(baseline);
    text = fmt::format("\n{} beside {}, with a threshold of {}%:\n",
                       plan.gate == bench::Gate::kWork ? "Counted work" : "Medians", baseline, plan.threshold);
    for (const bench::Entry& entry : report.entries) {
      text += comparison_row(entry);
    }
  }
  print(as_json ? json_text(json) : text);
  const auto is_slower = [](const bench::Entry& one) {
    return one.judgement.verdict == bench::Verdict::kSlower;
  };
  return std::ranges::any_of(report.entries, is_slower) ? kCheckFailed : kSuccess;
}

}  // namespace

Subcommand bench_subcommand() {
  return {
      .name = "bench",
      .help = "Time path search, crowds, swarms or a scenario",
      .preparation = "  navsim bench --filter 'crowd/1000$' --out before.json\n",
      .example = "--filter 'crowd/1000$' --compare before.json",
      .options = {{"--filter", "REGEX", "Only the benchmarks whose names match"},
                  {"--scenario", "FILE", "Time this scenario, in place of the built-in benchmarks",
                   Given::kAnyNumber},
                  {"--maps", "PATH", "Time searches and a crowd on this .map file, or on each in this folder",
                   Given::kAnyNumber},
                  {"--repetitions", "N", "Samples of each (default: 5; with --against, 8 to 32)"},
                  {"--out", "FILE", "Write Google Benchmark's JSON"},
                  {"--compare", "BASELINE", "Exit 1 if slower than in this file from --out"},
                  {"--against", "PROGRAM", "Take turns with this other navsim, and exit 1 if slower than it"},
                  {"--gate", "time|work", "Compare the time (default), or only the counted work"},
                  {"--threshold", "PERCENT", "The least change that counts (default: 5)"},
                  {kThreadsOption.name, "N", "Threads for a tick (default: 1)"},
                  kJsonOption},
      .run = run_benchmarks};
}

}  // namespace navsim::cli
