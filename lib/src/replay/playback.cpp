#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include <navsim/flight_recorder.hpp>
#include <navsim/replay.hpp>

#include "formats/text.hpp"
#include "replay/files.hpp"
#include "replay/judge.hpp"
#include "replay/pack.hpp"

namespace navsim {
namespace {

constexpr std::string_view kWorldMagic = "NAVSNAP\n";
constexpr Format kSaveFormat{.magic = "NAVSAVE\n", .version = kRunSnapshotVersion, .noun = "snapshot"};

std::span<const TimedCommand> commands_after(const Scenario& scenario, Tick tick) {
  return {std::ranges::upper_bound(scenario.commands, tick, {}, &TimedCommand::tick), scenario.commands.end()};
}

/// A hash of those parts of the scenario that affect the world up to `tick`: the setup and the past commands.
std::uint64_t past_fingerprint(const Scenario& scenario, Tick tick) {
  Scenario past{.setup = scenario.setup, .commands = scenario.commands};
  past.commands.resize(past.commands.size() - commands_after(scenario, tick).size());
  std::ranges::sort(past.setup.npcs, {}, &SpawnNpc::id);
  std::ranges::sort(past.setup.bugs, {}, &SpawnBug::id);
  return fingerprint(past);
}

/// The content of a file of `run --save`. That of World::save() is only the world.
struct RunSnapshot {
  std::optional<std::uint64_t> past;
  std::vector<std::int64_t> counts;
  std::vector<Tally> tallies;
  Readings readings;
  World world;
};

std::optional<std::string> content_if_it_starts_with(std::istream& in, std::string_view magic) {
  std::string head(magic.size(), '\0');
  in.seekg(0).read(head.data(), std::ssize(head));
  in.clear();
  if (head != magic) {
    return std::nullopt;
  }
  return (std::ostringstream() << in.seekg(0).rdbuf()).str();
}

RunSnapshot read_run_snapshot(std::istream& in, const std::filesystem::path& name) {
  try {
    if (const std::optional<std::string> bytes = content_if_it_starts_with(in, kWorldMagic)) {
      return {{}, {}, {}, {.missed_ticks = true}, World::load(std::as_bytes(std::span(*bytes)))};
    }
    const SealedReader file(in, name, kSaveFormat);
    const std::string content = file.read(0, file.size());
    std::uint64_t past = 0;
    std::vector<std::int64_t> counts;
    std::vector<Tally> tallies;
    std::string_view world;
    Readings readings{.missed_ticks = true};
    Unpacker unpacker(content);
    unpacker.all(past, counts, tallies, world);
    if (!unpacker.rest().empty()) {  // Release 1 wrote no readings.
      Unpacker(unpacker.rest()).all(readings);
    }
    require(are_plausible(readings));
    const auto is_count = [](std::int64_t count) { return count >= 0 && count < std::int64_t{1} << 62U; };
    require(std::ranges::all_of(counts, is_count) && std::ranges::all_of(tallies, is_count, &Tally::count));
    return {past, counts, tallies, readings, World::load(std::as_bytes(std::span(world)))};
  } catch (const SnapshotError& error) {
    fail_in(name, error.what());
  } catch (const Damaged&) {
    fail_in(name, "the snapshot is damaged");
  }
}

void require_same_scenario(const RunSnapshot& saved, const Scenario& scenario,
                           const std::filesystem::path& name) {
  const World& world = saved.world;
  const Setup& setup = scenario.setup;
  const auto size_of = [](const Map& map) { return std::tuple(map.width, map.height, map.levels); };
  if (saved.past && saved.past != past_fingerprint(scenario, world.tick())) {
    fail_in(name,
            fmt::format("it was saved from another scenario, seed or settings; only `ticks`, `expect` and "
                        "the commands after tick {} may differ",
                        world.tick()));
  }
  if (world.seed() != setup.seed || world.tick_rate() != setup.tick_rate ||
      size_of(world.map()) != size_of(setup.map)) {
    fail_in(name, "it was saved from a world with another seed, tick rate or size of map than the scenario's");
  }
}

}  // namespace

bool starts_as_snapshot(std::string_view head) {
  return head.starts_with(kWorldMagic) || head.starts_with(kSaveFormat.magic);
}

World parse_snapshot(std::string_view bytes, const std::filesystem::path& file, const Scenario* scenario) {
  std::istringstream in{std::string(bytes)};
  RunSnapshot saved = read_run_snapshot(in, file);
  if (scenario != nullptr) {
    require_same_scenario(saved, *scenario, file);
  }
  return std::move(saved.world);
}

struct Playback::State {
  State(const Scenario& played, World start)
      : scenario(&played),
        session(std::move(start)),
        judge(played),
        coming(commands_after(played, session.world().tick())) {}

