#include "formats/writer.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "formats/text.hpp"
#include "formats/yaml_input.hpp"

namespace navsim {
namespace {

bool needs_no_quotes(std::string_view text) {
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || c == '_'; };
  const auto is_inner = [&](char c) { return is_letter(c) || (c >= '0' && c <= '9') || c == '-'; };
  return !text.empty() && is_letter(text.front()) && std::ranges::all_of(text, is_inner) && text != "null";
}

}  // namespace

void append_table(TextWriter& writer, const Table& table) {
  // The text before each value is the same in every row.
  std::vector<std::string> prefixes;
  std::string_view open_stem;
  for (const Column& column : table.columns) {
    const std::string_view stem = stem_of(column);
    const bool is_part = stem != column.name;
    prefixes.push_back(is_part && stem == open_stem
                           ? ","
                           : fmt::format("{}{}\"{}\":{}", open_stem.empty() ? "" : "]",
                                         prefixes.empty() ? "{" : ",", stem, is_part ? "[" : ""));
    open_stem = is_part ? stem : "";
  }
  writer.key(fmt::format("{}s", table.part));
  writer.raw("[");
  for (std::size_t row = 0; row < table.rows; ++row) {
    writer.separate();
    for (std::size_t i = 0; i < prefixes.size(); ++i) {
      writer.raw(prefixes[i]);
      writer.cell(table.columns[i], row);
    }
    writer.raw(open_stem.empty() ? "}" : "]}");
  }
  writer.raw("]");
}

void TextWriter::separate() {
  if (!out_->empty() && out_->back() != '{' && out_->back() != '[') {
    raw(is_yaml_ ? ", " : ",");
  }
}

void TextWriter::key(std::string_view name) {
  separate();
  write(name);
  raw(is_yaml_ ? ": " : ":");
}

void TextWriter::rounded(double value) {
  constexpr std::int64_t kMillion = 1'000'000;
  const std::int64_t millionths = std::llround(std::abs(value) * kMillion);
  raw(value < 0 && millionths != 0 ? "-" : "");
  write(millionths / kMillion);
  if (millionths % kMillion != 0) {
    const fmt::format_int padded(kMillion + millionths % kMillion);
    const std::string_view decimals(padded.data() + 1, padded.size() - 1);
    raw(".");
    raw(decimals.substr(0, decimals.find_last_not_of('0') + 1));
  }
}

void TextWriter::cell(const Column& column, std::size_t row) {
  const std::int32_t stored = column.at(row);
  if (column.kind == Column::Kind::kReal) {
    rounded(stored * column.scale);
  } else if (column.kind == Column::Kind::kFlag) {
    write(stored != 0);
  } else if (column.kind == Column::Kind::kColour) {
    stored == 0 ? raw("null") : write(colour_text(static_cast<std::uint32_t>(stored)));
  } else if (column.kind == Column::Kind::kChoice && static_cast<std::size_t>(stored) < column.choices.size()) {
    column.choices[stored].empty() ? raw("null") : write(column.choices[stored]);
  } else {
    write(stored);
  }
}

void TextWriter::write(std::string_view value) {
  if (!is_yaml_) {
    append_quoted(*out_, value);
  } else if (needs_no_quotes(value)) {
    raw(value);
  } else {
    std::string json;
    append_quoted(json, value);
    raw(json_as_yaml(json));
  }
}

void TextWriter::write(std::int64_t value) {
  const fmt::format_int digits(value);
  raw({digits.data(), digits.size()});
}

void TextWriter::write(std::uint64_t value) { raw(std::to_string(value)); }

void TextWriter::write(double value) { fmt::format_to(std::back_inserter(*out_), "{}", value); }

void TextWriter::write(Duration value) {
  if (value.by_clock) {
    raw(is_yaml_ ? "" : "\"");
    rounded(static_cast<double>(value.count) / 1e6);
    raw(is_yaml_ ? "s" : "s\"");
  } else {
    write(value.count);
  }
}

void TextWriter::end_point(std::int32_t level) {
  if (!is_yaml_ || level != 0) {
    separate();
    write(level);
  }
  raw("]");
}

void TextWriter::write(Cell value) {
  list(std::array{value.x, value.y});
  out_->pop_back();
  end_point(value.z);
}

void TextWriter::write(Position value) {
  raw("[");
  rounded(to_cells(value.x));
  separate();
  rounded(to_cells(value.y));
  end_point(value.z);
}

void TextWriter::write(Area value) {
  list(std::array{value.x0, value.y0, value.x1, value.y1});
  out_->pop_back();
  end_point(value.z);
}

void TextWriter::write(const NpcRef& value) {
  std::visit([&](const auto& chosen) { this->write(chosen); }, value);
}

void TextWriter::write(const Squad& value) { value.size() == 1 ? write(value.front()) : list(value); }

void TextWriter::write(const std::vector<TerrainFactor>& value) {
  raw("{");
  for (const TerrainFactor& entry : value) {
    separate();
    write(entry.symbol);
    raw(is_yaml_ ? ": " : ":");
    write(entry.speed_factor);
  }
  raw("}");
}

void TextWriter::write(const Order& value) {
  raw("{");
  action(value, "npc");
  raw("}");
}

void TextWriter::write(const Event& value) {
  raw("{");
  member("type", kind_name(value));
  std::visit([&](const auto& chosen) { members(chosen); }, value);
  raw("}");
}

std::vector<FieldJson> observable_fields(const Event& event) {
  return std::visit([](const auto& chosen) { return fields_json(chosen); }, event);
}

std::string cell_json(const Column& column, std::size_t row) {
  std::string json;
  TextWriter(json, Syntax::kJson).cell(column, row);
  return json;
}

std::span<const std::string_view> event_names() { return kKindNames<Event>; }

std::string to_json(const Event& event) { return TextWriter::text_of(event, Syntax::kJson); }

std::string to_json(const Path& path) {
  std::string json = "{";
  TextWriter writer(json, Syntax::kJson);
  writer.member("status", path.status);
  writer.member("cost", path.cost);
  writer.member("waypoints", path.waypoints);
  writer.member("expanded", path.expanded);
  return json + "}";
}

std::string to_json(const Answer& answer) {
  return std::visit([](const auto& chosen) { return TextWriter::text_of(chosen, Syntax::kJson); }, answer);
}

std::string to_json(const NamedLink& link) { return TextWriter::text_of(link, Syntax::kJson); }

std::string to_hex(std::uint64_t digest) { return fmt::format("{:016x}", digest); }

void append_tick_record(std::string& out, const World& world, bool with_state) {
  TextWriter writer(out, Syntax::kJson);
  writer.raw("{");
  writer.member("tick", world.tick());
  writer.member("digest", to_hex(world.digest()));
  writer.member("events", world.events());
  if (with_state) {
    append_table(writer, world.npc_table());
    append_table(writer, world.bug_table());
  }
  writer.raw("}\n");
}

}  // namespace navsim
