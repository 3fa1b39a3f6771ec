#include <algorithm>

#include <navsim/replay.hpp>

#include "formats/kinds.hpp"

namespace navsim {

Recorder::Recorder(Setup setup, std::string name)
    : world_(setup), scenario_{.name = std::move(name), .setup = std::move(setup)} {}

void Recorder::apply(Command command) {
  // Until the world has taken it, it may be one that a scenario file would refuse.
  scenario_.commands.push_back({.tick = world_.tick() + 1, .command = command, .unchecked = true});
  world_.apply(std::move(command));
}

void Recorder::step() {
  world_.step();
  note_ticks();
}

Tick Recorder::advance(std::chrono::nanoseconds elapsed) {
  const Tick ticks = world_.advance(elapsed);
  if (ticks > 0) {
    note_ticks();
  }
  return ticks;
}

void Recorder::note_ticks() {
  const auto applied = std::ranges::upper_bound(scenario_.commands, scenario_.ticks, {}, &TimedCommand::tick);
  scenario_.ticks = world_.tick();
  if (applied == scenario_.commands.end()) {
    return;
  }
  std::vector<std::string_view> refused;
  for (const Event& event : world_.events()) {
    const auto* const rejection = std::get_if<CommandRejected>(&event);
    if (rejection != nullptr && std::ranges::count(refused, rejection->command) == 0) {
      refused.emplace_back(rejection->command);
    }
  }
  for (TimedCommand& timed : std::span(applied, scenario_.commands.end())) {
    timed.unchecked = std::ranges::count(refused, kind_name(timed.command)) != 0;
  }
}

void Recorder::roll_back(const World& earlier) {
  world_ = earlier;
  scenario_.ticks = world_.tick();
  scenario_.commands.erase(
      std::ranges::upper_bound(scenario_.commands, scenario_.ticks, {}, &TimedCommand::tick),
      scenario_.commands.end());
}

void Recorder::save(const std::filesystem::path& file) const { write_file(file, to_yaml(scenario_)); }

}  // namespace navsim
