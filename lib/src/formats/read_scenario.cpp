// A whole scenario file.
#include <algorithm>

#include <fmt/format.h>

#include "formats/cast.hpp"
#include "formats/reader.hpp"

namespace navsim {
namespace {

/// Comes first, since a newer file's other keys would only mislead.
void check_version(Keys& keys) {
  std::int32_t version = 1;
  NodeReader().member(keys, version, Field("version").in(1, 1e9));
  if (std::cmp_greater(version, kScenarioVersion)) {
    keys.node().toward("version").fail(
        fmt::format("version {} is newer than this navsim, which reads version {}; upgrade navsim", version,
                    kScenarioVersion));
  }
}

/// The name becomes a file's or a folder's.
void check_name(Node root, std::string_view name) {
  constexpr std::size_t kLongestName = 200;
  const auto is_unsafe = [](unsigned char c) { return c < ' ' || c == '/' || c == '\\' || c == ':'; };
  if (name.empty() || name.size() > kLongestName || name.starts_with('.') ||
      std::ranges::any_of(name, is_unsafe)) {
    root.toward("name").fail(
        fmt::format("the name {} cannot name a file; give a `name` of 1 to {} characters, "
                    "with no `/`, `\\` or `:` and no dot first",
                    shown(name), kLongestName));
  }
}

std::vector<Node> entries_of(const std::optional<Node>& list, std::string_view name) {
  if (list && !list->is(NodeKind::kList) && !list->is(NodeKind::kNull)) {
    fail_as(*list, Field(name), "a list");
  }
  return list ? list->items() : std::vector<Node>{};
}

TimedCommand read_command(Node node, std::int32_t tick_rate) {
  Keys keys(node, "commands");
  TimedCommand timed;
  Duration tick = Duration::ticks(1);
  NodeReader().member(keys, tick, Field("tick").in(1, kMaxTicks));
  NodeReader().member(keys, timed.unchecked, Field("unchecked"));
  NodeReader(timed.unchecked).action(keys, timed.command);
  keys.finish();
  timed.tick = tick.to_ticks(tick_rate);
  return timed;
}

void check_references(Node root, const Scenario& scenario) {
  const Cast cast(scenario);
  const auto check_all = [&](std::string_view part, const auto& entries) {
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (const std::optional<Dangling> dangling = cast.check(entries[i])) {
        root.toward(part).item(i).toward(dangling->key).fail(dangling->message);
      }
    }
  };
  check_all("doors", scenario.setup.doors);
  check_all("npcs", scenario.setup.npcs);
  check_all("commands", scenario.commands);
  check_all("expect", scenario.expect);
}

Scenario read_scenario(Node root) {
  const NodeReader reader;
  Keys keys(root, "scenario");
  check_version(keys);

  // All keys are claimed before any is read, so that a misspelt one is blamed and not what it upsets.
  Scenario scenario{.name = root.file().stem().string()};
  for (const std::string_view key : {"include", "name", "preset", "commands", "expect", "golden"}) {
    keys.take(key);
  }
  keys.take(Field("ticks").required());
  for_fields(scenario.setup, [&](auto& /*part*/, const Field& field) {
    keys.take(field.name == "grid" && !root.find("rooms") ? field.required() : field);
  });
  keys.finish();

  Keys values(root, "scenario");
  Duration ticks;
  reader.member(values, scenario.name, Field("name"));
  check_name(root, scenario.name);
  reader.member(values, ticks, Field("ticks"));
  reader.member(values, scenario.preset, Field("preset"));
  reader.member(values, scenario.golden, Field("golden"));
  scenario.setup.settings = preset_settings(scenario.preset);
  reader.members(values, scenario.setup);
  if (!root.find("grid")) {
    scenario.setup.map = map_around(root.toward("rooms"), scenario.setup.rooms);
  }
  const std::int32_t tick_rate = scenario.setup.tick_rate;
  scenario.ticks = ticks.to_ticks(tick_rate);
  for (const Node node : entries_of(root.find("commands"), "commands")) {
    scenario.commands.push_back(read_command(node, tick_rate));
  }
  for (const Node node : entries_of(root.find("expect"), "expect")) {
    scenario.expect.push_back(read_expectation(node, tick_rate));
  }
  check_references(root, scenario);
  if (!std::ranges::is_sorted(scenario.commands, {}, &TimedCommand::tick)) {
    std::ranges::stable_sort(scenario.commands, {}, &TimedCommand::tick);
  }
  return scenario;
}

Node place_of(Node root, const SetupError& error) {
  Node part = root.toward(error.part);
  if (part.is(NodeKind::kList) && error.index < part.size()) {
    part = part.item(error.index);
  } else if (error.part == "roles" && error.index < part.size()) {
    part = part.value(error.index);
  }
  return part.toward(error.key);
}

}  // namespace

Scenario parse_scenario(std::string text, const std::filesystem::path& file) {
  Document document;
  Scenario scenario = read_scenario(parse_with_includes(document, std::move(text), file));
  scenario.files = document.files;
  return scenario;
}

Command parse_command(std::string text, const std::filesystem::path& source) {
  Document document;
  Keys keys(parse_yaml(document, std::move(text), source), "command");
  Command command;
  NodeReader().action(keys, command);
  keys.finish();
  return command;
}

Scenario load_scenario(const std::filesystem::path& file) {
  return parse_scenario(read_file(file, kMaxScenarioBytes), file);
}

World make_world(const Scenario& scenario) {
  try {
    return World(scenario.setup);
  } catch (const SetupError& error) {
    // Reading the file again to find the line spares every good scenario the cost of remembering them.
    const std::filesystem::path file = scenario.files.empty() ? scenario.name : scenario.files.front().string();
    if (std::error_code ignored; !scenario.files.empty() && std::filesystem::is_regular_file(file, ignored)) {
      Document document;
      place_of(parse_with_includes(document, read_file(file, kMaxScenarioBytes), file), error)
          .fail(error.what());
    }
    fail_in(file, fmt::format("`{}`, entry {}: {}", error.part, error.index + 1, error.what()));
  }
}

void change_setting(Settings& settings, std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) {
    throw InputError(fmt::format("{} is not key=value, such as path.cost=time", shown(assignment)));
  }
  std::string yaml;
  std::string_view keys = assignment.substr(0, equals);
  const std::size_t depth = std::ranges::count(keys, '.') + 1;
  for (std::size_t level = 0; level < depth; ++level) {
    const std::string_view key = keys.substr(0, keys.find('.'));
    keys.remove_prefix(std::min(keys.size(), key.size() + 1));
    append_quoted(yaml += '{', trim(key));
    yaml += ": ";
  }
  append_quoted(yaml, assignment.substr(equals + 1));
  try {
    Document document;
    NodeReader().read(parse_yaml(document, yaml.append(depth, '}'), ""), settings, Field("settings"));
  } catch (const InputError& error) {
    const std::string_view message = error.what();  // Its place is in text that the user never saw.
    throw InputError(fmt::format("{}:{}", shown(assignment), message.substr(message.find(' '))));
  }
}

}  // namespace navsim
