#include "replay/command_difference.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "formats/writer.hpp"
#include "replay/difference.hpp"
#include "replay/tree_difference.hpp"

namespace navsim {
namespace {

/// A command that one run lacks, and gets within this many seconds, is late and not missing.
constexpr Tick kLateSeconds = 5;

/// One run's commands in one tick.
struct TickCommands {
  std::span<const TimedCommand> commands;
  std::vector<std::string> texts;

  TickCommands(const Scenario& run, Tick tick)
      : commands(std::ranges::equal_range(run.commands, tick, {}, &TimedCommand::tick)) {
    for (const TimedCommand& timed : commands) {
      texts.push_back(to_yaml(timed.command));
    }
  }

  /// The places of the commands that are left when each of the other's has been struck out.
  [[nodiscard]] std::vector<std::size_t> surplus_over(const TickCommands& other) const {
    std::map<std::string_view, std::int64_t> unmatched;
    std::ranges::for_each(other.texts, [&](const std::string& text) { ++unmatched[text]; });
    std::vector<std::size_t> surplus;
    for (std::size_t place = 0; place < texts.size(); ++place) {
      if (--unmatched[texts[place]] < 0) {
        surplus.push_back(place);
      }
    }
    return surplus;
  }

  [[nodiscard]] std::string quoted(std::size_t place) const { return abridged(texts[place]); }
  [[nodiscard]] std::string field(std::size_t place, std::string_view suffix) const {
    return fmt::format("{}{}", kind_name(commands[place].command), suffix);
  }
};

/// The first tick after `tick` in which `late` has this command and `early` does not.
std::optional<Tick> late_tick(const std::string& text, const Scenario& early, const Scenario& late, Tick tick) {
  const Tick horizon = tick + kLateSeconds * late.setup.tick_rate;
  const auto after = [&](Tick now) {
    return std::ranges::upper_bound(late.commands, now, {}, &TimedCommand::tick);
  };
  for (auto next = after(tick); next != late.commands.end() && next->tick <= horizon;
       next = after(next->tick)) {
    const auto count = [&](const Scenario& run) {
      return std::ranges::count(TickCommands(run, next->tick).texts, text);
    };
    if (const auto had = count(late); had > 0 && had > count(early)) {
      return next->tick;
    }
  }
  return std::nullopt;
}

CommandDifference at_place(std::size_t place, Difference difference, std::string note) {
  difference.part = "command";
  difference.id = std::to_string(place);
  return {std::move(difference), std::move(note)};
}

CommandDifference mistimed(const TickCommands& early, std::size_t place, Tick expected, Tick actual) {
  return at_place(
      place,
      {.field = early.field(place, ".tick"),
       .expected = std::to_string(expected),
       .actual = std::to_string(actual)},
      fmt::format("A has {} in tick {}, and B has it in tick {}.", early.quoted(place), expected, actual));
}

CommandDifference reordered(const TickCommands& a, const TickCommands& b) {
  const auto place = std::ranges::mismatch(a.texts, b.texts).in1 - a.texts.begin();
  const auto other = std::find(b.texts.begin() + place, b.texts.end(), a.texts[place]) - b.texts.begin();
  return at_place(
      place,
      {.field = a.field(place, ".place"), .expected = std::to_string(place), .actual = std::to_string(other)},
      fmt::format("Both have the same commands, in another order: A has {} before {}, and B has it after.",
                  a.quoted(place), b.quoted(place)));
}

CommandDifference changed(const TickCommands& a, std::size_t place, const TickCommands& b, std::size_t other) {
  return at_place(place,
                  tree_difference(a.field(place, ""), tree_of(a.commands[place].command),
                                  tree_of(b.commands[other].command)),
                  fmt::format("A has {}, and B has {}.", a.quoted(place), b.quoted(other)));
}

CommandDifference one_sided(const TickCommands& side, std::size_t place, bool is_expected) {
  Difference difference{.field = side.field(place, "")};
  (is_expected ? difference.expected : difference.actual) =
      TextWriter::text_of(side.texts[place], Syntax::kJson);
  return at_place(place, std::move(difference),
                  fmt::format("Only {} has {}.", is_expected ? 'A' : 'B', side.quoted(place)));
}

std::optional<CommandDifference> classify(const Scenario& expected, const Scenario& actual, Tick tick) {
  const TickCommands a(expected, tick);
  const TickCommands b(actual, tick);
  if (a.texts == b.texts) {
    return std::nullopt;
  }
  const std::vector<std::size_t> only_a = a.surplus_over(b);
  const std::vector<std::size_t> only_b = b.surplus_over(a);
  if (only_a.empty() && only_b.empty()) {
    return reordered(a, b);
  }
  if (const auto late = only_a.empty() ? std::nullopt : late_tick(a.texts[only_a[0]], expected, actual, tick)) {
    return mistimed(a, only_a[0], tick, *late);
  }
  if (const auto late = only_b.empty() ? std::nullopt : late_tick(b.texts[only_b[0]], actual, expected, tick)) {
    return mistimed(b, only_b[0], *late, tick);
  }
  if (only_a.empty()) {
    return one_sided(b, only_b[0], false);
  }
  const auto alike = std::ranges::find(only_b, a.commands[only_a[0]].command.index(),
                                       [&](std::size_t place) { return b.commands[place].command.index(); });
  if (alike == only_b.end() && only_a.size() != only_b.size()) {
    return one_sided(a, only_a[0], true);
  }
  return changed(a, only_a[0], b, alike != only_b.end() ? *alike : only_b[0]);
}

}  // namespace

std::optional<CommandDifference> command_difference(const Scenario& expected, const Scenario& actual,
                                                    Tick tick) {
  std::optional<CommandDifference> found = classify(expected, actual, tick);
  if (found) {
    found->difference.tick = tick;
  }
  return found;
}

}  // namespace navsim
