// Compares two runs to their ends, and describes the result in words.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "replay/agents.hpp"
#include "replay/difference.hpp"
#include "replay/frame_source.hpp"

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

/// One of the two runs.
struct Followed {
  FrameSource* frames;
  Tick first_events;  ///< The first tick whose events both runs have.
  Tick last_tick;
  EventSummary events;

  /// Null after its end.
  const Frame* take(Tick tick) {
    const Frame* const frame = tick <= last_tick ? &frames->frame_at(tick) : nullptr;
    if (frame != nullptr && tick >= first_events) {
      events.add(*frame, true);
    }
    return frame;
  }
};

Consequences follow(Followed expected, Followed actual, Tick from) {
  Consequences after;
  for (Tick tick = from; tick <= std::max(expected.last_tick, actual.last_tick); ++tick) {
    const Frame* const a = expected.take(tick);
    const Frame* const b = actual.take(tick);
    if (a != nullptr && b != nullptr) {
      add_drift(*a, *b, after);
    }
  }
  const EventSummary& first = expected.events;
  const EventSummary& second = actual.events;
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
  if (json.size() > 2 && json.starts_with('"')) {
    json = json.substr(1, json.size() - 2);
  }
  return json == "null" ? "none" : abridged(json);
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

std::optional<Comparison> compare_frames(FrameSource& expected, FrameSource& actual, Tick start,
                                         Tick expected_last, Tick actual_last) {
  Tick first_events = start;
  EventSummary shared;
  std::optional<Difference> difference;
  for (Tick tick = start; !difference && tick <= std::min(expected_last, actual_last); ++tick) {
    Frame a = expected.frame_at(tick);
    Frame b = actual.frame_at(tick);
    if (!expected.has_events_of(tick) || !actual.has_events_of(tick)) {
      first_events = tick + 1;
      a.events = b.events = {};
    }
    difference = first_difference(a, b);
    if (!difference && tick > start) {
      shared.add(a, false);
    }
  }
  if (!difference && expected_last == actual_last) {
    return std::nullopt;
  }
  Comparison comparison{.first = difference.value_or(length_difference(expected_last, actual_last))};
  if (const std::optional<NpcId> npc = blamed_npc(comparison.first)) {
    comparison.first.label = expected.name_of(*npc).empty() ? actual.name_of(*npc) : expected.name_of(*npc);
  }
  comparison.consequences = follow({&expected, first_events, expected_last, shared},
                                   {&actual, first_events, actual_last, shared}, comparison.first.tick);
  return comparison;
}

std::optional<Comparison> compare_traces(TraceReader& expected, TraceReader& actual) {
  const TraceInfo& a = expected.info();
  const TraceInfo& b = actual.info();
  const Tick start = std::max(a.first_tick, b.first_tick);
  if (start > std::min(a.last_tick, b.last_tick)) {
    return Comparison{.first = length_difference(a.last_tick, b.last_tick)};
  }
  TraceFrames first(expected);
  TraceFrames second(actual);
  return compare_frames(first, second, start, a.last_tick, b.last_tick);
}

std::string abridged(std::string_view text) {
  constexpr std::size_t kLongest = 120;
  return fmt::format("{}{}", text.substr(0, kLongest), text.size() > kLongest ? "..." : "");
}

std::string describe_field(const Difference& difference) {
  std::string who = difference.part == "setting" || difference.part == "map" ? difference.part + ' ' : "";
  if (difference.id != "null") {
    who =
        fmt::format("{} {}{}, ", difference.part == "npc" ? "NPC" : difference.part, value_text(difference.id),
                    difference.label.empty() ? "" : fmt::format(" ({})", difference.label));
  }
  return fmt::format("{}{}: expected {}, got {}", who, difference.field, value_text(difference.expected),
                     value_text(difference.actual));
}

std::string describe(const Comparison& comparison) {
  return fmt::format("tick {}, {}{}", comparison.first.tick, describe_field(comparison.first),
                     comparison.consequences ? describe_consequences(*comparison.consequences) : "");
}

}  // namespace navsim
