// Reads a whole scenario file.
#include <algorithm>
#include <set>

#include <fmt/format.h>

#include <navsim/flight_recorder.hpp>

#include "formats/names.hpp"
#include "formats/reader.hpp"
#include "formats/symbol_table.hpp"

namespace navsim {
namespace {

/// The name is used for the golden file and the output folder, so it must be safe in a path.
void check_name(Node root, std::string_view name) {
  constexpr std::size_t kLongestName = 200;
  const auto is_unsafe = [](unsigned char c) { return c < ' ' || c == '/' || c == '\\' || c == ':'; };
  if (name.empty() || name.size() > kLongestName || name.starts_with('.') ||
      std::ranges::any_of(name, is_unsafe)) {
    root.find_nearest("name").report(
        fmt::format("the name {} cannot name a file; give a `name` of 1 to {} bytes, "
                    "with no `/`, `\\` or `:` and no dot first",
                    shown(name), kLongestName));
  }
}

/// Counts agents in the tree, before they are read, so that too many are refused without first filling memory.
void check_agent_limit(Node root) {
  double agents = 0;
  for (const std::string_view part : {"npcs", "bugs"}) {
    const std::optional<Node> list = root.find(part);
    for (std::size_t i = 0; list && list->is(NodeKind::kList) && i < list->size(); ++i) {
      const std::optional<Node> count = list->item(i).find("count");
      const double more = count ? parse_number(count->text()).value_or(1) : 1;
      agents += more >= 1 && more <= kMaxAgents ? more : 1;  // A bad `count` is reported later.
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
    list->try_read(field.name, [&] {
      for (const Node node : list_items(*list, field)) {
        Entry& entry = entries.emplace_back();
        node.try_read("", [&] { entry = read(node, tick_rate); });
      }
    });
  }
}

/// Whether the missing name may be defined in a part of the file that could not be read.
bool may_be_in_unread_part(Node root, const UnresolvedReference& reference) {
  if (reference.kind == "NPC" || reference.kind == "bug") {
    return root.skip_if_poisoned({reference.kind == "bug" ? "bugs" : "npcs", "commands", "id", "count"});
  }
  if (reference.kind == "NPC or tag") {
    return root.skip_if_poisoned({"npcs", "commands", "name", "tags"});
  }
  if (reference.kind == "label") {
    return root.skip_if_poisoned({"npcs", "commands", "order", "label"});
  }
  if (reference.kind == "door" || reference.kind == "room") {
    return root.skip_if_poisoned({"rooms", "blueprint", "id"}) ||
           (reference.kind == "door" && root.skip_if_poisoned({"doors", "commands"}));
  }
  if (reference.kind == "link") {
    return root.skip_if_poisoned({"links", "commands", "id"});
  }
  return reference.kind == "role" && root.skip_if_poisoned({"roles"});
}

void check_references(Node root, const Scenario& scenario) {
  const SymbolTable symbols(scenario);
  const auto check_all = [&](std::string_view part, const auto& entries) {
    const Node list = root.find_nearest(part);
    std::size_t skipped = 0;
    for (std::size_t i = 0; i < entries.size() && skipped < kMaxMistakes; ++i) {
      const Node entry = list.item(i);
      std::set<std::string> reported_keys;
      for (const UnresolvedReference& reference : symbols.check(entries[i])) {
        const Node node = entry.find_nearest(reference.key);
        if (!node.is_faulty() || reported_keys.contains(reference.key)) {
          if (may_be_in_unread_part(root, reference)) {
            root.document().faulty.insert(node.index());
            ++skipped;
          } else {
            node.report(reference.message);
            reported_keys.insert(reference.key);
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

/// Runs before any value is read, so that the first error is a misspelt key and not one that follows from it.
void check_top_keys(Node root) {
  Keys keys(root, "scenario");
  const auto take = [&](const auto& /*part*/, const Field& field) {
    keys.take(field.name == "grid" && !root.find("rooms") ? field.required() : field);
  };
  const HeaderKeys head;
  const Setup setup;
  for_fields(head, take);
  for_fields(setup, take);
  keys.take(kCommandsKey);
  keys.take(kExpectKey);
  keys.finish();
  if (const std::optional<Node> grid = root.find_even_null("grid");
      grid && grid->is_omitted() && !root.find("rooms")) {
    grid->try_read("grid", [&] { static_cast<void>(read_grid(*grid)); });  // It says what a grid needs.
  }
}

}  // namespace

Scenario read_scenario(Node root) {
  if (is_blueprint(root)) {
    root.fail(
        "this is a room's blueprint; name it in a scenario, as in `rooms: [{id: den, blueprint: den.json}]`");
  }
  check_top_keys(root);
  check_agent_limit(root);
  find_numeric_names(root);
  Keys keys(root, "scenario");
  HeaderKeys head{.name = root.file().stem().string()};
  NodeReader().members(keys, head);
  if (!root.find("name") || !root.find_nearest("name").is_faulty()) {
    check_name(root, head.name);
  }
  Scenario scenario{.name = head.name,
                    .preset = head.preset,
                    .setup = {.settings = preset_settings(head.preset)},
                    .golden = head.golden};
  Setup& setup = scenario.setup;
  NodeReader().members(keys, setup);
  if (const std::optional<Node> rooms = root.find("rooms");
      rooms && !root.find("grid") && !root.skip_if_poisoned({"grid"})) {
    rooms->try_read("grid", [&] { setup.map = map_around(*rooms, setup.rooms); });
  }
  if (const std::optional<Node> bugs = root.find("bugs"); bugs && is_bug_file(*bugs)) {
    if (root.skip_if_poisoned({"grid"})) {
      bugs->poison("bugs");
    } else {
      bugs->try_read("bugs", [&] { setup.bugs = read_listed_bugs(*bugs, setup.map); });
    }
  }
  scenario.places = root.document().places;
  for (const Room& room : setup.rooms) {
    root.document().room_corners.emplace(composed(room.id), Cell{room.area.x0, room.area.y0, room.area.z});
  }
  scenario.ticks = head.ticks.to_ticks(setup.tick_rate);
  read_timed(root, kCommandsKey, read_command, setup.tick_rate, scenario.commands);
  read_timed(root, kExpectKey, read_expectation, setup.tick_rate, scenario.expect);
  Names().unify(scenario);
  check_references(root, scenario);
  if (root.mistake_count() == 0) {
    warn_of_unmatched_names(root, scenario);
  }
  if (!std::ranges::is_sorted(scenario.commands, {}, &TimedCommand::tick)) {
    std::ranges::stable_sort(scenario.commands, {}, &TimedCommand::tick);
  }
  return scenario;
}

Node locate(Node root, const SetupError& error) {
  const auto entry_of = [&](Node part) {
    if (error.index >= part.size()) {
      return part;
    }
    return part.is(NodeKind::kList) ? part.item(error.index) : part.value(error.index);
  };
  const Node part = root.find_nearest(error.part);
  if (error.part == "grid") {
    return error.key == "indoor" || error.key == "legend" ? entry_of(part.find_nearest(error.key)) : part;
  }
  if (error.part == "doors" && (!root.find("doors") || error.index >= part.size())) {
    return root.find_nearest("rooms");  // The doors past the listed ones are the rooms'.
  }
  if (error.part == "bugs" && is_bug_file(part)) {
    return part.find_nearest(error.key == "colour" || error.key == "id" ? error.key : "file");
  }
  return (part.is(NodeKind::kList) || error.part == "roles" ? entry_of(part) : part).find_nearest(error.key);
}

Scenario parse_scenario(std::string text, const std::filesystem::path& file) {
  if (text.starts_with(kFlightMagic)) {
    fail_in(file, "this is a flight recording and not a scenario; `run`, `diff`, `view` and `render` open it");
  }
  Document document;
  Scenario scenario = read_scenario(parse_with_includes(document, std::move(text), file));
  scenario.warnings = document.warnings;
  scenario.files = {file};
  scenario.files.insert(scenario.files.end(), document.named.begin(), document.named.end());
  return scenario;
}

Scenario load_scenario(const std::filesystem::path& file) {
  return parse_scenario(read_file(file, kMaxScenarioBytes), file);
}

World make_world(const Scenario& scenario) {
  if (scenario.flight) {
    return World::load(scenario.flight->snapshots.front().bytes);
  }
  try {
    return World(scenario.setup);
  } catch (const SetupError& error) {
    // Parse the file again to find the error's line, so that a valid scenario need not store any lines.
    const std::filesystem::path file = scenario.files.empty() ? scenario.name : scenario.files.front().string();
    if (std::error_code ignored; !scenario.files.empty() && std::filesystem::is_regular_file(file, ignored)) {
      Document document;
      locate(parse_with_includes(document, read_file(file, kMaxScenarioBytes), file), error).fail(error.what());
    }
    const bool is_list = std::ranges::count(spellings("grid", "settings", "tick_rate"), error.part) == 0;
    fail_in(file, is_list ? fmt::format("`{}`, entry {}: {}", error.part, error.index + 1, error.what())
                          : fmt::format("`{}`: {}", error.part, error.what()));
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
    const std::string_view message = error.what();  // Drop the line and column: they are in `yaml`.
    throw InputError(fmt::format("{}:{}", shown(assignment), message.substr(message.find(' '))));
  }
}

}  // namespace navsim
