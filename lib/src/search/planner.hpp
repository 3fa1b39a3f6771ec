// The one way into path search. It owns every table derived from the grid; they are caches, which may
// change the time that an answer takes but never the answer.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <navsim/path.hpp>
#include <navsim/settings.hpp>
#include <navsim/setup.hpp>
#include <navsim/world.hpp>

#include "grid/grid.hpp"
#include "grid/query_filter.hpp"

namespace navsim {

struct SearchRequest {
  Cell from{};
  Cell to{};
  QueryFilter filter{};
  Moves moves = Moves::kEight;
  Algorithm algorithm = Algorithm::kAuto;
  PathCost cost = PathCost::kDistance;
  std::optional<std::int64_t> node_budget{};
  double goal_reach = 5;            ///< How far a blocked goal may move.
  std::span<const Route> routes{};  ///< May be appended to a partial path.
};

/// A cell, and the length in cells of the shortest walk to it.
struct Reached {
  Cell cell{};
  float distance = 0;
};

/// A copy is cheap, and shares the tables until either side's grid changes.
class Planner {
 public:
  Planner();
  Planner(const Planner& other);
  Planner(Planner&& other) noexcept;
  Planner& operator=(const Planner& other);
  Planner& operator=(Planner&& other) noexcept;
  ~Planner();

  /// To be called after each change to a cell's character or door, before the next query.
  void note_change(Cell cell);

  /// Builds now what searches like this one will need.
  void prepare(const Grid& grid, const SearchRequest& request);
  [[nodiscard]] Path search(const Grid& grid, const SearchRequest& request);
  /// Sets each of `paths` to what search() gives for its request, on the executor's threads.
  void search_all(const Grid& grid, std::span<const SearchRequest> requests, std::span<Path> paths,
                  const Executor& executor);

  /// Whether the traveller can stand at `to` and walk there from `from`. It does not search the map.
  [[nodiscard]] bool connected(const Grid& grid, Cell from, Cell to, const QueryFilter& filter);

  /// Every waypoint cell within a walk of `limit` cells of `from`, nearest first, then by cell index.
  [[nodiscard]] std::vector<Reached> flood(const Grid& grid, Cell from, const QueryFilter& filter, float limit);

 private:
  struct Tables;
  [[nodiscard]] Tables& tables();

  std::unique_ptr<Tables> tables_;
};

}  // namespace navsim
