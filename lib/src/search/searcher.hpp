// Answers one request from a layer's tables, by the quickest method that the request allows.
#pragma once

#include <vector>

#include "search/astar.hpp"
#include "search/layer.hpp"
#include "search/planner.hpp"

namespace navsim {

/// It owns the memory that a search writes to, so each thread needs one.
class Searcher {
 public:
  [[nodiscard]] Path search(const Grid& grid, const Layer& layer, const SearchRequest& request);
  [[nodiscard]] std::vector<Reached> flood(const Grid& grid, const Layer& layer, Cell from,
                                           const Credentials& credentials, float limit);

 private:
  [[nodiscard]] Path search_by_cell(const Passage& passage, const SearchRequest& request, Cell from, Cell to);

  AStar astar_;
};

}  // namespace navsim
