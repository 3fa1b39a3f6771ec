// Path search, map by map.
#include <memory>

#include "bench/bench.hpp"

namespace navsim::bench {
namespace {

/// The digest hashes the path costs and not the waypoints, so it is the same for any optimal search.
Trial search_trial(const QueriedMap& job, const PathSettings& settings = {}) {
  std::shared_ptr<World> world;
  const double setup_seconds = seconds_of([&] {
    world = std::make_shared<World>(Setup{.settings = {.path = settings}, .map = job.map});
    world->prepare_paths({});
  });
  return [=, queries = job.queries] {
    Measure measure{.items = std::ssize(queries), .figures = {{"setup_ms", 1e3 * setup_seconds}}};
    std::int64_t expanded = 0;
    measure.seconds = seconds_of([&] {
      PathQuery query;
      for (const ListedQuery& listed : queries) {
        query.from = listed.from;
        query.to = listed.to;
        const Path path = world->find_path(query);
        expanded += path.expanded;
        measure.digest = measure.digest * 0x100'0000'01b3U + static_cast<std::uint64_t>(path.cost * 1000);
      }
    });
    measure.work = {{"searches", measure.items}, {"expanded", expanded}};
    return measure;
  };
}

}  // namespace

std::vector<Workload> path_workloads(const std::vector<MapSource>& maps) {
  std::vector<Workload> workloads;
  workloads.reserve(maps.size());
  for (const MapSource& source : maps) {
    workloads.push_back({.name = "path/" + source.name, .item = "search", .prepare = [=] {
                           return search_trial(source.load());
                         }});
  }
  return workloads;
}

std::vector<Workload> terrain_workloads(const std::vector<MapSource>& maps) {
  std::vector<Workload> workloads;
  for (const MapSource& source : maps) {
    for (const Algorithm algorithm : {Algorithm::kAstar, Algorithm::kHierarchical}) {
      workloads.push_back({.name = "terrain/" + source.name + "/" + std::string(name_of(algorithm)),
                           .item = "search",
                           .prepare = [=] {
                             return search_trial(source.load(),
                                                 {.algorithm = algorithm, .cost = PathCost::kTime});
                           }});
    }
  }
  return workloads;
}

}  // namespace navsim::bench
