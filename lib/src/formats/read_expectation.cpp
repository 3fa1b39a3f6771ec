// Reads one entry of a scenario's `expect`.
#include <algorithm>

#include <fmt/format.h>

#include "formats/reader.hpp"
#include "formats/writer.hpp"
#include "world/features.hpp"

namespace navsim {
namespace {

std::optional<Tick> in_ticks(std::optional<Duration> time, std::int32_t tick_rate) {
  return time ? std::optional(time->to_ticks(tick_rate)) : std::nullopt;
}

std::vector<Match> take_event_matches(Keys& keys, std::size_t kind) {
  std::vector<Match> matches;
  const auto take = [&]<class Part>(Part& part, const Field& field) {
    const std::optional<Node> node = field.is_inner ? std::nullopt : keys.take(field.name);
    if (!node) {
      return;
    }
    Match& match = matches.emplace_back(Match{.field = std::string(field.name)});
    node->try_read("", [&] {
      if constexpr (std::is_same_v<Part, NpcId> || std::is_same_v<Part, std::optional<NpcId>>) {
        NodeReader().read(*node, match.npcs, field.required());
      } else if (field.name == "command") {
        match.json =
            fmt::format("\"{}\"", kKindNames<Command>.at(read_choice(*node, field, kKindNames<Command>)));
      } else {
        NodeReader().read(*node, part, field);
        match.json = TextWriter::text_of(part, Syntax::kJson);
      }
    });
  };
  Event event;
  emplace_kind(event, kind);
  std::visit([&](auto& chosen) { for_fields(chosen, take); }, event);
  return matches;
}

EventExpectation read_event_expectation(Keys& keys, Node type, std::int32_t tick_rate) {
  const std::size_t kind = read_choice(type, kEventKey, event_names());
  if (kEventFields.at(kind).is_inner) {
    type.fail(fmt::format("`{}` is a diagnostic of `--log all`; expect something that every run reports",
                          event_names()[kind]));
  }
  EventExpectation expected{.event = std::string(event_names()[kind]),
                            .matches = take_event_matches(keys, kind)};
  CountKeys tally;
  NodeReader().members(keys, tally);
  keys.finish();
  expected.after = in_ticks(tally.after, tick_rate);
  expected.by = in_ticks(tally.by, tick_rate);
  expected.min = tally.count.value_or(tally.min.value_or(tally.max ? 0 : 1));
  expected.max = tally.count ? tally.count : tally.max;
  if (tally.count && (tally.min || tally.max)) {
    keys.node().find_nearest("count").report("give either `count`, or `min` and `max`");
  }
  if (expected.min > expected.max.value_or(expected.min)) {
    keys.node().find_nearest("min").report("`min` is above `max`, so this can never hold");
  }
  if (expected.after && expected.by && *expected.after >= *expected.by) {
    keys.node().find_nearest("after").report("`after` must come before `by`");
  }
  return expected;
}

Match read_column_match(Node node, const Column& column) {
  const Field field(column.name);
  Match match{.field = std::string(column.name)};
  if (column.kind == Column::Kind::kFlag) {
    match.json = TextWriter::text_of(NodeReader().as<bool>(node, field), Syntax::kJson);
  } else if (column.kind == Column::Kind::kColour) {
    match.json = lower_case(node.text()) == "none"
                     ? "null"
                     : TextWriter::text_of(colour_text(read_colour(node)), Syntax::kJson);
  } else if (column.name == "room") {  // The scenario defines the valid values.
    const bool is_none = node.is(NodeKind::kNull) || lower_case(node.text()) == "none";
    match.json =
        is_none ? "null" : TextWriter::text_of(NodeReader().as<std::string>(node, field), Syntax::kJson);
  } else if (column.kind == Column::Kind::kChoice) {
    match.json = TextWriter::text_of(column.choices[read_choice(node, field, column.choices)], Syntax::kJson);
  } else {
    match.json = TextWriter::text_of(NodeReader().as<double>(node, field), Syntax::kJson);
  }
  return match;
}

void add_place_matches(std::vector<Match>& matches, Node name, std::string_view stem) {
  const auto cell = NodeReader().as<Cell>(name, Field(stem));
  for (const auto& [part, value] : {std::pair{"x", cell.x}, std::pair{"y", cell.y}}) {
    matches.push_back({.field = fmt::format("{}.{}", stem, part),
                       .json = TextWriter::text_of(static_cast<double>(value), Syntax::kJson)});
  }
}

/// A vector may be given whole, `pos: [1, 2]` or `pos: Gate`, or by part, `pos.x: 1`.
std::vector<Match> take_column_matches(Keys& keys, const Table& table) {
  std::vector<Match> matches;
  for (auto column = table.columns.begin() + 1; column != table.columns.end();) {
    const std::string_view stem = stem_of(*column);
    const auto parts = std::ranges::count(table.columns, stem, stem_of);
    const std::optional<Node> whole = stem != column->name ? keys.take(stem) : std::nullopt;
    if (whole && stem != "vel" && is_place_name(*whole)) {
      whole->try_read("", [&] { add_place_matches(matches, *whole, stem); });
    } else if (whole && (!whole->is(NodeKind::kList) || whole->size() < 2 || std::ssize(*whole) > parts)) {
      fail_as(*whole, Field(stem), "a list such as [x, y]");
    }
    for (std::ptrdiff_t part = 0; part < parts; ++part, ++column) {
      // To be in no room is a state, and the log writes it as null.
      const std::optional<Node> node =
          column->name == "room" ? keys.take(Field("room")) : keys.take(column->name);
      if (node && whole) {
        node->fail(fmt::format("give either `{}` or its parts", stem));
      }
      if (node || (whole && part < std::ssize(*whole))) {
        const Node value = node ? *node : whole->item(part);
        value.try_read("", [&] { matches.push_back(read_column_match(value, *column)); });
      }
    }
  }
  return matches;
}

StateExpectation read_state_expectation(Keys& keys, std::int32_t tick_rate) {
  const Node node = keys.node();
  StateKeys given;
  NodeReader().members(keys, given);
  StateExpectation expected{.npc = given.npc,
                            .bug = given.bug,
                            .point = given.point,
                            .within = given.within,
                            .matches = take_column_matches(keys, state_tables().at(node.find("bug") ? 1 : 0)),
                            .tick = in_ticks(given.tick, tick_rate),
                            .always = given.always};
  if (!keys.finish()) {
    return expected;
  }
  if (expected.npc.empty() != expected.bug.has_value()) {
    node.fail("an expectation is about one of `event`, `npc`, `bug` and `metric`");
  }
  if (!expected.point && (expected.matches.empty() || node.find("within"))) {
    node.fail("say what to expect: `near` with `within`, or a field of the state such as `activity`");
  }
  if (expected.always && expected.tick) {
    node.find_nearest("tick").fail("give either `tick` or `always`");
  }
  return expected;
}

MetricExpectation read_metric_expectation(Keys& keys, Node name) {
  const std::size_t index = read_choice(name, kMetricKey, metric_names());
  BoundKeys bounds;
  NodeReader().members(keys, bounds);
  if (keys.finish() && !bounds.min && !bounds.max) {
    keys.node().fail("say what to expect: `min`, `max` or both");
  }
  if (bounds.min && bounds.max && *bounds.min > *bounds.max) {
    keys.node().find_nearest("min").report("`min` is above `max`, so this can never hold");
  }
  return {.metric = std::string(metric_names()[index]), .min = bounds.min, .max = bounds.max};
}

}  // namespace

const std::array<Table, 2>& state_tables() {
  static const World empty(Setup{.map = open_map(1, 1)});  // The columns are only available from a World.
  static const std::array<Table, 2> tables{empty.npc_table(), empty.bug_table()};
  return tables;
}

Expectation read_expectation(Node node, std::int32_t tick_rate) {
  Keys keys(node, "expect");
  if (const std::optional<Node> type = keys.take(kEventKey.name)) {
    return read_event_expectation(keys, *type, tick_rate);
  }
  if (const std::optional<Node> name = keys.take(kMetricKey.name)) {
    return read_metric_expectation(keys, *name);
  }
  return read_state_expectation(keys, tick_rate);
}

}  // namespace navsim
