#include "subcommand.hpp"

#include <algorithm>
#include <charconv>

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include "threads.hpp"

namespace navsim::cli {
namespace {

template <class T>
std::optional<T> parse_all(std::string_view text) {
  T value{};
  const auto [end, error] = [&] {
    if constexpr (std::is_integral_v<T>) {
      return std::from_chars(text.begin(), text.end(), value);
    } else {
      return fast_float::from_chars(text.begin(), text.end(), value);  // libc++ 19 has none for double.
    }
  }();
  return error == std::errc{} && end == text.end() ? std::optional(value) : std::nullopt;
}

template <class T>
std::optional<T> in_range(const Arguments& arguments, std::string_view name, T low, T high) {
  const std::optional<T> value = parse_all<T>(arguments.text(name));
  if (arguments.has(name) && !(value && *value >= low && *value <= high)) {
    arguments.refuse(name,
                     fmt::format("a {}number from {} to {}", std::is_integral_v<T> ? "whole " : "", low, high));
  }
  return value;
}

}  // namespace

void Arguments::add(std::string_view name, std::vector<std::string> values) {
  values_.emplace(name, std::move(values));
}

std::vector<std::string> Arguments::all(std::string_view name) const {
  return has(name) ? values_.find(name)->second : std::vector<std::string>{};
}

std::string Arguments::text(std::string_view name, std::string_view otherwise) const {
  return has(name) ? all(name).back() : std::string(otherwise);
}

std::optional<std::uint64_t> Arguments::whole(std::string_view name, std::uint64_t low,
                                              std::uint64_t high) const {
  return in_range(*this, name, low, high);
}

std::optional<double> Arguments::number(std::string_view name, double low, double high) const {
  return in_range(*this, name, low, high);
}

std::optional<std::size_t> Arguments::choice(std::string_view name,
                                             std::span<const std::string_view> choices) const {
  if (!has(name)) {
    return std::nullopt;
  }
  const auto found = std::ranges::find(choices, toolkit::to_lower(text(name)));
  if (found == choices.end()) {
    throw InputError(fmt::format("{}: unknown value `{}`; {}", name, text(name), suggest(text(name), choices)));
  }
  return found - choices.begin();
}

std::vector<std::uint64_t> Arguments::wholes(std::string_view name, std::string_view separator) const {
  std::string rest = text(name) + std::string(separator);
  std::erase(rest, ' ');
  std::vector<std::uint64_t> numbers;
  while (!rest.empty()) {
    const std::size_t end = rest.find(separator);
    const auto number = parse_all<std::uint64_t>(std::string_view(rest).substr(0, end));
    if (!number || end == std::string::npos) {
      return {};
    }
    numbers.push_back(*number);
    rest.erase(0, end + separator.size());
  }
  return numbers;
}

void Arguments::refuse(std::string_view name, std::string_view wanted) const {
  throw InputError(fmt::format("{} must be {}, not `{}`", name, wanted, text(name)));
}

int Arguments::threads() const {
  constexpr std::uint64_t kMostThreads = 256;
  return static_cast<int>(whole(kThreadsOption.name, 1, kMostThreads).value_or(core_count()));
}

std::optional<Tick> Arguments::tick(std::string_view name, std::int32_t tick_rate) const {
  const std::optional<Duration> ticks = parse_duration(text(name));
  if (has(name) && !ticks) {
    refuse(name, "whole ticks (1200) or a time (20s, 250ms)");
  }
  return ticks ? std::optional(ticks->to_ticks(tick_rate)) : std::nullopt;
}

Tick Arguments::last_tick(const Scenario& scenario) const {
  return tick(kTicksOption.name, scenario.setup.tick_rate).value_or(scenario.ticks);
}

void Arguments::adjust(Setup& setup) const {
  setup.seed = whole(kSeedOption.name, 0, UINT64_MAX).value_or(setup.seed);
  for (const std::string& assignment : all(kSetOption.name)) {
    change_setting(setup.settings, assignment);
  }
}

}  // namespace navsim::cli
