// navsim check
#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "console.hpp"
#include "file_guards.hpp"
#include "json.hpp"
#include "scenario_files.hpp"
#include "subcommand.hpp"
#include "threads.hpp"

namespace navsim::cli {
namespace {

struct Checked {
  std::filesystem::path file{};
  Findings findings{};
};

std::vector<Checked> files_to_check(const std::vector<std::string>& paths, std::set<Skipped>& skipped) {
  std::set<std::filesystem::path> files;
  for (const std::filesystem::path path : paths) {
    if (std::error_code ignored; !std::filesystem::is_directory(path, ignored)) {
      files.insert(path.lexically_normal());
      continue;
    }
    const std::vector<std::filesystem::path> found = scenarios_under(path, skipped);
    if (found.empty()) {
      throw InputError(path.string() + ": there is no scenario (.yaml, .yml or .json) in this folder");
    }
    files.insert(found.begin(), found.end());
  }
  std::erase_if(skipped, [&](const Skipped& one) { return files.contains(one.file); });
  std::vector<Checked> checked;
  std::ranges::transform(files, std::back_inserter(checked),
                         [](const auto& file) { return Checked{.file = file}; });
  return checked;
}

/// Drops the files that another includes: they need not be complete scenarios, and their mistakes are listed
/// with that other file's. Files that include each other are kept, or the cycle would go unreported.
void drop_parts(std::vector<Checked>& checked) {
  std::set<std::filesystem::path> parts;
  for (const auto& [file, findings] : checked) {
    std::set<std::filesystem::path> own;
    std::ranges::transform(findings.parts, std::inserter(own, own.end()), identity_of);
    if (!own.contains(identity_of(file))) {
      parts.merge(own);
    }
  }
  std::erase_if(checked, [&](const Checked& one) {
    return !one.findings.mistakes.empty() && parts.contains(identity_of(one.file));
  });
}

Json mistakes_json(const std::vector<Mistake>& mistakes) {
  Json json = Json::array();
  for (const Mistake& mistake : mistakes) {
    json.push_back({{"file", mistake.file.string()},
                    {"line", mistake.line},
                    {"column", mistake.column},
                    {"message", mistake.message}});
  }
  return json;
}

Json checked_json(const Checked& one) {
  return {{"file", one.file.string()},
          {"complete", one.findings.is_complete},
          {"mistakes", mistakes_json(one.findings.mistakes)},
          {"warnings", mistakes_json(one.findings.warnings)}};
}

void tell_findings(const std::vector<Checked>& checked) {
  std::set<std::string> told;  // Scenarios that share a file share its mistakes.
  std::set<std::string> warned;
  std::int64_t faulty = 0;
  for (const auto& [file, findings] : checked) {
    for (const Mistake& warning : findings.warnings) {
      if (warned.insert(to_string(warning)).second) {
        tell_warnings({&warning, 1});
      }
    }
    for (const Mistake& mistake : findings.mistakes) {
      if (told.insert(to_string(mistake)).second) {
        tell(to_string(mistake));
      }
    }
    if (!findings.is_complete && findings.mistakes.front().line != 0) {
      tell(fmt::format("note: the rest of {} can be checked once that is mended", file.string()));
    }
    faulty += findings.mistakes.empty() ? 0 : 1;
  }
  const std::string files = counted(std::ssize(checked), "file");
  if (faulty == 0) {
    print(fmt::format("{}: {}{}\n", files, painted("no mistakes", Colour::kGreen),
                      warned.empty() ? "" : ", " + counted(std::ssize(warned), "warning")));
  } else {
    tell(fmt::format("{} in {} of {}", counted(std::ssize(told), "mistake"), grouped(faulty), files));
  }
}

ExitStatus check_files(const Arguments& arguments) {
  std::set<Skipped> skipped;
  std::vector<Checked> checked = files_to_check(arguments.all("PATH"), skipped);
  for_each_job(arguments.threads(), checked.size(),
               [&](std::size_t i) { checked[i].findings = check_file(checked[i].file); });
  drop_parts(checked);
  if (arguments.has("--json")) {
    Json results = Json::array();
    std::ranges::transform(checked, std::back_inserter(results), checked_json);
    print(json_text({{"results", results}, {"skipped", skipped_json(skipped)}}));
  } else {
    tell_skipped(skipped);
    tell_findings(checked);
  }
  return std::ranges::all_of(checked, [](const Checked& one) { return one.findings.mistakes.empty(); })
             ? kSuccess
             : kBadInput;
}

}  // namespace

Subcommand check_subcommand() {
  return {.name = "check",
          .help = "List all the mistakes in scenarios, without running them",
          .example = "scenarios",
          .options = {{"PATH", "FILE|DIR", "Scenarios, folders of them, blueprints or .map files",
                       Given::kAtLeastOnce},
                      kThreadsOption,
                      kJsonOption},
          .run = check_files};
}

}  // namespace navsim::cli
