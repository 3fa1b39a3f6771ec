// The bytes of a flight recording. docs/formats.md has the layout.
#include <algorithm>

#include <navsim/flight_recorder.hpp>

#include "world/snapshot.hpp"

namespace navsim {
namespace {

constexpr Envelope kFlightEnvelope{kFlightMagic, kFlightVersion, "flight recording"};
/// Well over what a recorder writes. They bound the time that a replay takes.
constexpr std::uint32_t kMostFlightSnapshots = 16;
constexpr Tick kLongestFlight = 4 * kMaxFlightTicks;

template <class Item>
const Item* item_at(const std::vector<Item>& items, Tick tick) {
  const auto found = std::ranges::lower_bound(items, tick, {}, &Item::tick);
  return found != items.end() && found->tick == tick ? &*found : nullptr;
}

/// Whether the ticks rise from the recording's first to its last.
template <class Item>
bool spans(const std::vector<Item>& items, const FlightRecording& recording) {
  return !items.empty() && items.front().tick == recording.first_tick() &&
         items.back().tick == recording.last_tick() &&
         std::ranges::adjacent_find(items, std::greater_equal(), &Item::tick) == items.end();
}

bool is_in_order(const FlightRecording& recording) {
  const std::vector<TimedCommand>& commands = recording.commands;
  return spans(recording.snapshots, recording) && spans(recording.digests, recording) &&
         recording.first_tick() >= 0 && recording.last_tick() <= kMaxTicks &&
         std::ranges::is_sorted(commands, {}, &TimedCommand::tick) &&
         (commands.empty() ||
          (commands.front().tick > recording.first_tick() && commands.back().tick <= recording.last_tick()));
}

}  // namespace

const FlightRecording::Snapshot* FlightRecording::snapshot_at(Tick tick) const {
  return item_at(snapshots, tick);
}
const FlightRecording::Digest* FlightRecording::digest_at(Tick tick) const { return item_at(digests, tick); }

std::vector<std::byte> FlightRecording::save() const {
  FullWriter out = kFlightEnvelope.begin();
  out.write(engine_revision);
  out.write(kWorldSnapshotVersion);
  out.write(snapshots);
  out.write(digests);
  for (const TimedCommand& timed : commands) {
    out.write(timed.tick);
    out.write(timed.command);
  }
  return Envelope::seal(out);
}

FlightRecording FlightRecording::load(std::span<const std::byte> bytes) {
  Reader head = kFlightEnvelope.open(bytes);
  FlightRecording recording{.engine_revision = head.take<std::uint32_t>()};
  const auto version = head.take<std::uint32_t>();
  if (version > kWorldSnapshotVersion) {
    throw SnapshotError("the flight recording is from a newer navsim: its snapshots have format version " +
                        std::to_string(version));
  }
  Reader in(head.rest(), version);
  if (const auto count = Reader(in).take<std::uint32_t>(); count > kMostFlightSnapshots) {
    throw SnapshotError("the flight recording is over the limit of " + std::to_string(kMostFlightSnapshots) +
                        " snapshots");
  }
  in.read(recording.snapshots);
  in.read(recording.digests);
  while (!in.is_done()) {
    recording.commands.push_back({.tick = in.take<Tick>(), .command = in.take<Command>(), .unchecked = true});
  }
  if (!is_in_order(recording)) {
    throw SnapshotError("the flight recording is damaged: its ticks are out of order");
  }
  if (recording.last_tick() - recording.first_tick() > kLongestFlight) {
    throw SnapshotError("the flight recording is over the limit of " + std::to_string(kLongestFlight) +
                        " ticks");
  }
  return recording;
}

}  // namespace navsim
