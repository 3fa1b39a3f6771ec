// The scenarios that `verify` is pointed at, and the goldens that belong to them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <navsim/replay.hpp>

namespace navsim::cli {

struct Case {
  std::filesystem::path file{};
  std::filesystem::path name{};  ///< With its subfolders; the golden's path, less the extension.
  Verification result{};         ///< Already an error if the file does not load, or its name clashes.
  double seconds = 0;
};

struct Suite {
  std::vector<Case> cases{};  ///< By file.
  std::vector<std::string> orphans{};
};

/// A blueprint, a schema or what navsim has printed: these lie beside scenarios, and are JSON too.
[[nodiscard]] bool is_other_json(const std::filesystem::path& file);
/// The YAML and JSON files at any depth, but for hidden ones, blueprints, and what navsim itself has written.
[[nodiscard]] std::vector<std::filesystem::path> scenarios_under(const std::filesystem::path& folder);

/// Throws InputError for a path that is not there, and if there is no scenario at all.
[[nodiscard]] Suite find_suite(const std::vector<std::string>& paths, const std::filesystem::path& goldens,
                               const std::filesystem::path& root, int threads);

/// All that there is to say of a result, a line each.
[[nodiscard]] std::vector<std::string> details_of(const Verification& result);
[[nodiscard]] std::string junit_xml(const std::vector<Case>& cases);

}  // namespace navsim::cli
