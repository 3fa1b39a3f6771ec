// Finding a run's failures, and the smallest scenario that keeps one.
#include <algorithm>

#include <fmt/format.h>

#include "formats/symbol_table.hpp"
#include "formats/text.hpp"
#include "replay/invariants.hpp"

namespace navsim {
namespace {

constexpr std::string_view kExpectKind = "expect_";
constexpr std::string_view kSetupKind = "setup";

/// If `until` names an invariant, the run ends as soon as that is broken.
std::vector<Failure> play_for_failures(const Scenario& scenario, bool checks_invariants,
                                       std::string_view until) {
  Playback playback(scenario);
  playback.world().configure({.validate = checks_invariants});
  Invariants invariants;
  for (;;) {
    if (checks_invariants) {
      invariants.check(tick_state_of(playback));
    }
    if (playback.world().tick() >= scenario.ticks ||
        std::ranges::count(invariants.failures(), until, &Failure::kind) != 0) {
      break;
    }
    try {
      playback.step();
    } catch (const InvariantError& error) {
      return {{.kind = "state", .tick = playback.world().tick(), .message = error.what()}};
    }
  }
  std::vector<Failure> failures = invariants.failures();
  const std::vector<ExpectationResult> results = playback.results();
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (results[i].outcome == Standing::kFailed) {
      failures.push_back({.kind = fmt::format("{}{}", kExpectKind, i + 1),
                          .tick = results[i].tick.value_or(0),
                          .message = fmt::format("{}: {}", results[i].expectation, results[i].detail)});
    }
  }
  return failures;
}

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

class Shrinker {
 public:
  Shrinker(const Scenario& scenario, const Failure& failure) : best_(scenario), failure_(failure) {
    best_.files.clear();
    best_.expect.clear();
    if (failure.kind.starts_with(kExpectKind)) {
      const double place = parse_number(std::string_view(failure.kind).substr(kExpectKind.size())).value_or(0);
      best_.expect = {scenario.expect.at(static_cast<std::size_t>(place) - 1)};
      failure_.kind = fmt::format("{}1", kExpectKind);
      // To tell too many events from too few, run again with no minimum: only too many still fail then.
      Scenario cut = best_;
      cut.ticks = failure.tick;
      auto* const event = std::get_if<EventExpectation>(cut.expect.data());
      if (event != nullptr) {
        event->min = 0;
      }
      is_shortfall_ = event == nullptr || play_for_failures(cut, false, "").empty();
    }
  }

  Scenario run() {
    if (failure_.kind == kSetupKind || !attempt(best_)) {
      return best_;
    }
    const World start(best_.setup);
    Scenario apart = best_;
    apart.setup.npcs =
        one_by_one(best_.setup.npcs, [&](NpcId id) { return start.npc(id).value_or(NpcState{}).pos; });
    apart.setup.bugs =
        one_by_one(best_.setup.bugs, [&](BugId id) { return start.bug(id).value_or(BugState{}).cell; });
    attempt(std::move(apart));
    for (int before = -1; before != successes_;) {
      before = successes_;
      thin([](Scenario& scenario) -> auto& { return scenario.setup.bugs; });
      thin([](Scenario& scenario) -> auto& { return scenario.setup.npcs; });
      if (!is_shortfall_) {
        thin([](Scenario& scenario) -> auto& { return scenario.commands; });
        thin([](Scenario& scenario) -> auto& { return scenario.setup.doors; });
      }
    }
    return best_;
  }

 private:
  static constexpr int kMostAttempts = 2000;

  /// Delta debugging: tries to drop all, then each half, each quarter and so on.
  void thin(const auto& list_of) {
    for (std::size_t size = list_of(best_).size(); size > 0; size = size == 1 ? 0 : (size + 1) / 2) {
      for (std::size_t first = 0; first < list_of(best_).size() && attempts_ < kMostAttempts;) {
        Scenario candidate = best_;
        auto& list = list_of(candidate);
        list.erase(list.begin() + first, list.begin() + std::min(first + size, list.size()));
        first += attempt(std::move(candidate)) ? 0 : size;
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
    std::vector<Failure> failures;
    try {
      failures = play_for_failures(candidate, candidate.expect.empty(), failure_.kind);
    } catch (const InputError&) {
      return false;
    }
    const auto same = std::ranges::find(failures, failure_.kind, &Failure::kind);
    if (same == failures.end() || (is_shortfall_ && same->message != failure_.message)) {
      return false;
    }
    candidate.ticks = is_shortfall_ && std::holds_alternative<EventExpectation>(candidate.expect.front())
                          ? candidate.ticks
                          : same->tick;
    std::erase_if(candidate.commands,
                  [&](const TimedCommand& timed) { return timed.tick > candidate.ticks && !spawns(timed); });
    best_ = std::move(candidate);
    ++successes_;
    return true;
  }

  /// Such a command is kept even after the last tick, since an earlier entry may refer to what it adds.
  static bool spawns(const TimedCommand& timed) {
    return std::visit([](const auto& command) { return requires { command.id; }; }, timed.command);
  }

  Scenario best_;
  Failure failure_;
  /// The failure is an event that never came, or an agent in the wrong state. Removing the command that should
  /// have caused it would also fail the expectation, and show nothing. So commands and doors are kept, and the
  /// failure's message must stay exactly the same.
  bool is_shortfall_ = false;
  int attempts_ = 0;
  int successes_ = 0;
};

}  // namespace

std::vector<Failure> find_failures(const Scenario& scenario) {
  try {
    return play_for_failures(scenario, true, "");
  } catch (const InputError& error) {
    return {{.kind = std::string(kSetupKind), .message = error.what()}};
  }
}

Scenario shrink(const Scenario& scenario, const Failure& failure) { return Shrinker(scenario, failure).run(); }

}  // namespace navsim
