// One scenario against its golden.
#include <algorithm>

#include <fmt/format.h>

#include "replay/difference.hpp"
#include "replay/golden.hpp"
#include "replay/strict.hpp"

namespace navsim {
namespace {

/// The outcome of one whole run.
struct RunOutcome {
  GoldenHead head{};
  std::vector<ExpectationResult> failed{};
};

void copy_scratch(std::fstream& scratch, AtomicFile& file) {
  scratch.clear();
  rewind_scratch(scratch);
  (file.stream() << scratch.rdbuf()).flush();
  file.throw_if_failed();
}

Consequences count_changes(const GoldenHead& expected, const GoldenHead& actual) {
  Consequences after{.counts_only = true};
  for (const std::string_view name : event_names()) {
    const std::string event(name);
    const auto count_in = [&](const GoldenHead& head) {
      return head.counts.contains(event) ? head.counts.at(event) : 0;
    };
    if (count_in(expected) != count_in(actual)) {
      after.counts.push_back({.event = event, .expected = count_in(expected), .actual = count_in(actual)});
    }
  }
  return after;
}

class Verifier {
 public:
  Verifier(const Scenario& scenario, const std::filesystem::path& golden, const VerifyOptions& options)
      : scenario_(&scenario),
        options_(&options),
        golden_file_(golden),
        trace_file_(std::filesystem::path(golden).replace_extension(".navtrace")) {}

  Verification run() {
    open_golden();
    if (golden_) {
      result_.golden_metrics = golden_->head().metrics;
    }
    const auto deviation =
        options_->variations.empty() ? std::nullopt : find_deviation(*scenario_, options_->variations);
    if (deviation) {
      result_ = {.verdict = Verdict::kNondeterministic,
                 .message = "the run changes with " + deviation->variation,
                 .comparison = Comparison{.first = deviation->difference}};
    } else {
      options_->update ? update() : check();
    }
    if (result_.verdict != Verdict::kPass && !options_->keep_trace.empty()) {
      if (!new_trace_.is_open()) {
        play_traced([](const World& /*world*/) {});
      }
      AtomicFile kept(options_->keep_trace);
      copy_scratch(new_trace_, kept);
      kept.commit();
      result_.kept_trace = true;
    }
    return result_;
  }

 private:
  void note(std::string_view text) {
    result_.message += fmt::format("{}{}", result_.message.empty() ? "" : "; ", text);
  }

  void open_golden() {
    try {
      if (std::filesystem::exists(golden_file_)) {
        golden_stream_ = open_to_read(golden_file_);
        golden_ = std::make_unique<GoldenReader>(golden_stream_, golden_file_);
      }
      if (golden_ && golden_->head().every == 1 && scenario_->golden.trace &&
          std::filesystem::exists(trace_file_)) {
        old_trace_ = std::make_unique<TraceReader>(trace_file_);
      }
    } catch (const InputError&) {
      if (!options_->update) {
        throw;
      }
      note(fmt::format("the old {} could not be read", golden_ ? "trace" : "golden"));
    }
    if (old_trace_ && old_trace_->info().last_digest != golden_->head().last_digest) {
      note(fmt::format("{} is of another run than the golden", trace_file_.string()));
      old_trace_.reset();
    }
  }

  /// The ticks between the digests of a golden that is recorded now.
  [[nodiscard]] Tick spacing() const {
    const std::optional<Duration> every = scenario_->golden.every ? scenario_->golden.every : options_->every;
    const Tick kept = golden_ ? golden_->head().every : 1;
    return every ? std::clamp<Tick>(every->to_ticks(scenario_->setup.tick_rate), 1, kMaxTicks) : kept;
  }

  /// A trace is far larger than a full golden, so it would undo what a sparse one saves.
  [[nodiscard]] bool wants_trace() const { return scenario_->golden.trace && spacing() == 1; }

