#include "host/game.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "host/views.hpp"

namespace navsim::host {
namespace {

std::uint64_t new_stamp() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

World world_in(std::string_view snapshot, const Script* script) {
  if (snapshot.starts_with(kFlightMagic)) {
    throw InputError("snapshot: this is a flight recording; load it as a scenario");
  }
  return parse_snapshot(snapshot, "snapshot", script != nullptr ? &script->scenario : nullptr);
}

/// For a Command or an Order.
void read_digits_in(const World& world, auto& action) {
  std::visit(
      [&](auto& chosen) {
        if constexpr (requires { chosen.npc; }) {
          std::ranges::for_each(chosen.npc, [&](NpcRef& npc) { read_digits(world, npc); });
        }
        if constexpr (requires { read_digits(world, chosen.target); }) {
          read_digits(world, chosen.target);
        } else if constexpr (requires { read_digits(world, chosen.target.value()); }) {
          if (chosen.target) {
            read_digits(world, *chosen.target);
          }
        } else if constexpr (requires { chosen.order.value(); }) {
          if (chosen.order) {
            read_digits_in(world, *chosen.order);
          }
        }
      },
      action);
}

}  // namespace

Game::Game(World world, SharedScript script)
    : session_(std::move(world)),
      script_(std::move(script)),
      names_(script_ ? script_->names : Names()),
      stamp_(new_stamp()) {
  find_coming_commands();
}

// NOLINTBEGIN(performance-unnecessary-value-param): a move could come before the other argument reads it.
Game::Game(SharedScript script) : Game(make_world(script->scenario), script) {}

Game::Game(std::string_view snapshot, SharedScript script) : Game(world_in(snapshot, script.get()), script) {}
// NOLINTEND(performance-unnecessary-value-param)

void Game::require_whole() const {
  if (is_torn_) {
    throw StateError("a tick of this world failed halfway; roll it back to a copy, or destroy it");
  }
}

World& Game::world() {
  require_whole();
  return session_.world();
}

const World& Game::world() const {
  require_whole();
  return session_.world();
}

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
  twin.stamp_ = stamp_;
  twin.shows_last_tick_ = shows_last_tick_;
  return twin;
}

void Game::copy_from(const Game& other) {
  if (&other == this) {
    return;
  }
  const World& source = other.world();
  if (!recorded_stamps_.empty()) {
    const auto tick = static_cast<std::size_t>(source.tick());
    if (tick >= recorded_stamps_.size() || recorded_stamps_[tick] != other.stamp_) {
      throw StateError(
          "a world that is recording can only go back to a copy of itself, from a tick that it has not undone");
    }
    recorded_stamps_.resize(tick + 1);
  } else {
    script_ = other.script_;
  }
  is_torn_ = true;
  session_.roll_back(source);
  names_ = other.names_;
  stamp_ = other.stamp_;
  is_torn_ = false;
  find_coming_commands();
  forget_events();
  shows_last_tick_ = other.shows_last_tick_;
}

void Game::apply(Command command) {
  read_digits_in(world(), command);
  world().apply(std::move(command));
}

void Game::apply_text(std::string text) { world().apply(names_.read_command(std::move(text), "command")); }

void Game::run_tick() {
  World& stepped = world();
  is_torn_ = true;
  stamp_ = new_stamp();
  session_.apply_due(coming_);
  if (flight_) {
    flight_->record(stepped);
  }
  if (recorded_stamps_.empty()) {
    stepped.step();
  } else {
    session_.step();
    recorded_stamps_.push_back(stamp_);
  }
  is_torn_ = false;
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
  if (!recorded_stamps_.empty()) {
    return;
  }
  if (world().tick() != 0 || !script_ || script_->scenario.flight) {
    throw StateError(
        "a recording starts in tick 0 of a scenario or a setup; the flight recorder can start at any time");
  }
  recorded_stamps_ = {stamp_};
}

std::string Game::save_recording() const {
  if (recorded_stamps_.empty()) {
    throw StateError("this world is not recording; start that in tick 0");
  }
  const Scenario& played = script_->scenario;
  return recording_to_yaml(Scenario{.name = played.name + "-recording",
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
