// Looking metrics up by name.
#include <algorithm>

#include <navsim/metrics.hpp>

namespace navsim {

std::span<const std::string_view> metric_names() {
  static constexpr auto kNames = [] {
    std::array<std::string_view, kMetrics.size()> names{};
    std::ranges::transform(kMetrics, names.begin(), &Metric::name);
    return names;
  }();
  return kNames;
}

const Metric* find_metric(std::string_view name) {
  const std::size_t index = std::ranges::find(kMetrics, name, &Metric::name) - kMetrics.begin();
  return index < kMetrics.size() ? &kMetrics.at(index) : nullptr;
}

}  // namespace navsim
