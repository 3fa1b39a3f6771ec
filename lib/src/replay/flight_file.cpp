// Flight recordings and snapshots, as scenarios that start from a saved world.
#include "replay/flight_file.hpp"

#include <fmt/format.h>

#include "formats/text.hpp"
#include "replay/files.hpp"

namespace navsim {
namespace {

constexpr std::size_t kMaxFlightBytes = std::size_t{2} << 30U;

/// A file that is too large is refused before it is read.
std::string read_saved_bytes(const std::filesystem::path& file) {
  if (std::error_code error; std::filesystem::file_size(file, error) > kMaxFlightBytes && !error) {
    fail_in(file, fmt::format("the file is over the limit of {} MiB", kMaxFlightBytes >> 20U));
  }
  return read_file(file, kMaxFlightBytes);
}

/// A name that is safe as a folder of the output.
std::string name_for(const std::filesystem::path& file) {
  const std::string stem = file.stem().string();
  return stem.find_first_not_of('.') == std::string::npos ? "flight" : stem;
}

Scenario scenario_of(FlightRecording recording, const World& start, const std::filesystem::path& file) {
  if (start.tick() != recording.first_tick() || start.digest() != recording.digests.front().digest) {
    throw SnapshotError("the flight recording is damaged: its first snapshot is of another tick");
  }
  return {.name = name_for(file),
          .ticks = recording.last_tick(),
          .setup = {.seed = start.seed(),
                    .tick_rate = start.tick_rate(),
                    .settings = start.settings(),
                    .map = start.map()},
          .commands = std::exchange(recording.commands, {}),
          .files = {file},
          .flight = std::make_shared<const FlightRecording>(std::move(recording))};
}

}  // namespace

bool is_flight(const std::filesystem::path& file) {
  return head_of(file).starts_with(kFlightMagic) || file.extension() == ".navflight";
}

Scenario load_flight(const std::filesystem::path& file) { return parse_flight(read_saved_bytes(file), file); }

Scenario parse_flight(std::string_view bytes, const std::filesystem::path& file) {
  try {
    FlightRecording recording = FlightRecording::load(std::as_bytes(std::span(bytes)));
    const World start = World::load(recording.snapshots.front().bytes);
    return scenario_of(std::move(recording), start, file);
  } catch (const SnapshotError& error) {
    fail_in(file, error.what());
  }
}

Scenario load_snapshot(const std::filesystem::path& file) {
  try {
    const World world = parse_snapshot(read_saved_bytes(file), file);
    FlightRecording recording{.snapshots = {{world.tick(), world.save()}},
                              .digests = {{world.tick(), world.digest()}}};
    for (const Command& command : world.queued_commands()) {
      recording.commands.push_back({.tick = world.tick() + 1, .command = command});
    }
    return scenario_of(std::move(recording), world, file);
  } catch (const SnapshotError& error) {
    fail_in(file, error.what());
  }
}

}  // namespace navsim
