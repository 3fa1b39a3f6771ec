// Reading `ticks.jsonl` back, and comparing its lines.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include <navsim/desync.hpp>

namespace navsim {

class TickLogReader {
 public:
  /// Reads every line's tick and digest. With `salvage`, a last line that is cut short is dropped. Throws
  /// InputError.
  TickLogReader(const std::filesystem::path& file, bool salvage);

  /// At least one, in tick order. The lines of some ticks may have been filtered out.
  [[nodiscard]] const std::vector<FlightRecording::Digest>& digests() const { return digests_; }
  [[nodiscard]] bool was_cut() const { return was_cut_; }
  /// The line of one of those ticks.
  [[nodiscard]] std::string line_of(Tick tick);

 private:
  std::filesystem::path file_;
  std::ifstream in_;
  std::vector<FlightRecording::Digest> digests_;
  std::vector<std::streamoff> offsets_;
  bool was_cut_ = false;
};

/// A frame's line of a log with `--log state`.
[[nodiscard]] std::string log_line_of(const Frame& frame, bool with_events);
/// As first_difference(), as far as both lines hold the agents and the events. It does not set the tick.
[[nodiscard]] std::optional<Difference> line_difference(const std::string& expected, const std::string& actual);

}  // namespace navsim
