#include "formats/check.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "formats/reader.hpp"

namespace navsim {
namespace {

/// Finds the errors that only World's constructor detects. It throws at the first, so this removes each error
/// from the setup and builds the world again. That way the engine's rules are not written a second time here.
class WorldCheck {
 public:
  WorldCheck(Node root, Setup setup) : root_(root), setup_(std::move(setup)) {}

  /// Returns false if it gave up before the setup was free of errors.
  bool run() {
    // Limits the time, counted in map cells: a few rounds for the largest worlds, and hundreds for most.
    constexpr std::size_t kMaxWork = 4 * kMaxMapCells;
    constexpr std::size_t kWorkOfAnAgent = 50;
    std::size_t work = setup_.map.cells.size();
    const auto add_agents = [&](const auto& entry) { work += kWorkOfAnAgent * entry.count.value_or(1); };
    std::ranges::for_each(setup_.npcs, add_agents);
    std::ranges::for_each(setup_.bugs, add_agents);
    const std::size_t rounds = std::clamp<std::size_t>(kMaxWork / (work + 1), 1, 4 * kMaxMistakes);
    for (std::size_t round = 0; round < rounds; ++round) {
      try {
        const World world(setup_);
        return true;
      } catch (const SetupError& error) {
        if (!report_and_remove(error)) {
          return false;
        }
      }
    }
    return false;
  }

 private:
  /// Reports the error, unless it follows from an earlier one. Returns false if it cannot be removed.
  bool report_and_remove(const SetupError& error) {
    const std::string list = error.part == "grid" ? error.key : error.part;
    std::set<std::size_t>& dropped = dropped_[list];
    std::size_t in_file = error.index;
    for (const std::size_t gone : dropped) {
      in_file += gone <= in_file ? 1 : 0;
    }
    const std::string key = error.key.substr(0, error.key.find('.'));
    const bool is_npc = list == "npcs";
    const bool follows_repair = is_npc && repaired_.contains({in_file, key});
    const bool lost_target = error.key == "order.target" && has_lost_npcs_;
    const Node node = locate(root_, {error.part, in_file, error.key, ""});
    if (!node.is_faulty() && !follows_repair && !lost_target) {
      node.report(error.what());
    }
    if (is_npc && !follows_repair && !key.empty()) {
      repair(setup_.npcs.at(error.index), in_file, key);
      return true;
    }
    if (list == "doors" && key == "allow" && error.index < setup_.doors.size()) {
      setup_.doors[error.index].allow.clear();
      return true;
    }
    has_lost_npcs_ = has_lost_npcs_ || is_npc;
    dropped.insert(in_file);
    return drop(list, error.index);
  }

  /// Gives one key a harmless value. The NPC is kept, so its other keys are checked and orders can target it.
  void repair(SpawnNpc& npc, std::size_t in_file, std::string_view key) {
    repaired_.emplace(in_file, key);
    if (key == "id") {
      spare_id_ -= npc.count.value_or(1);
      npc.id = NpcId{spare_id_};
    } else if (key == "at" || key == "area" || key == "count") {
      npc.at.reset();
      npc.area.reset();
      npc.count = 1;
      repaired_.emplace(in_file, "count");
    } else if (key == "name") {
      npc.name.clear();
    } else if (key == "role") {
      npc.role = SpawnNpc().role;
    } else if (key == "home") {
      npc.home.reset();
    } else if (key == "order") {
      npc.order.reset();
    }
    has_lost_npcs_ = has_lost_npcs_ || (key != "at" && key != "role" && key != "home" && key != "order");
  }

  bool drop(std::string_view list, std::size_t index) {
    bool is_dropped = false;
    const auto drop_from = [&]<class Part>(Part& part, const Field& field) {
      if constexpr (kIsA<Part, std::vector>) {
        if (field.name == list && list != "roles" && index < part.size()) {
          part.erase(part.begin() + static_cast<std::ptrdiff_t>(index));
          is_dropped = true;
        }
      }
    };
    for_fields(setup_, drop_from);
    for_fields(setup_.map, drop_from);
    return is_dropped;
  }

  Node root_;
  Setup setup_;
  std::map<std::string, std::set<std::size_t>> dropped_;    ///< For each list, the indexes in the file.
  std::set<std::pair<std::size_t, std::string>> repaired_;  ///< An NPC's index in the file, and a key.
  std::uint32_t spare_id_ = kMaxId;
  bool has_lost_npcs_ = false;
};

void check_scenario(Node root) {
  Scenario scenario = read_scenario(root);
  const bool has_no_map =
      root.skip_if_poisoned({"grid", "rows", "levels", "size", "file", "scale", "rooms", "blueprint"}) ||
      scenario.setup.map.cells.empty();
  if (has_no_map || !WorldCheck(root, std::move(scenario.setup)).run()) {
    root.document().log->mark_incomplete();
  }
}

}  // namespace

Findings check_content(std::string text, const std::filesystem::path& file) {
  MistakeLog log;
  Document document{.log = &log};
  try {
    const Node root = parse_with_includes(document, std::move(text), file);
    is_blueprint(root) ? static_cast<void>(read_blueprint(root)) : check_scenario(root);
  } catch (const LocatedError& error) {
    log.add_last(error.mistake);
  } catch (const MistakeLog::Full&) {
    log.mark_incomplete();
  }
  Findings findings = log.findings(file);
  findings.parts.assign(document.named.begin(), document.named.end());
  findings.warnings = document.warnings;
  return findings;
}

Findings check_file(const std::filesystem::path& file) {
  const std::string extension = lower_case(file.extension().string());
  try {
    if (extension == ".scen") {
      fail_in(file, "queries are checked against their map: use `navsim path MAP --scen FILE`");
    }
    if (extension == ".map") {
      static_cast<void>(load_map(file));
      return {};
    }
    return check_content(read_file(file, kMaxScenarioBytes), file);
  } catch (const LocatedError& error) {
    return {.mistakes = {error.mistake}, .is_complete = false};
  }
}

}  // namespace navsim
