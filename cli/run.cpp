// navsim run
#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include <fmt/format.h>

#include <navsim/desync.hpp>

#include "console.hpp"
#include "file_guards.hpp"
#include "run_summary.hpp"
#include "scenario_files.hpp"
#include "subcommand.hpp"
#include "threads.hpp"
#include "watch.hpp"

namespace navsim::cli {
namespace {

enum class LogLevel : std::uint8_t { kNone, kEvents, kState, kAll };
constexpr auto kLogLevels = spellings("none", "events", "state", "all");

/// Written in place and in whole lines, so that it can be followed while the run goes on.
class TickLog {
 public:
  TickLog(std::filesystem::path file, LogLevel level) : file_(std::move(file)), level_(level) {
    if (level_ != LogLevel::kNone) {
      out_.open(file_, std::ios::binary);
      flush();
    } else if (std::filesystem::is_regular_file(file_)) {
      std::filesystem::remove(file_);  // An earlier run's log would be mistaken for this one's.
    }
  }

  TickLog(const TickLog&) = delete;
  TickLog& operator=(const TickLog&) = delete;
  /// If an error ends the run, the log still gets the ticks that ran.
  ~TickLog() {
    try {
      flush();
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the first error is the one to report.
    }
  }

  void add(const World& world) {
    constexpr std::size_t kBatch = 1U << 16U;
    if (level_ != LogLevel::kNone) {
      append_tick_record(lines_, world, level_ >= LogLevel::kState);
      if (lines_.size() >= kBatch) {
        flush();
      }
    }
  }

  void flush() {
    if (level_ != LogLevel::kNone && !(out_ << lines_).flush()) {
      const int reason = errno;
      std::error_code ignored;
      std::filesystem::resize_file(file_, whole_bytes_, ignored);
      if (reason == EPIPE) {
        throw PipeClosed();
      }
      throw InputError(
          fmt::format("{}: cannot write it: {}", file_.string(), std::generic_category().message(reason)));
    }
    whole_bytes_ += lines_.size();
    lines_.clear();
  }

 private:
  std::filesystem::path file_;
  LogLevel level_;
  std::ofstream out_;
  std::string lines_;
  std::uintmax_t whole_bytes_ = 0;
};

/// Warns of the first few rejected commands, abandoned orders and failed targets. It reads the events only in
/// ticks with one.
class Warnings {
 public:
  explicit Warnings(const Playback& playback) : playback_(&playback), seen_(total()) {}

  void check() {
    if (told_ > kMostTold || total() == seen_) {
      return;
    }
    seen_ = total();
    for (const Event& event : playback_->world().events()) {
      if (const auto* const refusal = std::get_if<CommandRejected>(&event)) {
        warn(fmt::format("{} was rejected ({}): {}", refusal->command, name_of(refusal->reason),
                         refusal->message));
      } else if (const auto* const end = std::get_if<GaveUp>(&event)) {
        warn(fmt::format("NPC {} gave up ({})", static_cast<std::uint32_t>(end->npc), name_of(end->reason)));
      } else if (const auto* const failure = std::get_if<BotNavigateFailed>(&event)) {
        warn(fmt::format("navigate failed ({}): {}", name_of(failure->error), failure->message));
      }
    }
  }

 private:
  static constexpr int kMostTold = 20;

  [[nodiscard]] std::int64_t total() const {
    return playback_->event_counts()[rejected_] + playback_->event_counts()[gave_up_] +
           playback_->event_counts()[failed_];
  }

  void warn(std::string_view what) {
    if (told_ <= kMostTold) {
      tell(told_++ < kMostTold ? fmt::format("warning: tick {}: {}", playback_->world().tick(), what)
                               : "warning: there are more; the summary counts them");
    }
  }

  const Playback* playback_;
  std::size_t rejected_ = Event(CommandRejected{}).index();
  std::size_t gave_up_ = Event(GaveUp{}).index();
  std::size_t failed_ = Event(BotNavigateFailed{}).index();
  std::int64_t seen_;
  int told_ = 0;
};

/// The files that a run writes. The log is opened last, because opening it overwrites the old one.
class Outputs {
 public:
  Outputs(const Arguments& arguments, const RunReport& report, const World& world, LogLevel level)
      : trace_file_(open(arguments, "--trace")),
        snapshot_(open(arguments, "--save")),
        summary_(report.folder / "summary.json"),
        log_(report.folder / "ticks.jsonl", level) {
    log_.add(world);
    if (trace_file_) {
      trace_ = std::make_unique<TraceWriter>(trace_file_->stream(), report.name, world);
    }
  }

  void add(const World& world) {
    log_.add(world);
    if (trace_) {
      trace_->add(world);
      trace_file_->throw_if_failed();
    }
  }

  void finish(const Playback& playback, const RunReport& report) {
    log_.flush();
    if (trace_) {
      trace_->finish();
      trace_file_->commit();
    }
    if (snapshot_ && !report.was_interrupted) {
      playback.save(snapshot_->stream());
      snapshot_->commit();
    }
    summary_.stream() << summary_json(playback, report);
    summary_.commit();
  }

 private:
  static std::unique_ptr<AtomicFile> open(const Arguments& arguments, std::string_view option) {
    return arguments.has(option) ? std::make_unique<AtomicFile>(arguments.text(option)) : nullptr;
  }

