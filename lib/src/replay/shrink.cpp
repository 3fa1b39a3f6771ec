// The smallest scenario that keeps a failure.
#include <algorithm>
#include <limits>
#include <map>

#include <fmt/format.h>

#include "formats/symbol_table.hpp"
#include "formats/text.hpp"
#include "replay/agents.hpp"
#include "replay/failures.hpp"
#include "replay/judge.hpp"

namespace navsim {
namespace {

/// Splits each group into single agents, at the places that the seed gave them, so that each can be removed.
template <class Spawn, class Place>
std::vector<Spawn> one_by_one(const std::vector<Spawn>& groups, const Place& place_of) {
  std::vector<Spawn> members;
  for (const Spawn& group : groups) {
    for (std::int32_t i = 0; i < group.count.value_or(1); ++i) {
      Spawn& member = members.emplace_back(group);
      member.id = static_cast<decltype(group.id)>(static_cast<std::uint32_t>(group.id) + i);
      member.at = place_of(member.id);
      member.count.reset();
      member.area.reset();
    }
  }
  return members;
}

/// Takes removed NPCs out of a command's list. If none would be left, the list stays, and drop_dangling() then
/// drops the whole command.
void drop_from_squad(TimedCommand& timed, const SymbolTable& symbols) {
  const auto is_there = [&](const NpcRef& npc) {
    return symbols.check(TimedCommand{.command = Replan{.npc = {npc}}}).empty();
  };
  const auto drop = [&](auto& command) {
    if constexpr (requires { command.npc; }) {
      if (!timed.unchecked && std::ranges::any_of(command.npc, is_there)) {
        std::erase_if(command.npc, std::not_fn(is_there));
      }
    }
  };
  std::visit(drop, timed.command);
}

/// Drops the commands and orders that refer to something removed. Returns false if the expectation does.
bool drop_dangling(Scenario& scenario) {
  for (;;) {
    const SymbolTable symbols(scenario);
    const auto dangles = [&](const auto& entry) { return !symbols.check(entry).empty(); };
    for (SpawnNpc& npc : scenario.setup.npcs) {
      npc.order = dangles(npc) ? std::nullopt : npc.order;
    }
    for (TimedCommand& timed : scenario.commands) {
      drop_from_squad(timed, symbols);
    }
    if (std::erase_if(scenario.commands, dangles) == 0) {
      return std::ranges::none_of(scenario.expect, dangles);
    }
  }
}

/// The expectation that an isolated scenario fails, if it is of this kind.
template <class Kind>
const Kind* failing(const Scenario& scenario) {
  return scenario.expect.empty() ? nullptr : std::get_if<Kind>(scenario.expect.data());
}

/// Whether the failure is an event that never came, an agent in the wrong state, or a metric out of bounds.
/// Removing the command that should have prevented it would also fail the expectation, and show nothing.
bool is_shortfall(const Scenario& isolated, const Failure& failure) {
  return !isolated.expect.empty() && (failing<EventExpectation>(isolated) == nullptr ||
                                      failure.message.find(kOneTooMany) == std::string::npos);
}

/// Ends the scenario with its failure, unless it takes the whole run to show that something never came.
void cut_after(Scenario& isolated, const Failure& failure) {
  if (failure.kind == kSetupKind ||
      (failing<EventExpectation>(isolated) != nullptr && is_shortfall(isolated, failure))) {
    return;
  }
  isolated.ticks = failure.tick;
  // A command that adds something is kept even after the last tick, since an earlier entry may refer to it.
  const auto adds = [](const auto& command) { return requires { command.id; }; };
  std::vector<TimedCommand> all = isolated.commands;
  std::erase_if(isolated.commands, [&](const TimedCommand& timed) {
    return timed.tick > isolated.ticks && !std::visit(adds, timed.command);
  });
  if (!isolated.expect.empty() && !SymbolTable(isolated).check(isolated.expect.front()).empty()) {
    isolated.commands = std::move(all);  // The expectation names the label of a later one.
  }
}

/// Guesses which NPCs a failure needs, from one run of it.
class Suspects {
 public:
  Suspects(const Scenario& isolated, const Failure& failure) : blamed_(failure.npc) {
    if (const auto* const expected = failing<EventExpectation>(isolated);
        expected != nullptr && !is_shortfall(isolated, failure)) {
      counted_event_ = std::ranges::find(event_names(), expected->event) - event_names().begin();
    }
  }

