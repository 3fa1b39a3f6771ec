// A run that can be played any number of times, from a scenario or from a trace.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "footage/shot.hpp"
#include "subcommand.hpp"

namespace navsim::cli {

/// A scenario, or a Moving AI `.map` as a scenario with nobody in it. Throws InputError.
[[nodiscard]] Scenario load_terrain(const std::filesystem::path& file);

/// Both ends included.
struct TickRange {
  Tick first = 0;
  Tick last = 0;
};

class Footage {
 public:
  /// A trace, or what load_terrain() takes. Throws InputError.
  explicit Footage(const std::filesystem::path& file);
  /// The file at `INPUT`. A scenario is changed by `--seed` and `--set`.
  explicit Footage(const Arguments& arguments);

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  [[nodiscard]] const std::string& name() const { return scenario_ ? scenario_->name : trace_->info().name; }
  [[nodiscard]] std::int32_t tick_rate() const;
  [[nodiscard]] TickRange ticks() const;
  /// A trace stays as it is.
  void lengthen(Tick last);
  /// The tick that an option gives, if it is given. A scenario is lengthened to reach it.
  [[nodiscard]] std::optional<Tick> reach(const Arguments& arguments, std::string_view option);

  /// Shows each tick of the range that the run has.
  void play(TickRange range, const std::function<void(const Shot&)>& look);
  /// Of the last play(). A trace has no expectations.
  [[nodiscard]] const std::vector<ExpectationResult>& failed() const { return failed_; }
  /// At its first tick. A scenario is run to make one.
  [[nodiscard]] TraceReader& trace();

 private:
  void play_scenario(TickRange range, const std::function<void(const Shot&)>& look);
  void play_trace(TickRange range, const std::function<void(const Shot&)>& look);

  std::filesystem::path file_;
  std::optional<Scenario> scenario_;
  std::stringstream recorded_;
  std::unique_ptr<TraceReader> trace_;
  std::vector<ExpectationResult> failed_;
};

inline constexpr Option kInputOption{"INPUT", "FILE", "A scenario, a trace or a Moving AI .map", Given::kOnce};

/// `--out`, which must end in one of the extensions; by default the input's name with the first of them.
[[nodiscard]] std::filesystem::path output_of(const std::filesystem::path& input, const Arguments& arguments,
                                              std::span<const std::string_view> extensions);
/// From `--from` to the option `last`; by default the whole run.
[[nodiscard]] TickRange range_of(Footage& footage, const Arguments& arguments, std::string_view last);

}  // namespace navsim::cli
