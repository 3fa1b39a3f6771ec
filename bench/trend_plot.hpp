// One benchmark's history as an SVG plot. Its colours come from the classes in the page's style.
#pragma once

#include <string>

#include "bench/trend.hpp"

namespace navsim::bench {

[[nodiscard]] std::string trend_plot(const Trend& trend);

/// A run's file within the history's folder, escaped for the page.
[[nodiscard]] std::string file_markup(const History& history, const StoredRun& run);

}  // namespace navsim::bench
