#include "replay/causes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/text.hpp"
#include "replay/command_difference.hpp"
#include "replay/difference.hpp"
#include "replay/tree_difference.hpp"

namespace navsim {
namespace {

const FlightRecording::Snapshot* stored_state(const RunFile& run, Tick tick) {
  return run.scenario && run.scenario->flight ? run.scenario->flight->snapshot_at(tick) : nullptr;
}

/// state_cause(), with the NPC's name in `world`, and with the file's name if a stored state is damaged.
std::optional<Cause> named_cause(const World& world, std::span<const std::byte> expected,
                                 std::span<const std::byte> actual, const std::filesystem::path& file) {
  try {
    std::optional<Cause> cause = state_cause(world.tick(), expected, actual);
    if (const std::optional<NpcId> npc = cause ? blamed_npc(cause->difference) : std::nullopt) {
      cause->difference.label = label_of(world, *npc).name;
    }
    return cause;
  } catch (const SnapshotError& error) {
    fail_in(file, error.what());
  }
}

void play_tick(World& world, const Scenario& run) {
  for (const TimedCommand& due :
       std::ranges::equal_range(run.commands, world.tick() + 1, {}, &TimedCommand::tick)) {
    world.apply(due.command);
  }
  world.step();
}

/// A run that is played once more.
class Rerun {
 public:
  Rerun(const RunFile& run, const HostOptions& host) : run_(&run), playback_(*run.scenario) {
    playback_.world().configure(host);
  }

  const World& world_at(Tick tick) {
    while (playback_.world().tick() < tick) {
      playback_.step();
    }
    return playback_.world();
  }
  /// As the game had it, if it was stored, and otherwise as the replay gives it.
  std::vector<std::byte> state_at(Tick tick) {
    const FlightRecording::Snapshot* const stored = stored_state(*run_, tick);
    return stored != nullptr ? stored->bytes : world_at(tick).save();
  }

 private:
  const RunFile* run_;
  Playback playback_;
};

std::string start_note(const Cause& cause, const RunFile& expected, const RunFile& actual) {
  const Tick tick = cause.difference.tick;
  if (tick == 0 || cause.difference.part == "setting") {
    return "The two runs were not set up alike.";
  }
  const bool has_snapshot = expected.kind == RunKind::kSnapshot || actual.kind == RunKind::kSnapshot;
  return fmt::format("The states differ already in tick {}, {}, so the difference arose then or earlier. {}",
                     tick, has_snapshot ? "that of the snapshot" : "the first that both files have",
                     has_snapshot ? "Recordings of both runs would show when and how."
                                  : "A recorder that keeps more ticks would show when and how.");
}

/// Plays both runs in lockstep. A difference is a suspect until the two states are equal again.
class Lockstep {
 public:
  Lockstep(const RunFile& expected, const RunFile& actual, const HostOptions& host)
      : expected_(&expected), actual_(&actual), a_(expected, host), b_(actual, host) {}

  std::vector<Suspect> run(const SharedTicks& ticks) {
    // A run's first snapshot has been checked on loading, so only the run that starts earlier can be at fault.
    start_ = named_cause(a_.world_at(ticks.first), a_.state_at(ticks.first), b_.state_at(ticks.first),
                         (expected_->first_tick < ticks.first ? expected_ : actual_)->file);
    const Tick last = ticks.parted.value_or(ticks.last);
    for (Tick tick = ticks.first + 1; tick <= last; ++tick) {
      std::optional<CommandDifference> found =
          command_difference(*expected_->scenario, *actual_->scenario, tick);
      if (found) {
        acquit_if_equal(tick - 1, ticks);
        if (start_ && differing_.empty() && have_same_effect(tick)) {
          pass_over(*found);
        } else {
          note(std::move(*found));
        }
      }
      if (found || tick == last || stored_state(*expected_, tick) != nullptr ||
          stored_state(*actual_, tick) != nullptr) {
        acquit_if_equal(tick, ticks);
      }
    }
    if (expected_->kind == RunKind::kSnapshot && actual_->kind == RunKind::kSnapshot && !start_) {
      if (auto queued = command_difference(*expected_->scenario, *actual_->scenario, ticks.last + 1)) {
        note(std::move(*queued));
      }
    }
    return suspects();
  }

 private:
  void note(CommandDifference found) {
    differing_.resize(std::min<std::size_t>(differing_.size(), 1));
    differing_.push_back(std::move(found));
    ++count_;
  }

  void pass_over(const CommandDifference& found) {
    if (harmless_.empty()) {
      harmless_ = fmt::format("The commands differ in tick {} to no lasting effect: {}", found.difference.tick,
                              found.note);
    }
  }

  /// For runs that are apart already: whether B's commands would have done to A what its own did.
  bool have_same_effect(Tick tick) {
    World trial = a_.world_at(tick - 1);
    play_tick(trial, *actual_->scenario);
    return trial.checksum() == a_.world_at(tick).checksum();
  }

  void acquit_if_equal(Tick tick, const SharedTicks& ticks) {
    if (tick == ticks.first || (differing_.empty() && !start_) ||
        a_.world_at(tick).checksum() != b_.world_at(tick).checksum()) {
      return;
    }
    if (!differing_.empty()) {
      pass_over(differing_.front());
    }
    differing_.clear();
    count_ = 0;
    start_.reset();
  }

