#include "npc/searches.hpp"

#include <algorithm>

#include "npc/arrival.hpp"
#include "npc/errands.hpp"

namespace navsim {
namespace {

/// Searches handed to the planner at once: enough for every thread, yet little memory.
constexpr std::size_t kBatch = 16'384;
constexpr std::size_t kWaysPerChunk = 16;

Position destination(const Errand& errand) { return errand.offset.value_or(errand.goal); }

SearchRequest request_of(const Scene& scene, Row row) {
  const Errand& errand = scene.npcs.mind[row].errand;
  SearchRequest request =
      search_request(scene.rules, scene.waypoint(row), waypoint_of(destination(errand), scene.npcs.radius[row]),
                     scene.filter(row));
  const std::optional<Duty>& duty = scene.npcs.mind[row].layers.back().duty;
  if (duty && duty->room && duty->room->contains(request.from)) {
    QueryFilter indoors = request.filter;
    indoors.stays_in = &*duty->room;
    if (scene.planner.connected(scene.grid, request.from, request.to, indoors)) {
      request.filter = indoors;
    }
  }
  if (request.node_budget) {
    *request.node_budget <<= errand.doublings;
  }
  return request;
}

void lay_way(const Scene& scene, Row row, const Path& path) {
  Npcs& npcs = scene.npcs;
  const Errand& errand = npcs.mind[row].errand;
  const Obstacles obstacles = scene.obstacles(row);
  const std::vector<Position> points = points_of(obstacles, npcs.position(row), path, destination(errand));
  Way way = npcs.has(row, kDirect) ? way_through(obstacles, points)
                                   : smoothed_further(obstacles, points, points.size(), scene.settings.path);
  const bool ends_errand = path.status == PathStatus::kComplete && !errand.offset;
  take_way(npcs, row, std::make_shared<const Way>(std::move(way)),
           ends_errand ? errand.within : to_fixed(scene.settings.movers.corner_within));
  npcs.path_status[row] = path.status;
  if (has_reached(scene, row)) {
    npcs.set(row, kReached | kHolding);
  }
}

void search_batch(const Scene& scene, std::span<const Row> rows) {
  std::vector<SearchRequest> requests(rows.size());
  std::ranges::transform(rows, requests.begin(), [&](Row row) { return request_of(scene, row); });
  std::vector<Path> paths(rows.size());
  scene.planner.search_all(scene.grid, requests, paths, scene.executor);
  for_chunks(scene.executor, rows.size(), kWaysPerChunk,
             [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end) {
               for (std::size_t i = begin; i < end; ++i) {
                 if (paths[i].status != PathStatus::kInvalid) {
                   lay_way(scene, rows[i], paths[i]);
                 }
               }
             });

  for (std::size_t i = 0; i < rows.size(); ++i) {
    Path& path = paths[i];
    const Row row = rows[i];
    ++scene.work.searches;
    scene.work.expanded += path.expanded;
    scene.events.emplace_back(PathFound{scene.npcs.id[row], requests[i].from, requests[i].to, path.status,
                                        path.cost, std::move(path.waypoints), path.expanded,
                                        label_of(scene.npcs, row)});
    if (path.status != PathStatus::kInvalid) {
      continue;
    }
    if (std::exchange(scene.npcs.mind[row].errand.offset, std::nullopt)) {
      request_search(scene, row);  // Only the way round was cut off.
    } else {
      give_up(scene, row, GiveUpReason::kUnreachable);
    }
  }
}

}  // namespace

SearchRequest search_request(const Rules& rules, Cell from, Cell to, const QueryFilter& filter) {
  const PathSettings& settings = rules.settings.path;
  return {.from = from,
          .to = to,
          .filter = filter,
          .algorithm = settings.algorithm,
          .cost = settings.cost,
          .node_budget = settings.node_budget,
          .goal_reach = settings.goal_reach,
          .routes = rules.routes};
}

void search_paths(const Scene& scene) {
  std::vector<NpcId>& queue = scene.affairs.search_queue;
  const auto allowed = static_cast<std::size_t>(scene.settings.path.searches_per_tick.value_or(kMaxAgents));
  std::vector<Row> rows;
  auto next = queue.begin();
  for (; next != queue.end() && rows.size() < allowed; ++next) {
    // An NPC that has gone or has been stopped leaves its entry behind.
    if (const auto row = row_of(scene.npcs.id, *next); row && scene.npcs.has(*row, kQueued)) {
      scene.npcs.clear(*row, kQueued);
      rows.push_back(*row);
    }
  }
  queue.erase(queue.begin(), next);
  for (std::size_t first = 0; first < rows.size(); first += kBatch) {
    search_batch(scene, std::span(rows).subspan(first, std::min(kBatch, rows.size() - first)));
  }
}

}  // namespace navsim
