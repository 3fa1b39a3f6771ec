// Compares two traces to their ends, and describes the result in words.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "replay/agents.hpp"
#include "replay/difference.hpp"

namespace navsim {
namespace {

/// A summary of one run's events. Its memory grows with the number of agents, not of ticks.
struct EventSummary {
  std::array<std::int64_t, std::variant_size_v<Event>> counts{};
  std::map<std::uint32_t, Tick> arrivals;  ///< Each NPC's first arrival since the first difference.
  std::map<std::uint32_t, Tick> exits;

  void add(const Frame& frame, bool runs_differ) {
    for (const Event& event : frame.events) {
      ++counts.at(event.index());
      if (const auto* const arrived = std::get_if<Arrived>(&event); arrived != nullptr && runs_differ) {
        arrivals.emplace(static_cast<std::uint32_t>(arrived->npc), frame.tick);
      } else if (const auto* const exited = std::get_if<BugExited>(&event); exited != nullptr && runs_differ) {
        exits.emplace(static_cast<std::uint32_t>(exited->bug), frame.tick);
      }
    }
  }
};

Timing compare_times(const std::map<std::uint32_t, Tick>& expected,
                     const std::map<std::uint32_t, Tick>& actual) {
  Timing timing;
  for (const auto& [id, tick] : expected) {
    const auto found = actual.find(id);
    const Tick delay = found == actual.end() ? 0 : found->second - tick;
    timing.never += found == actual.end() ? 1 : 0;
    timing.later += delay > 0 ? 1 : 0;
    timing.earlier += delay < 0 ? 1 : 0;
    timing.most_later = std::max(timing.most_later, delay);
    timing.most_earlier = std::max(timing.most_earlier, -delay);
  }
  timing.newly = std::ssize(actual) - (std::ssize(expected) - timing.never);
  return timing;
}

void add_drift(const Frame& expected, const Frame& actual, Consequences& after) {
  const std::array columns{find_column(expected.npcs, "pos.x"), find_column(expected.npcs, "pos.y"),
                           find_column(actual.npcs, "pos.x"), find_column(actual.npcs, "pos.y")};
  if (std::ranges::count(columns, nullptr) != 0) {
    return;
  }
  after.end_elsewhere = 0;
  for (std::size_t a = 0, b = 0; a < expected.npcs.rows && b < actual.npcs.rows;) {
    const std::int32_t id = id_at(expected.npcs, a);
    const std::int32_t other = id_at(actual.npcs, b);
    if (id == other) {
      const double dx = to_cells(columns[0]->at(a)) - to_cells(columns[2]->at(b));
      const double dy = to_cells(columns[1]->at(a)) - to_cells(columns[3]->at(b));
      const double distance = std::sqrt(dx * dx + dy * dy);
      after.end_elsewhere += distance > 0.5 ? 1 : 0;
      if (distance > after.drift) {
        after.drift = distance;
        after.drift_npc = static_cast<NpcId>(id);
        after.drift_tick = actual.tick;
      }
    }
    a += id <= other ? 1 : 0;
    b += other <= id ? 1 : 0;
  }
}

Consequences follow(TraceReader& expected, TraceReader& actual, EventSummary& first, EventSummary& second,
                    bool is_shared) {
  Consequences after;
  for (bool has_first = is_shared || expected.next(), has_second = is_shared || actual.next();
       has_first || has_second; has_first = expected.next(), has_second = actual.next()) {
    if (has_first) {
      first.add(expected.frame(), true);
    }
    if (has_second) {
      second.add(actual.frame(), true);
    }
    if (has_first && has_second) {
      add_drift(expected.frame(), actual.frame(), after);
    }
  }
  after.arrivals = compare_times(first.arrivals, second.arrivals);
  after.exits = compare_times(first.exits, second.exits);
  for (std::size_t kind = 0; kind < first.counts.size(); ++kind) {
    if (first.counts.at(kind) != second.counts.at(kind)) {
      after.counts.push_back({std::string(event_names()[kind]), first.counts.at(kind), second.counts.at(kind)});
    }
  }
  return after;
}

std::string value_text(std::string_view json) {
  constexpr std::size_t kLongest = 120;
  if (json.size() > 2 && json.starts_with('"')) {
    json = json.substr(1, json.size() - 2);
  }
  return json == "null" ? "none"
                        : fmt::format("{}{}", json.substr(0, kLongest), json.size() > kLongest ? "..." : "");
}

void describe_timing(std::vector<std::string>& clauses, const Timing& timing, std::string_view noun,
                     std::string_view verb) {
  const auto add = [&](std::int64_t count, std::string_view before, std::string_view after, Tick most) {
    const std::string_view many = count == 1 ? "" : "s";
    const std::string by =
        fmt::format(" (by {}{} tick{})", count == 1 ? "" : "up to ", most, most == 1 ? "" : "s");
    if (count > 0) {
      clauses.push_back(fmt::format("{} {}{} {}{}{}{}{}", count, noun, many, before, verb,
                                    count == 1 ? "s" : "", after, most > 0 ? by : ""));
    }
  };
  add(timing.later, "", " later", timing.most_later);
  add(timing.earlier, "", " earlier", timing.most_earlier);
  add(timing.never, "never ", "", 0);
  add(timing.newly, "now ", "", 0);
}

std::string describe_consequences(const Consequences& after) {
  std::vector<std::string> times;
  describe_timing(times, after.arrivals, "NPC", "arrive");
  describe_timing(times, after.exits, "bug", "exit");
  std::string text = after.counts_only ? "" : "; no arrival or exit changes";
  if (!times.empty()) {
    text = fmt::format("; from then on {}", fmt::join(times, ", "));
  }
  for (const CountChange& change : after.counts) {
    text += fmt::format("{} {} {} -> {}", &change == after.counts.data() ? "; events:" : ",", change.event,
                        change.expected, change.actual);
  }
  if (after.drift > 0) {
    text += fmt::format("; NPCs drift up to {:.3g} cells (NPC {} in tick {})", after.drift,
                        static_cast<std::uint32_t>(after.drift_npc), after.drift_tick);
  }
  if (after.end_elsewhere > 0) {
    text += fmt::format(", and {} end{} elsewhere", after.end_elsewhere, after.end_elsewhere == 1 ? "s" : "");
  }
  return text;
}

}  // namespace

std::optional<Comparison> compare_traces(TraceReader& expected, TraceReader& actual) {
  const Tick start = std::max(expected.info().first_tick, actual.info().first_tick);
  const Tick end = std::min(expected.info().last_tick, actual.info().last_tick);
  if (start > end) {
    return Comparison{.first = length_difference(expected.info().last_tick, actual.info().last_tick)};
  }
  expected.seek(start);
  actual.seek(start);
  EventSummary first;
  std::optional<Difference> difference = first_difference(expected.frame(), actual.frame());
  while (!difference && expected.frame().tick < end) {
    expected.next();
    actual.next();
    difference = first_difference(expected.frame(), actual.frame());
    if (!difference) {
      first.add(expected.frame(), false);
    }
  }
  if (!difference && expected.info().last_tick == actual.info().last_tick) {
    return std::nullopt;
  }
  Comparison comparison{
      .first = difference.value_or(length_difference(expected.info().last_tick, actual.info().last_tick))};
  if (const std::optional<NpcId> npc = blamed_npc(comparison.first)) {
    comparison.first.label =
        expected.label(*npc).name.empty() ? actual.label(*npc).name : expected.label(*npc).name;
  }
  EventSummary second = first;
  comparison.consequences = follow(expected, actual, first, second, difference.has_value());
  return comparison;
}

std::string describe(const Comparison& comparison) {
  const Difference& first = comparison.first;
  std::string who;
  if (first.id != "null") {
    who = fmt::format("{} {}{}, ", first.part == "npc" ? "NPC" : first.part, value_text(first.id),
                      first.label.empty() ? "" : fmt::format(" ({})", first.label));
  }
  return fmt::format("tick {}, {}{}: expected {}, got {}{}", first.tick, who, first.field,
                     value_text(first.expected), value_text(first.actual),
                     comparison.consequences ? describe_consequences(*comparison.consequences) : "");
}

}  // namespace navsim
