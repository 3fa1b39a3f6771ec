#include "bench/results.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <navsim/scenario.hpp>
#include <navsim/world.hpp>

#include "bench/statistics.hpp"

namespace navsim::bench {
namespace {

constexpr std::string_view kWorkPrefix = "work_";
/// Google Benchmark's mark on a benchmark that times itself.
constexpr std::string_view kNameSuffix = "/manual_time";

/// The numbers of one entry, by their keys.
using Readings = std::map<std::string, double>;

Readings readings_of(const Repetition& repetition, const Outcome& outcome) {
  Readings readings = repetition.figures;
  readings["real_time"] = 1e3 * repetition.seconds;
  readings["cpu_time"] = 1e3 * repetition.cpu_seconds;
  for (const auto& [name, count] : outcome.work) {
    readings[std::string(kWorkPrefix) + name] = static_cast<double>(count);
  }
  return readings;
}

struct Aggregate {
  std::string_view name;
  std::string_view unit;
  double (*of)(const std::vector<double>&);
};

constexpr std::array kAggregates{
    Aggregate{"mean", "time", [](const std::vector<double>& all) { return mean(all); }},
    Aggregate{"median", "time", [](const std::vector<double>& all) { return median(all); }},
    Aggregate{"stddev", "time", [](const std::vector<double>& all) { return standard_deviation(all); }},
    // For a counter that is always zero the ratio is NaN, which JSON lacks.
    Aggregate{"cv", "percentage", [](const std::vector<double>& all) {
                return mean(all) == 0 ? 0 : standard_deviation(all) / mean(all);
              }}};

void append_entries(Json& entries, const Samples& samples, std::size_t family) {
  const std::string run_name = samples.name + std::string(kNameSuffix);
  const auto append = [&](const std::string& name, std::string_view type, const Readings& readings) -> Json& {
    Json& entry = entries.emplace_back();
    entry["name"] = name;
    entry["family_index"] = family;
    entry["per_family_instance_index"] = 0;
    entry["run_name"] = run_name;
    entry["run_type"] = type;
    entry["repetitions"] = samples.repetitions.size();
    entry["threads"] = 1;
    entry["time_unit"] = "ms";
    for (const auto& [key, value] : readings) {
      entry[key] = value;
    }
    entry["label"] = samples.outcome.digest;
    return entry;
  };
  std::map<std::string, std::vector<double>> columns;
  for (std::size_t i = 0; i < samples.repetitions.size(); ++i) {
    const Readings readings = readings_of(samples.repetitions[i], samples.outcome);
    Json& entry = append(run_name, "iteration", readings);
    entry["repetition_index"] = i;
    entry["iterations"] = samples.repetitions[i].iterations;
    for (const auto& [key, value] : readings) {
      columns[key].push_back(value);
    }
  }
  if (samples.repetitions.size() < 2) {
    return;
  }
  for (const Aggregate& aggregate : kAggregates) {
    Readings readings;
    for (const auto& [key, column] : columns) {
      readings[key] = aggregate.of(column);
    }
    Json& entry = append(fmt::format("{}_{}", run_name, aggregate.name), "aggregate", readings);
    entry["aggregate_name"] = aggregate.name;
    entry["aggregate_unit"] = aggregate.unit;
    entry["iterations"] = samples.repetitions.size();
  }
}

/// Refuses what no run could have measured, which also keeps the casts and logarithms that follow in range.
double plausible(const Json& entry, const std::string& key, double least) {
  const Json value = entry.value(key, Json());
  if (!value.is_number() || value.get<double>() < least || value.get<double>() > 1e18) {
    throw InputError(fmt::format("`{}` is missing or out of range", key));
  }
  return value;
}

void read_entry(const Json& entry, Samples& samples) {
  static const std::map<std::string, double> units{{"ns", 1e-9}, {"us", 1e-6}, {"ms", 1e-3}, {"s", 1}};
  constexpr auto kNoFigures = spellings("family_index", "per_family_instance_index", "repetitions",
                                        "repetition_index", "threads", "iterations", "real_time", "cpu_time");
  constexpr double kLeastTime = 1e-12;
  const auto unit = units.find(entry.value("time_unit", ""));
  if (unit == units.end()) {
    throw InputError("`time_unit` is missing or unknown");
  }
  Repetition& repetition = samples.repetitions.emplace_back();
  repetition.seconds = plausible(entry, "real_time", kLeastTime) * unit->second;
  repetition.cpu_seconds = std::max(entry.value("cpu_time", 0.0), kLeastTime) * unit->second;
  if (entry.contains("iterations")) {
    repetition.iterations = std::llround(plausible(entry, "iterations", 0));
  }
  samples.outcome.digest = entry.value("label", "");
  for (const auto& item : entry.items()) {
    if (item.key().starts_with(kWorkPrefix)) {
      samples.outcome.work[item.key().substr(kWorkPrefix.size())] =
          std::llround(plausible(entry, item.key(), 0));
    } else if (item.value().is_number() && std::ranges::count(kNoFigures, item.key()) == 0) {
      repetition.figures[item.key()] = item.value();
    }
  }
}

std::map<std::string, Samples> read_entries(const Json& entries) {
  std::map<std::string, Samples> results;
  std::map<std::string, Samples> medians;
  for (const Json& entry : entries) {
    const bool is_aggregate = entry.value("run_type", "") == "aggregate";
    if (is_aggregate && entry.value("aggregate_name", "") != "median") {
      continue;
    }
    std::string name = entry.at(is_aggregate ? "run_name" : "name");
    name.resize(name.size() - (name.ends_with(kNameSuffix) ? kNameSuffix.size() : 0));
    Samples& samples = (is_aggregate ? medians : results)[name];
    samples.name = name;
    read_entry(entry, samples);
  }
  results.merge(medians);  // A file may have been cut down to its aggregates.
  if (results.empty()) {
    throw InputError("it has no results");
  }
  return results;
}

}  // namespace

std::vector<double> Samples::times(double Repetition::* clock) const {
  std::vector<double> seconds(repetitions.size());
  std::ranges::transform(repetitions, seconds.begin(), clock);
  return seconds;
}

// Only the library's description of the machine is used. Its runner takes its settings from `BENCHMARK_*`
// variables in the environment, which can drop benchmarks, add keys and write files.
Json current_context(int threads) {
  std::ostringstream text;
  benchmark::JSONReporter reporter;
  reporter.SetOutputStream(&text);
  reporter.ReportContext({});
  reporter.Finalize();
  Json context = toolkit::parse_json(text.view(), "the machine's description").at("context");
  context["executable"] = "navsim";
  context["navsim_engine_revision"] = std::to_string(kEngineRevision);
  context["navsim_vector_target"] = vector_targets().front();
  context["navsim_threads"] = std::to_string(threads);
  return context;
}

Json results_json(const Json& context, std::span<const Samples> results) {
  Json json;
  json["context"] = context;
  Json& entries = json["benchmarks"] = Json::array();
  for (std::size_t family = 0; family < results.size(); ++family) {
    append_entries(entries, results[family], family);
  }
  return json;
}

std::map<std::string, Samples> results_of(const Json& json, std::string_view source) {
  const std::string refusal = fmt::format("{}: not a file that `navsim bench --out` wrote", source);
  try {
    return read_entries(json.at("benchmarks"));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", refusal, error.what()));
  } catch (const Json::exception&) {
    throw InputError(refusal);
  }
}

}  // namespace navsim::bench