  RunOutcome play(const std::function<void(const World&)>& each_tick) const {
    Playback playback(*scenario_);
    World& world = playback.world();
    world.configure(options_->host);
    each_tick(world);
    while (world.tick() < scenario_->ticks) {
      playback.step();
      each_tick(world);
    }
    RunOutcome outcome{.head = {.fingerprint = fingerprint(*scenario_),
                                .ticks = world.tick(),
                                .last_digest = world.digest(),
                                .every = spacing(),
                                .metrics = playback.metrics()},
                       .failed = playback.failures()};
    for (std::size_t kind = 0; kind < event_names().size(); ++kind) {
      if (playback.event_counts()[kind] > 0) {
        outcome.head.counts.emplace(event_names()[kind], playback.event_counts()[kind]);
      }
    }
    return outcome;
  }

  RunOutcome play_traced(const std::function<void(const World&)>& each_tick) {
    new_trace_ = open_scratch();
    std::unique_ptr<TraceWriter> writer;
    RunOutcome outcome = play([&](const World& world) {
      if (writer) {
        writer->add(world);
      } else {
        writer = std::make_unique<TraceWriter>(new_trace_, scenario_->name, world);
      }
      each_tick(world);
    });
    writer->finish();
    rewind_scratch(new_trace_);
    return outcome;
  }

  /// Notes the first tick whose digest is not the golden's.
  void compare(const World& world) {
    if (!golden_ || result_.comparison) {
      return;
    }
    const Tick last = golden_->head().ticks;
    const Tick every = golden_->head().every;
    const std::uint64_t expected =
        golden_->head().has_digest_of(world.tick()) ? golden_->next_digest() : world.digest();
    if (expected != world.digest()) {
      result_.comparison = {.first = hash_difference("digest", world.tick(), expected, world.digest())};
      if (every > 1 && world.tick() > 0) {
        result_.diverged_from = (world.tick() - 1) / every * every + 1;
      }
    } else if (last != scenario_->ticks && world.tick() == std::min(last, scenario_->ticks)) {
      result_.comparison = {.first = length_difference(last, scenario_->ticks)};
    }
  }

  /// The first difference names only one cell, and a wall that was moved in an editor changes many.
  void list_changed_cells(TraceReader& actual) {
    constexpr std::size_t kMostTold = 12;
    const Difference& first = result_.comparison->first;
    if (first.part != "cell" || first.field != "cell") {
      return;
    }
    old_trace_->seek(first.tick);
    actual.seek(first.tick);
    const Map& before = *old_trace_->frame().map;
    const Map& after = *actual.frame().map;
    std::size_t count = 0;
    std::string told;
    for (std::int32_t i = 0; i < std::ssize(after.cells); ++i) {
      if (before.cells[i] == after.cells[i] || ++count > kMaxChangedCells) {
        continue;
      }
      const Cell at{i % after.width, i / after.width % after.height, i / after.width / after.height};
      result_.changed_cells.push_back({.at = at, .expected = before.cells[i], .actual = after.cells[i]});
      if (count <= kMostTold) {
        told += fmt::format("{}[{}, {}{}] `{}` -> `{}`", count == 1 ? "" : ", ", at.x, at.y,
                            after.levels > 1 ? fmt::format(", {}", at.z) : "", before.cells[i], after.cells[i]);
      }
    }
    if (count > 1) {
      note(fmt::format("{} cells changed: {}{}", count, told, count > kMostTold ? ", ..." : ""));
    }
  }

  /// Adds detail to a mismatch: the event counts, and the first differing field if the golden has a trace.
  void explain(const RunOutcome& outcome) {
    result_.comparison->consequences = count_changes(golden_->head(), outcome.head);
    if (old_trace_) {
      TraceReader actual(new_trace_, scenario_->name);
      result_.comparison = compare_traces(*old_trace_, actual).value_or(*result_.comparison);
      result_.golden_trace = trace_file_;
      list_changed_cells(actual);
    } else if (result_.diverged_from) {
      note(fmt::format("the runs diverge between ticks {} and {}, as the golden has a digest every {} ticks",
                       *result_.diverged_from, result_.comparison->first.tick, golden_->head().every));
    } else {
      note("with no trace beside the golden, only the tick is known");
    }
  }