  std::unique_ptr<AtomicFile> trace_file_;
  std::unique_ptr<AtomicFile> snapshot_;
  AtomicFile summary_;
  TickLog log_;
  std::unique_ptr<TraceWriter> trace_;
};

void play(Playback& playback, Tick last_tick, bool is_watched, Outputs& outputs, RunReport& report) {
  const World& world = playback.world();
  const auto watch = is_watched ? std::make_unique<Watch>(report.name, world, last_tick) : nullptr;
  Progress progress(is_watched ? 0 : last_tick - report.first_tick, "tick");
  Warnings warnings(playback);
  const Stopwatch clock;
  while (world.tick() < last_tick && !interrupted()) {
    playback.step();
    outputs.add(world);
    warnings.check();
    progress.show(world.tick() - report.first_tick);
    if (report.profile) {
      report.profile->add(world.phase_times());
    }
    if (watch) {
      watch->show(world);
    }
  }
  report.seconds = clock.seconds();
  report.was_interrupted = world.tick() < last_tick;
}

void check_run_outputs(const Arguments& arguments, const Scenario& scenario,
                       const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> taken = scenario.files;
  check_output(arguments, "--save", Output::kSnapshot, taken);  // It may be `--resume`'s, which is then kept.
  taken.insert(taken.end(), {arguments.text("--save"), arguments.text("--resume")});
  check_output(arguments, "--trace", Output::kTrace, taken);
  check_output("--out", folder / "summary.json", Output::kSummary, taken);
  check_output("--out", folder / "ticks.jsonl", Output::kLog, taken);
}

ExitStatus run_scenario(const Arguments& arguments) {
  const auto level = static_cast<LogLevel>(arguments.choice("--log", kLogLevels).value_or(1));
  if (arguments.has("--watch") && arguments.has("--json")) {
    throw InputError("--watch draws where --json prints; give one of them");
  }
  const std::filesystem::path file = arguments.text("SCENARIO");
  Scenario scenario = is_flight(file) ? load_flight(file) : open_scenario(file);
  const std::filesystem::path folder = arguments.text("--out", "navsim-out/" + scenario.name);
  check_run_outputs(arguments, scenario, folder);
  adjust_scenario(scenario, arguments);
  const Tick last_tick = arguments.last_tick(scenario);

  Playback playback =
      arguments.has("--resume") ? Playback(scenario, arguments.text("--resume")) : Playback(scenario);
  World& world = playback.world();
  if (world.tick() > last_tick) {
    throw InputError(fmt::format("{}: it was saved in tick {}, after the last tick, {}; give a later --ticks",
                                 arguments.text("--resume", file.string()), world.tick(), last_tick));
  }
  world.configure({.executor = tick_executor(arguments.threads()),
                   .time_phases = arguments.has("--profile"),
                   .report_avoided = level == LogLevel::kAll});
  RunReport report{.name = scenario.name,
                   .seed = scenario.setup.seed,
                   .folder = folder,
                   .first_tick = world.tick(),
                   .profile = arguments.has("--profile") ? std::optional(Profile()) : std::nullopt};

  catch_interrupts();
  Outputs outputs(arguments, report, world, level);
  play(playback, last_tick, arguments.has("--watch"), outputs, report);
  report.results = playback.results();
  report.metrics = playback.metrics();
  if (arguments.has("--save") && !report.was_interrupted &&
      identity_of(arguments.text("--save")) == identity_of(arguments.text("--resume"))) {
    // Only the last one is kept, as a loop of checkpoints would otherwise fill the disk.
    std::filesystem::copy_file(arguments.text("--save"), arguments.text("--save") + '~',
                               std::filesystem::copy_options::overwrite_existing);
  }
  outputs.finish(playback, report);
  print(arguments.has("--json") ? summary_json(playback, report) : summary_text(playback, report));
  if (report.was_interrupted) {
    tell(fmt::format("interrupted after tick {}{}", world.tick(),
                     arguments.has("--save") ? "; nothing was saved" : ""));
    return kInterrupted;
  }
  tell_departure(file, playback.departure());
  const auto failed = std::ranges::count(report.results, Standing::kFailed, &ExpectationResult::outcome);
  return failed == 0 && !playback.departure() ? kSuccess : kCheckFailed;
}

}  // namespace

Subcommand run_subcommand() {
  return {.name = "run",
          .help = "Run a scenario and check its expectations",
          .example = "scenarios/crossing.yaml --ticks 20s --set avoidance=separation --log state",
          .options = {{"SCENARIO", "FILE", "A scenario file or a flight recording", Given::kOnce},
                      kTicksOption,
                      kSeedOption,
                      kSetOption,
                      kThreadsOption,
                      {"--out", "DIR", "Folder for ticks.jsonl and summary.json (default: navsim-out/<name>)"},
                      {"--log", "LEVEL", "none, events (default), state or all"},
                      {"--trace", "FILE", "Write a trace, for `diff`"},
                      {"--save", "FILE", "Write a snapshot after the last tick"},
                      {"--resume", "FILE", "Go on from a snapshot"},
                      {"--profile", "", "Time each phase of the tick"},
                      {"--watch", "", "Draw the world in the terminal, in real time"},
                      kJsonOption},
          .run = run_scenario};
}

}  // namespace navsim::cli
