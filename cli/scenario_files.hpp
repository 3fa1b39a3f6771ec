// Finding the scenario files in a folder, and loading one with its warnings.
#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <vector>

#include <navsim/scenario.hpp>

#include "json.hpp"
#include "subcommand.hpp"

namespace navsim::cli {

/// A file or folder that was passed over, though its name could be a scenario's.
struct Skipped {
  std::filesystem::path file{};
  std::string reason{};

  friend bool operator<(const Skipped& a, const Skipped& b) { return a.file < b.file; }
};

/// The YAML and JSON files at any depth that may be scenarios. The others are added to `skipped`.
[[nodiscard]] std::vector<std::filesystem::path> scenarios_under(const std::filesystem::path& folder,
                                                                 std::set<Skipped>& skipped);
[[nodiscard]] bool has_scenario_extension(const std::filesystem::path& file);

/// One line for each, on standard error.
void tell_skipped(const std::set<Skipped>& skipped);
[[nodiscard]] Json skipped_json(const std::set<Skipped>& skipped);

/// On standard error.
void tell_warnings(std::span<const Mistake> warnings);
/// load_scenario(), and tell_warnings().
[[nodiscard]] Scenario open_scenario(const std::filesystem::path& file);
/// Applies `--seed` and `--set`, which a flight recording refuses.
void adjust_scenario(Scenario& scenario, const Arguments& arguments);
/// Warns if the replay of a flight recording is not what the game saw. See Playback::departure().
void tell_departure(const std::filesystem::path& file, std::optional<Tick> departure);

}  // namespace navsim::cli
