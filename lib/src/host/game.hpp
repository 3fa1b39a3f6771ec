// What every other language calls a world: a World, the commands that its scenario has yet to give it, and its
// recorders. The rules that all the languages must share are here, so that none of them has its own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <navsim/flight_recorder.hpp>

#include "host/script.hpp"

namespace navsim::host {

/// A call of several ticks keeps no more of its earlier ticks' events than this.
inline constexpr std::size_t kMaxKeptEvents = 1'000'000;

/// A call that the world cannot take as it is now.
class StateError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Calls throw InputError, StateError, or std::invalid_argument for a value out of range.
class Game {
 public:
  /// At the script's first tick.
  explicit Game(SharedScript script);
  /// With a script, the world gets those of its commands that come after the snapshot's tick.
  Game(std::string_view snapshot, SharedScript script);

  /// The copy has no recorders.
  [[nodiscard]] Game copy() const;
  /// Takes the other's state and script, and keeps its own recorders and threads.
  void copy_from(const Game& other);

  // These throw if a tick or a rollback failed halfway, as it can for want of memory. Only copy_from() mends
  // that.
  [[nodiscard]] World& world();
  [[nodiscard]] const World& world() const;

  /// As in a file, digits mean an id, unless they are an NPC's name or tag.
  void apply(Command command);
  /// One command as a scenario writes it, without `tick`.
  void apply_text(std::string text);
  /// In each tick, the commands that were applied act before the script's.
  void step(Tick ticks, const BetweenTicks& between = {});
  /// Steps the whole ticks that fit into the time and the remainder of earlier calls. Returns how many.
  Tick advance(double seconds, const BetweenTicks& between = {});
  /// Those of every tick of the last step() or advance().
  void for_events(const std::function<void(Tick, const Event&)>& visit) const;

  void start_recording();
  /// A scenario that replays the ticks so far.
  [[nodiscard]] std::string save_recording() const;
  void start_flight_recorder(Tick ticks);
  [[nodiscard]] std::vector<std::byte> save_flight();

 private:
  struct TimedEvent {
    Tick tick;
    Event event;
  };

  Game(World world, SharedScript script);
  void find_coming_commands();
  void forget_events();
  void keep_events();
  void run_tick();
  void require_whole() const;

  Session session_;
  SharedScript script_;  ///< Null for a snapshot without one.
  Names names_;
  std::span<const TimedCommand> coming_;
  std::int64_t time_owed_ =
      0;  ///< In billionths of a tick. It is no part of the state, as peers' clocks differ.
  /// Each tick that any world runs gets a new one, and a copy keeps it. Unlike equal digests, equal stamps mean
  /// the same past.
  std::uint64_t stamp_;
  bool is_torn_ = false;

  std::vector<TimedEvent> earlier_events_;
  bool has_lost_events_ = false;
  bool shows_last_tick_ = true;  ///< False after a call that ran no tick.

  std::vector<std::uint64_t> recorded_stamps_;  ///< By tick. Empty unless it is recording.
  std::optional<FlightRecorder> flight_;
};

}  // namespace navsim::host
