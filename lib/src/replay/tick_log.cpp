#include "replay/tick_log.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/text.hpp"
#include "formats/writer.hpp"
#include "replay/files.hpp"

namespace navsim {
namespace {

using LogJson = nlohmann::ordered_json;

/// Null for anything but an object of sane depth.
LogJson parse_line(std::string_view line) {
  bool is_shallow = true;
  const auto check = [&](int depth, LogJson::parse_event_t /*event*/, LogJson& /*parsed*/) {
    return is_shallow = is_shallow && std::cmp_less_equal(depth, kMaxNesting);
  };
  LogJson json = LogJson::parse(line, check, false);
  return is_shallow && json.is_object() ? std::move(json) : LogJson();
}

/// Reads `{"tick":N,"digest":"H"`, as `run` begins a line.
std::optional<FlightRecording::Digest> read_line_start(std::string_view text) {
  const auto take = [&](std::string_view before, auto& number, int base) {
    if (!text.starts_with(before)) {
      return false;
    }
    text.remove_prefix(before.size());
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    text.remove_prefix(end - text.data());
    return error == std::errc();
  };
  FlightRecording::Digest seen;
  const bool is_read = take(R"({"tick":)", seen.tick, 10) && take(R"(,"digest":")", seen.digest, 16);
  return is_read && text.starts_with('"') && seen.tick >= 0 && seen.tick <= kMaxTicks ? std::optional(seen)
                                                                                      : std::nullopt;
}

/// Parsing every line would take most of the time, so only those that another program has rewritten are parsed,
/// and one that has no line end.
std::optional<FlightRecording::Digest> read_line(std::string_view line, bool is_ended) {
  if (const auto seen = is_ended ? read_line_start(line) : std::nullopt) {
    return seen;
  }
  const LogJson json = parse_line(line);
  if (!json.contains("tick") || !json.contains("digest")) {
    return std::nullopt;
  }
  return read_line_start(fmt::format(R"({{"tick":{},"digest":{})", json["tick"].dump(), json["digest"].dump()));
}

const LogJson& member_of(const LogJson& object, const std::string& key) {
  static const LogJson none;
  return object.contains(key) ? object[key] : none;
}

/// An agent's points are compared by their parts. Its colour explains no difference, and neither does a field
/// that only one log has, as that is from another release.
std::optional<Difference> in_members(const LogJson& expected, const LogJson& actual, bool is_agent) {
  for (const LogJson* const side : {&expected, &actual}) {
    for (const auto& member : side->items()) {
      const LogJson& a = member_of(expected, member.key());
      const LogJson& b = member_of(actual, member.key());
      const bool is_in_both = expected.contains(member.key()) && actual.contains(member.key());
      if (a == b || (is_agent && (!is_in_both || member.key() == "colour"))) {
        continue;
      }
      if (!is_agent || !a.is_array() || !b.is_array() || a.size() != b.size() || a.size() > 3) {
        return Difference{.field = member.key(), .expected = a.dump(), .actual = b.dump()};
      }
      const auto axis = std::mismatch(a.begin(), a.end(), b.begin()).first - a.begin();
      return Difference{.field = fmt::format("{}.{}", member.key(), "xyz"[axis]),
                        .expected = a[axis].dump(),
                        .actual = b[axis].dump()};
    }
  }
  return std::nullopt;
}

std::optional<Difference> in_agents(const std::string& part, const LogJson& expected, const LogJson& actual) {
  if (!expected.is_array() || !actual.is_array()) {
    return std::nullopt;
  }
  for (std::size_t row = 0; row < std::max(expected.size(), actual.size()); ++row) {
    const auto id_in = [&](const LogJson& agents) { return member_of(agents[row], "id"); };
    const bool is_lost = row == actual.size() || (row < expected.size() && id_in(expected) < id_in(actual));
    std::optional<Difference> found;
    if (is_lost || row == expected.size() || id_in(expected) != id_in(actual)) {
      found = {.field = "present", .expected = LogJson(is_lost).dump(), .actual = LogJson(!is_lost).dump()};
    } else {
      found = in_members(expected[row], actual[row], true);
    }
    if (found) {
      found->part = part;
      found->id = id_in(is_lost ? expected : actual).dump();
      return found;
    }
  }
  return std::nullopt;
}

/// A logged event without its diagnostics, and the agent that it is about.
struct LoggedEvent {
  LogJson json;
  Difference about{.part = "event"};

