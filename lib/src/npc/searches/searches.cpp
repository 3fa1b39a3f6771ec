#include "npc/searches/searches.hpp"

#include <algorithm>

#include "npc/arrivals/arrivals.hpp"
#include "npc/searches/repairs.hpp"
#include "npc/traffic/detours.hpp"

namespace navsim {
namespace {

/// How many searches the planner gets at once: enough for every thread, yet little memory.
constexpr std::size_t kBatch = 16'384;
constexpr std::size_t kPathsPerChunk = 16;

SearchRequest search_for(const StepContext& step, Row row) {
  const Npcs& npcs = step.npcs;
  const MoveRequest& move = npcs.moves.request(row);
  SearchRequest request = search_request(step.rules, step.waypoint(row),
                                         waypoint_of(move.destination(), npcs.radius[row]), step.filter(row));
  const std::optional<Task>& task = npcs.orders.top(row).task;
  request.goes_near =
      request.goes_near && may_go_near(npcs.orders.record(npcs.orders.top(row)).order, task.has_value());
  if (task && task->room && task->room->contains(request.from)) {
    QueryFilter indoors = request.filter;
    indoors.stays_in = &*task->room;
    if (step.planner.connected(step.grid, request.from, request.to, indoors)) {
      request.filter = indoors;
    }
  }
  if (request.node_budget) {
    *request.node_budget <<= move.doublings;
  }
  return request;
}

void start_along(const StepContext& step, Locomotion& locomotion, Row row, const SearchRequest& request,
                 const Path& found, std::optional<Rejoin> rejoin) {
  const MoveRequest& move = step.npcs.moves.request(row);
  const Position at = step.npcs.position(row);
  Obstacles obstacles = step.obstacles(row);
  // Smoothing may cut through a jam, but not through a body that will not move.
  CostOverlay bodies;
  if (request.filter.has_overlay()) {
    bodies = blocked_part(*request.filter.overlay);
    bodies.set(cell_of(at), 0);
    obstacles.filter.overlay = &bodies;
  }
  if (rejoin) {
    locomotion.follow(row, at, repaired(step, row, obstacles, found, *rejoin), locomotion.cursor(row).within);
    return;
  }
  const std::vector<Position> points = points_of(obstacles, at, found, move.destination());
  const bool ends_at_goal = found.status == PathStatus::kComplete && !move.offset;
  locomotion.follow(row, at,
                    locomotion.is_direct(row)
                        ? path_through(obstacles, points)
                        : smoothed_further(obstacles, points, points.size(), step.settings.path),
                    ends_at_goal ? move.within : to_fixed(step.settings.movers.corner_within));
  if (has_reached(step, row)) {
    locomotion.signals.raise(row, Signal::kReached);
    locomotion.set_pace(row, Pace::kHolding);
  }
}

/// Searches again with less in mind, if a repair or a detour has failed.
void fall_back(const StepContext& step, DetourPlanner& detours, Row row, SearchRequest& request,
               std::optional<Rejoin>& rejoin, Path& path) {
  if (rejoin && (path.status != PathStatus::kComplete || path.waypoints.back() != rejoin->cell)) {
    rejoin.reset();
    request = search_for(step, row);
    detours.prepare(row, request);
    path = step.planner.search(step.grid, request);
  }
  if (path.status == PathStatus::kInvalid && request.filter.has_overlay()) {
    // There is no way round, so it walks up to the obstruction, and recovery takes over.
    request = search_for(step, row);
    path = step.planner.search(step.grid, request);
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
          .routes = rules.routes,
          .goes_near = settings.go_near};
}

void search_paths(const StepContext& step, MoveRequests& moves, Locomotion& locomotion,
                  Transitions& transitions, WorkCounts& work) {
  const std::vector<Row> served = moves.dequeue(
      step.npcs.id, static_cast<std::size_t>(step.settings.path.searches_per_tick.value_or(kMaxAgents)));
  for (std::size_t first = 0; first < served.size(); first += kBatch) {
    const auto rows = std::span(served).subspan(first, std::min(kBatch, served.size() - first));
    DetourPlanner detours(step);
    std::vector<SearchRequest> requests(rows.size());
    std::vector<std::optional<Rejoin>> rejoins(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      rejoins[i] = find_rejoin(step, rows[i]);
      requests[i] = search_for(step, rows[i]);
      requests[i].to = rejoins[i] ? rejoins[i]->cell : requests[i].to;
      detours.prepare(rows[i], requests[i]);
    }
    std::vector<Path> paths(rows.size());
    step.planner.search_all(step.grid, requests, paths, step.executor);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      fall_back(step, detours, rows[i], requests[i], rejoins[i], paths[i]);
    }
    for_chunks(step.executor, rows.size(), kPathsPerChunk,
               [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end) {
                 for (std::size_t i = begin; i < end; ++i) {
                   if (paths[i].status != PathStatus::kInvalid) {
                     start_along(step, locomotion, rows[i], requests[i], paths[i], rejoins[i]);
                   }
                 }
               });

    for (std::size_t i = 0; i < rows.size(); ++i) {
      Path& path = paths[i];
      const Row row = rows[i];
      ++work.searches;
      work.expanded += path.expanded;
      transitions.report(PathFound{step.npcs.id[row], requests[i].from, requests[i].to, path.status, path.cost,
                                   std::move(path.waypoints), path.expanded, step.npcs.orders.label(row)});
      if (path.status != PathStatus::kInvalid) {
        moves.note_search(row, path.status);
      } else if (moves.request(row).offset) {
        transitions.request_detour(row, std::nullopt);  // The goal itself may still be within reach.
      } else {
        transitions.give_up(row, GiveUpReason::kUnreachable);
      }
    }
  }
}

}  // namespace navsim
