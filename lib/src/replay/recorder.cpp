#include <algorithm>

#include <navsim/replay.hpp>

namespace navsim {

Recorder::Recorder(Setup setup, std::string name)
    : session_(setup), scenario_{.name = std::move(name), .setup = std::move(setup)} {}

void Recorder::apply(Command command) {
  // The scenario may be saved before the world has accepted the command, and must still load then.
  scenario_.commands.push_back({.tick = world().tick() + 1, .command = command, .unchecked = true});
  session_.apply(std::move(command));
}

void Recorder::step() {
  session_.step();
  take_log();
}

Tick Recorder::advance(std::chrono::nanoseconds elapsed) {
  const Tick ticks = session_.advance(elapsed);
  if (ticks > 0) {
    take_log();
  }
  return ticks;
}

void Recorder::roll_back(const World& earlier) {
  session_.roll_back(earlier);
  scenario_.ticks = world().tick();
  take_log();
}

/// Moves the session's log into the scenario, in place of the commands that were waiting for their tick.
void Recorder::take_log() {
  std::vector<TimedCommand>& commands = scenario_.commands;
  commands.erase(std::ranges::upper_bound(commands, scenario_.ticks, {}, &TimedCommand::tick), commands.end());
  commands.insert(commands.end(), session_.commands().begin(), session_.commands().end());
  scenario_.ticks = world().tick();
  session_.forget_through(scenario_.ticks);
}

void Recorder::save(const std::filesystem::path& file) const { write_file(file, recording_to_yaml(scenario_)); }

}  // namespace navsim
