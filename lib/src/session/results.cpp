#include "session/results.hpp"

#include <map>
#include <string>

namespace navsim {
namespace {

/// The `step_bug` commands that the bugs phase has yet to decide. A bug's are in the order that they came in.
using OpenSteps = std::multimap<BugId, CommandResult*>;

/// The bugs phase takes each bug's steps in order. It answers a step either with BugAdvanced, or with
/// CommandRejected followed by a BugPathNeeded that names the bug.
void decide_steps(OpenSteps& steps, std::span<const Event> events) {
  const auto decide = [&](BugId bug, std::optional<CommandRejected> rejection) {
    if (const auto step = steps.lower_bound(bug); step != steps.end() && step->first == bug) {
      step->second->rejection = std::move(rejection);
      steps.erase(step);
    }
  };
  for (std::size_t i = 0; i < events.size() && !steps.empty(); ++i) {
    if (const auto* const advanced = std::get_if<BugAdvanced>(&events[i])) {
      decide(advanced->bug, std::nullopt);
    } else if (const auto* const rejection = std::get_if<CommandRejected>(&events[i]);
               rejection != nullptr && rejection->command == StepBug::kName) {
      decide(std::get<BugPathNeeded>(events[i + 1]).bug, *rejection);
    }
  }
}

}  // namespace

std::vector<CommandResult> results_of_commands(const World& world, std::span<const TimedCommand> commands) {
  std::vector<CommandResult> results(commands.size());
  std::span<const Event> later_events = world.events();
  OpenSteps steps;
  for (std::size_t i = 0; i < commands.size(); ++i) {
    const std::span<const Event> events = world.events_of_command(i);
    later_events = later_events.subspan(events.size());
    const auto* const rejection = events.empty() ? nullptr : std::get_if<CommandRejected>(&events.back());
    if (rejection != nullptr) {
      results[i].rejection = *rejection;
    } else if (const auto* const step = std::get_if<StepBug>(&commands[i].command)) {
      // This result stands if the bug exits or is removed before its step, for which there is no event.
      results[i].rejection = {.command = std::string(StepBug::kName),
                              .reason = Rejection::kNotFound,
                              .message = "the bug left the world before this step"};
      steps.emplace(step->bug, &results[i]);
    } else if (const auto* const removal = std::get_if<Remove>(&commands[i].command);
               removal != nullptr && removal->bug) {
      steps.erase(*removal->bug);
    }
  }
  decide_steps(steps, later_events);
  return results;
}

}  // namespace navsim
