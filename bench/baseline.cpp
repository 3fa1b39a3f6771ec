#include "bench/baseline.hpp"

#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bench/bench.hpp"

namespace navsim::bench {
namespace {

constexpr double kSignificance = 0.05;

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

}  // namespace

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
        if (entry.key().starts_with(kWorkPrefix)) {
          samples.work[entry.key().substr(kWorkPrefix.size())] = entry.value();
        }
      }
    }
  } catch (const std::exception&) {
    throw InputError(fmt::format("{}: not a file that `navsim bench --out` wrote", source));
  }
  return results;
}

Json compare_samples(const Samples& before, const Samples& after, double threshold) {
  const double change = 100 * (median(after.seconds) / median(before.seconds) - 1);
  const double p = mann_whitney(before.seconds, after.seconds);
  const bool is_testable = least_p(before.seconds.size(), after.seconds.size()) < kSignificance;
  std::string_view verdict = "unchanged";
  if (std::abs(change) > threshold && (p < kSignificance || !is_testable)) {
    verdict = change > 0 ? "slower" : "faster";
  }
  return {{"verdict", verdict},
          {"baseline_seconds", median(before.seconds)},
          {"seconds", median(after.seconds)},
          {"change_percent", change},
          {"p", is_testable ? Json(p) : Json()},
          {"same_work", before.digest == after.digest && before.work == after.work},
          {"work", work_text(before, after)}};
}

}  // namespace navsim::bench
