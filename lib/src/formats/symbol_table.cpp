#include "formats/symbol_table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/kinds.hpp"
#include "formats/text.hpp"

namespace navsim {
namespace {

IdSet::Span span_of(const auto& spawn) {
  const auto first = static_cast<std::int64_t>(spawn.id);
  return {.first = first, .last = first + std::max(spawn.count.value_or(1), 1) - 1};
}

}  // namespace

void IdSet::merge_spans() {
  std::ranges::sort(spans_, {}, &Span::first);
  std::vector<Span> joined;
  for (const Span span : spans_) {
    if (!joined.empty() && span.first <= joined.back().last + 1) {
      joined.back().last = std::max(joined.back().last, span.last);
    } else {
      joined.push_back(span);
    }
  }
  spans_ = std::move(joined);
}

bool IdSet::contains(std::int64_t id) const {
  const auto found = std::ranges::lower_bound(spans_, id, {}, &Span::last);
  return found != spans_.end() && found->first <= id;
}

/// Walks a value's fields and collects the references that do not resolve.
class SymbolTable::Checker {
 public:
  explicit Checker(const SymbolTable& symbols) : symbols_(&symbols) {}

  template <class T>
  std::vector<UnresolvedReference> run(const T& value) {
    visit(value, "");
    return found_;
  }

 private:
  void report(std::string_view key, std::string_view kind, std::string message) {
    found_.push_back({.key = prefix_ + std::string(key), .message = std::move(message), .kind = kind});
  }

  void unknown(const auto& known, std::string_view text, std::string_view key, std::string_view kind) {
    constexpr std::size_t kMaxCompared = 20'000;  // Keeps "did you mean" quicker than loading the file.
    std::vector<std::string_view> valid;
    for (auto item = known.begin(); item != known.end() && valid.size() < kMaxCompared; ++item) {
      if constexpr (requires { item->first; }) {
        valid.push_back(item->first);
      } else {
        valid.push_back(*item);
      }
    }
    report(key, kind, fmt::format("there is no {} {}; {}", kind, shown(text), suggest(text, valid)));
  }

  void look_up(const Words& known, std::string_view text, std::string_view key, std::string_view kind) {
    if (!known.contains(text)) {
      unknown(known, text, key, kind);
    }
  }

  void id(const IdSet& known, std::int64_t number, std::string_view key, std::string_view kind) {
    if (!known.contains(number)) {
      report(key, kind,
             fmt::format("there is no {} with the id {}; use one that the scenario lists or spawns", kind,
                         number));
    }
  }

  void visit(const std::string& text, std::string_view key) {
    if (key == "role" || key == "allow") {
      look_up(symbols_->roles_, text, key, "role");
    } else if (key == "door") {
      look_up(symbols_->doors_, text, key, "door");
    } else if (key == "link") {
      look_up(symbols_->links_, text, key, "link");
    } else if (key == "room" || key == "room_id") {
      look_up(symbols_->rooms_, text, key, "room");
    }
  }

  void visit(BugId bug, std::string_view key) {
    id(symbols_->bugs_, static_cast<std::int64_t>(bug), key, "bug");
  }

  void visit(const NpcRef& npc, std::string_view key) {
    const auto* const name = std::get_if<std::string>(&npc);
    if (name == nullptr) {
      id(symbols_->npcs_, static_cast<std::int64_t>(std::get<NpcId>(npc)), key, "NPC");
    } else if (!symbols_->squads_.contains(*name)) {
      unknown(symbols_->squads_, *name, key, "NPC or tag");
    } else if (key == "target" && symbols_->is_tag(npc)) {
      report(key, "", fmt::format("{} is a tag; a target is one NPC, by id or name", shown(*name)));
    }
  }

  void visit(const Match& match, std::string_view /*key*/) {
    visit(match.npcs, match.field);
    if (match.field == "bug") {
      id(symbols_->bugs_, static_cast<std::int64_t>(parse_number(match.json).value_or(0)), "bug", "bug");
    } else if (match.json.size() > 2 && match.json.starts_with('"') &&
               match.json.find('\\') == std::string::npos) {
      const std::string text = match.json.substr(1, match.json.size() - 2);
      if (match.field == "label") {
        look_up(symbols_->labels_, text, match.field, "label");
      } else if (match.field == "session_key" && !is_digits(text)) {
        visit(NpcRef(text), match.field);
      } else {
        visit(text, match.field);
      }
    }
  }

