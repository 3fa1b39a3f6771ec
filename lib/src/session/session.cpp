#include <algorithm>

#include <navsim/session.hpp>

#include "session/results.hpp"

namespace navsim {

std::size_t Session::apply(Command command) {
  world_.apply(std::move(command));
  return world_.queued_commands().size() - 1;
}

std::span<const TimedCommand> Session::apply_due(std::span<const TimedCommand>& script) {
  std::size_t due = 0;
  for (; due < script.size() && script[due].tick <= world_.tick() + 1; ++due) {
    world_.apply(script[due].command);
  }
  return std::exchange(script, script.subspan(due)).first(due);
}

/// The commands are read from the world's own queue, so the log has them however they got there.
template <class RunTicks>
Tick Session::run_logged(const RunTicks& run_ticks) {
  std::vector<TimedCommand> queued;
  for (const Command& command : world_.queued_commands()) {
    queued.push_back({.tick = world_.tick() + 1, .command = command});
  }
  last_count_ = 0;
  const Tick ticks = run_ticks();
  if (ticks > 0) {
    for (CommandResult& result : results_of_commands(world_, queued)) {
      commands_.push_back(std::move(queued[last_count_++]));
      commands_.back().unchecked = !result.accepted();
      results_.push_back(std::move(result));
    }
  }
  return ticks;
}

void Session::step() {
  run_logged([&] {
    world_.step();
    return Tick{1};
  });
}

Tick Session::advance(std::chrono::nanoseconds elapsed) {
  return run_logged([&] { return world_.advance(elapsed); });
}

void Session::roll_back(const World& earlier) {
  world_ = earlier;
  commands_.resize(count_through(world_.tick()));
  results_.resize(commands_.size());
  last_count_ = 0;
}

void Session::forget_through(Tick tick) {
  const auto count = static_cast<std::ptrdiff_t>(count_through(tick));
  commands_.erase(commands_.begin(), commands_.begin() + count);
  results_.erase(results_.begin(), results_.begin() + count);
  last_count_ = std::min(last_count_, commands_.size());
}

std::size_t Session::count_through(Tick tick) const {
  return std::ranges::upper_bound(commands_, tick, {}, &TimedCommand::tick) - commands_.begin();
}

}  // namespace navsim
