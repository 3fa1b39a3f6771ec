#include "golden_names.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "scenario_files.hpp"

namespace navsim::cli {
namespace {

std::filesystem::path full_folder(const std::filesystem::path& folder) {
  return std::filesystem::weakly_canonical(std::filesystem::absolute(folder / "x")).parent_path();
}

bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
  const std::filesystem::path way = path.lexically_relative(folder);
  return !way.empty() && *way.begin() != "..";
}

bool has_scenario_named(const std::filesystem::path& folder, const std::string& name) {
  std::error_code ignored;
  return std::ranges::any_of(std::filesystem::directory_iterator(folder, ignored), [&](const auto& entry) {
    try {
      return has_scenario_extension(entry.path()) && load_scenario(entry.path()).name == name;
    } catch (const InputError&) {
      return entry.path().stem() == name;
    }
  });
}

/// Whether a golden could as well be that of another scenario, seen from a root further up.
bool is_anothers(const std::filesystem::path& golden, std::filesystem::path root,
                 const std::filesystem::path& top) {
  while (root != top && is_within(root, top)) {
    root = root.parent_path();
    if (has_scenario_named(root / golden.parent_path(), golden.filename().string())) {
      return true;
    }
  }
  return false;
}

}  // namespace

GoldenNames::GoldenNames(const std::filesystem::path& goldens, const std::filesystem::path& root)
    : goldens_(full_folder(goldens)), root_(root.empty() ? root : full_folder(root)) {}

/// The nearest folder above that is named `scenarios`, or else the outermost that does not hold the goldens. A
/// `scenarios` that holds them does not count, since it is a project that happens to have that name.
std::filesystem::path GoldenNames::root_of(const std::filesystem::path& folder) const {
  if (!root_.empty()) {
    if (!is_within(folder, root_)) {
      throw InputError(fmt::format("{}: this is not under --root {}", folder.string(), root_.string()));
    }
    return root_;
  }
  if (is_within(folder, goldens_)) {
    return goldens_;
  }
  std::filesystem::path root = folder;
  while (root.filename() != "scenarios" && root.has_relative_path() &&
         !is_within(goldens_, root.parent_path())) {
    root = root.parent_path();
  }
  return root;
}

bool GoldenNames::is_recorded(const std::filesystem::path& name) const {
  std::error_code ignored;
  return std::filesystem::exists((goldens_ / name).concat(".golden"), ignored);
}

std::filesystem::path GoldenNames::subfolder_for(const std::filesystem::path& folder) const {
  const std::filesystem::path full = full_folder(folder);
  return full.lexically_relative(root_of(full));
}

std::filesystem::path GoldenNames::name_for(const std::filesystem::path& file, const std::string& name) const {
  const std::filesystem::path folder = full_folder(file.parent_path());
  const auto seen_from = [&](const std::filesystem::path& root) {
    return (folder.lexically_relative(root) / name).lexically_normal();
  };
  const std::filesystem::path usual_root = root_of(folder);
  if (!root_.empty() || is_recorded(seen_from(usual_root))) {
    return seen_from(usual_root);
  }
  // It may have been recorded from another root: with --root, or by release 1, which took the folder that was
  // typed. The longest match wins. Release 1 never took a root inside `scenarios`.
  std::filesystem::path found = seen_from(usual_root);
  for (std::filesystem::path root = usual_root.filename() == "scenarios" ? usual_root : folder;
       root.has_relative_path(); root = root.parent_path()) {
    if (is_recorded(seen_from(root)) && !is_anothers(seen_from(root), root, usual_root)) {
      found = seen_from(root);
    }
  }
  return found;
}

}  // namespace navsim::cli
