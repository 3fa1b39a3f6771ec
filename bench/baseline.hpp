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

/// From Google Benchmark's JSON. Throws InputError, which names the `source`.
[[nodiscard]] Results results_of(const Json& json, std::string_view source);
/// The verdict and the figures behind it. `threshold` is the least change that counts, in percent. With too few
/// repetitions for any result to be significant, it alone decides.
[[nodiscard]] Json compare_samples(const Samples& before, const Samples& after, double threshold);

}  // namespace navsim::bench
