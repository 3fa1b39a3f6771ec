// The entry point of path search. The planner owns all the tables that are derived from the grid for searching.
// They are caches: they may change how long an answer takes, but never the answer.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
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
  double goal_reach = 5;            ///< How far a blocked goal may be moved, in cells.
  std::span<const Route> routes{};  ///< Stored routes, along which a partial path may be extended.
  bool goes_near = false;           ///< A goal that cannot be reached moves to the nearest cell that can.
};

/// A cell, and the length in cells of the shortest path to it, with the extra costs of any overlay. For a class
/// that always plans by time, it is the length of floor that takes as long.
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

  /// Call it after each change to a cell's character, door or links, before the next query. For a link, call it
  /// for both ends.
  void note_change(Cell cell);

  /// Builds the tables that requests like this one need, so that the first of them is not slow.
  void prepare(const Grid& grid, const SearchRequest& request);
  [[nodiscard]] Path search(const Grid& grid, const SearchRequest& request);
  /// Sets each of `paths` to what search() gives for its request, on the executor's threads.
  void search_all(const Grid& grid, std::span<const SearchRequest> requests, std::span<Path> paths,
                  const Executor& executor);

  /// Whether the body can stand at `to` and get there from `from`. It does not search the map, and so it
  /// ignores the filter's overlay.
  [[nodiscard]] bool connected(const Grid& grid, Cell from, Cell to, const QueryFilter& filter);

  /// The cell nearest to `to` that the body can get to. None if it fits nowhere near `from`. It ignores the
  /// filter's overlay.
  [[nodiscard]] std::optional<Cell> nearest(const Grid& grid, Cell from, Cell to, const QueryFilter& filter);

  /// Every cell that the body can reach from `from` at a cost of at most `limit` cells. The nearest come first,
  /// and ties go by cell index.
  [[nodiscard]] std::vector<Reached> flood(const Grid& grid, Cell from, const QueryFilter& filter, float limit);
  /// The same for either kind of cost. Each cell comes with the very cost that search() gives its path.
  [[nodiscard]] std::vector<std::pair<Cell, double>> flood(const Grid& grid, Cell from,
                                                           const QueryFilter& filter, PathCost cost,
                                                           double limit);

 private:
  struct Tables;
  [[nodiscard]] Tables& tables();

  std::unique_ptr<Tables> tables_;
};

}  // namespace navsim
