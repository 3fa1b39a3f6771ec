// Props and door keys that match nothing. They are warnings and not mistakes: a scenario may well lock a door
// to everyone, or expect that a prop is never reached.
#include <set>

#include <fmt/format.h>

#include "formats/kinds.hpp"
#include "formats/names.hpp"

namespace navsim {
namespace {

class UnmatchedNames {
 public:
  explicit UnmatchedNames(Scenario& scenario) {
    for (const Room& room : scenario.setup.rooms) {
      for (const Prop& prop : room.props) {
        props_.insert(prop.id);
      }
    }
    const NameVisitor note_key = [this](std::string& name, std::string_view key) {
      if (!name.empty() && (key == "key" || key == "keys")) {
        (key == "key" ? door_keys_ : held_keys_).insert(name);
      }
    };
    visit_names(scenario.setup, note_key);
    for (TimedCommand& timed : scenario.commands) {
      visit_names(timed.command, note_key);
      if (const auto* const added = std::get_if<AddProp>(&timed.command)) {
        props_.insert(added->prop.id);
      }
    }
    for (const std::string& id : props_) {
      prop_names_.insert(display_name(id));
    }
  }

  /// `entry` is the node that `value` was read from.
  void check(Node entry, auto& value) {
    visit_names(value, [&](const std::string& name, std::string_view key) { check_name(entry, name, key); });
  }

 private:
  using Words = std::set<std::string, std::less<>>;

  /// An event names a place where it would name a prop.
  static bool is_place(std::string_view name) {
    constexpr auto kPlaces = spellings("door", "corner", "position", "north", "south", "east", "west",
                                       "northwest", "northeast", "southwest", "southeast");
    const std::string lower = lower_case(name);
    return std::ranges::count(kPlaces, lower) != 0 || std::ranges::count(names_of(Zone{}), lower) != 0;
  }

  void check_name(Node entry, const std::string& name, std::string_view key) {
    if (key == "key" && !name.empty()) {
      look_up(held_keys_, name, entry, key, "no NPC has the key");
    } else if (key == "keys") {
      look_up(door_keys_, name, entry, key, "no door has the key");
    } else if ((key == "prop" && !props_.contains(without_index(name))) ||
               (key == "prop_id" && !is_place(name))) {
      look_up(props_, name, entry, key, "there is no prop");
    } else if (key == "prop_name" && !is_place(name)) {
      look_up(prop_names_, name, entry, key, "there is no prop called");
    }
  }

  void look_up(const Words& known, const std::string& name, Node entry, std::string_view key,
               std::string_view complaint) {
    if (known.contains(name) || told_.size() >= kMaxWarnings || !told_.emplace(key, name).second) {
      return;
    }
    const std::vector<std::string_view> valid(known.begin(), known.end());
    entry.find_nearest(key).warn(
        fmt::format("{} {}{}", complaint, shown(name), valid.empty() ? "" : "; " + suggest(name, valid)));
  }

  Words props_;
  Words prop_names_;
  Words door_keys_;
  Words held_keys_;
  std::set<std::pair<std::string, std::string>> told_;
};

}  // namespace

void warn_of_unmatched_names(Node root, Scenario& scenario) {
  UnmatchedNames names(scenario);
  const auto check_all = [&](std::string_view part, auto& entries) {
    for (std::size_t i = 0; i < entries.size(); ++i) {
      names.check(root.find_nearest(part).item(i), entries[i]);
    }
  };
  check_all("doors", scenario.setup.doors);
  check_all("npcs", scenario.setup.npcs);
  check_all("expect", scenario.expect);
  for (std::size_t i = 0; i < scenario.commands.size(); ++i) {
    if (!scenario.commands[i].unchecked) {
      names.check(root.find_nearest("commands").item(i), scenario.commands[i].command);
    }
  }
}

}  // namespace navsim
