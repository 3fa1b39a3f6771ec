#include "scenario_files.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>

#include "console.hpp"

namespace navsim::cli {
namespace {

/// In lower case. Empty if the file is not a JSON object.
std::set<std::string> top_level_keys(const std::filesystem::path& file) {
  std::set<std::string> keys;
  const auto collect = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    if (depth == 1 && event == Json::parse_event_t::key) {
      keys.insert(toolkit::to_lower(parsed.get<std::string>()));
    }
    return depth == 0;
  };
  return Json::parse(std::ifstream(file), collect, false).is_discarded() ? std::set<std::string>() : keys;
}

/// What a JSON file is, if it is certainly not a scenario; otherwise empty. It must have the keys of another
/// kind of file, and none of those that a scenario is made of.
std::string_view other_kind_of_json(const std::filesystem::path& file) {
  struct Kind {
    std::string_view noun;
    std::array<std::string_view, 2> keys;
  };
  constexpr std::string_view kSummary = "a run's summary";
  constexpr std::array kKinds{Kind{"a blueprint", {"gridwidth", "griddepth"}},
                              Kind{"a JSON Schema", {"$schema", "properties"}},
                              Kind{kSummary, {"digest", "expectations"}},
                              Kind{"the output of verify", {"results", "scenarios"}},
                              Kind{"the output of check", {"results", "results"}},
                              Kind{"the output of sweep", {"failures", "fingerprint"}},
                              Kind{"the output of bench", {"benchmarks", "context"}},
                              Kind{"the output of trend", {"changes", "series"}},
                              Kind{"the output of diff", {"first_difference", "first_difference"}},
                              Kind{"the output of path", {"waypoints", "expanded"}}};
  if (std::error_code ignored; toolkit::to_lower(file.extension().string()) != ".json" ||
                               std::filesystem::file_size(file, ignored) > kMaxScenarioBytes) {
    return "";
  }
  const std::set<std::string> keys = top_level_keys(file);
  const auto has = [&](std::string_view key) { return keys.contains(std::string(key)); };
  const auto kind =
      std::ranges::find_if(kKinds, [&](const Kind& one) { return std::ranges::all_of(one.keys, has); });
  if (kind == kKinds.end() ||
      std::ranges::any_of(spellings("grid", "rooms", "include", "commands", "expect"), has) ||
      (has("ticks") && kind->noun != kSummary)) {
    return "";
  }
  return kind->noun;
}

/// Editors and AtomicFile keep their temporary files under hidden names. A link to a folder could be a cycle.
std::string_view reason_to_skip(const std::filesystem::directory_entry& entry) {
  if (entry.path().filename().string().starts_with('.')) {
    return "hidden";
  }
  if (entry.is_directory()) {
    return entry.is_symlink() ? "a link to a folder" : "";
  }
  return other_kind_of_json(entry.path());
}

}  // namespace

bool has_scenario_extension(const std::filesystem::path& file) {
  const std::string extension = toolkit::to_lower(file.extension().string());
  return extension == ".yaml" || extension == ".yml" || extension == ".json";
}

std::vector<std::filesystem::path> scenarios_under(const std::filesystem::path& folder,
                                                   std::set<Skipped>& skipped) {
  std::vector<std::filesystem::path> files;
  for (std::filesystem::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    if (!entry->is_directory() && !has_scenario_extension(entry->path())) {
      continue;
    }
    if (const std::string_view reason = reason_to_skip(*entry); !reason.empty()) {
      entry.disable_recursion_pending();
      skipped.insert({.file = entry->path().lexically_normal(), .reason = std::string(reason)});
    } else if (!entry->is_directory()) {
      files.push_back(entry->path().lexically_normal());
    }
  }
  return files;
}

void tell_skipped(const std::set<Skipped>& skipped) {
  for (const auto& [file, reason] : skipped) {
    tell(fmt::format("skipped {} ({})", file.string(), reason));
  }
}

Json skipped_json(const std::set<Skipped>& skipped) {
  Json json = Json::array();
  for (const auto& [file, reason] : skipped) {
    json.push_back({{"file", file.string()}, {"reason", reason}});
  }
  return json;
}

void tell_warnings(std::span<const Mistake> warnings) {
  for (const Mistake& warning : warnings) {
    tell("warning: " + to_string(warning));
  }
}

Scenario open_scenario(const std::filesystem::path& file) {
  Scenario scenario = load_scenario(file);
  tell_warnings(scenario.warnings);
  return scenario;
}

void adjust_scenario(Scenario& scenario, const Arguments& arguments) {
  if (scenario.flight && (arguments.has(kSeedOption.name) || arguments.has(kSetOption.name))) {
    throw InputError(scenario.files.front().string() +
                     ": this is a flight recording, and --seed and --set need a scenario");
  }
  arguments.adjust(scenario.setup);
}

void tell_departure(const std::filesystem::path& file, std::optional<Tick> departure) {
  if (departure) {
    tell(fmt::format(
        "{}: from tick {}, the replay is not what the game saw: something other than a command changed "
        "its world. `navsim diff` with another peer's recording names the field",
        file.string(), *departure));
  }
}

}  // namespace navsim::cli
