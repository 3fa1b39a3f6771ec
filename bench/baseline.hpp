// Reads stored benchmark results, and decides whether a benchmark has become slower.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <navsim_toolkit/json.hpp>

namespace navsim::bench {

using toolkit::Json;

/// The repetitions of one benchmark.
struct Samples {
  std::vector<double> seconds{};
  std::string digest{};
  std::map<std::string, double> work{};
};
using Results = std::map<std::string, Samples>;

/// Reads Google Benchmark's JSON. Throws InputError, with `source` in its message.
[[nodiscard]] Results results_of(const Json& json, std::string_view source);
/// Returns the verdict and the figures behind it. `threshold` is the smallest change that counts, in percent.
/// If there are too few repetitions for the significance test ever to pass, the threshold alone decides.
[[nodiscard]] Json compare_samples(const Samples& before, const Samples& after, double threshold);

}  // namespace navsim::bench
