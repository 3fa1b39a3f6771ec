#include "replay/run_file.hpp"

#include <algorithm>

#include "formats/text.hpp"
#include "replay/files.hpp"
#include "replay/flight_file.hpp"

namespace navsim {
namespace {

/// Plays a scenario. A flight recording's frames have the digests that the game saw, whatever the replay gives.
class PlayedFrames : public FrameSource {
 public:
  PlayedFrames(const Scenario& scenario, const HostOptions& host)
      : flight_(scenario.flight.get()), playback_(scenario) {
    playback_.world().configure(host);
  }

  [[nodiscard]] const Frame& frame_at(Tick tick) override {
    while (playback_.world().tick() < tick) {
      playback_.step();
    }
    frame_ = frame_of(playback_.world());
    if (const FlightRecording::Digest* const seen = flight_ != nullptr ? flight_->digest_at(tick) : nullptr) {
      frame_.digest = seen->digest;
    }
    return frame_;
  }
  [[nodiscard]] std::string name_of(NpcId id) const override { return label_of(playback_.world(), id).name; }
  [[nodiscard]] bool has_events_of(Tick tick) const override {
    return flight_ == nullptr || flight_->snapshot_at(tick) == nullptr ||
           (tick > flight_->first_tick() && !playback_.departure());
  }

 private:
  const FlightRecording* flight_;
  Playback playback_;
  Frame frame_;
};

RunKind kind_of_run(const std::filesystem::path& file) {
  struct Sign {
    std::string_view start;
    std::string_view extension;
    RunKind kind;
  };
  static constexpr std::array kSigns{
      Sign{"NAVTRACE", ".navtrace", RunKind::kTrace}, Sign{kFlightMagic, ".navflight", RunKind::kFlight},
      Sign{"NAVSAVE\n", ".navsave", RunKind::kSnapshot}, Sign{"NAVSNAP\n", ".navsave", RunKind::kSnapshot},
      Sign{R"({"tick":)", ".jsonl", RunKind::kLog}};
  const std::string bytes = head_of(file);
  const std::string_view head = without_bom(bytes);
  if (head.starts_with("navsim-golden")) {
    fail_in(file,
            "this is a golden, which `navsim verify` checks; to compare a run with it, give the .navtrace "
            "beside it");
  }
  auto sign = std::ranges::find_if(kSigns, [&](const Sign& one) { return head.starts_with(one.start); });
  if (sign == kSigns.end()) {
    sign = std::ranges::find(kSigns, lower_case(file.extension().string()), &Sign::extension);
  }
  return sign == kSigns.end() ? RunKind::kScenario : sign->kind;
}

}  // namespace

RunFile::RunFile(const std::filesystem::path& path, const DiagnoseOptions& options)
    : file(path), kind(kind_of_run(path)) {
  if (kind == RunKind::kTrace) {
    open_trace(options.salvage);
  } else if (kind == RunKind::kLog) {
    take_digests(log_.emplace(file, options.salvage).digests());
    was_cut = log_->was_cut();
    may_be_cut_ = options.salvage;
  } else {
    const auto load = kind == RunKind::kFlight ? load_flight : load_snapshot;
    scenario = kind == RunKind::kScenario ? load_scenario(file) : load(file);
    frames = std::make_unique<PlayedFrames>(*scenario, options.host);
    first_tick = scenario->flight ? scenario->flight->first_tick() : 0;
    last_tick = last_frame = scenario->ticks;
    tick_rate = scenario->setup.tick_rate;
    engine_revision = scenario->flight ? scenario->flight->engine_revision : kEngineRevision;
  }
}

void RunFile::open_trace(bool salvage) {
  try {
    trace_.reader = std::make_unique<TraceReader>(file);
    const TraceInfo& info = trace_.reader->info();
    first_tick = info.first_tick;
    last_tick = last_frame = info.last_tick;
    tick_rate = info.tick_rate;
  } catch (const InputError&) {
    if (!is_cut_trace(file)) {
      throw;
    }
    if (!salvage) {
      fail_in(
          file,
          "the trace is cut short or altered; if a crash cut it short, --salvage compares what is whole of it");
    }
    trace_ = salvage_trace(file);
    take_digests(std::move(trace_.digests));
    last_frame = trace_.last_frame;
    tick_rate = trace_.tick_rate;
    was_cut = true;
  }
  if (trace_.reader) {
    engine_revision = trace_.reader->info().engine_revision;
    frames = std::make_unique<TraceFrames>(*trace_.reader);
  }
}

void RunFile::take_digests(std::vector<FlightRecording::Digest> digests) {
  digests_ = std::move(digests);
  first_tick = digests_.front().tick;
  last_tick = digests_.back().tick;
}

Tick RunFile::next_known(Tick tick) const {
  const auto found = std::ranges::lower_bound(digests_, tick, {}, &FlightRecording::Digest::tick);
  return found == digests_.end() ? tick : found->tick;
}

std::uint64_t RunFile::digest_at(Tick tick) {
  return digests_.empty()
             ? frames->frame_at(tick).digest
             : std::ranges::lower_bound(digests_, tick, {}, &FlightRecording::Digest::tick)->digest;
}

std::string RunFile::line_at(Tick tick) {
  if (log_) {
    return log_->line_of(tick);
  }
  return tick <= last_frame ? log_line_of(frames->frame_at(tick), frames->has_events_of(tick)) : "";
}

}  // namespace navsim
