// A whole scenario file.
#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "formats/cast.hpp"
#include "formats/reader.hpp"

namespace navsim {
namespace {

/// The name becomes a file's or a folder's.
void check_name(Node root, std::string_view name) {
  constexpr std::size_t kLongestName = 200;
  const auto is_unsafe = [](unsigned char c) { return c < ' ' || c == '/' || c == '\\' || c == ':'; };
  if (name.empty() || name.size() > kLongestName || name.starts_with('.') ||
      std::ranges::any_of(name, is_unsafe)) {
    root.toward("name").report(
        fmt::format("the name {} cannot name a file; give a `name` of 1 to {} bytes, "
                    "with no `/`, `\\` or `:` and no dot first",
                    shown(name), kLongestName));
  }
}

/// Counted in the file, as reading that many would take more memory than a refusal may.
void check_agent_limit(Node root) {
  double agents = 0;
  for (const std::string_view part : {"npcs", "bugs"}) {
    const std::optional<Node> list = root.find(part);
    for (std::size_t i = 0; list && list->is(NodeKind::kList) && i < list->size(); ++i) {
      const std::optional<Node> count = list->item(i).find("count");
      const double more = count ? parse_number(count->text()).value_or(1) : 1;
      agents += more >= 1 && more <= kMaxAgents ? more : 1;  // Any other is a mistake of its own.
      if (agents > kMaxAgents) {
        count.value_or(list->item(i))
            .fail(fmt::format("this takes the scenario over the limit of {} agents", kMaxAgents));
      }
    }
  }
}

TimedCommand read_command(Node node, std::int32_t tick_rate) {
  Keys keys(node, kCommandsKey.name);
  TimingKeys timing;
  NodeReader().members(keys, timing);
  TimedCommand timed{.tick = timing.tick.to_ticks(tick_rate), .unchecked = timing.unchecked};
  NodeReader(timed.unchecked).action(keys, timed.command);
  keys.finish();
  return timed;
}

template <class Entry>
void read_timed(Node root, const Field& field, Entry (*read)(Node, std::int32_t), std::int32_t tick_rate,
                std::vector<Entry>& entries) {
  if (const std::optional<Node> list = root.find(field.name)) {
    list->attempt(field.name, [&] {
      for (const Node node : list_items(*list, field)) {
        Entry& entry = entries.emplace_back();
        node.attempt("", [&] { entry = read(node, tick_rate); });
      }
    });
  }
}

/// Whether what it refers to may be in a part of the file that could not be read.
bool may_be_lost(Node root, const Dangling& dangling) {
  if (dangling.kind == "NPC" || dangling.kind == "bug") {
    return root.skips({dangling.kind == "bug" ? "bugs" : "npcs", "commands", "id", "count"});
  }
  if (dangling.kind == "NPC or tag") {
    return root.skips({"npcs", "commands", "name", "tags"});
  }
  if (dangling.kind == "label") {
    return root.skips({"npcs", "commands", "order", "label"});
  }
  if (dangling.kind == "door" || dangling.kind == "room") {
    return root.skips({"rooms", "blueprint", "id"}) ||
           (dangling.kind == "door" && root.skips({"doors", "commands"}));
  }
  return dangling.kind == "role" && root.skips({"roles"});
}

void check_references(Node root, const Scenario& scenario) {
  const Cast cast(scenario);
  const auto check_all = [&](std::string_view part, const auto& entries) {
    const Node list = root.toward(part);
    std::size_t unjudged = 0;
    for (std::size_t i = 0; i < entries.size() && unjudged < kMaxMistakes; ++i) {
      const Node entry = list.item(i);
      std::set<std::string> keys_told;
      for (const Dangling& dangling : cast.check(entries[i])) {
        const Node node = entry.toward(dangling.key);
        if (!node.is_faulty() || keys_told.contains(dangling.key)) {
          if (may_be_lost(root, dangling)) {
            root.document().faulty.insert(node.index());
            ++unjudged;
          } else {
            node.report(dangling.message);
            keys_told.insert(dangling.key);
          }
        }
      }
    }
  };
  check_all("doors", scenario.setup.doors);
  check_all("npcs", scenario.setup.npcs);
  check_all("commands", scenario.commands);
  check_all("expect", scenario.expect);
}

/// All keys are claimed before any is read, so that a misspelt one is blamed and not what it upsets.
void check_top_keys(Node root) {
  Keys keys(root, "scenario");
  const auto take = [&](const auto& /*part*/, const Field& field) {
    keys.take(field.name == "grid" && !root.find("rooms") ? field.required() : field);
  };
  const HeadKeys head;
  const Setup setup;
  for_fields(head, take);
  for_fields(setup, take);
  keys.take(kCommandsKey);
  keys.take(kExpectKey);
  keys.finish();
}

}  // namespace

Scenario read_scenario(Node root) {
  if (is_blueprint(root)) {
    root.fail(
        "this is a room's blueprint; name it in a scenario, as in `rooms: [{id: den, blueprint: den.json}]`");
  }
  check_top_keys(root);
  check_agent_limit(root);
  Keys keys(root, "scenario");
  HeadKeys head{.name = root.file().stem().string()};
  NodeReader().members(keys, head);
  if (!root.find("name") || !root.toward("name").is_faulty()) {
    check_name(root, head.name);
  }
  Scenario scenario{.name = head.name,
                    .preset = head.preset,
                    .setup = {.settings = preset_settings(head.preset)},
                    .golden = head.golden};
  Setup& setup = scenario.setup;
  NodeReader().members(keys, setup);
  if (const std::optional<Node> rooms = root.find("rooms");
      rooms && !root.find("grid") && !root.skips({"grid"})) {
    rooms->attempt("grid", [&] { setup.map = map_around(*rooms, setup.rooms); });
  }
  scenario.ticks = head.ticks.to_ticks(setup.tick_rate);
  read_timed(root, kCommandsKey, read_command, setup.tick_rate, scenario.commands);
  read_timed(root, kExpectKey, read_expectation, setup.tick_rate, scenario.expect);
  check_references(root, scenario);
  if (!std::ranges::is_sorted(scenario.commands, {}, &TimedCommand::tick)) {
    std::ranges::stable_sort(scenario.commands, {}, &TimedCommand::tick);
  }
  return scenario;
}

Node place_of(Node root, const SetupError& error) {
  const auto entry_of = [&](Node part) {
    if (error.index >= part.size()) {
      return part;
    }
    return part.is(NodeKind::kList) ? part.item(error.index) : part.value(error.index);
  };
  const Node part = root.toward(error.part);
  if (error.part == "grid") {
    return error.key == "indoor" || error.key == "legend" ? entry_of(part.toward(error.key)) : part;
  }
  if (error.part == "doors" && (!root.find("doors") || error.index >= part.size())) {
    return root.toward("rooms");  // The doors past the listed ones are the rooms'.
  }
  return (part.is(NodeKind::kList) || error.part == "roles" ? entry_of(part) : part).toward(error.key);
}

Scenario parse_scenario(std::string text, const std::filesystem::path& file) {
  Document document;
  Scenario scenario = read_scenario(parse_with_includes(document, std::move(text), file));
  scenario.files = {file};
  scenario.files.insert(scenario.files.end(), document.named.begin(), document.named.end());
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
