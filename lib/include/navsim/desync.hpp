// From what two machines left behind to the reason that they disagree. Part of navsim::replay.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <navsim/flight_recorder.hpp>
#include <navsim/replay.hpp>

namespace navsim {

/// Whether a file has a flight recording's extension or its first bytes.
[[nodiscard]] bool is_flight(const std::filesystem::path& file);
/// A flight recording as a scenario that a Playback plays. Throws InputError.
[[nodiscard]] Scenario load_flight(const std::filesystem::path& file);
/// `file` names the bytes in messages.
[[nodiscard]] Scenario parse_flight(std::string_view bytes, const std::filesystem::path& file);

/// A field of the state, with the first cell in which it differs, or the agent in which it differs most.
struct DifferingField {
  Difference first{};
  std::int64_t count = 1;  ///< In how many it differs.
};

struct Cause {
  /// `part` is "command", "setting", "map", "cell", "door", "npc", "bug" or "world". A command's `id` is its
  /// place among those of its tick, from 0.
  Difference difference{};
  /// False if the files show only a later state, in which this field may be an effect of another.
  bool is_certain = true;
  std::vector<DifferingField> fields{};  ///< For a cause in the state: all that differs, the cause first.
};

struct Diagnosis {
  Tick first_tick = 0;  ///< Of those that were compared.
  Tick last_tick = 0;
  std::optional<Comparison> comparison{};  ///< Nothing if the runs are the same.
  bool has_shown = true;  ///< False if only the inner state differs. The first difference is then the cause.
  std::optional<Cause> cause{};  ///< Nothing also if the files cannot tell.
  /// In sentences: how the cause came about, or why it is not known and what would tell; and other findings.
  std::vector<std::string> notes{};
  std::int32_t expected_tick_rate = 0;  ///< 0 for a tick log, which does not say.
  std::int32_t actual_tick_rate = 0;
};

struct DiagnoseOptions {
  bool salvage = false;  ///< Compare what is whole of a trace or a tick log that was cut short.
  HostOptions host{};
};

/// Compares any two of scenarios, flight recordings, snapshots, traces and tick logs. Throws InputError, also
/// for two that cannot be compared.
[[nodiscard]] Diagnosis diagnose(const std::filesystem::path& expected, const std::filesystem::path& actual,
                                 const DiagnoseOptions& options = {});
/// A report of a few lines, each with its line end.
[[nodiscard]] std::string describe(const Diagnosis& diagnosis);

}  // namespace navsim
