#include "formats/names.hpp"

#include <algorithm>

#include "formats/reader.hpp"
#include "formats/symbol_table.hpp"

namespace navsim {
namespace {

template <class T>
void walk_names(T& value, std::string_view key, const NameVisitor& visit) {
  if constexpr (std::is_same_v<T, std::string>) {
    if (key != "text") {
      visit(value, key);
    }
  } else if constexpr (std::is_same_v<T, Match>) {
    walk_names(value.npcs, value.field, visit);
    if (value.json.starts_with('"') && value.json.find('\\') == std::string::npos) {
      std::string text = value.json.substr(1, value.json.size() - 2);
      walk_names(text, value.field, visit);
      value.json = '"' + text + '"';
    }
  } else if constexpr (std::is_same_v<T, Navigate>) {
    walk_names(value.npc, "npc", visit);
    walk_names(value.room, "room", visit);
  } else if constexpr (kIsA<T, std::optional>) {
    if (value) {
      walk_names(*value, key, visit);
    }
  } else if constexpr (kIsA<T, std::vector>) {
    for (auto& item : value) {
      walk_names(item, key, visit);
    }
  } else if constexpr (kIsA<T, std::variant>) {
    std::visit([&](auto& chosen) { walk_names(chosen, key, visit); }, value);
  } else if constexpr (HasFields<T> && !std::is_same_v<T, Map> && !std::is_same_v<T, Settings>) {
    for_fields(value, [&](auto& part, const Field& field) { walk_names(part, field.name, visit); });
  }
}

/// Calls `visit` with each entry that may spawn an NPC.
void for_spawns(Node root, const std::function<void(Node)>& visit) {
  for (const std::string_view part : {"npcs", "commands"}) {
    const std::optional<Node> list = root.find(part);
    for (std::size_t i = 0; list && list->is(NodeKind::kList) && i < list->size(); ++i) {
      const std::optional<Node> kind = list->item(i).find("do");
      if (!kind || lower_case(trim(kind->text())) == SpawnNpc::kName) {
        visit(list->item(i));
      }
    }
  }
}

/// A bad value counts as 1. The reader reports it later.
std::int64_t id_or_count(std::string_view text) {
  const double number = parse_number(text).value_or(1);
  return number >= 1 && number <= kMaxId ? static_cast<std::int64_t>(number) : 1;
}

}  // namespace

void visit_names(Setup& setup, const NameVisitor& visit) { walk_names(setup, "", visit); }
void visit_names(SpawnNpc& npc, const NameVisitor& visit) { walk_names(npc, "", visit); }
void visit_names(AddDoor& door, const NameVisitor& visit) { walk_names(door, "", visit); }
void visit_names(Command& command, const NameVisitor& visit) { walk_names(command, "", visit); }

void visit_names(Expectation& expectation, const NameVisitor& visit) {
  if (auto* const state = std::get_if<StateExpectation>(&expectation)) {
    walk_names(state->npc, "npc", visit);
    walk_names(state->matches, "", visit);
  } else if (auto* const event = std::get_if<EventExpectation>(&expectation)) {
    walk_names(event->matches, "", visit);
  }
}

std::string_view without_index(std::string_view name) {
  const std::size_t dash = name.rfind('-');
  return dash != std::string_view::npos && is_digits(name.substr(dash + 1)) ? name.substr(0, dash) : name;
}

bool looks_like_id(std::string_view word) {
  return is_digits(word) || (is_digits(word.substr(0, 1)) && parse_number(word));
}

void find_numeric_names(Node root) {
  auto& names = root.document().numeric_names;
  for_spawns(root, [&](Node npc) {
    for (const std::string_view key : {"name", "tags"}) {
      const std::optional<Node> words = npc.find(key);
      for (const Node word : words ? words->items() : std::vector<Node>()) {
        if (looks_like_id(word.text())) {
          names.emplace(word.text(), false);
        }
      }
    }
  });
  if (names.empty()) {
    return;
  }
  IdSet ids;
  for_spawns(root, [&](Node npc) {
    const std::int64_t first = id_or_count(npc.find_nearest("id").text());
    ids.add({.first = first, .last = first + id_or_count(npc.find_nearest("count").text()) - 1});
  });
  ids.merge_spans();
  for (auto& [name, is_also_id] : names) {
    const std::int64_t id = id_or_count(name);
    is_also_id = is_digits(name) && parse_number(name) == static_cast<double>(id) && ids.contains(id);
  }
}

std::string Names::spelling_of(std::string_view name) const {
  // The names that the engine makes, such as `desk-2` and `lab-door-1`, are spelt as their stems are.
  const std::string_view stem = without_index(name);
  const std::string_view room = stem.substr(0, stem.ends_with("-door") ? stem.rfind('-') : stem.size());
  for (const std::string_view start : {name, stem, room}) {
    if (const auto known = is_ascii(start) ? spellings_.end() : spellings_.find(composed(start));
        known != spellings_.end()) {
      return known->second + std::string(name.substr(start.size()));
    }
  }
  return std::string(name);
}

void Names::unify(std::string& name, std::string_view key) {
  if (!is_ascii(name)) {
    name = spelling_of(name);
    spellings_.emplace(composed(name), name);
  } else if ((key == "name" || key == "tags") && looks_like_id(name)) {
    numeric_.push_back(name);
  }
}

void Names::unify(Scenario& scenario) {
  places_ = scenario.places;
  const NameVisitor respell = [this](std::string& name, std::string_view key) { unify(name, key); };
  // Rooms and roles have a `name` too, so the keys count only in the NPCs.
  visit_names(scenario.setup, [this](std::string& name, std::string_view /*key*/) { unify(name, ""); });
  for (SpawnNpc& npc : scenario.setup.npcs) {
    visit_names(npc, respell);
  }
  for (TimedCommand& timed : scenario.commands) {
    if (!timed.unchecked) {
      visit_names(timed.command, respell);
    }
  }
  for (Expectation& expectation : scenario.expect) {
    visit_names(expectation, respell);
  }
}

Command Names::read_command(std::string text, const std::filesystem::path& source) {
  Document document{.places = places_};
  Keys keys(parse_yaml(document, std::move(text), source), "command");
  for (const std::string& name : numeric_) {
    if (document.scalars.find(name) != std::string::npos) {
      document.numeric_names.emplace(name, true);
    }
  }
  Command command;
  NodeReader().action(keys, command);
  keys.finish();
  visit_names(command, [this](std::string& name, std::string_view key) { unify(name, key); });
  return command;
}

Query Names::read_query(std::string text, const std::filesystem::path& source) const {
  Document document;
  Keys keys(parse_yaml(document, std::move(text), source), "query");
  const std::optional<Node> kind = keys.take(kAskKey.name);
  if (!kind) {
    keys.node().fail("this needs an `ask`; " + suggest("", kKindNames<Query>));
  }
  Query query;
  emplace_kind(query, read_choice(*kind, kAskKey, kKindNames<Query>));
  std::visit([&](auto& chosen) { NodeReader().members(keys, chosen); }, query);
  keys.finish();
  walk_names(query, "", [this](std::string& name, std::string_view /*key*/) { name = spelling_of(name); });
  return query;
}

Command parse_command(std::string text, const std::filesystem::path& source) {
  return Names().read_command(std::move(text), source);
}

}  // namespace navsim
