#include "replay/failures.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "replay/files.hpp"
#include "replay/invariants.hpp"

namespace navsim {
namespace {

constexpr std::string_view kSealStart = "# A sweep replaces this file only if it is unedited: ";

std::vector<Failure> failures_so_far(const Playback& playback, const Invariants& invariants) {
  std::vector<Failure> failures = invariants.failures();
  const std::vector<ExpectationResult> results = playback.results();
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (results[i].outcome == Standing::kFailed) {
      failures.push_back({.kind = fmt::format("{}{}", kExpectKind, i + 1),
                          .tick = results[i].tick.value_or(0),
                          .message = fmt::format("{}: {}", results[i].expectation, results[i].detail),
                          .npc = results[i].npc});
    }
  }
  return failures;
}

std::string sealed_test_case(std::string_view first_line, std::string_view body) {
  Checksum checksum;
  checksum.add(first_line);
  checksum.add(body);
  return fmt::format("{}\n{}{}\n{}", first_line, kSealStart, to_hex(checksum.value()), body);
}

}  // namespace

std::vector<Failure> play_for_failures(const Scenario& scenario, const FailureSearch& search) {
  Playback playback(scenario);
  World& world = playback.world();
  world.configure({.validate = search.validates});
  Invariants invariants;
  std::vector<Failure> known;
  for (;;) {
    const std::size_t broken = invariants.failures().size();
    if (search.checks_invariants) {
      invariants.check(tick_state_of(playback));
    }
    const bool is_over = world.tick() >= scenario.ticks;
    if (is_over || world.tick() % world.tick_rate() == 0 || invariants.failures().size() > broken) {
      known = failures_so_far(playback, invariants);
    }
    if (!search.goes_on(world, known) || is_over) {
      return is_over ? known : failures_so_far(playback, invariants);
    }
    try {
      playback.step();
    } catch (const InvariantError& error) {
      known.push_back({.kind = std::string(kStateKind), .tick = world.tick(), .message = error.what()});
      return known;
    }
  }
}

std::vector<Failure> find_failures(const Scenario& scenario, const ShouldStop& should_stop,
                                   const std::function<void(const Failure&)>& on_failure) {
  std::set<std::string> told;
  const auto tell = [&](const std::vector<Failure>& failures) {
    for (auto failure = failures.begin();
         on_failure && told.size() < failures.size() && failure != failures.end(); ++failure) {
      if (told.insert(failure->kind).second) {
        on_failure(*failure);
      }
    }
  };
  bool has_started = false;
  const auto goes_on = [&](const World& /*world*/, const std::vector<Failure>& known) {
    has_started = true;
    tell(known);
    return !should_stop || !should_stop();
  };
  std::vector<Failure> failures;
  try {
    failures = play_for_failures(scenario, {.goes_on = goes_on});
  } catch (const InputError& error) {
    if (has_started) {  // It is the caller's own error, such as a file that it could not write.
      throw;
    }
    failures = {{.kind = std::string(kSetupKind), .message = error.what()}};
  }
  tell(failures);
  return failures;
}

std::vector<Failure> find_failures(const Scenario& scenario) { return find_failures(scenario, {}, {}); }

std::string to_test_case(const Scenario& scenario, std::string_view kind, bool is_shrunk) {
  const std::string replay =
      scenario.expect.empty() ? fmt::format("sweep FILE --seeds {}", scenario.setup.seed) : "run FILE";
  return sealed_test_case(fmt::format("# {} from a failure of the kind {}. To see it: navsim {}",
                                      is_shrunk ? "Shrunk" : "Not yet fully shrunk", kind, replay),
                          to_yaml(scenario));
}

bool is_unedited_test_case(std::string text) {
  std::erase(text, '\r');
  const std::string_view lines = text;
  const std::size_t first_end = lines.find('\n');
  const std::size_t second_end = lines.find('\n', first_end + 1);
  return second_end != std::string_view::npos &&
         lines == sealed_test_case(lines.substr(0, first_end), lines.substr(second_end + 1));
}

}  // namespace navsim
