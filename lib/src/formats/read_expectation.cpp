// One line of a scenario's `expect`.
#include <algorithm>

#include <fmt/format.h>

#include "formats/reader.hpp"
#include "formats/writer.hpp"

namespace navsim {
namespace {

std::optional<Tick> take_tick(Keys& keys, std::string_view name, std::int32_t tick_rate) {
  std::optional<Duration> time;
  NodeReader().member(keys, time, Field(name));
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
    if constexpr (std::is_same_v<Part, NpcId> || std::is_same_v<Part, std::optional<NpcId>>) {
      NodeReader().read(*node, match.npcs, field.required());
    } else if (field.name == "command") {
      match.json =
          fmt::format("\"{}\"", kKindNames<Command>.at(read_choice(*node, field, kKindNames<Command>)));
    } else {
      NodeReader().read(*node, part, field);
      match.json = TextWriter::text_of(part, Syntax::kJson);
    }
  };
  Event event;
  emplace_kind(event, kind);
  std::visit([&](auto& chosen) { for_fields(chosen, take); }, event);
  return matches;
}

EventExpectation read_event_expectation(Keys& keys, Node type, std::int32_t tick_rate) {
  const std::size_t kind = read_choice(type, Field("event"), event_names());
  if (event_names()[kind] == Avoided::kName) {
    type.fail("`avoided` is a diagnostic of `--log all`; expect something that every run reports");
  }
  EventExpectation expected{.event = std::string(event_names()[kind]),
                            .matches = take_event_matches(keys, kind),
                            .after = take_tick(keys, "after", tick_rate),
                            .by = take_tick(keys, "by", tick_rate)};
  std::optional<std::int64_t> count;
  std::optional<std::int64_t> min;
  NodeReader().member(keys, count, Field("count").in(0, 1e15));
  NodeReader().member(keys, min, Field("min").in(0, 1e15));
  NodeReader().member(keys, expected.max, Field("max").in(0, 1e15));
  keys.finish();
  if (count && (min || expected.max)) {
    keys.node().toward("count").fail("give either `count`, or `min` and `max`");
  }
  expected.min = count.value_or(min.value_or(expected.max ? 0 : 1));
  expected.max = count ? count : expected.max;
  if (expected.min > expected.max.value_or(expected.min)) {
    keys.node().toward("min").fail("`min` is above `max`, so this can never hold");
  }
  if (expected.after && expected.by && *expected.after >= *expected.by) {
    keys.node().toward("after").fail("`after` must come before `by`");
  }
  return expected;
}

Match read_column_match(Node node, const Column& column) {
  const Field field(column.name);
  Match match{.field = std::string(column.name)};
  if (column.kind == Column::Kind::kFlag) {
    match.json = TextWriter::text_of(NodeReader().as<bool>(node, field), Syntax::kJson);
  } else if (column.name == "room") {  // Its choices are the scenario's own.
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

/// A vector may be given whole, `pos: [1, 2]`, or by part, `pos.x: 1`.
std::vector<Match> take_column_matches(Keys& keys, const Table& table) {
  std::vector<Match> matches;
  for (auto column = table.columns.begin() + 1; column != table.columns.end();) {
    const std::string_view stem = stem_of(*column);
    const auto parts = std::ranges::count(table.columns, stem, stem_of);
    const std::optional<Node> whole = stem != column->name ? keys.take(stem) : std::nullopt;
    if (whole && (!whole->is(NodeKind::kList) || whole->size() < 2 || std::ssize(*whole) > parts)) {
      fail_as(*whole, Field(stem), "a list such as [x, y]");
    }
    for (std::ptrdiff_t part = 0; part < parts; ++part, ++column) {
      const std::optional<Node> node = keys.take(column->name);
      if (node && whole) {
        node->fail(fmt::format("give either `{}` or its parts", stem));
      }
      if (node || (whole && part < std::ssize(*whole))) {
        matches.push_back(read_column_match(node ? *node : whole->item(part), *column));
      }
    }
  }
  return matches;
}

StateExpectation read_state_expectation(Keys& keys, std::int32_t tick_rate) {
  const Node node = keys.node();
  const NodeReader reader;
  StateExpectation expected;
  reader.member(keys, expected.npc, Field("npc"));
  reader.member(keys, expected.bug, Field("bug"));
  reader.member(keys, expected.point, Field("near"));
  reader.member(keys, expected.within, Field("within").in(0, kMaxMapSide, "cells"));
  reader.member(keys, expected.always, Field("always"));
  expected.tick = take_tick(keys, "tick", tick_rate);
  static const World empty(Setup{.map = open_map(1, 1)});  // Only a world knows its columns.
  static const std::array<Table, 2> tables{empty.npc_table(), empty.bug_table()};
  expected.matches = take_column_matches(keys, tables.at(expected.bug ? 1 : 0));
  keys.finish();
  if (expected.npc.empty() != expected.bug.has_value()) {
    node.fail("an expectation is about one of `event`, `npc` and `bug`");
  }
  if (!expected.point && (expected.matches.empty() || node.find("within"))) {
    node.fail("say what to expect: `near` with `within`, or a field of the state such as `activity`");
  }
  if (expected.always && expected.tick) {
    node.toward("tick").fail("give either `tick` or `always`");
  }
  return expected;
}

}  // namespace

Expectation read_expectation(Node node, std::int32_t tick_rate) {
  Keys keys(node, "expect");
  if (const std::optional<Node> type = keys.take("event")) {
    return read_event_expectation(keys, *type, tick_rate);
  }
  return read_state_expectation(keys, tick_rate);
}

}  // namespace navsim
