// A run's metrics, as JSON and as text.
#pragma once

#include <optional>
#include <string>

#include <navsim/metrics.hpp>

#include "json.hpp"

namespace navsim::cli {

/// Every metric by name; null if the run had nothing to measure it on.
[[nodiscard]] Json metrics_json(const Metrics& metrics);
/// Throws Json::exception.
[[nodiscard]] Metrics metrics_from(const Json& json);

/// Without an exponent or trailing zeros, to four decimals below 1 and to two above.
[[nodiscard]] std::string metric_text(double value);
/// The lines of a run's summary. Empty if nobody walked.
[[nodiscard]] std::string metrics_text(const Metrics& metrics);
/// One line for a run that differs from its golden. Empty if nobody walked in either.
[[nodiscard]] std::string changed_metrics_text(const std::optional<Metrics>& golden, const Metrics& now);

}  // namespace navsim::cli
