#include "metric_reports.hpp"

#include <cmath>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace navsim::cli {
namespace {

bool has_walks(const Metrics& metrics) { return metrics.delay_p50 || metrics.unfinished; }

std::vector<std::string> named_values(const Metrics& metrics) {
  std::vector<std::string> parts;
  for (const Metric& metric : kMetrics) {
    if (const std::optional<double> value = metrics.*metric.value) {
      parts.push_back(fmt::format("{} {}", metric.name, metric_text(*value)));
    }
  }
  return parts;
}

}  // namespace

Json metrics_json(const Metrics& metrics) {
  Json json = Json::object();
  for (const Metric& metric : kMetrics) {
    Json& entry = json[std::string(metric.name)];
    if (const std::optional<double> value = metrics.*metric.value) {
      entry = metric.unit == "orders" ? Json(std::llround(*value)) : Json(*value);
    }
  }
  return json;
}

Metrics metrics_from(const Json& json) {
  Metrics metrics;
  for (const Metric& metric : kMetrics) {
    if (const Json& entry = json.at(std::string(metric.name)); !entry.is_null()) {
      metrics.*metric.value = entry.get<double>();
    }
  }
  return metrics;
}

std::string metric_text(double value) {
  std::string text = fmt::format("{:.{}f}", value, std::abs(value) < 1 ? 4 : 2);
  text.erase(text.find_last_not_of('0') + 1);
  text.erase(text.find_last_not_of('.') + 1);
  return text == "-0" ? "0" : text;
}

std::string metrics_text(const Metrics& metrics) {
  constexpr std::size_t kInLine = 5;
  const std::vector<std::string> parts =
      has_walks(metrics) ? named_values(metrics) : std::vector<std::string>();
  std::string text;
  for (std::size_t first = 0; first < parts.size(); first += kInLine) {
    const auto line = std::span(parts).subspan(first, std::min(kInLine, parts.size() - first));
    text += fmt::format("  {:<7} {}\n", first == 0 ? "metrics" : "", fmt::join(line, ", "));
  }
  return text;
}

std::string changed_metrics_text(const std::optional<Metrics>& golden, const Metrics& now) {
  if (!has_walks(now) && !has_walks(golden.value_or(Metrics{}))) {
    return "";
  }
  if (!golden) {
    return fmt::format("metrics now (the golden has none): {}", fmt::join(named_values(now), ", "));
  }
  const auto shown = [](std::optional<double> value) { return value ? metric_text(*value) : "none"; };
  std::vector<std::string> changes;
  for (const Metric& metric : kMetrics) {
    const std::string before = shown((*golden).*metric.value);
    if (const std::string after = shown(now.*metric.value); before != after) {
      changes.push_back(fmt::format("{} {} -> {}", metric.name, before, after));
    }
  }
  return changes.empty() ? "metrics: no change" : fmt::format("metrics: {}", fmt::join(changes, ", "));
}

}  // namespace navsim::cli
