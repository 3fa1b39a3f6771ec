// How long each phase of a tick takes, over a run of any length.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <navsim/views.hpp>

namespace navsim::cli {

class Profile {
 public:
  /// In seconds. The percentiles are good to 2%.
  struct Row {
    std::string_view phase;
    double min;
    double mean;
    double p95;
    double p99;
    double max;
  };

  void add(std::span<const PhaseTime> phases);
  /// The phases, then the whole tick.
  [[nodiscard]] std::vector<Row> rows() const;
  [[nodiscard]] std::string table() const;

 private:
  struct Histogram {
    std::string_view phase;
    std::vector<std::int64_t> bins{};
    double min = 1e300;
    double max = 0;
    double sum = 0;
    std::int64_t count = 0;

    void add(std::int64_t nanoseconds);
    [[nodiscard]] double percentile(double share) const;
  };

  std::vector<Histogram> phases_;
  Histogram whole_{.phase = "tick"};
};

}  // namespace navsim::cli
