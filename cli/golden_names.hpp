// Where a scenario's golden lies. That depends on where the files are, and never on how a path was typed.
#pragma once

#include <filesystem>
#include <string>

namespace navsim::cli {

/// The goldens' folder mirrors the subfolders of a root. All paths that are returned are relative to it.
class GoldenNames {
 public:
  /// An empty `root` is worked out for each scenario.
  GoldenNames(const std::filesystem::path& goldens, const std::filesystem::path& root);

  /// The subfolder for the scenarios of a folder. Throws InputError if it is not under the given root.
  [[nodiscard]] std::filesystem::path subfolder_for(const std::filesystem::path& folder) const;
  /// The golden, without its extension, for the scenario in `file` that has this name.
  [[nodiscard]] std::filesystem::path name_for(const std::filesystem::path& file,
                                               const std::string& name) const;

 private:
  [[nodiscard]] std::filesystem::path root_of(const std::filesystem::path& folder) const;
  [[nodiscard]] bool is_recorded(const std::filesystem::path& name) const;

  std::filesystem::path goldens_;
  std::filesystem::path root_;
};

}  // namespace navsim::cli
