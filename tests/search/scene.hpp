// What the search tests share: a map with a planner on it, and a plain Dijkstra to check the planner against.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "grid/grid.hpp"
#include "math/random.hpp"
#include "search/planner.hpp"

namespace navsim::search_test {

/// A map drawn as text. `/` separates rows, and `|` separates levels. `S` is the start, `G` the goal, and `D` a
/// locked door whose key is "brass".
struct Scene {
  explicit Scene(std::string_view text, std::vector<Terrain> legend = {});
  explicit Scene(Map map) : grid(std::move(map), {}) {}

  [[nodiscard]] Path search() { return planner.search(grid, request); }
  void set_cell(Cell cell, char symbol);
  void add_link(const Link& link);
  void remove_link(Cell from, Cell to);

  Grid grid;
  Planner planner;
  SearchRequest request;
};

[[nodiscard]] Random random_for(std::uint64_t seed);
[[nodiscard]] Cell random_cell(const Grid& grid, Random& random);
/// A random map. Each cell is a wall with the given probability, and otherwise one of `ground`.
[[nodiscard]] Map scatter(Random& random, Cell size, std::uint32_t walls_percent,
                          std::string_view ground = ".");

/// A slow reference implementation, written directly from the documented rules, in floating point.
class Oracle {
 public:
  Oracle(const Grid& grid, const SearchRequest& request);

  [[nodiscard]] bool fits(Cell cell) const { return grid_.contains(cell) && fits_[grid_.index(cell)] != 0; }
  /// The cost from the request's start to each cell, by index; infinite where there is no path.
  [[nodiscard]] std::vector<double> costs() const;
  /// The cost of a path, or nothing if it is invalid. Its waypoints must be joined by links or by straight runs
  /// of legal steps, and the path must turn at each.
  [[nodiscard]] std::optional<double> cost_of(const std::vector<Cell>& waypoints) const;

 private:
  [[nodiscard]] std::optional<double> step(Cell from, Cell by) const;
  [[nodiscard]] std::optional<double> cross(const Link& link) const;
  /// The cost of one straight or diagonal run of steps.
  [[nodiscard]] std::optional<double> run(Cell from, Cell to) const;
  [[nodiscard]] double extra(Cell cell) const { return extras_[grid_.index(cell)]; }

  const Grid& grid_;
  SearchRequest request_;
  std::vector<char> fits_;
  std::vector<double> extras_;  ///< What the overlay charges a body at each cell.
};

/// Every field of a path, for comparing two and for printing.
[[nodiscard]] std::string text_of(const Path& path);
[[nodiscard]] std::string text_of(const std::vector<Cell>& cells);

}  // namespace navsim::search_test
