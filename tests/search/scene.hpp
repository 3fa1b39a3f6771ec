// What the search tests share: a map with a planner on it, and a plain Dijkstra to hold the planner against.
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

/// `/` parts rows and `|` levels. `S` is the start, `G` the goal, and `D` a locked door whose key is "brass".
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
/// Each cell is a wall by the given chance, and else one of `ground`.
[[nodiscard]] Map scatter(Random& random, Cell size, std::uint32_t walls_percent,
                          std::string_view ground = ".");

/// Slow answers, straight from the rules and in real numbers.
class Oracle {
 public:
  Oracle(const Grid& grid, const SearchRequest& request);

  [[nodiscard]] bool fits(Cell cell) const { return grid_.contains(cell) && fits_[grid_.index(cell)] != 0; }
  /// The cost from the request's start to each cell, by index; infinite where there is no way.
  [[nodiscard]] std::vector<double> costs() const;
  /// Empty unless the waypoints are joined by links or by runs of legal steps, with a turn at each.
  [[nodiscard]] std::optional<double> cost_of(const std::vector<Cell>& waypoints) const;

 private:
  [[nodiscard]] std::optional<double> step(Cell from, Cell by) const;
  [[nodiscard]] std::optional<double> cross(const Link& link) const;
  /// A leg that is one run of steps.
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
