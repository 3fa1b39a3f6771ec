// Writes a scenario as YAML that is easy to read and edit.
#include <fmt/format.h>
#include <xxhash.h>

#include "formats/names.hpp"
#include "formats/symbol_table.hpp"
#include "formats/writer.hpp"

namespace navsim {
namespace {

template <class T>
std::string yaml_of(const T& value) {
  return TextWriter::text_of(value, Syntax::kYaml);
}

std::string yaml_of(const Expectation& expectation) { return to_yaml(expectation); }

std::string yaml_of(const TimedCommand& timed) {
  std::string text = "{";
  TextWriter writer(text, Syntax::kYaml);
  writer.member("tick", timed.tick);
  writer.action(timed.command);
  if (timed.unchecked) {
    writer.member("unchecked", true);
  }
  return text + "}";
}

/// A map from each entry's `name` to its other fields.
template <class T, class Name>
std::string named_yaml(const std::vector<T>& entries, Name T::* name, std::string_view name_field) {
  std::string text = "{";
  TextWriter writer(text, Syntax::kYaml);
  for (const T& entry : entries) {
    writer.separate();
    writer.raw(yaml_of(entry.*name) + ": {");
    writer.changes(entry, starting_point(entry), name_field);
    writer.raw("}");
  }
  return text + "}";
}

void append_rows(std::string& out, const Map& map) {
  const std::size_t width = map.width;
  const bool has_levels = map.levels > 1;
  out += has_levels ? "  levels:\n" : "  rows: |\n";
  for (std::size_t row = 0; row * width < map.cells.size(); ++row) {
    out += has_levels && row % map.height == 0 ? "    - |\n" : "";
    out.append(has_levels ? 6 : 4, ' ').append(map.cells, row * width, width) += '\n';
  }
}

/// Writes the top-level keys, leaving out those that are empty or have their default.
struct Sections {
  std::string out{};
  Preset preset{};

  void line(std::string_view name, std::string_view text) {
    if (text != "{}" && text != "[]") {
      out += fmt::format("{}: {}\n", name, text);
    }
  }

  template <class T>
  void operator()(const T& value, const Field& field) {
    line(field.name, yaml_of(value));
  }
  template <class T>
  void operator()(const std::vector<T>& entries, const Field& field) {
    out += entries.empty() ? "" : fmt::format("{}:\n", field.name);
    for (const T& entry : entries) {
      out += fmt::format("  - {}\n", yaml_of(entry));
    }
  }
  void operator()(const Settings& settings, const Field& field) {
    line(field.name, TextWriter::changed_text(settings, preset_settings(preset)));
  }
  void operator()(const std::vector<Role>& roles, const Field& field) {
    line(field.name, named_yaml(roles, &Role::name, "name"));
  }
  void operator()(const Map& map, const Field& field) {
    out += fmt::format("{}:\n", field.name);
    if (map.levels == 1 && map.cells.find_first_not_of('.') == std::string::npos) {
      line("  size", yaml_of(std::array{map.width, map.height}));
    } else {
      append_rows(out, map);
    }
    line("  indoor", yaml_of(map.indoor));
    line("  legend", named_yaml(map.legend, &Terrain::symbol, "symbol"));
  }
};

void write_matches(TextWriter& writer, const std::vector<Match>& matches) {
  for (const Match& match : matches) {
    writer.key(match.field);
    match.npcs.empty() ? writer.raw(match.json) : writer.write(match.npcs);
  }
}

void write_expectation(TextWriter& writer, const EventExpectation& expected) {
  writer.member("event", expected.event);
  write_matches(writer, expected.matches);
  writer.member("after", expected.after);
  writer.member("by", expected.by);
  if (expected.max == expected.min) {
    writer.member("count", expected.min);
    return;
  }
  if (expected.min != (expected.max ? 0 : 1)) {
    writer.member("min", expected.min);
  }
  writer.member("max", expected.max);
}

void write_expectation(TextWriter& writer, const StateExpectation& expected) {
  expected.bug ? writer.member("bug", expected.bug) : writer.member("npc", expected.npc);
  if (expected.point) {
    writer.member("near", expected.point);
    writer.member("within", expected.within);
  }
  write_matches(writer, expected.matches);
  writer.member("tick", expected.tick);
  if (expected.always) {
    writer.member("always", true);
  }
}

void write_expectation(TextWriter& writer, const MetricExpectation& expected) {
  writer.member("metric", expected.metric);
  writer.member("min", expected.min);
  writer.member("max", expected.max);
}

}  // namespace

std::string to_yaml(const Expectation& expectation) {
  std::string text = "{";
  TextWriter writer(text, Syntax::kYaml);
  std::visit([&](const auto& chosen) { write_expectation(writer, chosen); }, expectation);
  return text + "}";
}

std::string to_yaml(const Command& command, std::string_view left_out) {
  std::string text = "{";
  TextWriter(text, Syntax::kYaml).action(command, left_out);
  return text + "}";
}

std::string to_yaml(const Scenario& scenario) {
  Sections sections{.preset = scenario.preset};
  sections(kScenarioVersion, Field("version"));
  sections(scenario.name, Field("name"));
  sections(scenario.ticks, Field("ticks"));
  sections(scenario.preset, Field("preset"));
  Setup::fields(scenario.setup, sections);
  sections(scenario.commands, Field("commands"));
  sections(scenario.expect, Field("expect"));
  sections(scenario.golden, Field("golden"));
  return std::move(sections.out);
}

std::string recording_to_yaml(Scenario recording) {
  const auto names_in = [](Command& command) {
    std::vector<std::string> names;
    visit_names(command, [&](std::string& name, std::string_view /*key*/) { names.push_back(name); });
    return names;
  };
  const SymbolTable symbols(recording);
  Scenario respelt = recording;
  Names().unify(respelt);
  for (std::size_t i = 0; i < recording.commands.size(); ++i) {
    TimedCommand& timed = recording.commands[i];
    timed.unchecked = timed.unchecked || !symbols.check(timed).empty() ||
                      names_in(timed.command) != names_in(respelt.commands[i].command);
  }
  return to_yaml(recording);
}

std::uint64_t fingerprint(const Scenario& scenario) {
  const std::string text = to_yaml(scenario);
  return XXH3_64bits(text.data(), text.size());
}

}  // namespace navsim
