// The scenarios that `verify` is pointed at, and the goldens that belong to them.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include <navsim/replay.hpp>

#include "scenario_files.hpp"

namespace navsim::cli {

struct Case {
  std::filesystem::path file{};
  std::filesystem::path name{};  ///< The golden's path below the goldens' folder, without its extension.
  Verification result{};         ///< Already an error if the file does not load, or its name clashes.
  double seconds = 0;
  std::vector<Mistake> warnings{};
};

struct Suite {
  std::vector<Case> cases{};  ///< By file.
  std::vector<std::string> orphans{};
  std::set<Skipped> skipped{};
};

/// Throws InputError for a path that is not there, and if there is no scenario at all.
[[nodiscard]] Suite find_suite(const std::vector<std::string>& paths, const std::filesystem::path& goldens,
                               const std::filesystem::path& root, int threads);

/// The lines that explain a result.
[[nodiscard]] std::vector<std::string> details_of(const Verification& result);
[[nodiscard]] std::string junit_xml(const std::vector<Case>& cases);

}  // namespace navsim::cli
