#include "replay/judge.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "formats/text.hpp"
#include "replay/agents.hpp"

namespace navsim {
namespace {

/// Equal but for the last digits of numbers. Text is never inside a list, so a quote can only come first.
bool json_matches(std::string_view wanted, std::string_view actual) {
  while (wanted != actual && !wanted.empty() && !actual.empty() && !wanted.starts_with('"')) {
    std::string_view wanted_rest = wanted;
    std::string_view actual_rest = actual;
    const std::optional<double> a = take_number(wanted_rest);
    const std::optional<double> b = take_number(actual_rest);
    if (a && b ? std::abs(*a - *b) > kMatchWithin : wanted.front() != actual.front()) {
      return false;
    }
    wanted = a && b ? wanted_rest : wanted.substr(1);
    actual = a && b ? actual_rest : actual.substr(1);
  }
  return wanted == actual;
}

std::string times(std::int64_t count) { return count == 1 ? "once" : fmt::format("{} times", count); }

std::string event_text(const Event& event) { return TextWriter::text_of(event, Syntax::kYaml); }

/// How one agent falls short, if it does.
std::optional<std::string> fault_of(const StateExpectation& expected, const World& world, const Table& table,
                                    std::size_t row) {
  for (const Match& match : expected.matches) {
    const Column* const column = find_column(table, match.field);
    const std::string actual = column != nullptr ? cell_json(*column, row) : "null";
    if (!json_matches(match.json, actual)) {
      return fmt::format("had {} {}", match.field, actual);
    }
  }
  if (!expected.point) {
    return std::nullopt;
  }
  const Position at = expected.bug ? centre_of(world.bug(*expected.bug).value_or(BugState{}).cell)
                                   : world.npc(static_cast<NpcId>(id_at(table, row))).value_or(NpcState{}).pos;
  const double distance =
      std::hypot(to_cells(at.x) - to_cells(expected.point->x), to_cells(at.y) - to_cells(expected.point->y));
  if (at.z == expected.point->z && distance <= expected.within + kMatchWithin) {
    return std::nullopt;
  }
  return fmt::format("was at {}, {}", TextWriter::text_of(at, Syntax::kYaml),
                     at.z == expected.point->z ? fmt::format("{:.2f} away", distance) : "on another level");
}

void blame(Tally& tally, bool is_bug, std::int64_t id) {
  tally.npc = is_bug ? std::nullopt : std::optional(static_cast<NpcId>(id));
  tally.bug = is_bug ? std::optional(static_cast<BugId>(id)) : std::nullopt;
}

void blame_subject(Tally& tally, const Event& event) {
  if (!tally.failed_at) {
    tally.npc = subject_of<NpcId>(event);
    tally.bug = subject_of<BugId>(event);
  }
}

/// Does nothing unless the set has exactly one id.
void blame_sole(Tally& tally, bool is_bug, const IdSet& ids) {
  if (ids.spans().size() == 1 && ids.spans().front().first == ids.spans().front().last) {
    blame(tally, is_bug, ids.spans().front().first);
  }
}

/// Blames the one agent that an event was expected of. Its `npc` counts before its `other`.
void blame_named(Tally& tally, std::span<const Match> matches, std::span<const IdSet> npcs) {
  for (const std::string_view field : {"other", "session_key", "npc", "bug"}) {
    const auto match = std::ranges::find(matches, field, &Match::field);
    if (match == matches.end()) {
      continue;
    }
    if (const std::optional<double> id = parse_number(match->json); id && field == "bug") {
      blame(tally, true, std::llround(*id));
    } else {
      blame_sole(tally, false, npcs[match - matches.begin()]);
    }
  }
}

void fail_tally(Tally& tally, Tick tick, std::string_view what) {
  if (!tally.failed_at) {
    tally.failed_at = tick;
    tally.detail = fmt::format("in tick {} {}", tick, what);
  }
}

ExpectationResult settled(const Tally& tally, bool is_decided) {
  if (tally.failed_at) {
    return {tally.expectation, Standing::kFailed, tally.failed_at, tally.detail, tally.npc, tally.bug};
  }
  return {tally.expectation, is_decided && !tally.missed_ticks ? Standing::kHeld : Standing::kOpen};
}

}  // namespace

Judge::Judge(const Scenario& scenario) : last_tick_(scenario.ticks) {
  if (scenario.expect.empty()) {
    return;
  }
  const SymbolTable symbols(scenario);
  for (const Expectation& expectation : scenario.expect) {
    std::visit([&](const auto& chosen) { watch(tallies_.size(), chosen, symbols); }, expectation);
    tallies_.push_back({.expectation = to_yaml(expectation)});
  }
  for (EventWatches& watches : events_) {
    std::vector<EventIndex::Wanted> wanted;
    for (const EventWatch& watched : watches.all) {
      wanted.push_back({.matches = watched.expected->matches, .npcs = watched.npcs});
      watches.reads_fields = watches.reads_fields || !watched.expected->matches.empty();
    }
    watches.index = EventIndex(wanted);
  }
  look_for_misses();
}

void Judge::look_for_misses() {
  for (EventWatches& watches : events_) {
    watches.unexplained.resize(watches.all.size());
    std::iota(watches.unexplained.begin(), watches.unexplained.end(), 0);
  }
}

void Judge::watch(std::size_t index, const EventExpectation& expected, const SymbolTable& symbols) {
  EventWatch watched{.index = index, .expected = &expected, .npcs = {}};
  for (const Match& match : expected.matches) {
    const bool is_name = match.field == "session_key" && match.json.size() > 2;
    watched.npcs.push_back(
        symbols.ids_of(is_name ? Squad{match.json.substr(1, match.json.size() - 2)} : match.npcs));
    if (match.field == "npc" && expected.min > 0) {
      for (const IdSet::Span span : watched.npcs.back().spans()) {
        awaited_by_npc_.add(span, awaited_.size());
      }
      awaited_.push_back({.index = index, .min = expected.min});
    }
  }
  const auto kind = std::ranges::find(event_names(), expected.event);
  if (kind == event_names().end()) {
    throw InputError(
        fmt::format("unknown event {}; {}", shown(expected.event), suggest(expected.event, event_names())));
  }
  events_.at(kind - event_names().begin()).all.push_back(std::move(watched));
}

void Judge::watch(std::size_t index, const StateExpectation& expected, const SymbolTable& symbols) {
  Squad everyone = expected.npc;
  if (expected.bug) {
    everyone = {static_cast<NpcId>(*expected.bug)};  // Only the number matters to an IdSet.
  }
  Squad named = everyone;
  std::erase_if(named, [&](const NpcRef& npc) { return expected.always || symbols.is_tag(npc); });
  StateWatch watched{.index = index,
                     .expected = &expected,
                     .everyone = symbols.ids_of(everyone),
                     .named = symbols.ids_of(named)};
  if (expected.tick) {
    timed_.emplace(*expected.tick, std::move(watched));
  } else {
    (expected.always ? always_ : at_end_).push_back(std::move(watched));
  }
}

void Judge::watch(std::size_t index, const MetricExpectation& expected, const SymbolTable& /*symbols*/) {
  if (find_metric(expected.metric) == nullptr) {
    throw InputError(
        fmt::format("unknown metric {}; {}", shown(expected.metric), suggest(expected.metric, metric_names())));
  }
  metrics_.push_back({.index = index, .expected = &expected});
}

bool Judge::is_open(const Awaited& awaited) const {
  const Tally& tally = tallies_[awaited.index];
  return tally.count < awaited.min && !tally.came_untimely && !tally.failed_at;
}

void Judge::observe(const World& world) {
  while (!awaited_.empty() && !is_open(awaited_.back())) {
    awaited_.pop_back();
  }
  const auto is_unseen = [](const EventWatches& watches, std::int64_t count) {
    return watches.all.empty() || count == 0;
  };
  if (!awaited_.empty() || !std::ranges::equal(events_, world.event_counts(), is_unseen)) {
    const Tick tick = world.tick();
    for (const Event& event : world.events()) {
      note_last_heard(event, tick);
      see(event, tick);
    }
  }
  for (const StateWatch& watched : always_) {
    look(watched, world, tallies_[watched.index]);
  }
  for (auto [due, end] = timed_.equal_range(world.tick()); due != end; ++due) {
    look(due->second, world, tallies_[due->second.index]);
  }
}

void Judge::note_last_heard(const Event& event, Tick tick) {
  const std::optional<NpcId> npc =
      awaited_.empty() || !is_recorded(event) ? std::nullopt : subject_of<NpcId>(event);
  if (!npc) {
    return;
  }
  std::vector<std::size_t> places;
  awaited_by_npc_.find(static_cast<std::int64_t>(*npc), places);
  for (const std::size_t place : places) {
    if (place < awaited_.size() && is_open(awaited_[place])) {
      const bool is_brief = !std::holds_alternative<PathFound>(event);
      tallies_[awaited_[place].index].detail =
          fmt::format("the last heard of NPC {} was {} in tick {}", static_cast<std::uint32_t>(*npc),
                      is_brief ? event_text(event) : std::string(PathFound::kName), tick);
      blame_subject(tallies_[awaited_[place].index], event);
    }
  }
}

void Judge::see(const Event& event, Tick tick) {
  EventWatches& watches = events_.at(event.index());
  std::erase_if(watches.unexplained, [&](std::size_t place) {
    const Tally& tally = tallies_[watches.all[place].index];
    return tally.count >= watches.all[place].expected->min || tally.came_untimely || !tally.detail.empty();
  });
  const std::vector<FieldJson> fields =
      watches.reads_fields ? observable_fields(event) : std::vector<FieldJson>();
  std::vector<std::size_t> places = watches.unexplained;
  watches.index.find(fields, places);
  std::ranges::sort(places);
  places.erase(std::ranges::unique(places).begin(), places.end());
  for (const std::size_t place : places) {
    see(watches.all[place], event, fields, tick);
  }
}

void Judge::see(const EventWatch& watched, const Event& event, const std::vector<FieldJson>& fields,
                Tick tick) {
  const EventExpectation& expected = *watched.expected;
  Tally& tally = tallies_[watched.index];
  const bool wants_detail = tally.count < expected.min && !tally.came_untimely;
  for (std::size_t i = 0; i < expected.matches.size(); ++i) {
    const Match& match = expected.matches[i];
    const auto field = std::ranges::find(fields, match.field, &FieldJson::name);
    if (field == fields.end() ||
        !(match.npcs.empty() ? json_matches(match.json, field->json)
                             : watched.npcs[i].contains(std::llround(parse_number(field->json).value_or(0))))) {
      if (wants_detail && tally.detail.empty()) {
        tally.detail = fmt::format("tick {} had {}", tick, event_text(event));
        blame_subject(tally, event);
      }
      return;
    }
  }
  const bool is_late = tick > expected.by.value_or(tick);
  if (is_late || tick <= expected.after.value_or(-1)) {
    if (wants_detail) {
      tally.detail = fmt::format("it came too {}, in tick {}", is_late ? "late" : "early", tick);
      tally.came_untimely = true;
      blame_subject(tally, event);
    }
  } else if (++tally.count - 1 == expected.max) {
    blame_subject(tally, event);
    fail_tally(tally, tick, fmt::format("{}{}", kOneTooMany, event_text(event)));
  }
}

void Judge::look(const StateWatch& watched, const World& world, Tally& tally) {
  if (tally.failed_at) {
    return;
  }
  const Table table = watched.expected->bug ? world.bug_table() : world.npc_table();
  const std::string_view noun = watched.expected->bug ? "bug" : "NPC";
  for (const IdSet::Span span : watched.named.spans()) {
    std::size_t row = first_row_from(table, span.first);
    for (std::int64_t id = span.first; id <= span.last; ++id, ++row) {
      if (row == table.rows || id_at(table, row) != id) {
        blame(tally, watched.expected->bug.has_value(), id);
        fail_tally(tally, world.tick(), fmt::format("{} {} was not in the world", noun, id));
        return;
      }
    }
  }
  for (const IdSet::Span span : watched.everyone.spans()) {
    const std::size_t end = first_row_from(table, span.last + 1);
    for (std::size_t row = first_row_from(table, span.first); row < end; ++row, ++tally.count) {
      if (const std::optional<std::string> fault = fault_of(*watched.expected, world, table, row)) {
        blame(tally, watched.expected->bug.has_value(), id_at(table, row));
        fail_tally(tally, world.tick(), fmt::format("{} {} {}", noun, id_at(table, row), *fault));
        return;
      }
    }
  }
  if (tally.count == 0 && !watched.expected->always) {
    fail_tally(tally, world.tick(), "none of them was in the world");
  }
}

ExpectationResult Judge::result_of(const EventWatch& watched, const World& world) const {
  const EventExpectation& expected = *watched.expected;
  Tally tally = tallies_[watched.index];
  const Tick end = std::min(world.tick(), expected.by.value_or(kMaxTicks));
  const bool is_closed = world.tick() >= last_tick_ || end == expected.by;
  if (is_closed && tally.count < expected.min && !tally.missed_ticks) {
    tally.failed_at = end;
    blame_named(tally, expected.matches, watched.npcs);
    tally.detail = fmt::format("by tick {} it had {}{}{}", end,
                               tally.count == 0 ? "not happened" : "happened only " + times(tally.count),
                               tally.detail.empty() ? "" : "; ", tally.detail);
  }
  return settled(tally, is_closed || (tally.count >= expected.min && !expected.max));
}

ExpectationResult Judge::result_of(const StateWatch& watched, const World& world) const {
  const StateExpectation& expected = *watched.expected;
  Tally tally = tallies_[watched.index];
  const bool is_over = world.tick() >= last_tick_;
  if (is_over && !expected.always && !expected.tick) {
    look(watched, world, tally);
  } else if (is_over && tally.count == 0 && !tally.missed_ticks) {
    fail_tally(tally, world.tick(),
               expected.always ? "the run ended, and none of them was ever in it" : "the run ended");
  }
  if (!tally.npc && !tally.bug) {
    blame_sole(tally, expected.bug.has_value(), watched.everyone);
  }
  return settled(tally, is_over || world.tick() >= expected.tick.value_or(last_tick_));
}

ExpectationResult Judge::result_of(const MetricWatch& watched, const World& world,
                                   const std::optional<Metrics>& metrics) const {
  const MetricExpectation& expected = *watched.expected;
  Tally tally = tallies_[watched.index];
  const std::optional<double> value = metrics.value_or(Metrics{}).*find_metric(expected.metric)->value;
  if (metrics && !value) {
    fail_tally(tally, world.tick(), "the run ended with nothing to measure it on");
  } else if (value && *value > expected.max.value_or(*value)) {
    fail_tally(tally, world.tick(), fmt::format("it was {}{}", *value, kAboveMax));
  } else if (value && *value < expected.min.value_or(*value)) {
    fail_tally(tally, world.tick(), fmt::format("it was {}, which is below `min`", *value));
  }
  return settled(tally, metrics.has_value());
}

std::vector<ExpectationResult> Judge::results(const World& world, const Meter& meter) const {
  std::vector<ExpectationResult> results(tallies_.size());
  const auto settle = [&](const auto& watched) { results[watched.index] = this->result_of(watched, world); };
  for (const EventWatches& watches : events_) {
    std::ranges::for_each(watches.all, settle);
  }
  std::ranges::for_each(always_, settle);
  std::ranges::for_each(at_end_, settle);
  std::ranges::for_each(timed_ | std::views::values, settle);
  const bool is_measured = !metrics_.empty() && world.tick() >= last_tick_ && !meter.readings().missed_ticks;
  const std::optional<Metrics> metrics = is_measured ? std::optional(meter.metrics(world)) : std::nullopt;
  for (const MetricWatch& watched : metrics_) {
    results[watched.index] = result_of(watched, world, metrics);
  }
  return results;
}

void Judge::resume(const std::vector<Tally>& earlier, const World& world) {
  std::map<std::string_view, const Tally*> known;
  for (const Tally& tally : earlier) {
    known.emplace(tally.expectation, &tally);
  }
  const auto take_over = [&](std::size_t index, bool needs_past) {
    const auto found = known.find(tallies_[index].expectation);
    tallies_[index].missed_ticks = needs_past;
    if (found != known.end()) {
      tallies_[index] = *found->second;
    }
  };
  look_for_misses();
  for (const EventWatches& watches : events_) {
    for (const EventWatch& watched : watches.all) {
      take_over(watched.index, watched.expected->after.value_or(0) < world.tick());
    }
  }
  for (const StateWatch& watched : always_) {
    take_over(watched.index, true);
  }
  for (const auto& [tick, watched] : timed_) {
    take_over(watched.index, tick <= world.tick());
  }
}

}  // namespace navsim
