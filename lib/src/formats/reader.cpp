#include "formats/reader.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/levels/places.hpp"
#include "formats/names.hpp"
#include "math/colour.hpp"

namespace navsim {
namespace {

constexpr double kFurthestCoordinate = 32'767;

std::string range_text(std::string_view kind, const Field& field) {
  if (field.min <= -1e300 && field.max >= 1e300) {
    return std::string(kind);
  }
  return fmt::format("{} from {} to {}{}", kind, field.min, field.max,
                     field.unit.empty() ? "" : fmt::format(" ({})", field.unit));
}

/// If the level could not be read, there is nothing to say about the name, and any place stands in.
levels::NamedPlace place_called(Node name) {
  const levels::Places* const places = name.document().places.get();
  if (places == nullptr) {
    name.document().faulty.insert(name.index());
    return {};
  }
  const std::string text = composed(name.text());
  const std::vector<const levels::NamedPlace*> found = places->find(text);
  if (found.size() != 1) {
    name.fail(places->explain(text, found));
  }
  return *found.front();
}

}  // namespace

bool is_place_name(Node node) {
  return node.is(NodeKind::kScalar) && (node.document().places || node.skip_if_poisoned({"grid"}));
}

Keys::Keys(Node map, std::string_view what) : map_(map), what_(what), earlier_mistakes_(map.mistake_count()) {
  if (!map.is(NodeKind::kMap) && !map.is(NodeKind::kNull)) {
    map.fail(fmt::format("expected `key: value` pairs in `{}`, with a space after each colon", what));
  }
  asked_.reserve(32);
}

std::optional<Node> Keys::take(const Field& field) {
  asked_.push_back(field.name);
  const std::optional<Node> value = found_ < map_.size() ? map_.find_even_null(field.name) : std::nullopt;
  found_ += value ? 1 : 0;
  if (!value && field.is_required) {
    missing_.push_back(field.name);
  }
  return value;
}

std::optional<Node> Keys::take(std::string_view name) {
  const std::optional<Node> value = take(Field(name));
  return value && value->is_omitted() ? std::nullopt : value;
}

std::string_view Keys::report_unknown(Node key) const {
  const std::string_view word = key.text().substr(0, key.text().find(':'));
  std::string hint = suggest(word, asked_);
  if (is_digits(word)) {
    hint = "write decimals with a point, thousands with no comma, and points in brackets";
  } else if (what_ == "settings" && key.text().find('.') != std::string_view::npos) {
    hint = "in a file, a dot is a level, as in `path: {cost: time}`";
  } else if (word != key.text()) {
    hint = "put a space after the colon";
  }
  key.report(fmt::format("unknown key {} in `{}`; {}", shown(key.text()), what_, hint));
  return nearest_word(word, asked_);
}

bool Keys::finish() const {
  std::vector<std::string_view> missing = missing_;
  std::vector<Node> unknown;
  for (std::size_t i = 0; found_ < map_.size() && i < map_.size() && unknown.size() < kMaxMistakes; ++i) {
    const std::string_view key = map_.key(i).text();
    if (std::ranges::count(asked_, key) == 0 && (what_ != "scenario" || !is_ignored_key(key))) {
      unknown.push_back(map_.key(i));
    }
  }
  // These keys decide which others are allowed. If one is misspelt, report it alone: the rest may be right.
  const auto selector = std::ranges::find_if(unknown, [&](Node key) {
    const std::string_view meant = nearest_word(key.text(), asked_);
    return (meant == "event" || meant == "blueprint" || meant == "include") && !map_.find(meant);
  });
  if (selector != unknown.end()) {
    unknown = {Node(*selector)};
    missing.clear();
  }
  for (const Node key : unknown) {
    const std::string_view meant = report_unknown(key);
    std::erase(missing, meant);
    map_.poison(meant);
  }
  for (const std::string_view name : missing) {
    map_.report(fmt::format("`{}` is missing in `{}`; add it", name, what_));
    map_.poison(name);
  }
  return map_.mistake_count() == earlier_mistakes_;
}

std::vector<Node> list_items(Node node, const Field& field) {
  if (!node.is(NodeKind::kList) && !node.is(NodeKind::kNull)) {
    fail_as(node, field, "a list, in `[ ]` or with `- ` before each item");
  }
  return node.items();
}

void fail_as(Node node, const Field& field, std::string_view wanted) {
  std::string found = shown(node.text());
  if (node.is(NodeKind::kNull)) {
    found = "nothing (quote a value that is `~` or starts with `#`)";
  } else if (!node.is(NodeKind::kScalar)) {
    found = node.is(NodeKind::kMap) ? "a set of keys" : fmt::format("a list of {}", node.size());
  }
  node.fail(fmt::format("`{}` must be {}, not {}", field.name, wanted, found));
}

std::uint32_t read_colour(Node node) {
  const std::optional<std::uint32_t> rgb = parse_rgb(trim(node.text()));
  if (!rgb) {
    fail_as(node, Field("colour"), kColourForms);
  }
  return *rgb;
}

std::size_t read_choice(Node node, const Field& field, std::span<const std::string_view> choices) {
  if (!node.is(NodeKind::kScalar)) {
    fail_as(node, field, fmt::format("one of {}", fmt::join(choices, ", ")));
  }
  const auto found = std::ranges::find(choices, lower_case(trim(node.text())));
  if (found == choices.end()) {
    node.fail(fmt::format("unknown value {} for `{}`; {}", shown(node.text()), field.name,
                          suggest(node.text(), choices)));
  }
  return found - choices.begin();
}

void NodeReader::read(Node node, bool& value, const Field& field) {
  const std::string word = lower_case(trim(node.text()));
  value = word == "true" || word == "yes" || word == "on";
  if (!value && word != "false" && word != "no" && word != "off") {
    fail_as(node, field, "`true` or `false`");
  }
}

void NodeReader::read(Node node, char& value, const Field& field) {
  if (node.text().size() != 1) {
    fail_as(node, field, "one ASCII character, in plain quotes");
  }
  value = node.text().front();
}

void NodeReader::read(Node node, std::string& value, const Field& field) {
  if (!node.is(NodeKind::kScalar)) {
    fail_as(node, field, "text");
  }
  const bool is_role = field.name == "role" || field.name == "allow";
  value = is_role ? lower_case(node.text()) : std::string(node.text());
  if (value.find(kBadByte) != std::string::npos) {
    node.fail(fmt::format("{} is not valid UTF-8; save the file as UTF-8", shown(value)));
  }
}

void NodeReader::read(Node node, std::uint64_t& value, const Field& field) {
  std::string_view text = trim(node.text());  // parse_number() would lose digits past 2^53.
  text.remove_prefix(text.starts_with('+') ? 1 : 0);
  text.remove_suffix(text.ends_with(".0") ? 2 : 0);
  const std::optional<std::uint64_t> number = parse_unsigned(text);
  if (!number) {
    fail_as(node, field, "a whole number from 0 to 2^64 - 1");
  }
  value = *number;
}

void NodeReader::read(Node node, double& value, const Field& field) const {
  const std::optional<double> number = parse_number(node.text());
  if (!number || !(unchecked_ || (*number >= field.min && *number <= field.max))) {
    fail_as(node, field,
            range_text(
                node.text().find(',') == std::string_view::npos ? "a number" : "a number with a decimal point",
                field));
  }
  value = *number;
}

std::int64_t NodeReader::whole(Node node, const Field& field, std::int64_t low, std::int64_t high) const {
  Field allowed = field.in(static_cast<double>(low), static_cast<double>(high), field.unit);
  if (!unchecked_) {
    allowed = field.in(std::max(field.min, allowed.min), std::min(field.max, allowed.max), field.unit);
  }
  const std::optional<double> number = parse_number(node.text());
  if (!number || !(*number >= allowed.min && *number <= allowed.max) || *number != std::floor(*number)) {
    fail_as(node, field, range_text("a whole number", allowed));
  }
  if (field.min >= 0 && may_be_thousands(node.text())) {
    fail_as(node, field, "a whole number with no `.` in it");
  }
  return static_cast<std::int64_t>(*number);
}

void NodeReader::read(Node node, Duration& value, const Field& field) const {
  const std::optional<Duration> duration = (unchecked_ ? parse_any_duration : parse_duration)(node.text());
  if (!duration || (!unchecked_ && static_cast<double>(duration->count) < field.min)) {
    fail_as(node, field,
            fmt::format("whole ticks (1200) or a time (20s, 250ms), {}",
                        field.min > 0 ? "above zero" : "zero or more"));
  }
  value = *duration;
}

void NodeReader::expect_list(Node node, const Field& field, std::size_t least, std::size_t most,
                             std::string_view wanted) {
  if (!node.is(NodeKind::kList) || node.size() < least || node.size() > most) {
    fail_as(node, field, wanted);
  }
}

std::int32_t NodeReader::coordinate(Node list, std::size_t index, const Field& field) const {
  const Field bounded = field.in(-kFurthestCoordinate, kFurthestCoordinate);
  return index < list.size() ? as<std::int32_t>(list.item(index), bounded) : 0;
}

Cell NodeReader::named_cell(Node name) const {
  const Cell cell = place_called(name).cell;
  if (!in_room_) {
    return cell;
  }
  Cell corner;
  if (const std::optional<Node> room = in_room_->find("room")) {
    const auto& corners = name.document().room_corners;
    const auto found = corners.find(composed(room->text()));
    if (found == corners.end()) {
      name.fail(
          fmt::format("give [x, y] here, as the corner of the room {} is not known", shown(room->text())));
    }
    corner = found->second;
  } else if (const std::optional<Node> node = in_room_->find("area"); node && !node->is_faulty()) {
    const auto area = as<Area>(*node, Field("area"));
    corner = {area.x0, area.y0, area.z};
  }
  return {cell.x - corner.x, cell.y - corner.y};
}

void NodeReader::read(Node node, Cell& value, const Field& field) const {
  if (is_place_name(node)) {
    value = named_cell(node);
    return;
  }
  expect_list(node, field, 2, 3, "given as [x, y] or [x, y, z]");
  value = {.x = coordinate(node, 0, field), .y = coordinate(node, 1, field), .z = coordinate(node, 2, field)};
}

void NodeReader::read(Node node, Position& value, const Field& field) const {
  if (is_place_name(node)) {
    value = centre_of(place_called(node).cell);
    return;
  }
  expect_list(node, field, 2, 3, "given as [x, y] or [x, y, z]");
  const Field bounded = field.in(-kFurthestCoordinate, kFurthestCoordinate);
  const auto x = as<double>(node.item(0), bounded);
  const auto y = as<double>(node.item(1), bounded);
  value = position_at(x, y, coordinate(node, 2, field));
}

void NodeReader::read(Node node, Area& value, const Field& field) const {
  if (is_place_name(node)) {
    value = place_called(node).area;
    return;
  }
  expect_list(node, field, 4, 5, "given as [x0, y0, x1, y1], and perhaps a level");
  value = {.x0 = coordinate(node, 0, field),
           .y0 = coordinate(node, 1, field),
           .x1 = coordinate(node, 2, field),
           .y1 = coordinate(node, 3, field),
           .z = coordinate(node, 4, field)};
  if (!unchecked_ && (value.x0 > value.x1 || value.y0 > value.y1)) {
    node.fail("an area is [x0, y0, x1, y1], two corners with the north-west one first");
  }
}

void NodeReader::read(Node node, levels::TileIds& value, const Field& field) const {
  for (const Node item : node.items()) {
    value.sorted.push_back(as<std::int32_t>(item, field));
  }
  if (value.sorted.empty()) {
    fail_as(node, field, "a tile's id, or a list of at least one");
  }
  std::ranges::sort(value.sorted);
}

void NodeReader::read(Node node, NpcRef& value, const Field& field) const {
  // A number is a name if an NPC has that name, unless it is unquoted and could as well be an id.
  const auto& names = node.document().numeric_names;
  const auto named = names.find(node.text());
  const bool is_plain = node.entry().style == ScalarStyle::kPlain;
  const bool is_name =
      named != names.end() && !(is_plain && is_digits(node.text()) && (named->second || unchecked_));
  if (!is_name && (is_plain ? looks_like_id(node.text()) : is_digits(node.text()))) {
    value = as<NpcId>(node, field);
  } else if (node.is(NodeKind::kScalar)) {
    value = as<std::string>(node, field);
  } else {
    fail_as(node, field, "an NPC's id or name");
  }
}

void NodeReader::read(Node node, Order& value, const Field& field) const {
  if (const std::optional<Node> npc = node.find("npc")) {
    npc->fail("an NPC's own `order` takes no `npc`; remove it, or move the order to `commands`");
  }
  Keys keys(node, field.name);
  action(keys, value, "npc");
  keys.finish();
}

void NodeReader::read(Node node, std::vector<Role>& value, const Field& field) const {
  named(node, value, field, "name");
}

void NodeReader::read(Node node, std::vector<Terrain>& value, const Field& field) const {
  named(node, value, field, "symbol");
}

void NodeReader::read(Node node, std::vector<TerrainFactor>& value, const Field& field) const {
  const Keys all(node, field.name);
  value.assign(node.size(), {});
  for (std::size_t i = 0; i < node.size(); ++i) {
    read(node.key(i), value[i].symbol, field);
    read(node.value(i), value[i].speed_factor, field);
  }
}

}  // namespace navsim
