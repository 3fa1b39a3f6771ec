// Answers one request from a layer's tables, by the quickest method that the request allows.
#pragma once

#include <memory>
#include <vector>

#include "search/astar.hpp"
#include "search/jump_search.hpp"
#include "search/layer.hpp"
#include "search/planner.hpp"

namespace navsim {

/// Whether a request needs its layer's jump table.
[[nodiscard]] bool needs_jump_table(const Grid& grid, const SearchRequest& request);

/// It owns the memory that a search writes to, so each thread needs one.
class Searcher {
 public:
  /// The layer has its jump table.
  void prepare(const Layer& layer);
  [[nodiscard]] Path search(const Grid& grid, const Layer& layer, const SearchRequest& request);
  [[nodiscard]] std::vector<Reached> flood(const Grid& grid, const Layer& layer, Cell from,
                                           const QueryFilter& filter, float limit);

 private:
  [[nodiscard]] Path search_by_cell(const FilteredGrid& map, const SearchRequest& request, Cell from, Cell to);

  [[nodiscard]] JumpSearch& jump_search(const Layer& layer);

  AStar astar_;
  std::vector<std::unique_ptr<JumpSearch>> jump_searches_;  ///< By width.
};

}  // namespace navsim