  void observe(const World& world) {
    if (counted_event_ && world.event_counts()[*counted_event_] > 0) {
      for (const Event& event : world.events()) {
        if (const auto npc = event.index() == counted_event_ ? subject_of<NpcId>(event) : std::nullopt) {
          note(*npc, -1);
        }
      }
    }
    const bool is_due = blamed_ && world.tick() % ((world.tick_rate() + 3) / 4) == 0;
    if (const std::optional<NpcState> centre = is_due ? world.npc(*blamed_) : std::nullopt) {
      for (const NpcState& npc : world.npcs()) {
        note(npc.id, ground_distance(npc.pos, centre->pos) + std::abs(npc.pos.z - centre->pos.z));
      }
    }
  }

  /// The lower, the likelier: the NPC that the failure is about, those whose events it counts, and then the
  /// rest by how near they ever came to the first.
  [[nodiscard]] double rank_of(NpcId npc) const {
    const auto found = ranks_.find(npc);
    const double rank = found != ranks_.end() ? found->second : std::numeric_limits<double>::max();
    return npc == blamed_ ? -2 : rank;
  }

 private:
  void note(NpcId npc, double rank) {
    double& least = ranks_.try_emplace(npc, rank).first->second;
    least = std::min(least, rank);
  }

  std::optional<NpcId> blamed_;
  std::optional<std::size_t> counted_event_;
  std::map<NpcId, double> ranks_;
};

class Shrinker {
 public:
  Shrinker(const Scenario& scenario, const Failure& failure, const ShouldStop& should_stop,
           const ShrinkProgress& progress)
      : best_(isolate(scenario, failure)),
        failure_(failure),
        is_shortfall_(is_shortfall(best_, failure)),
        last_tick_(std::min(scenario.ticks, best_.ticks + best_.ticks / 4)),
        suspects_(best_, failure),
        should_stop_(&should_stop),
        progress_(&progress) {
    if (!best_.expect.empty()) {
      failure_.kind = fmt::format("{}1", kExpectKind);
    }
  }

  Scenario run() {
    if (failure_.kind == kSetupKind || !attempt(best_)) {
      return best_;
    }
    most_work_ = std::max(kLeastWork, kMostRuns * work_);
    const World start(best_.setup);
    Scenario apart = best_;
    apart.setup.npcs =
        one_by_one(best_.setup.npcs, [&](NpcId id) { return start.npc(id).value_or(NpcState{}).pos; });
    apart.setup.bugs =
        one_by_one(best_.setup.bugs, [&](BugId id) { return start.bug(id).value_or(BugState{}).cell; });
    keep_likeliest(std::move(apart));
    for (int before = -1; before != successes_;) {
      before = successes_;
      thin([](Scenario& scenario) -> auto& { return scenario.setup.bugs; });
      if (!is_shortfall_) {
        thin([](Scenario& scenario) -> auto& { return scenario.commands; });
        thin([](Scenario& scenario) -> auto& { return scenario.setup.doors; });
        thin([](Scenario& scenario) -> auto& { return scenario.setup.links; });
      }
      thin([](Scenario& scenario) -> auto& { return scenario.setup.npcs; });
    }
    std::ranges::sort(best_.setup.npcs, {}, &SpawnNpc::id);
    return best_;
  }

 private:
  // The effort is bounded in work, not in time, so that the result is the same on every machine. The unit is
  // one agent for one tick.
  static constexpr std::int64_t kLeastWork = 8'000'000;
  static constexpr std::int64_t kMostRuns = 20;  ///< Times the work of the failing run, if that is more.
  static constexpr std::int64_t kWorkOfATick = 4;
  static constexpr int kMostAttempts = 2000;

  [[nodiscard]] double spent() const {
    return std::max(static_cast<double>(work_) / static_cast<double>(most_work_),
                    static_cast<double>(attempts_) / kMostAttempts);
  }
  [[nodiscard]] bool is_stopped() const { return *should_stop_ && (*should_stop_)(); }
  [[nodiscard]] bool may_go_on() const { return spent() < 1 && !is_stopped(); }

  /// Looks for the fewest of the likeliest NPCs that still fail, by doubling and then by bisection. That takes
  /// few trials, and the first are small and so cheap.
  void keep_likeliest(Scenario apart) {
    std::vector<SpawnNpc> npcs = std::exchange(apart.setup.npcs, {});
    std::ranges::sort(npcs, {},
                      [&](const SpawnNpc& npc) { return std::pair{suspects_.rank_of(npc.id), npc.id}; });
    const auto fails_with = [&](std::size_t count) {
      Scenario candidate = apart;
      candidate.setup.npcs.assign(npcs.begin(), npcs.begin() + static_cast<std::ptrdiff_t>(count));
      return attempt(std::move(candidate));
    };
    std::size_t too_few = 0;
    std::size_t enough = std::min<std::size_t>(1, npcs.size());
    while (!fails_with(enough)) {
      if (enough == npcs.size() || !may_go_on()) {
        return;
      }
      too_few = std::exchange(enough, std::min(2 * enough, npcs.size()));
    }
    while (enough - too_few > 1 && may_go_on()) {
      const std::size_t middle = (too_few + enough) / 2;
      (fails_with(middle) ? enough : too_few) = middle;
    }
  }