  [[nodiscard]] bool is_like(const LoggedEvent& other) const {
    return about.field == other.about.field && about.id == other.about.id;
  }
};

std::vector<LoggedEvent> logged_events(const LogJson& events) {
  std::vector<LoggedEvent> kept;
  for (const LogJson& json : events) {
    const LogJson& type = member_of(json, "type");
    const auto name = std::ranges::find(event_names(), type.is_string() ? type.get<std::string>() : "");
    const auto kind = static_cast<std::size_t>(name - event_names().begin());
    if (name == event_names().end() || kEventFields.at(kind).is_inner) {
      continue;
    }
    LoggedEvent& event = kept.emplace_back(LoggedEvent{.json = {{"type", type}}});
    event.about.field = *name;
    Event sample;
    emplace_kind(sample, kind);
    for (const FieldJson& field : observable_fields(sample)) {
      if (const std::string key(field.name); json.contains(key)) {
        event.json[key] = json[key];
      }
    }
    for (const char* const part : {"bug", "npc"}) {
      if (json.contains(part)) {
        event.about.part = part;
        event.about.id = json[part].dump();
      }
    }
  }
  return kept;
}

std::optional<Difference> in_logged_events(const LogJson& expected_json, const LogJson& actual_json) {
  if (!expected_json.is_array() || !actual_json.is_array()) {
    return std::nullopt;
  }
  const std::vector<LoggedEvent> expected = logged_events(expected_json);
  const std::vector<LoggedEvent> actual = logged_events(actual_json);
  auto a = expected.begin();
  auto b = actual.begin();
  for (; a != expected.end() && b != actual.end() && a->is_like(*b); ++a, ++b) {
    if (std::optional<Difference> found = in_members(a->json, b->json, false)) {
      found->part = a->about.part;
      found->id = a->about.id;
      found->field = a->about.field + '.' + found->field;
      return found;
    }
  }
  const bool is_lost = a != expected.end() && std::none_of(b, actual.end(), [&](const LoggedEvent& event) {
                         return a->is_like(event);
                       });
  if (!is_lost && b == actual.end()) {
    return std::nullopt;
  }
  const LoggedEvent& event = is_lost ? *a : *b;
  Difference difference = event.about;
  (is_lost ? difference.expected : difference.actual) = event.json.dump();
  return difference;
}

}  // namespace

TickLogReader::TickLogReader(const std::filesystem::path& file, bool salvage)
    : file_(file), in_(open_to_read(file)) {
  std::streamoff offset = 0;
  std::string line;
  for (std::size_t number = 1; std::getline(in_, line); ++number, offset += std::ssize(line) + 1) {
    if (trim(line).empty()) {
      continue;
    }
    if (line.starts_with("\xFF\xFE") || line.starts_with("\xFE\xFF")) {
      fail_in(file, "the log is in UTF-16; save it as UTF-8");
    }
    const std::optional<FlightRecording::Digest> seen = read_line(without_bom(line), !in_.eof());
    if (!seen && in_.eof() && !digests_.empty()) {
      was_cut_ = true;
      if (!salvage) {
        fail_at(file, number, 1, "the log is cut short; --salvage compares the lines that are whole");
      }
    } else if (!seen) {
      fail_at(file, number, 1, "a line of a tick log must be a JSON object with `tick` and `digest`");
    } else if (!digests_.empty() && seen->tick <= digests_.back().tick) {
      fail_at(file, number, 1, fmt::format("tick {} comes after tick {}", seen->tick, digests_.back().tick));
    } else {
      digests_.push_back(*seen);
      offsets_.push_back(offset);
    }
  }
  if (digests_.empty()) {
    fail_in(file, "the log has no ticks");
  }
}

std::string TickLogReader::line_of(Tick tick) {
  const auto found = std::ranges::lower_bound(digests_, tick, {}, &FlightRecording::Digest::tick);
  std::string line;
  in_.clear();
  if (!std::getline(in_.seekg(offsets_.at(found - digests_.begin())), line) || parse_line(line).is_null()) {
    fail_in(file_, fmt::format("the line of tick {} is damaged", tick));
  }
  return line;
}

std::string log_line_of(const Frame& frame, bool with_events) {
  std::string line = "{";
  TextWriter writer(line, Syntax::kJson);
  if (with_events) {
    writer.member("events", frame.events);
  }
  append_table(writer, frame.npcs);
  append_table(writer, frame.bugs);
  return line + '}';
}

std::optional<Difference> line_difference(const std::string& expected, const std::string& actual) {
  const LogJson a = parse_line(expected);
  const LogJson b = parse_line(actual);
  std::optional<Difference> found = in_agents("npc", member_of(a, "npcs"), member_of(b, "npcs"));
  found = found ? found : in_agents("bug", member_of(a, "bugs"), member_of(b, "bugs"));
  return found ? found : in_logged_events(member_of(a, "events"), member_of(b, "events"));
}

}  // namespace navsim
