// The scenarios that `verify` is pointed at, and the goldens that belong to them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <navsim/replay.hpp>

namespace navsim::cli {

struct Case {
  std::filesystem::path file{};
  std::filesystem::path name{};  ///< The golden's path below the goldens' folder, without its extension.
  Verification result{};         ///< Already an error if the file does not load, or its name clashes.
  double seconds = 0;
};

struct Suite {
  std::vector<Case> cases{};  ///< By file.
  std::vector<std::string> orphans{};
};

/// Whether a JSON file is a blueprint, a schema or navsim's own output, and so not a scenario.
[[nodiscard]] bool is_other_json(const std::filesystem::path& file);
/// The YAML and JSON files at any depth, except hidden ones and those of is_other_json().
[[nodiscard]] std::vector<std::filesystem::path> scenarios_under(const std::filesystem::path& folder);

/// Throws InputError for a path that is not there, and if there is no scenario at all.
[[nodiscard]] Suite find_suite(const std::vector<std::string>& paths, const std::filesystem::path& goldens,
                               const std::filesystem::path& root, int threads);

/// The lines that explain a result.
[[nodiscard]] std::vector<std::string> details_of(const Verification& result);
[[nodiscard]] std::string junit_xml(const std::vector<Case>& cases);

}  // namespace navsim::cli