  std::vector<Suspect> suspects() {
    std::vector<Suspect> all;
    if (count_ > 0) {
      all.push_back({Cause{.difference = differing_.front().difference}, differing_.front().note});
    }
    if (start_ && start_->difference.field != "digest") {
      start_->is_certain = start_->is_certain || start_->difference.tick == 0;
      all.push_back({start_, start_note(*start_, *expected_, *actual_)});
    }
    if (count_ > 1) {
      all.push_back(
          {std::nullopt, fmt::format("The commands differ in {} ticks. The last is tick {}: {}", count_,
                                     differing_.back().difference.tick, differing_.back().note)});
    }
    if (!harmless_.empty()) {
      all.push_back({std::nullopt, harmless_});
    }
    return all;
  }

  const RunFile* expected_;
  const RunFile* actual_;
  Rerun a_;
  Rerun b_;
  std::optional<Cause> start_;
  std::int64_t count_ = 0;  ///< Of the ticks with differing commands since the states were last equal.
  std::vector<CommandDifference> differing_;  ///< The first and the last of those.
  std::string harmless_;
};

/// What a flight recording's commands make of one of its snapshots by the tick of the next.
struct Stretch {
  World world;
  std::optional<Tick> departure;  ///< The first tick whose digest is not the one that the game saw.
};

/// Nothing if a fault has left the snapshot unplayable.
std::optional<Stretch> replay_stretch(const Scenario& run, const FlightRecording::Snapshot& from, Tick to,
                                      const HostOptions& host) try {
  Stretch stretch{World::load(from.bytes), std::nullopt};
  World& world = stretch.world;
  world.configure(host);
  for (Tick tick = from.tick + 1; tick <= to; ++tick) {
    play_tick(world, run);
    if (const auto* const seen = run.flight->digest_at(tick);
        seen != nullptr && seen->digest != world.digest()) {
      stretch.departure = stretch.departure.value_or(tick);
    }
  }
  return stretch;
} catch (const SnapshotError&) {
  return std::nullopt;
}

/// Replays a flight recording against its own snapshots, and finds the first change that no command made.
/// One from before the shared ticks counts only if the runs may be apart when those start.
std::optional<Suspect> stray_change(const RunFile& run, const RunFile& other, bool is_expected,
                                    const SharedTicks& ticks, bool starts_apart, const HostOptions& host) {
  const std::vector<FlightRecording::Snapshot>& snapshots = run.scenario->flight->snapshots;
  const Tick last = ticks.parted.value_or(ticks.last);
  for (std::size_t i = 1; i < snapshots.size() && snapshots[i - 1].tick < last; ++i) {
    const auto& [tick, stored] = snapshots[i];
    if (tick <= ticks.first && !starts_apart) {
      continue;
    }
    // If the two states are equal in this tick, whatever happened before it happened to both.
    if (const auto* const theirs = stored_state(other, tick); theirs != nullptr && theirs->bytes == stored) {
      continue;
    }
    const std::optional<Stretch> replay = replay_stretch(*run.scenario, snapshots[i - 1], tick, host);
    const Tick seen = replay ? replay->departure.value_or(tick) : tick;
    // If the runs part while this one is still true to its replay, the reason is another.
    if (!replay || (seen > last && (replay->departure || ticks.parted))) {
      continue;
    }
    const std::vector<std::byte> replayed = replay->world.save();
    if (auto cause = named_cause(replay->world, is_expected ? stored : replayed,
                                 is_expected ? replayed : stored, run.file)) {
      cause->difference.tick = seen;
      return Suspect{
          cause,
          fmt::format("Something other than a command changed {}'s world between ticks {} and {}, such as a "
                      "wrong restore, a stray write, a command that record() did not see, or another "
                      "rounding mode. The values are of tick {}, in its snapshot and in its replay.",
                      is_expected ? 'A' : 'B', snapshots[i - 1].tick, seen, tick)};
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<Suspect> find_suspects(const RunFile& expected, const RunFile& actual, const SharedTicks& ticks,
                                   const HostOptions& host) {
  std::vector<Suspect> suspects;
  if (expected.scenario && actual.scenario) {
    suspects = Lockstep(expected, actual, host).run(ticks);
  }
  const bool starts_apart =
      ticks.parted == ticks.first || std::ranges::any_of(suspects, [](const Suspect& one) {
        return one.cause && one.cause->difference.part != "command";
      });
  std::vector<Suspect> strays;
  for (const bool is_expected : {true, false}) {
    const RunFile& run = is_expected ? expected : actual;
    if (run.kind != RunKind::kFlight) {
      continue;
    }
    if (std::optional<Suspect> found =
            stray_change(run, is_expected ? actual : expected, is_expected, ticks, starts_apart, host)) {
      strays.push_back(std::move(*found));
    }
  }
  if (strays.size() == 2 && strays[1].cause->difference.tick < strays[0].cause->difference.tick) {
    std::swap(strays[0], strays[1]);
  }
  // They go before a difference in the starting state only if they are older, and so explain it.
  const auto place = std::ranges::find_if(suspects, [&](const Suspect& one) {
    return !one.cause || (one.cause->difference.part != "command" && !strays.empty() &&
                          strays.front().cause->difference.tick <= ticks.first);
  });
  suspects.insert(place, strays.begin(), strays.end());
  return suspects;
}

}  // namespace navsim