  static std::unique_ptr<State> load(const Scenario& scenario, std::istream& in,
                                     const std::filesystem::path& name);

  void observe() {
    std::ranges::transform(counts, session.world().event_counts(), counts.begin(), std::plus());
    judge.observe(session.world());
  }

  /// Takes over the state that the game really had, if its recording has one of this tick.
  void rejoin(const FlightRecording& flight) {
    const auto shape_of = [](const World& world) {
      return std::tuple(world.tick(), world.tick_rate(), world.map().width, world.map().height,
                        world.map().levels);
    };
    const Tick tick = session.world().tick();
    if (const auto* const stored = tick > flight.first_tick() ? flight.snapshot_at(tick) : nullptr) {
      try {
        if (World world = World::load(stored->bytes); shape_of(world) == shape_of(session.world())) {
          session.world() = std::move(world);
        }
      } catch (const SnapshotError&) {  // NOLINT(bugprone-empty-catch): a fault may have left it unplayable.
      }
    }
  }

  /// A loaded world has no events, so a tick that is true to the game keeps its own state until the next step.
  void check_course(const FlightRecording& flight) {
    const FlightRecording::Digest* const seen = flight.digest_at(session.world().tick());
    if (seen != nullptr && seen->digest != session.world().digest()) {
      departure = departure.value_or(seen->tick);
      rejoin(flight);
    }
  }

  const Scenario* scenario;
  Session session;
  Judge judge;
  Meter meter;
  std::span<const TimedCommand> coming;
  std::span<const TimedCommand> last;
  std::vector<std::int64_t> counts = std::vector<std::int64_t>(std::variant_size_v<Event>);
  std::optional<Tick> departure;
};

std::unique_ptr<Playback::State> Playback::State::load(const Scenario& scenario, std::istream& in,
                                                       const std::filesystem::path& name) {
  RunSnapshot saved = read_run_snapshot(in, name);
  require_same_scenario(saved, scenario, name);
  auto state = std::make_unique<State>(scenario, std::move(saved.world));
  saved.counts.resize(state->counts.size());
  state->counts = saved.counts;
  state->judge.resume(saved.tallies, state->session.world());
  state->meter = Meter(std::move(saved.readings));
  return state;
}

Playback::Playback(const Scenario& scenario) : state_(std::make_unique<State>(scenario, make_world(scenario))) {
  state_->observe();
}

Playback::Playback(const Scenario& scenario, std::istream& snapshot, const std::filesystem::path& name)
    : state_(State::load(scenario, snapshot, name)) {}

Playback::Playback(const Scenario& scenario, const std::filesystem::path& snapshot) {
  std::ifstream in = open_to_read(snapshot);
  state_ = State::load(scenario, in, snapshot);
}

Playback::Playback(Playback&& other) noexcept = default;
Playback& Playback::operator=(Playback&& other) noexcept = default;
Playback::~Playback() = default;

void Playback::step() {
  State& state = *state_;
  const FlightRecording* const flight = state.scenario->flight.get();
  if (flight != nullptr) {
    state.rejoin(*flight);
  }
  state.last = state.session.apply_due(state.coming);
  state.session.step();
  state.meter.observe(world(), state.session.last_commands());
  state.session.forget_through(world().tick());  // The scenario has these commands already.
  if (flight != nullptr) {
    state.check_course(*flight);
  }
  state.observe();
}

void Playback::save(std::ostream& out) const {
  const std::vector<std::byte> world = state_->session.world().save();
  const std::uint64_t past = past_fingerprint(*state_->scenario, state_->session.world().tick());
  Packer head;
  head.all(past, state_->counts, state_->judge.tallies());
  head.number(std::ssize(world));
  SealedWriter file(out, kSaveFormat);
  file.write(head.bytes());
  file.write({reinterpret_cast<const char*>(world.data()), world.size()});
  Packer readings;
  readings.all(state_->meter.readings());
  file.write(readings.bytes());
  file.seal();
}

World& Playback::world() { return state_->session.world(); }
const World& Playback::world() const { return state_->session.world(); }
std::span<const TimedCommand> Playback::last_commands() const { return state_->last; }
std::span<const std::int64_t> Playback::event_counts() const { return state_->counts; }
std::optional<Tick> Playback::departure() const { return state_->departure; }
std::vector<ExpectationResult> Playback::results() const {
  return state_->judge.results(state_->session.world(), state_->meter);
}

Metrics Playback::metrics() const { return state_->meter.metrics(state_->session.world()); }

std::vector<ExpectationResult> Playback::failures() const {
  std::vector<ExpectationResult> failed = results();
  std::erase_if(failed, [](const ExpectationResult& result) { return result.outcome != Standing::kFailed; });
  return failed;
}

}  // namespace navsim