  /// Delta debugging: tries to drop all, then each half, each quarter and so on, from the end of the list.
  void thin(const auto& list_of) {
    for (std::size_t size = list_of(best_).size(); size > 0; size = size == 1 ? 0 : (size + 1) / 2) {
      for (std::size_t kept = 0; kept < list_of(best_).size() && may_go_on();) {
        Scenario candidate = best_;
        auto& list = list_of(candidate);
        list.erase(list.end() - std::min(kept + size, list.size()), list.end() - kept);
        kept += attempt(std::move(candidate)) ? 0 : size;
      }
    }
  }

  /// If the candidate fails in the same way, it becomes the best so far, cut off at the tick of its failure.
  bool attempt(Scenario candidate) {
    ++attempts_;
    const bool is_empty = candidate.setup.npcs.empty() && candidate.setup.bugs.empty();
    if (!drop_dangling(candidate) || (is_shortfall_ && is_empty && candidate.commands.empty())) {
      return false;
    }
    candidate.ticks = is_shortfall_ ? candidate.ticks : last_tick_;
    const std::optional<Failure> same = play(candidate);
    if (same) {
      cut_after(candidate, *same);
      best_ = std::move(candidate);
      ++successes_;
    }
    if (*progress_) {
      (*progress_)(best_, std::min(spent(), 1.0));
    }
    return same.has_value();
  }

  std::optional<Failure> play(const Scenario& candidate) {
    constexpr std::int64_t kCellsInWork = 32;
    work_ += std::ssize(candidate.setup.map.cells) / kCellsInWork + std::ssize(candidate.commands);
    std::int64_t steps = 0;
    const auto goes_on = [&](const World& world, const std::vector<Failure>& known) {
      const std::int64_t before = std::exchange(steps, world.work().npc_steps + world.work().bug_steps);
      work_ += steps - before + kWorkOfATick;
      if (attempts_ == 1) {
        suspects_.observe(world);
      }
      // The message of a shortfall may yet change, as when the event comes too late.
      return !is_stopped() && (is_shortfall_ || std::ranges::count(known, failure_.kind, &Failure::kind) == 0);
    };
    const bool is_state = failure_.kind == kStateKind;
    try {
      for (const Failure& found :
           play_for_failures(candidate, {.checks_invariants = candidate.expect.empty() && !is_state,
                                         .validates = is_state,
                                         .goes_on = goes_on})) {
        if (found.kind == failure_.kind && is_like_the_first(found)) {
          return found;
        }
      }
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): what is left makes no world.
    }
    return std::nullopt;
  }

  /// A shortfall must keep its very message, but for the value of a metric that is too high.
  [[nodiscard]] bool is_like_the_first(const Failure& found) const {
    if (!is_shortfall_) {
      return !is_shortfall(best_, found);
    }
    return found.message == failure_.message ||
           (found.message.ends_with(kAboveMax) && failure_.message.ends_with(kAboveMax));
  }

  Scenario best_;
  Failure failure_;
  bool is_shortfall_;  ///< Then the commands, doors and links are kept.
  Tick last_tick_;     ///< With fewer agents, the failure may come a little later than it did.
  Suspects suspects_;
  const ShouldStop* should_stop_;
  const ShrinkProgress* progress_;
  std::int64_t work_ = 0;
  std::int64_t most_work_ = std::numeric_limits<std::int64_t>::max();
  int attempts_ = 0;
  int successes_ = 0;
};

}  // namespace

Scenario isolate(const Scenario& scenario, const Failure& failure) {
  Scenario isolated = scenario;
  isolated.files.clear();
  isolated.expect.clear();
  if (failure.kind.starts_with(kExpectKind)) {
    const double place = parse_number(std::string_view(failure.kind).substr(kExpectKind.size())).value_or(0);
    isolated.expect = {scenario.expect.at(static_cast<std::size_t>(place) - 1)};
  }
  cut_after(isolated, failure);
  return isolated;
}

Scenario shrink(const Scenario& scenario, const Failure& failure, const ShouldStop& should_stop,
                const ShrinkProgress& progress) {
  return Shrinker(scenario, failure, should_stop, progress).run();
}

Scenario shrink(const Scenario& scenario, const Failure& failure) { return shrink(scenario, failure, {}, {}); }

}  // namespace navsim
