#include "suite.hpp"

#include <algorithm>
#include <fstream>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "json.hpp"
#include "subcommand.hpp"
#include "threads.hpp"

namespace navsim::cli {
namespace {

namespace fs = std::filesystem;

/// Hidden files and folders are skipped, since editors and AtomicFile keep their temporary files there.
std::vector<fs::path> files_under(const fs::path& folder, const std::set<std::string>& extensions) {
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory() &&
               extensions.contains(toolkit::to_lower(entry->path().extension().string()))) {
      files.push_back(entry->path().lexically_normal());
    }
  }
  return files;
}

bool is_within(const fs::path& path, const fs::path& folder) {
  const fs::path way = path.lexically_relative(folder);
  return !way.empty() && *way.begin() != "..";
}

/// A folder's path relative to the suite's root, so that a part of a suite finds the same goldens as the whole.
/// Unless it is given, the root is the nearest folder above that is named `scenarios`. One that also contains
/// the goldens does not count, since it is a project that happens to have that name.
fs::path place_in_suite(const fs::path& folder, const fs::path& goldens, const fs::path& given_root) {
  const fs::path full = fs::weakly_canonical(fs::absolute(folder.empty() ? "." : folder));
  if (!given_root.empty()) {
    const fs::path root = fs::weakly_canonical(fs::absolute(given_root));
    if (!is_within(full, root)) {
      throw InputError(fmt::format("{}: this is not under --root {}", full.string(), given_root.string()));
    }
    return full.lexically_relative(root);
  }
  const fs::path golden_home = fs::weakly_canonical(fs::absolute(goldens));
  for (fs::path root = full; root.has_relative_path(); root = root.parent_path()) {
    if (root.filename() == "scenarios" && !is_within(golden_home, root)) {
      return full.lexically_relative(root);
    }
  }
  return ".";
}

/// Gives each case its name, and drops the files that are only a part of another.
void load_names(std::vector<Case>& cases, int threads) {
  std::vector<std::vector<fs::path>> includes(cases.size());
  for_each_job(threads, cases.size(), [&](std::size_t i) {
    std::string name = cases[i].file.stem().string();
    try {
      const Scenario scenario = load_scenario(cases[i].file);
      name = scenario.name;
      includes[i].assign(scenario.files.begin() + 1, scenario.files.end());
    } catch (const InputError& error) {
      cases[i].result = {.verdict = Verdict::kError, .message = error.what()};
    }
    cases[i].name = (cases[i].name / name).lexically_normal();
  });
  std::set<fs::path> parts;
  for (const std::vector<fs::path>& files : includes) {
    std::ranges::for_each(files, [&](const fs::path& file) { parts.insert(fs::weakly_canonical(file)); });
  }
  std::erase_if(cases, [&](const Case& one) {
    return one.result.verdict == Verdict::kError && parts.contains(fs::weakly_canonical(one.file));
  });
}

/// Names that differ only in letter case clash too, as they would on Windows and macOS.
std::map<std::string, Case*> claim_names(std::vector<Case>& cases) {
  std::map<std::string, Case*> owners;
  for (Case& one : cases) {
    const auto [owner, is_new] = owners.emplace(toolkit::to_lower(one.name.generic_string()), &one);
    if (!is_new && one.result.verdict != Verdict::kError) {
      one.result = owner->second->result = {
          .verdict = Verdict::kError,
          .message = fmt::format("{}: its name, `{}`, clashes with that of {}; give each its own `name`",
                                 one.file.string(), one.name.generic_string(), owner->second->file.string())};
    }
  }
  return owners;
}

}  // namespace

bool is_other_json(const fs::path& file) {
  if (std::error_code ignored; toolkit::to_lower(file.extension().string()) != ".json" ||
                               fs::file_size(file, ignored) > kMaxScenarioBytes) {
    return false;
  }
  bool is_other = false;
  const auto look_at_top_keys = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    const bool is_top_key = depth == 1 && event == Json::parse_event_t::key;
    constexpr auto kSigns = spellings("gridWidth", "properties", "digest", "results", "failures", "benchmarks",
                                      "first_difference", "waypoints");
    is_other = is_other || (is_top_key && std::ranges::count(kSigns, parsed.get<std::string>()) != 0);
    return depth == 0;
  };
  return !Json::parse(std::ifstream(file), look_at_top_keys, false).is_discarded() && is_other;
}

std::vector<fs::path> scenarios_under(const fs::path& folder) {
  std::vector<fs::path> files = files_under(folder, {".yaml", ".yml", ".json"});
  std::erase_if(files, is_other_json);
  return files;
}

Suite find_suite(const std::vector<std::string>& paths, const fs::path& goldens, const fs::path& root,
                 int threads) {
  Suite suite;
  std::set<fs::path> seen;
  std::set<fs::path> recorded;
  const auto add = [&](const fs::path& file, const fs::path& subfolder) {
    if (seen.insert(fs::weakly_canonical(file.parent_path() / ".") / file.filename()).second) {
      suite.cases.push_back({.file = file, .name = subfolder});
    }
  };
  for (const fs::path path : paths) {
    if (!fs::exists(path)) {
      throw InputError(path.string() + ": there is no such scenario file or folder");
    }
    if (!fs::is_directory(path)) {
      add(fs::path(".") / path, place_in_suite(path.parent_path(), goldens, root));
      continue;
    }
    const fs::path place = place_in_suite(path, goldens, root);
    for (const fs::path& file : scenarios_under(path)) {
      add(fs::path(".") / file, (place / file.lexically_relative(path.lexically_normal())).parent_path());
    }
    if (fs::is_directory(goldens / place)) {
      std::ranges::copy(files_under(goldens / place, {".golden"}), std::inserter(recorded, recorded.end()));
    }
  }
  std::ranges::for_each(suite.cases, [](Case& one) { one.file = one.file.lexically_normal(); });
  std::ranges::sort(suite.cases, {}, [](const Case& one) { return one.file.string(); });
  load_names(suite.cases, threads);
  const std::map<std::string, Case*> owners = claim_names(suite.cases);
  for (const fs::path& golden : recorded) {
    const fs::path name = golden.lexically_relative(goldens.lexically_normal()).replace_extension();
    if (!owners.contains(toolkit::to_lower(name.generic_string()))) {
      suite.orphans.push_back(golden.string());
    }
  }
  if (suite.cases.empty()) {
    throw InputError(fmt::format("{}: there is no scenario (.yaml, .yml or .json) to verify{}",
                                 fmt::join(paths, ", "),
                                 suite.orphans.empty() ? "" : ", though there is " + suite.orphans.front()));
  }
  return suite;
}

std::vector<std::string> details_of(const Verification& result) {
  std::vector<std::string> lines;
  if (result.comparison) {
    lines.push_back(describe(*result.comparison));
  }
  for (const ExpectationResult& failed : result.failed) {
    lines.push_back(fmt::format("{}: {}", failed.expectation, failed.detail));
  }
  if (!result.message.empty()) {
    lines.push_back(result.message);
  }
  return lines;
}

}  // namespace navsim::cli
