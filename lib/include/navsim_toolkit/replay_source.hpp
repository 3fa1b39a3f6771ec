// A run that can be played any number of times, from a scenario or from a trace.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include <navsim/replay.hpp>

namespace navsim::toolkit {

/// Loads a scenario, or a Moving AI `.map` as a scenario with no agents. Throws InputError.
[[nodiscard]] Scenario load_scenario_or_map(const std::filesystem::path& file);

/// Both ends included.
struct TickRange {
  Tick first = 0;
  Tick last = 0;
};

struct FrameView;
struct TraceExtras;

class ReplaySource {
 public:
  /// Opens a trace, a scenario, a flight recording or a Moving AI `.map`. Throws InputError.
  explicit ReplaySource(const std::filesystem::path& file);

  /// For changes before it is played. Null if the source is a trace.
  [[nodiscard]] Scenario* scenario() { return scenario_ ? &*scenario_ : nullptr; }
  /// play() calls it in every tick, with that tick and the last one.
  void on_progress(std::function<void(Tick, Tick)> report) { report_progress_ = std::move(report); }

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  [[nodiscard]] const std::string& name() const { return scenario_ ? scenario_->name : trace_->info().name; }
  [[nodiscard]] std::int32_t tick_rate() const;
  [[nodiscard]] TickRange ticks() const;
  /// For its size: its cells may be those of any tick.
  [[nodiscard]] const Map& map() const { return scenario_ ? scenario_->setup.map : *trace_->frame().map; }
  /// Makes a scenario run at least until this tick. A trace stays as it is.
  void lengthen(Tick last);

  /// Visits each tick of the range that the run has.
  void play(TickRange range, const std::function<void(const FrameView&)>& visit);
  /// The expectations that had failed by the end of the range that was simulated. A trace has none.
  [[nodiscard]] const std::vector<ExpectationResult>& failed() const { return failed_; }
  /// As Playback::departure(), at the end of that range.
  [[nodiscard]] std::optional<Tick> departure() const { return departure_; }
  /// Makes a scenario's next play() record the whole run. From then on, play() and trace() use the recording.
  void record() { is_recording_ = true; }
  /// A trace stores no commands. This takes them from the scenario that it was recorded from.
  void add_commands_of(const Scenario& scenario);
  [[nodiscard]] bool has_commands() const { return scenario_ || extras_; }
  /// The run as a trace, wound to its first tick. A scenario is recorded first, if it has not been.
  [[nodiscard]] TraceReader& trace();

 private:
  void play_scenario(TickRange range, const std::function<void(const FrameView&)>& visit);
  void play_trace(TickRange range, const std::function<void(const FrameView&)>& visit);

  std::filesystem::path file_;
  std::optional<Scenario> scenario_;
  /// On the heap, since `trace_` points to it and a source may be moved.
  std::unique_ptr<std::stringstream> recorded_ = std::make_unique<std::stringstream>();
  std::unique_ptr<TraceReader> trace_;
  std::shared_ptr<TraceExtras> extras_;
  bool is_recording_ = false;
  std::vector<ExpectationResult> failed_;
  std::optional<Tick> departure_;
  std::function<void(Tick, Tick)> report_progress_ = [](Tick /*tick*/, Tick /*last*/) {};
};

}  // namespace navsim::toolkit
