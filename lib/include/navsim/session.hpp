// The driver of a world: it steps the world, logs the commands that went in, and gives each one a result.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <navsim/world.hpp>

namespace navsim {

struct TimedCommand {
  Tick tick = 1;  ///< It acts at the start of this tick.
  Command command{};
  bool unchecked = false;  ///< The loader leaves its values and references for the world to refuse.
};

/// Whether the world took a command. An order that it took can still fail later, with a GaveUp event.
struct CommandResult {
  std::optional<CommandRejected> rejection{};

  [[nodiscard]] bool accepted() const { return !rejection; }
};

/// A world and the log of its commands. The log, applied to the world that the session started from, gives
/// the same digests again.
class Session {
 public:
  /// Starts at tick 0. Throws SetupError.
  explicit Session(const Setup& setup) : world_(setup) {}
  /// Starts from any world, such as `World::load(snapshot)`. Commands that are queued in it are logged too.
  explicit Session(World start) : world_(std::move(start)) {}

  /// Queues a command for the next tick. Returns the index that it will have in last_commands(),
  /// last_results() and World::events_of_command() once that tick has run.
  std::size_t apply(Command command);
  /// Queues the commands at the front of a script that are due by the next tick, takes them off the script,
  /// and returns them. The script must be in tick order.
  std::span<const TimedCommand> apply_due(std::span<const TimedCommand>& script);

  /// As World::step() and World::advance().
  void step();
  Tick advance(std::chrono::nanoseconds elapsed);
  /// Goes back to an earlier copy of world(), and drops the later commands from the log.
  void roll_back(const World& earlier);
  /// Drops the commands of this tick and all earlier ones. Without it, the log grows for as long as the run.
  void forget_through(Tick tick);

  /// Commands may be applied to the world directly, and are logged. Ticks that it is stepped directly are not.
  [[nodiscard]] World& world() { return world_; }
  [[nodiscard]] const World& world() const { return world_; }

  /// The commands whose ticks have run, in order. Rejected ones are marked `unchecked`, so that a scenario file
  /// can hold them.
  [[nodiscard]] std::span<const TimedCommand> commands() const { return commands_; }
  /// The result of each of commands(), by index.
  [[nodiscard]] std::span<const CommandResult> results() const { return results_; }
  /// The part of the log that the last step() or advance() added.
  [[nodiscard]] std::span<const TimedCommand> last_commands() const { return commands().last(last_count_); }
  [[nodiscard]] std::span<const CommandResult> last_results() const { return results().last(last_count_); }

 private:
  template <class RunTicks>
  Tick run_logged(const RunTicks& run_ticks);
  [[nodiscard]] std::size_t count_through(Tick tick) const;

  World world_;
  std::vector<TimedCommand> commands_;
  std::vector<CommandResult> results_;
  std::size_t last_count_ = 0;
};

}  // namespace navsim
