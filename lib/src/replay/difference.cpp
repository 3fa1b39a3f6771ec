#include "replay/difference.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "formats/text.hpp"
#include "formats/writer.hpp"
#include "replay/agents.hpp"

namespace navsim {
namespace {

using Found = std::optional<Difference>;

std::string json_of(const auto& value) { return TextWriter::text_of(value, Syntax::kJson); }

Found presence(std::string_view part, std::string id, bool is_expected) {
  return Difference{.part = std::string(part),
                    .id = std::move(id),
                    .field = "present",
                    .expected = json_of(is_expected),
                    .actual = json_of(!is_expected)};
}

Found in_fields(const std::vector<FieldJson>& expected, const std::vector<FieldJson>& actual) {
  const auto [a, b] = std::ranges::mismatch(expected, actual, {}, &FieldJson::json, &FieldJson::json);
  if (a == expected.end() || b == actual.end()) {
    return std::nullopt;
  }
  return Difference{.field = std::string(a->name), .expected = a->json, .actual = b->json};
}

Found in_maps(const Map& expected, const Map& actual) {
  const std::array size{expected.width, expected.height, expected.levels};
  if (const std::array other{actual.width, actual.height, actual.levels}; size != other) {
    return Difference{.part = "cell", .field = "size", .expected = json_of(size), .actual = json_of(other)};
  }
  const auto [a, b] = std::ranges::mismatch(expected.cells, actual.cells);
  if (a == expected.cells.end()) {
    return std::nullopt;
  }
  const auto index = static_cast<std::int32_t>(a - expected.cells.begin());
  const Cell cell{index % size[0], index / size[0] % size[1], index / size[0] / size[1]};
  return Difference{
      .part = "cell", .id = json_of(cell), .field = "cell", .expected = json_of(*a), .actual = json_of(*b)};
}

/// The id is "room/prop".
Found in_props(const Room& expected, const Room& actual) {
  const auto is_before = [](const Prop& a, const Prop& b) {
    return std::tie(a.at.y, a.at.x, a.id) < std::tie(b.at.y, b.at.x, b.id);
  };
  const auto [a, b] = std::ranges::mismatch(
      expected.props, actual.props,
      [](const Prop& one, const Prop& other) { return !in_fields(fields_json(one), fields_json(other)); });
  const bool has_a = a != expected.props.end();
  const bool has_b = b != actual.props.end();
  const auto id_of = [&](const Prop& prop) { return json_of(expected.id + '/' + prop.id); };
  if (has_a && has_b && a->id == b->id && expected.props.size() == actual.props.size()) {
    Found found = in_fields(fields_json(*a), fields_json(*b));
    found->part = "prop";
    found->id = id_of(*a);
    return found;
  }
  const bool is_lost = has_a && (!has_b || is_before(*a, *b));
  return has_a || has_b ? presence("prop", id_of(is_lost ? *a : *b), is_lost) : std::nullopt;
}

Found in_rooms(std::span<const Room> expected, std::span<const Room> actual) {
  Found found;
  for (std::size_t i = 0; !found && i < std::min(expected.size(), actual.size()); ++i) {
    found = expected[i].id == actual[i].id ? in_props(expected[i], actual[i]) : std::nullopt;
  }
  return found;
}

/// Doors or links, in the order of their ids.
template <class Fixture>
Found in_fixtures(std::string_view part, std::span<const Fixture> expected, std::span<const Fixture> actual) {
  for (std::size_t i = 0; i < std::max(expected.size(), actual.size()); ++i) {
    if (i >= actual.size() || (i < expected.size() && expected[i].id < actual[i].id)) {
      return presence(part, json_of(expected[i].id), true);
    }
    if (i >= expected.size() || expected[i].id != actual[i].id) {
      return presence(part, json_of(actual[i].id), false);
    }
    if (Found found = in_fields(fields_json(expected[i]), fields_json(actual[i]))) {
      found->part = part;
      found->id = json_of(expected[i].id);
      return found;
    }
  }
  return std::nullopt;
}

/// The agent with the lowest id that differs, and its first field that does.
Found in_tables(const Table& expected, const Table& actual) {
  std::size_t row = 0;
  while (row < std::min(expected.rows, actual.rows) && id_at(expected, row) == id_at(actual, row)) {
    ++row;
  }
  Found found;
  if (row < std::max(expected.rows, actual.rows)) {
    const bool is_lost =
        row == actual.rows || (row < expected.rows && id_at(expected, row) < id_at(actual, row));
    found = presence(expected.part, json_of(id_at(is_lost ? expected : actual, row)), is_lost);
  }
  for (const Column& column : expected.columns) {
    // A colour changes nothing, so it explains no difference.
    const Column* const other =
        column.kind == Column::Kind::kColour ? nullptr : find_column(actual, column.name);
    for (std::size_t earlier = 0; other != nullptr && earlier < row; ++earlier) {
      if (column.at(earlier) != other->at(earlier)) {
        row = earlier;
        found = {.part = std::string(expected.part),
                 .id = json_of(id_at(expected, row)),
                 .field = std::string(column.name),
                 .expected = cell_json(column, row),
                 .actual = cell_json(*other, row)};
      }
    }
  }
  return found;
}

/// Blames the agent that an event is about, where it has one.
Found about(const Event& event, Difference difference) {
  difference.field =
      fmt::format("{}{}{}", kind_name(event), difference.field.empty() ? "" : ".", difference.field);
  difference.part = "event";
  if (const std::optional<NpcId> npc = subject_of<NpcId>(event)) {
    difference.part = "npc";
    difference.id = json_of(*npc);
  } else if (const std::optional<BugId> bug = subject_of<BugId>(event)) {
    difference.part = "bug";
    difference.id = json_of(*bug);
  }
  return difference;
}

bool is_same_story(const Event& a, const Event& b) {
  return a.index() == b.index() && subject_of<NpcId>(a) == subject_of<NpcId>(b) &&
         subject_of<BugId>(a) == subject_of<BugId>(b);
}

Found in_events(std::span<const Event> expected_events, std::span<const Event> actual_events) {
  auto expected = expected_events | std::views::filter(is_recorded);
  auto actual = actual_events | std::views::filter(is_recorded);
  auto a = expected.begin();
  auto b = actual.begin();
  for (; a != expected.end() && b != actual.end() && is_same_story(*a, *b); ++a, ++b) {
    if (const Found found = in_fields(observable_fields(*a), observable_fields(*b))) {
      return about(*a, *found);
    }
  }
  const auto tells_it = [&](const Event& event) { return is_same_story(*a, event); };
  if (a != expected.end() && std::none_of(b, actual.end(), tells_it)) {
    return about(*a, {.expected = to_json(*a)});
  }
  return b != actual.end() ? about(*b, {.actual = to_json(*b)}) : std::nullopt;
}

}  // namespace

/// Causes come before effects: props, cells, doors, links, agents, events.
std::optional<Difference> first_difference(const Frame& expected, const Frame& actual) {
  if (expected.digest == actual.digest) {
    return std::nullopt;
  }
  Found found = in_rooms(expected.rooms, actual.rooms);
  found = found ? found : in_maps(*expected.map, *actual.map);
  found = found ? found : in_fixtures("door", expected.doors, actual.doors);
  found = found ? found : in_fixtures("link", expected.links, actual.links);
  found = found ? found : in_tables(expected.npcs, actual.npcs);
  found = found ? found : in_tables(expected.bugs, actual.bugs);
  found = found ? found : in_events(expected.events, actual.events);
  Difference difference =
      found.value_or(hash_difference("digest", actual.tick, expected.digest, actual.digest));
  difference.tick = actual.tick;
  return difference;
}

Difference hash_difference(std::string_view part, Tick tick, std::uint64_t expected, std::uint64_t actual) {
  return {.tick = tick,
          .part = std::string(part),
          .field = std::string(part),
          .expected = json_of(to_hex(expected)),
          .actual = json_of(to_hex(actual))};
}

Difference length_difference(Tick expected, Tick actual) {
  return {.tick = std::min(expected, actual) + 1,
          .part = "run",
          .field = "ticks",
          .expected = json_of(expected),
          .actual = json_of(actual)};
}

std::optional<NpcId> blamed_npc(const Difference& difference) {
  const std::optional<double> id = difference.part == "npc" ? parse_number(difference.id) : std::nullopt;
  return id ? std::optional(static_cast<NpcId>(static_cast<std::int64_t>(*id))) : std::nullopt;
}

}  // namespace navsim
