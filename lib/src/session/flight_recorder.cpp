#include <algorithm>
#include <deque>
#include <stdexcept>

#include <navsim/flight_recorder.hpp>

#include "world/snapshot.hpp"

namespace navsim {
namespace {

/// A key frame costs about as much as a tick, so they must be this far apart to cost little on average.
constexpr Tick kLeastKeyFrameInterval = 64;

/// Copies the state, and none of the tables that are derived from it. It reuses the target's memory.
template <class T>
void copy_fields(T& to, const T& from) {
  if constexpr (HasFields<T>) {
    for_field_pairs(to, from,
                    [](auto& part, const auto& source, const Field& /*field*/) { copy_fields(part, source); });
  } else {
    to = from;
  }
}

}  // namespace

// NOLINTBEGIN(misc-use-internal-linkage): Window holds these, and GCC warns if they are more hidden than it is.

/// A world's state, without its queued commands. It is encoded only if the recording is saved.
struct KeyFrame {
  std::shared_ptr<const Map> map;
  std::uint64_t map_hash = 0;
  std::shared_ptr<const Rules> rules;
  std::vector<Door> doors;
  WorldState state;

  /// It shares the map of `earlier` if that is still the same, since a map can be much larger than its agents.
  void take(const Simulation& simulation, const KeyFrame* earlier) {
    const Grid& grid = simulation.grid;
    const bool is_same_map = earlier != nullptr && earlier->rules == simulation.rules &&
                             earlier->map_hash == grid.hash() && earlier->map->indoor == grid.map().indoor;
    map = is_same_map ? earlier->map : std::make_shared<const Map>(grid.map());
    map_hash = grid.hash();
    rules = simulation.rules;
    doors.assign(grid.doors().begin(), grid.doors().end());
    copy_fields(state, simulation.state);
  }

  [[nodiscard]] FlightRecording::Snapshot snapshot() const {
    return {state.tick, write_snapshot(*map, *rules, doors, state)};
  }
};

/// A key frame, and the ticks from it to the next.
struct FlightLeg {
  struct Entry {
    FlightRecording::Digest seen;
    std::size_t commands_end;  ///< In `commands`, where those that were queued for the next tick end.
  };

  KeyFrame start;
  Tick end_tick = 0;  ///< When the next key frame is due.
  std::vector<Entry> entries;
  std::vector<std::byte> commands;

  [[nodiscard]] Tick first_tick() const { return start.state.tick; }
  [[nodiscard]] std::size_t commands_begin(std::size_t entry) const {
    return entry == 0 ? 0 : entries[entry - 1].commands_end;
  }
  void keep_entries(std::size_t count) {
    commands.resize(commands_begin(count));
    entries.resize(count);
  }
};

// NOLINTEND(misc-use-internal-linkage)

class FlightRecorder::Window {
 public:
  explicit Window(Tick ticks) : ticks_(ticks), interval_(std::max((ticks + 1) / 2, kLeastKeyFrameInterval)) {}

  void record(const Simulation& simulation) {
    const WorldState& state = simulation.state;
    go_back_to(state.tick, state.digest);
    if (legs_.empty() || state.tick >= legs_.back().end_tick) {
      start_leg(simulation);
    }
    FlightLeg& leg = legs_.back();
    for (const Command& command : state.pending) {
      encoded_.clear();
      encoded_.write(command);
      leg.commands.insert(leg.commands.end(), encoded_.bytes().begin(), encoded_.bytes().end());
    }
    leg.entries.push_back({{state.tick, state.digest}, leg.commands.size()});
  }

  FlightRecording recording(const Simulation& simulation) {
    record(simulation);
    const Tick now = simulation.state.tick;
    FlightRecording recording;
    for (const FlightLeg& leg : legs_) {
      if (leg.first_tick() < now) {
        recording.snapshots.push_back(leg.start.snapshot());
      }
      for (std::size_t index = 0; index < leg.entries.size(); ++index) {
        const auto [seen, end] = leg.entries[index];
        recording.digests.push_back(seen);
        Reader in(std::span(leg.commands).first(end).subspan(leg.commands_begin(index)));
        while (seen.tick < now && !in.is_done()) {
          recording.commands.push_back({.tick = seen.tick + 1, .command = in.take<Command>()});
        }
      }
    }
    KeyFrame last;
    last.take(simulation, &legs_.back().start);
    recording.snapshots.push_back(last.snapshot());
    return recording;
  }

 private:
  /// Forgets this tick's entry and all later ones; or everything, if this is not the world that was recorded.
  void go_back_to(Tick tick, std::uint64_t digest) {
    while (!legs_.empty() && legs_.back().first_tick() > tick) {
      legs_.pop_back();
    }
    if (legs_.empty()) {
      return;
    }
    FlightLeg& leg = legs_.back();
    if (const Tick last = leg.entries.back().seen.tick; tick > last) {
      if (tick - last > 2 * interval_) {
        legs_.clear();
      }
      return;
    }
    const auto undone = std::ranges::partition_point(
        leg.entries, [&](const FlightLeg::Entry& entry) { return entry.seen.tick < tick; });
    if (undone->seen.tick == tick && undone->seen.digest != digest) {
      legs_.clear();
    } else {
      leg.keep_entries(undone - leg.entries.begin());
    }
  }

  /// The new leg takes over the memory of one that is no longer needed.
  void start_leg(const Simulation& simulation) {
    FlightLeg leg;
    while (legs_.size() > 1 && legs_[1].first_tick() <= simulation.state.tick - ticks_) {
      leg = std::move(legs_.front());
      legs_.pop_front();
    }
    leg.keep_entries(0);
    // Key frames fall on multiples of the interval, so that peers have them in the same ticks.
    leg.end_tick = (simulation.state.tick / interval_ + 1) * interval_;
    leg.start.take(simulation, legs_.empty() ? nullptr : &legs_.back().start);
    legs_.push_back(std::move(leg));
  }

  Tick ticks_;
  Tick interval_;
  std::deque<FlightLeg> legs_;
  FullWriter encoded_;
};

FlightRecorder::FlightRecorder(Tick ticks) {
  if (ticks < 1 || ticks > kMaxFlightTicks) {
    throw std::invalid_argument("a flight recorder keeps from 1 to " + std::to_string(kMaxFlightTicks) +
                                " ticks");
  }
  window_ = std::make_unique<Window>(ticks);
}

FlightRecorder::FlightRecorder(FlightRecorder&& other) noexcept = default;
FlightRecorder& FlightRecorder::operator=(FlightRecorder&& other) noexcept = default;
FlightRecorder::~FlightRecorder() = default;

void FlightRecorder::record(const World& world) { window_->record(*world.simulation_); }

std::vector<std::byte> FlightRecorder::save(const World& world) {
  return window_->recording(*world.simulation_).save();
}

}  // namespace navsim
