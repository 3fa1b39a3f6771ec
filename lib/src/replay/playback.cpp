#include <algorithm>

#include <fmt/format.h>

#include <navsim/replay.hpp>

#include "formats/text.hpp"
#include "replay/files.hpp"
#include "replay/judge.hpp"
#include "replay/pack.hpp"

namespace navsim {
namespace {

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

}  // namespace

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

  const Scenario* scenario;
  Session session;
  Judge judge;
  std::span<const TimedCommand> coming;
  std::span<const TimedCommand> last;
  std::vector<std::int64_t> counts = std::vector<std::int64_t>(std::variant_size_v<Event>);
};

std::unique_ptr<Playback::State> Playback::State::load(const Scenario& scenario, std::istream& in,
                                                       const std::filesystem::path& name) {
  try {
    const SealedReader file(in, name, kSaveFormat);
    const std::string content = file.read(0, file.size());
    std::uint64_t past = 0;
    std::vector<std::int64_t> counts;
    std::vector<Tally> tallies;
    std::string_view world;
    Unpacker(content).all(past, counts, tallies, world);
    const auto is_count = [](std::int64_t count) { return count >= 0 && count < std::int64_t{1} << 62U; };
    require(std::ranges::all_of(counts, is_count) && std::ranges::all_of(tallies, is_count, &Tally::count));

    auto state = std::make_unique<State>(scenario, World::load(std::as_bytes(std::span(world))));
    if (past != past_fingerprint(scenario, state->session.world().tick())) {
      fail_in(name,
              fmt::format("it was saved from another scenario, seed or settings; only `ticks`, `expect` and "
                          "the commands after tick {} may differ",
                          state->session.world().tick()));
    }
    counts.resize(state->counts.size());
    state->counts = counts;
    state->judge.resume(tallies, state->session.world());
    return state;
  } catch (const SnapshotError& error) {
    fail_in(name, error.what());
  } catch (const Damaged&) {
    fail_in(name, "the snapshot is damaged");
  }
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
  state.last = state.session.apply_due(state.coming);
  state.session.step();
  state.session.forget_through(world().tick());  // The scenario has these commands already.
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
  file.seal();
}

World& Playback::world() { return state_->session.world(); }
const World& Playback::world() const { return state_->session.world(); }
std::span<const TimedCommand> Playback::last_commands() const { return state_->last; }
std::span<const std::int64_t> Playback::event_counts() const { return state_->counts; }
std::vector<ExpectationResult> Playback::results() const {
  return state_->judge.results(state_->session.world());
}

std::vector<ExpectationResult> Playback::failures() const {
  std::vector<ExpectationResult> failed = results();
  std::erase_if(failed, [](const ExpectationResult& result) { return result.outcome != Standing::kFailed; });
  return failed;
}

}  // namespace navsim
