#include "profile.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "console.hpp"

namespace navsim::cli {
namespace {

constexpr double kBinsPerDoubling = 32;
constexpr double kNanosecond = 1e-9;

}  // namespace

void Profile::Histogram::add(std::int64_t nanoseconds) {
  const auto time = static_cast<double>(nanoseconds);
  const auto bin = static_cast<std::size_t>(std::log2(std::max(time, 1.0)) * kBinsPerDoubling);
  bins.resize(std::max(bins.size(), bin + 1));
  ++bins[bin];
  ++count;
  min = std::min(min, time * kNanosecond);
  max = std::max(max, time * kNanosecond);
  sum += time * kNanosecond;
}

double Profile::Histogram::percentile(double share) const {
  std::size_t bin = 0;
  for (auto left = std::llround(std::ceil(share * static_cast<double>(count))); left > bins[bin]; ++bin) {
    left -= bins[bin];
  }
  return std::clamp(std::exp2((static_cast<double>(bin) + 0.5) / kBinsPerDoubling) * kNanosecond, min, max);
}

void Profile::add(std::span<const PhaseTime> phases) {
  std::int64_t total = 0;
  for (const PhaseTime& phase : phases) {
    const auto found = std::ranges::find(phases_, phase.name, &Histogram::phase);
    (found == phases_.end() ? phases_.emplace_back(Histogram{.phase = phase.name}) : *found)
        .add(phase.nanoseconds);
    total += phase.nanoseconds;
  }
  whole_.add(total);
}

std::vector<Profile::Row> Profile::rows() const {
  std::vector<Row> all;
  const auto add_row = [&](const Histogram& times) {
    if (times.count > 0) {
      all.push_back({.phase = times.phase,
                     .min = times.min,
                     .mean = times.sum / static_cast<double>(times.count),
                     .p95 = times.percentile(0.95),
                     .p99 = times.percentile(0.99),
                     .max = times.max});
    }
  };
  std::ranges::for_each(phases_, add_row);
  add_row(whole_);
  return all;
}

std::string Profile::table() const {
  constexpr std::string_view kLine = "  {:<14}{:>10}{:>10}{:>10}{:>10}{:>10}\n";
  std::string text = fmt::format(kLine, "phase", "min", "mean", "p95", "p99", "max");
  for (const Row& row : rows()) {
    text += fmt::format(kLine, row.phase, time_text(row.min), time_text(row.mean), time_text(row.p95),
                        time_text(row.p99), time_text(row.max));
  }
  return text;
}

}  // namespace navsim::cli
