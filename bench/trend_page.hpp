// The page of `navsim trend`.
#pragma once

#include <span>
#include <string>

#include "bench/trend.hpp"

namespace navsim::bench {

/// One HTML file, with no scripts and nothing to fetch. The history must have a run.
[[nodiscard]] std::string trend_page(const History& history, std::span<const Trend> trends, double threshold);

}  // namespace navsim::bench
