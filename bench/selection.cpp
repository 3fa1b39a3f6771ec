#include "bench/selection.hpp"

#include <set>

#include <fmt/format.h>
#include <regex.h>

namespace navsim::bench {
namespace {

std::string pattern_of_only(std::string_view name) {
  std::string pattern = "^";
  for (const char c : name) {
    pattern += std::string_view(R"(\^$.|?*+()[{)").find(c) == std::string_view::npos ? "" : "\\";
    pattern += c;
  }
  return pattern + "$";
}

/// `source` is the flags that make another run offer the same workloads.
void append_named(std::vector<Workload>& all, const std::vector<Workload>& more,
                  const std::vector<std::string>& source = {}) {
  for (const Workload& workload : more) {
    std::vector<std::string>& flags = all.emplace_back(workload).flags = source;
    flags.push_back("--filter=" + pattern_of_only(workload.name));
  }
}

std::vector<Workload> map_workloads(const std::vector<std::string>& paths, const Executor& executor) {
  std::vector<Workload> searches;
  std::vector<Workload> crowds;
  std::vector<Workload> queries;
  std::set<std::string> names;
  for (const std::string& path : paths) {
    for (const MapSource& map : maps_in(path)) {
      if (!names.insert(map.name).second) {
        throw InputError(
            fmt::format("--maps: two maps are called `{}`; rename one, or time them apart", map.name));
      }
      // Release 1 takes only a folder.
      const std::filesystem::path file = std::filesystem::absolute(map.file);
      const std::string source = "--maps=" + (file.extension() == ".map" ? file.parent_path() : file).string();
      append_named(searches, path_workloads({map}), {source});
      append_named(crowds, walls_workloads({map}, executor), {source});
      append_named(queries, {query_workload(map)}, {source});
    }
  }
  searches.insert(searches.end(), crowds.begin(), crowds.end());
  searches.insert(searches.end(), queries.begin(), queries.end());
  return searches;
}

std::vector<Workload> offered_workloads(const Selection& selection, const Executor& executor) {
  std::vector<Workload> all = map_workloads(selection.maps, executor);
  std::map<std::string, int> uses;
  for (const auto& [file, scenario] : selection.scenarios) {
    Workload& workload = all.emplace_back(scenario_workload(scenario, executor));
    workload.flags = {"--scenario=" + file.string()};
    if (const int use = ++uses[workload.name]; use > 1) {
      workload.name += fmt::format("#{}", use);
    }
  }
  if (all.empty()) {
    append_named(all, path_workloads(generated_maps()));
    append_named(all, terrain_workloads(generated_painted_maps()));
    append_named(all, walls_workloads(generated_crowd_maps(), executor));
    append_named(all, world_workloads(executor));
    append_named(all, bulk_workloads(executor));
    append_named(all, {query_workload(generated_maps().front())});
    append_named(all, {latency_workload()});
  }
  return all;
}

}  // namespace

std::vector<Workload> select_workloads(const Selection& selection, const Executor& executor) {
  const std::vector<Workload> offered = offered_workloads(selection, executor);
  regex_t pattern{};
  if (regcomp(&pattern, selection.filter.c_str(), REG_EXTENDED | REG_NOSUB) != 0) {
    throw InputError(fmt::format("--filter must be a regular expression, not `{}`", selection.filter));
  }
  std::vector<Workload> chosen;
  std::vector<std::string_view> names;
  for (const Workload& workload : offered) {
    names.push_back(workload.name);
    if (regexec(&pattern, workload.name.c_str(), 0, nullptr, 0) == 0) {
      chosen.push_back(workload);
    }
  }
  regfree(&pattern);
  if (chosen.empty()) {
    throw InputError(
        fmt::format("--filter `{}` {}; {}", selection.filter, kNoMatch, suggest(selection.filter, names)));
  }
  return chosen;
}

}  // namespace navsim::bench
