// navsim bench
#include "bench/bench.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bench/baseline.hpp"
#include "console.hpp"
#include "file_guards.hpp"
#include "json.hpp"
#include "scenario_files.hpp"
#include "subcommand.hpp"
#include "threads.hpp"

namespace navsim::cli {
namespace {

constexpr std::uint64_t kMostRepetitions = 1000;

std::string comparison_row(const std::string& name, const Json& row) {
  const std::string verdict = row["verdict"];
  const Colour good = verdict == "faster" ? Colour::kGreen : Colour::kGrey;
  return fmt::format("{:<28}{:>10} ->{:>9}{:>+8.1f}%  {:<18}{} {}\n", name, time_text(row["baseline_seconds"]),
                     time_text(row["seconds"]), row["change_percent"].get<double>(),
                     row["p"].is_null() ? "too few to test" : fmt::format("p = {:.3f}", row["p"].get<double>()),
                     painted(fmt::format("{:<10}", verdict), verdict == "slower" ? Colour::kRed : good),
                     row["work"].get<std::string>());
}

ExitStatus compare_results(const bench::Results& baseline, Json& json, const Arguments& arguments,
                           double threshold) {
  std::string text =
      fmt::format("\nMedians beside {}, with a threshold of {}%:\n", arguments.text("--compare"), threshold);
  Json rows = Json::object();
  ExitStatus status = kSuccess;
  for (const auto& [name, samples] : bench::results_of(json, "this run")) {
    if (baseline.contains(name)) {
      const Json& row = rows[name] = bench::compare_samples(baseline.at(name), samples, threshold);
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
  const auto add = [&](const std::vector<bench::Workload>& more) {
    workloads.insert(workloads.end(), more.begin(), more.end());
  };
  std::vector<bench::MapSource> maps;
  for (const std::string& path : arguments.all("--maps")) {
    std::ranges::copy(bench::maps_in(path), std::back_inserter(maps));
  }
  std::set<std::string_view> names;
  for (const bench::MapSource& source : maps) {
    if (!names.insert(source.name).second) {
      throw InputError(
          fmt::format("--maps: two maps are called `{}`; rename one, or time them apart", source.name));
    }
  }
  add(bench::path_workloads(maps));
  add(bench::walls_workloads(maps, executor));
  for (const std::string& file : arguments.all("--scenario")) {
    workloads.push_back(bench::scenario_workload(open_scenario(file), executor));
  }
  if (workloads.empty()) {
    add(bench::path_workloads(bench::generated_maps()));
    add(bench::walls_workloads(bench::generated_crowd_maps(), executor));
    add(bench::world_workloads(executor));
    add(bench::bulk_workloads(executor));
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
  const std::array<std::filesystem::path, 1> inputs{arguments.text("--compare")};
  check_output(arguments, "--out", Output::kBenchmarks, inputs);
  const double threshold = arguments.number("--threshold", 0, 1e6).value_or(5);
  const bench::Plan plan{
      .workloads = chosen_workloads(arguments),
      .filter = arguments.text("--filter", "."),
      .repetitions = static_cast<int>(arguments.whole("--repetitions", 1, kMostRepetitions).value_or(5))};
  const std::string baseline_file = arguments.text("--compare");
  const bench::Results baseline =
      baseline_file.empty() ? bench::Results() : bench::results_of(read_json(baseline_file), baseline_file);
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
                  {"--repetitions", "N", "Samples of each (default: 5)"},
                  {"--out", "FILE", "Write Google Benchmark's JSON"},
                  {"--compare", "BASELINE", "Exit 1 if slower than in this file from --out"},
                  {"--threshold", "PERCENT", "The least change that counts (default: 5)"},
                  {kThreadsOption.name, "N", "Threads for a tick (default: 1)"},
                  kJsonOption},
      .run = run_benchmarks};
}

}  // namespace navsim::cli
