#include "search/planner.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "math/parallel.hpp"
#include "search/class_tables.hpp"
#include "search/endpoints.hpp"
#include "search/searcher.hpp"

namespace navsim {
namespace {

/// A job is large enough to be worth handing to a thread, and small enough to share a tick's searches evenly.
constexpr std::size_t kSearchesPerJob = 16;

}  // namespace

struct Planner::Tables {
  std::vector<ClassTables> classes;  ///< A world has few, so they are searched in turn.
  std::vector<std::unique_ptr<Searcher>> idle;
  std::mutex idle_mutex;

  /// Null if the class has not been used yet.
  ClassTables* find(const MovementClass& movement) {
    for (ClassTables& tables : classes) {
      if (tables.movement() == movement) {
        return &tables;
      }
    }
    return nullptr;
  }

  ClassTables& refreshed(const Grid& grid, const MovementClass& movement) {
    ClassTables* found = find(movement);
    ClassTables& tables = found != nullptr ? *found : classes.emplace_back(movement);
    tables.refresh(grid);
    return tables;
  }

  const ClassTables& ready_for(const Grid& grid, const SearchRequest& request) {
    ClassTables& tables = refreshed(grid, request.filter.movement);
    if (needs_jump_table(grid, request)) {
      tables.add_jump_table();
    } else if (needs_hierarchy(grid, request)) {
      tables.add_hierarchy(grid, request.moves);
    }
    return tables;
  }

  /// The searcher that ran last, because its memory is most likely to be in the processor's cache.
  Searcher& searcher() {
    if (idle.empty()) {
      idle.push_back(std::make_unique<Searcher>());
    }
    return *idle.back();
  }

  std::unique_ptr<Searcher> borrow() {
    const std::scoped_lock lock(idle_mutex);
    searcher();
    std::unique_ptr<Searcher> taken = std::move(idle.back());
    idle.pop_back();
    return taken;
  }

  void give_back(std::unique_ptr<Searcher> taken) {
    const std::scoped_lock lock(idle_mutex);
    idle.push_back(std::move(taken));
  }
};

Planner::Planner() = default;
Planner::Planner(const Planner& other) { *this = other; }
Planner::Planner(Planner&& other) noexcept = default;
Planner& Planner::operator=(Planner&& other) noexcept = default;
Planner::~Planner() = default;

Planner& Planner::operator=(const Planner& other) {
  if (this == &other) {
    return *this;
  }
  if (other.tables_) {
    tables().classes = other.tables_->classes;
  } else if (tables_) {
    tables_->classes.clear();
  }
  return *this;
}

Planner::Tables& Planner::tables() {
  if (!tables_) {
    tables_ = std::make_unique<Tables>();
  }
  return *tables_;
}

void Planner::note_change(Cell cell) {
  for (ClassTables& own : tables().classes) {
    own.note_change(cell);
  }
}

void Planner::prepare(const Grid& grid, const SearchRequest& request) {
  const ClassTables& own = tables().ready_for(grid, request);
  if (needs_jump_table(grid, request)) {
    tables_->searcher().prepare(own);
  } else if (needs_hierarchy(grid, request)) {
    own.hierarchy(request.moves)
        .build_all(FilteredGrid(grid, own.clearance(), request.filter, request.from),
                   StepCosts(grid, own.movement(), request.moves, request.cost));
  }
}

Path Planner::search(const Grid& grid, const SearchRequest& request) {
  const ClassTables& own = tables().ready_for(grid, request);
  tables_->searcher().begin_batch();
  return tables_->searcher().search(grid, own, request);
}

void Planner::search_all(const Grid& grid, std::span<const SearchRequest> requests, std::span<Path> paths,
                         const Executor& executor) {
  NAVSIM_ASSERT(paths.size() >= requests.size());
  for (const SearchRequest& request : requests) {
    tables().ready_for(grid, request);
  }
  for (const std::unique_ptr<Searcher>& searcher : tables().idle) {
    searcher->begin_batch();
  }
  for_chunks(executor, requests.size(), kSearchesPerJob,
             [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end) {
               std::unique_ptr<Searcher> searcher = tables_->borrow();
               for (std::size_t i = begin; i < end; ++i) {
                 paths[i] = searcher->search(grid, *tables_->find(requests[i].filter.movement), requests[i]);
               }
               tables_->give_back(std::move(searcher));
             });
}

bool Planner::connected(const Grid& grid, Cell from, Cell to, const QueryFilter& filter) {
  const ClassTables& own = tables().refreshed(grid, filter.movement);
  const FilteredGrid map(grid, own.clearance(), filter, from);
  const std::optional<Cell> start = settle_start(map, from);
  return start && map.can_stand(to) && Reachability(own.connectivity(), map, *start).includes(to);
}

std::optional<Cell> Planner::nearest(const Grid& grid, Cell from, Cell to, const QueryFilter& filter) {
  const ClassTables& own = tables().refreshed(grid, filter.movement);
  const FilteredGrid map(grid, own.clearance(), filter, from);
  const std::optional<Cell> start = settle_start(map, from);
  if (!start) {
    return std::nullopt;
  }
  Reachability reach(own.connectivity(), map, *start);
  return nearest_reachable(map, reach, *start, to);
}

std::vector<Reached> Planner::flood(const Grid& grid, Cell from, const QueryFilter& filter, float limit) {
  const auto cells = flood(grid, from, filter, PathCost::kDistance, limit);
  std::vector<Reached> found;
  found.reserve(cells.size());
  for (const auto& [cell, cost] : cells) {
    found.push_back({cell, static_cast<float>(cost)});
  }
  return found;
}

std::vector<std::pair<Cell, double>> Planner::flood(const Grid& grid, Cell from, const QueryFilter& filter,
                                                    PathCost cost, double limit) {
  const ClassTables& own = tables().refreshed(grid, filter.movement);
  return tables_->searcher().flood(grid, own, from, filter, cost, limit);
}

Position standing_on(Cell waypoint, Fixed radius) {
  const Fixed shift = width_for(radius) % 2 == 0 ? kCell / 2 : 0;
  return {waypoint.x * kCell + shift, waypoint.y * kCell + shift, waypoint.z};
}

}  // namespace navsim