  void check() {
    const RunOutcome first = play([&](const World& world) { compare(world); });
    result_.failed = first.failed;
    result_.metrics = first.head.metrics.value_or(Metrics{});
    if (!golden_) {
      result_.verdict = Verdict::kMissing;
      note(fmt::format("there is no {}; record it with --update", golden_file_.string()));
    } else if (result_.comparison) {
      const auto nothing = [](const World& /*world*/) {};
      const RunOutcome second =
          old_trace_ || !options_->keep_trace.empty() ? play_traced(nothing) : play(nothing);
      blame(first, second);
      explain(first);
    } else if (!first.failed.empty()) {
      result_.verdict = Verdict::kExpectationFailed;
    }
  }

  void blame(const RunOutcome& first, const RunOutcome& second) {
    const GoldenHead& recorded = golden_->head();
    if (first.head != second.head) {
      result_.verdict = Verdict::kNondeterministic;
      note("two runs in a row differ from each other");
    } else if (recorded.fingerprint != first.head.fingerprint) {
      result_.verdict = Verdict::kScenarioChanged;
    } else {
      result_.verdict = Verdict::kEngineChanged;
    }
    if (recorded.engine_revision != kEngineRevision) {
      note(fmt::format("recorded by engine revision {}, and this is {}", recorded.engine_revision,
                       kEngineRevision));
    }
    if (recorded.engine_revision < kEngineRevision && result_.verdict == Verdict::kEngineChanged) {
      note("NPCs that hold each other up now move differently; look at the run, then record it with --update");
    }
  }

  void update() {
    GoldenWriter writer;
    const GoldenHead planned{.ticks = scenario_->ticks, .every = spacing()};
    const auto each_tick = [&](const World& world) {
      if (planned.has_digest_of(world.tick())) {
        writer.add(world.digest());
      }
      compare(world);
    };
    const RunOutcome outcome = wants_trace() || old_trace_ ? play_traced(each_tick) : play(each_tick);
    if (result_.comparison) {
      explain(outcome);
    }
    result_.failed = outcome.failed;
    result_.metrics = outcome.head.metrics.value_or(Metrics{});
    if (!outcome.failed.empty()) {
      result_.verdict = Verdict::kExpectationFailed;
      note("not recorded, as an expectation fails");
    } else if (!is_recorded_already(outcome.head) || (wants_trace() && !old_trace_)) {
      record(writer, outcome.head);
    }
  }

  /// A golden of version 1 is not rewritten just to give it metrics.
  [[nodiscard]] bool is_recorded_already(GoldenHead head) const {
    if (golden_ && !golden_->head().metrics) {
      head.metrics.reset();
    }
    return golden_ && golden_->head() == head;
  }

  /// The golden and its trace are both written in full before either replaces its old file.
  void record(GoldenWriter& writer, const GoldenHead& head) {
    AtomicFile golden(golden_file_);
    writer.write(golden.stream(), head);
    golden.stream().flush();
    golden.throw_if_failed();
    if (wants_trace() && (!old_trace_ || result_.comparison)) {
      AtomicFile trace(trace_file_);
      copy_scratch(new_trace_, trace);
      trace.commit();
    }
    golden.commit();
    if (!wants_trace()) {
      std::filesystem::remove(trace_file_);
    }
    result_.updated = true;
    if (!result_.comparison) {
      note(golden_ ? "the digests are the same" : "new");
    }
  }

  const Scenario* scenario_;
  const VerifyOptions* options_;
  std::filesystem::path golden_file_;
  std::filesystem::path trace_file_;
  std::ifstream golden_stream_;
  std::unique_ptr<GoldenReader> golden_;
  std::unique_ptr<TraceReader> old_trace_;
  std::fstream new_trace_;
  Verification result_;
};

}  // namespace

Verification verify_scenario(const Scenario& scenario, const std::filesystem::path& golden,
                             const VerifyOptions& options) {
  try {
    return Verifier(scenario, golden, options).run();
  } catch (const std::runtime_error& error) {
    return {.verdict = Verdict::kError, .message = error.what()};
  }
}

}  // namespace navsim
