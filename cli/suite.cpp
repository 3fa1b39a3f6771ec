#include "suite.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "golden_names.hpp"
#include "metric_reports.hpp"
#include "subcommand.hpp"
#include "threads.hpp"

namespace navsim::cli {
namespace {

namespace fs = std::filesystem;

void add_goldens_under(const fs::path& folder, std::set<fs::path>& goldens) {
  std::error_code ignored;
  for (const fs::path& file : fs::recursive_directory_iterator(folder, ignored)) {
    if (file.extension() == ".golden" && !file.filename().string().starts_with('.')) {
      goldens.insert(file.lexically_normal());
    }
  }
}

/// Gives each case its name, and drops the files that are only a part of another.
void load_names(Suite& suite, const GoldenNames& names, int threads) {
  std::vector<Case>& cases = suite.cases;
  std::vector<std::vector<fs::path>> includes(cases.size());
  for_each_job(threads, cases.size(), [&](std::size_t i) {
    std::string name = cases[i].file.stem().string();
    try {
      const Scenario scenario = load_scenario(cases[i].file);
      name = scenario.name;
      cases[i].warnings = scenario.warnings;
      includes[i].assign(scenario.files.begin() + 1, scenario.files.end());
    } catch (const InputError& error) {
      cases[i].result = {.verdict = Verdict::kError, .message = error.what()};
    }
    cases[i].name = names.name_for(cases[i].file, name);
  });
  std::set<fs::path> parts;
  for (const std::vector<fs::path>& files : includes) {
    std::ranges::for_each(files, [&](const fs::path& file) { parts.insert(fs::weakly_canonical(file)); });
  }
  std::erase_if(cases, [&](const Case& one) {
    const bool is_part =
        one.result.verdict == Verdict::kError && parts.contains(fs::weakly_canonical(one.file));
    if (is_part) {
      suite.skipped.insert({.file = one.file, .reason = "a part of another scenario"});
    }
    return is_part;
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
          .message = fmt::format("{}: its name, `{}`, clashes with that of {}; give each its own `name`, or "
                                 "give a --root above both",
                                 one.file.string(), one.name.generic_string(), owner->second->file.string())};
    }
  }
  return owners;
}

}  // namespace

Suite find_suite(const std::vector<std::string>& paths, const fs::path& goldens, const fs::path& root,
                 int threads) {
  const GoldenNames names(goldens, root);
  Suite suite;
  std::set<fs::path> seen;
  std::set<fs::path> recorded;
  const auto add = [&](const fs::path& file) {
    if (seen.insert(fs::weakly_canonical(file.parent_path() / ".") / file.filename()).second) {
      suite.cases.push_back({.file = file.lexically_normal()});
    }
  };
  for (const fs::path path : paths) {
    if (!fs::exists(path)) {
      throw InputError(path.string() + ": there is no such scenario file or folder");
    }
    if (!fs::is_directory(path)) {
      add(fs::path(".") / path);
      continue;
    }
    add_goldens_under(goldens / names.subfolder_for(path), recorded);
    for (const fs::path& file : scenarios_under(path, suite.skipped)) {
      add(fs::path(".") / file);
    }
  }
  for (const Case& one : suite.cases) {
    suite.skipped.erase({.file = one.file});  // It was named outright as well.
  }
  std::ranges::sort(suite.cases, {}, [](const Case& one) { return one.file.string(); });
  load_names(suite, names, threads);
  const std::map<std::string, Case*> owners = claim_names(suite.cases);
  for (const fs::path& golden : recorded) {
    const fs::path name = golden.lexically_relative(goldens.lexically_normal()).replace_extension();
    if (!owners.contains(toolkit::to_lower(name.generic_string()))) {
      suite.orphans.push_back(golden.string());
    }
  }
  if (suite.cases.empty()) {
    throw InputError(fmt::format(
        "{}: there is no scenario (.yaml, .yml or .json) to verify{}{}", fmt::join(paths, ", "),
        suite.orphans.empty() ? "" : ", though there is " + suite.orphans.front(),
        suite.skipped.empty()
            ? ""
            : fmt::format("; {} is {}", suite.skipped.begin()->file.string(), suite.skipped.begin()->reason)));
  }
  return suite;
}

std::vector<std::string> details_of(const Verification& result) {
  std::vector<std::string> lines;
  if (result.comparison) {
    lines.push_back(describe(*result.comparison));
  }
  if (const std::string metrics =
          result.comparison ? changed_metrics_text(result.golden_metrics, result.metrics) : "";
      !metrics.empty()) {
    lines.push_back(metrics);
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