  void visit(const EventExpectation& expected, std::string_view key) { visit(expected.matches, key); }

  void visit(const StateExpectation& expected, std::string_view /*key*/) {
    visit(expected.npc, "npc");
    visit(expected.bug, "bug");
    visit(expected.matches, "");
  }

  template <class T>
  void visit(const T& value, std::string_view key) {
    if constexpr (kIsA<T, std::optional>) {
      if (value) {
        visit(*value, key);
      }
    } else if constexpr (kIsA<T, std::vector>) {
      for (auto item = value.begin(); item != value.end() && found_.size() < kMaxInAList; ++item) {
        visit(*item, key);
      }
    } else if constexpr (kIsA<T, std::variant>) {
      prefix_ = key.empty() ? "" : fmt::format("{}.", key);
      std::visit([&](const auto& chosen) { visit(chosen, key); }, value);
      prefix_.clear();
    } else if constexpr (HasFields<T>) {
      for_fields(value, [&](const auto& part, const Field& field) { visit(part, field.name); });
    }
  }

  static constexpr std::size_t kMaxInAList = 10;

  const SymbolTable* symbols_;
  std::string prefix_;
  std::vector<UnresolvedReference> found_;
};

SymbolTable::SymbolTable(const Scenario& scenario) {
  const auto add_any = [&](const auto& thing) {
    if constexpr (requires { add(thing); }) {
      add(thing);
    } else if constexpr (requires { thing.options.label; }) {
      labels_.insert(thing.options.label);
    }
  };
  std::ranges::for_each(scenario.setup.npcs, add_any);
  std::ranges::for_each(scenario.setup.bugs, add_any);
  std::ranges::for_each(scenario.setup.doors, add_any);
  std::ranges::for_each(scenario.setup.links, add_any);
  std::ranges::for_each(scenario.setup.rooms, add_any);
  for (const TimedCommand& timed : scenario.commands) {
    std::visit(add_any, timed.command);
  }
  for (const std::vector<Role>& roles : {built_in_roles(), scenario.setup.roles}) {
    for (const Role& role : roles) {
      roles_.insert(role.name);
    }
  }
  labels_.erase("");
  npcs_.merge_spans();
  bugs_.merge_spans();
  for (auto& [word, ids] : squads_) {
    ids.merge_spans();
  }
}

void SymbolTable::add(const SpawnNpc& npc) {
  npcs_.add(span_of(npc));
  if (npc.order) {
    std::visit([&](const auto& order) { labels_.insert(order.options.label); }, *npc.order);
  }
  if (!npc.name.empty()) {
    squads_[npc.name].add(span_of(npc));
  }
  for (const std::string& tag : npc.tags) {
    squads_[tag].add(span_of(npc));
    tags_.insert(tag);
  }
}

void SymbolTable::add(const Room& room) {
  rooms_.insert(room.id);
  for (std::size_t i = 0; i < room.doors.size(); ++i) {
    doors_.insert(door_id(room, i));
  }
}

void SymbolTable::add(const SpawnBug& bug) { bugs_.add(span_of(bug)); }

IdSet SymbolTable::ids_of(const Squad& squad) const {
  IdSet ids;
  for (const NpcRef& npc : squad) {
    if (const auto* const id = std::get_if<NpcId>(&npc)) {
      ids.add({.first = static_cast<std::int64_t>(*id), .last = static_cast<std::int64_t>(*id)});
    } else if (const auto found = squads_.find(std::get<std::string>(npc)); found != squads_.end()) {
      std::ranges::for_each(found->second.spans(), [&](IdSet::Span span) { ids.add(span); });
    }
  }
  ids.merge_spans();
  return ids;
}

bool SymbolTable::is_tag(const NpcRef& npc) const {
  const auto* const name = std::get_if<std::string>(&npc);
  return name != nullptr && tags_.contains(*name);
}

std::vector<UnresolvedReference> SymbolTable::check(const SpawnNpc& npc) const {
  return Checker(*this).run(npc);
}
std::vector<UnresolvedReference> SymbolTable::check(const AddDoor& door) const {
  return Checker(*this).run(door);
}
std::vector<UnresolvedReference> SymbolTable::check(const Expectation& expectation) const {
  return Checker(*this).run(expectation);
}
std::vector<UnresolvedReference> SymbolTable::check(const TimedCommand& timed) const {
  return timed.unchecked ? std::vector<UnresolvedReference>() : Checker(*this).run(timed.command);
}

}  // namespace navsim
