#include "host/game.hpp"

#include <algorithm>
#include <cmath>

namespace navsim::host {

Game::Game(World world, SharedScript script)
    : session_(std::move(world)), script_(std::move(script)), names_(script_ ? script_->names : Names()) {
  find_coming_commands();
}

// NOLINTBEGIN(performance-unnecessary-value-param): a move could come before the other argument reads it.
Game::Game(SharedScript script) : Game(make_world(script->scenario), script) {}

Game::Game(std::string_view snapshot, SharedScript script)
    : Game(parse_snapshot(snapshot, "snapshot", script ? &script->scenario : nullptr), script) {}
// NOLINTEND(performance-unnecessary-value-param)

void Game::find_coming_commands() {
  coming_ = {};
  if (script_) {
    const std::vector<TimedCommand>& all = script_->scenario.commands;
    coming_ = {std::ranges::upper_bound(all, world().tick(), {}, &TimedCommand::tick), all.end()};
  }
}

Game Game::copy() const {
  Game twin(world(), script_);
  twin.names_ = names_;
  twin.shows_last_tick_ = shows_last_tick_;
  return twin;
}

void Game::copy_from(const Game& other) {
  if (&other == this) {
    return;
  }
  if (!recorded_digests_.empty()) {
    const auto tick = static_cast<std::size_t>(other.world().tick());
    if (tick >= recorded_digests_.size() || recorded_digests_[tick] != other.world().digest()) {
      throw StateError("a world that is recording can only go back to one of its own earlier ticks");
    }
    recorded_digests_.resize(tick + 1);
  } else {
    script_ = other.script_;
  }
  session_.roll_back(other.world());
  names_ = other.names_;
  find_coming_commands();
  forget_events();
  shows_last_tick_ = other.shows_last_tick_;
}

void Game::apply_text(std::string text) { world().apply(names_.read_command(std::move(text), "command")); }

void Game::run_tick() {
  session_.apply_due(coming_);
  if (flight_) {
    flight_->record(world());
  }
  if (recorded_digests_.empty()) {
    world().step();
  } else {
    session_.step();
    recorded_digests_.push_back(world().digest());
  }
}

void Game::forget_events() {
  earlier_events_.clear();
  has_lost_events_ = false;
  shows_last_tick_ = false;
}

void Game::keep_events() {
  has_lost_events_ = has_lost_events_ || earlier_events_.size() + world().events().size() > kMaxKeptEvents;
  if (has_lost_events_) {
    earlier_events_ = std::vector<TimedEvent>();
    return;
  }
  for (const Event& event : world().events()) {
    earlier_events_.push_back({world().tick(), event});
  }
}

void Game::step(Tick ticks, const BetweenTicks& between) {
  if (ticks < 0 || ticks > kMaxTicks - world().tick()) {
    throw std::invalid_argument("the number of ticks must be 0 or more, and end by tick 2^40");
  }
  forget_events();
  for (Tick done = 0; done < ticks; ++done) {
    if (done > 0) {
      if (between) {
        between();
      }
      keep_events();
    }
    run_tick();
    shows_last_tick_ = true;
  }
}

Tick Game::advance(double seconds, const BetweenTicks& between) {
  constexpr std::int64_t kBillion = 1'000'000'000;
  if (!(seconds >= 0 && seconds <= 1e6)) {
    throw std::invalid_argument("the elapsed time must be from 0 to 1,000,000 seconds");
  }
  time_owed_ += std::llround(seconds * world().tick_rate() * kBillion);
  const Tick ticks = time_owed_ / kBillion;
  time_owed_ %= kBillion;
  step(ticks, between);
  return ticks;
}

void Game::for_events(const std::function<void(Tick, const Event&)>& visit) const {
  if (has_lost_events_) {
    throw StateError(
        "those ticks had over 1,000,000 events, so they were not kept; step fewer ticks at a time");
  }
  for (const auto& [tick, event] : earlier_events_) {
    visit(tick, event);
  }
  for (const Event& event : shows_last_tick_ ? world().events() : std::span<const Event>()) {
    visit(world().tick(), event);
  }
}

void Game::start_recording() {
  if (!recorded_digests_.empty()) {
    return;
  }
  if (world().tick() != 0 || !script_ || script_->scenario.flight) {
    throw StateError(
        "a recording starts in tick 0 of a scenario or a setup; the flight recorder can start at any time");
  }
  recorded_digests_ = {world().digest()};
}

std::string Game::save_recording() const {
  if (recorded_digests_.empty()) {
    throw StateError("this world is not recording; start that in tick 0");
  }
  const Scenario& played = script_->scenario;
  return to_yaml(Scenario{.name = played.name + "-recording",
                          .ticks = world().tick(),
                          .preset = played.preset,
                          .setup = played.setup,
                          .commands = {session_.commands().begin(), session_.commands().end()}});
}

void Game::start_flight_recorder(Tick ticks) { flight_ = FlightRecorder(ticks); }

std::vector<std::byte> Game::save_flight() {
  if (!flight_) {
    throw StateError("this world's flight recorder has not been started");
  }
  return flight_->save(world());
}

}  // namespace navsim::host
