// One side of a comparison: a run, as far as one file tells of it.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include <navsim/desync.hpp>

#include "replay/frame_source.hpp"
#include "replay/salvage.hpp"
#include "replay/tick_log.hpp"

namespace navsim {

enum class RunKind : std::uint8_t { kScenario, kFlight, kSnapshot, kTrace, kLog };
constexpr auto names_of(RunKind /*tag*/) {
  return spellings("scenario", "flight recording", "snapshot", "trace", "tick log");
}

class RunFile {
 public:
  /// Tells the kind by the first bytes, or else by the extension. Throws InputError.
  RunFile(const std::filesystem::path& path, const DiagnoseOptions& options);
  RunFile(const RunFile&) = delete;
  RunFile& operator=(const RunFile&) = delete;
  ~RunFile() = default;

  std::filesystem::path file;
  RunKind kind;
  Tick first_tick = 0;
  Tick last_tick = 0;
  Tick last_frame = -1;        ///< Of the ticks after it there are only digests, or the lines of a log.
  std::int32_t tick_rate = 0;  ///< 0 if the file does not say.
  std::uint32_t engine_revision = kEngineRevision;
  bool was_cut = false;
  std::optional<Scenario> scenario;  ///< For the kinds that can be played.
  std::unique_ptr<FrameSource> frames;

  /// Whether the run may have gone on after `last_tick`.
  [[nodiscard]] bool is_open_ended() const { return was_cut || may_be_cut_ || (scenario && scenario->flight); }
  /// Ticks must be known ones, and be asked for in order, here and in line_at().
  [[nodiscard]] std::uint64_t digest_at(Tick tick);
  /// The tick as a line of a log; empty if only its digest is known.
  [[nodiscard]] std::string line_at(Tick tick);
  /// The first tick from this one on of which there is a digest, or a tick after the last.
  [[nodiscard]] Tick next_known(Tick tick) const;

 private:
  void open_trace(bool salvage);
  void take_digests(std::vector<FlightRecording::Digest> digests);

  bool may_be_cut_ = false;  ///< A log that was cut at the end of a line looks whole.
  SalvagedTrace trace_;
  std::optional<TickLogReader> log_;
  std::vector<FlightRecording::Digest> digests_;
};

}  // namespace navsim
