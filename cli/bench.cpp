// navsim bench
#include "bench/bench.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "console.hpp"
#include "file_guards.hpp"
#include "json.hpp"
#include "subcommand.hpp"
#include "threads.hpp"

namespace navsim::cli {
namespace {

constexpr double kSignificance = 0.05;
constexpr std::uint64_t kMostRepetitions = 1000;

/// One benchmark, as Google Benchmark's JSON has it.
struct Samples {
  std::vector<double> seconds{};
  std::string digest{};
  std::map<std::string, double> work{};
};
using Results = std::map<std::string, Samples>;

Results results_of(const Json& json, std::string_view source) {
  const std::map<std::string, double> units{{"ns", 1e-9}, {"us", 1e-6}, {"ms", 1e-3}, {"s", 1}};
  Results results;
  try {
    for (const Json& run : json.at("benchmarks")) {
      if (run.value("run_type", "") == "aggregate") {
        continue;
      }
      const std::string name = run.at("name");
      Samples& samples = results[name.substr(0, name.rfind("/manual_time"))];
      samples.seconds.push_back(run.at("real_time").get<double>() * units.at(run.at("time_unit")));
      samples.digest = run.value("label", "");
      for (const auto& entry : run.items()) {
        if (entry.key().starts_with(bench::kWorkPrefix)) {
          samples.work[entry.key().substr(bench::kWorkPrefix.size())] = entry.value();
        }
      }
    }
  } catch (const std::exception&) {
    throw InputError(fmt::format("{}: not a file that `navsim bench --out` wrote", source));
  }
  return results;
}

std::string work_text(const Samples& before, const Samples& after) {
  std::vector<std::string> changes;
  for (const auto& [name, count] : after.work) {
    if (before.work.contains(name) && before.work.at(name) != count) {
      changes.push_back(fmt::format("{} {:.0f} -> {:.0f}", name, before.work.at(name), count));
    }
  }
  if (before.digest != after.digest) {
    changes.insert(changes.begin(), "another digest");
  }
  return changes.empty() ? "same digest and work" : fmt::to_string(fmt::join(changes, ", "));
}

/// With too few repetitions for any result to be significant, the threshold alone decides.
Json compare_samples(const Samples& before, const Samples& after, double threshold) {
  const double change = 100 * (bench::median(after.seconds) / bench::median(before.seconds) - 1);
  const double p = bench::mann_whitney(before.seconds, after.seconds);
  const bool is_testable = bench::least_p(before.seconds.size(), after.seconds.size()) < kSignificance;
  std::string_view verdict = "unchanged";
  if (std::abs(change) > threshold && (p < kSignificance || !is_testable)) {
    verdict = change > 0 ? "slower" : "faster";
  }
  return {{"verdict", verdict},
          {"baseline_seconds", bench::median(before.seconds)},
          {"seconds", bench::median(after.seconds)},
          {"change_percent", change},
          {"p", is_testable ? Json(p) : Json()},
          {"same_work", before.digest == after.digest && before.work == after.work},
          {"work", work_text(before, after)}};
}

std::string comparison_row(const std::string& name, const Json& row) {
  const std::string verdict = row["verdict"];
  const Colour good = verdict == "faster" ? Colour::kGreen : Colour::kGrey;
  return fmt::format("{:<28}{:>10} ->{:>9}{:>+8.1f}%  {:<18}{} {}\n", name, time_text(row["baseline_seconds"]),
                     time_text(row["seconds"]), row["change_percent"].get<double>(),
                     row["p"].is_null() ? "too few to test" : fmt::format("p = {:.3f}", row["p"].get<double>()),
                     painted(fmt::format("{:<10}", verdict), verdict == "slower" ? Colour::kRed : good),
                     row["work"].get<std::string>());
}

ExitStatus compare_results(const Results& baseline, Json& json, const Arguments& arguments, double threshold) {
  std::string text =
      fmt::format("\nMedians beside {}, with a threshold of {}%:\n", arguments.text("--compare"), threshold);
  Json rows = Json::object();
  ExitStatus status = kSuccess;
  for (const auto& [name, samples] : results_of(json, "this run")) {
    if (baseline.contains(name)) {
      const Json& row = rows[name] = compare_samples(baseline.at(name), samples, threshold);
      status = row["verdict"] == "slower" ? kCheckFailed : status;
      text += comparison_row(name, row);
    } else {
      text += fmt::format("{:<28}is not in the baseline\n", name);
    }
  }
  if (rows.empty()) {
    throw InputError(arguments.text("--compare") + ": it has none of the benchmarks that were run");
  }
  json["comparison"] = rows;
  print(arguments.has("--json") ? "" : text);
  return status;
}

std::vector<bench::Workload> chosen_workloads(const Arguments& arguments) {
  const Executor executor = tick_executor(arguments.has(kThreadsOption.name) ? arguments.threads() : 1);
  std::vector<bench::Workload> workloads;
  if (arguments.has("--maps")) {
    workloads = bench::path_workloads(bench::maps_in(arguments.text("--maps")));
  }
  for (const std::string& file : arguments.all("--scenario")) {
    workloads.push_back(bench::scenario_workload(load_scenario(file), executor));
  }
  if (workloads.empty()) {
    workloads = bench::path_workloads(bench::generated_maps());
    std::ranges::copy(bench::world_workloads(executor), std::back_inserter(workloads));
    workloads.push_back(bench::latency_workload());
  }
  return workloads;
}

void print_result(const bench::Result& result) {
  print(fmt::format("{:<28}{:>10}{:>7.1f}%{:>10} per {:<10}{}  {}\n", result.name, time_text(result.seconds),
                    100 * result.spread, time_text(result.seconds_per_item), result.item, to_hex(result.digest),
                    result.remark));
  flush_output();
}

ExitStatus run_benchmarks(const Arguments& arguments) {
  protect_sources(arguments, "--out");
  const double threshold = arguments.number("--threshold", 0, 1e6).value_or(5);
  const bench::Plan plan{
      .workloads = chosen_workloads(arguments),
      .filter = arguments.text("--filter", "."),
      .repetitions = static_cast<int>(arguments.whole("--repetitions", 1, kMostRepetitions).value_or(5))};
  const std::string baseline_file = arguments.text("--compare");
  const Results baseline =
      baseline_file.empty() ? Results() : results_of(read_json(baseline_file), baseline_file);
  const bool as_json = arguments.has("--json");
  bool has_heading = as_json;
  const std::string text = bench::run(plan, [&](const bench::Result& result) {
    if (!std::exchange(has_heading, true)) {
      print(fmt::format("{:<28}{:>10}{:>8}{:>10}{:15}digest\n", "benchmark", "median", "spread", "each", ""));
    }
    if (!as_json) {
      print_result(result);
    }
  });
  if (arguments.has("--out")) {
    write_file(arguments.text("--out"), text);
  }
  Json json = Json::parse(text);
  const ExitStatus status =
      baseline_file.empty() ? kSuccess : compare_results(baseline, json, arguments, threshold);
  print(as_json ? json_text(json) : "");
  return status;
}

}  // namespace

Subcommand bench_subcommand() {
  return {.name = "bench",
          .help = "Time path search, crowds, swarms or a scenario",
          .preparation = "  navsim bench --filter 'crowd/1000$' --out before.json\n",
          .example = "--filter 'crowd/1000$' --compare before.json",
          .options = {{"--filter", "REGEX", "Only the benchmarks whose names match"},
                      {"--scenario", "FILE", "Time this scenario, in place of the built-in benchmarks",
                       Given::kAnyNumber},
                      {"--maps", "DIR", "Time the .map files here, in place of the built-in benchmarks"},
                      {"--repetitions", "N", "Samples of each (default: 5)"},
                      {"--out", "FILE", "Write Google Benchmark's JSON"},
                      {"--compare", "BASELINE", "Exit 1 if slower than in this file from --out"},
                      {"--threshold", "PERCENT", "The least change that counts (default: 5)"},
                      {kThreadsOption.name, "N", "Threads for a tick (default: 1)"},
                      kJsonOption},
          .run = run_benchmarks};
}

}  // namespace navsim::cli
