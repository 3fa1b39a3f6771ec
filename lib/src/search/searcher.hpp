// Answers one request from a class's tables, by the quickest method that the request allows.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "search/astar.hpp"
#include "search/class_tables.hpp"
#include "search/copy_on_write.hpp"
#include "search/hierarchical_search.hpp"
#include "search/jump_search.hpp"
#include "search/overlay_costs.hpp"
#include "search/planner.hpp"

namespace navsim {

/// Whether the request may be answered by jump point search, which needs the class's jump table.
[[nodiscard]] bool needs_jump_table(const Grid& grid, const SearchRequest& request);
/// Whether the request is answered by hierarchical search, which needs the class's hierarchy.
[[nodiscard]] bool needs_hierarchy(const Grid& grid, const SearchRequest& request);

/// It owns all the memory that a search writes to, so each thread needs its own.
class Searcher {
 public:
  /// Finds the jumps of a class ahead of its searches. The tables must include the jump table.
  void prepare(const ClassTables& tables);
  /// Searches share work until the next call of this. In that time the grid, the tables and whatever the
  /// requests point to must stay as they are.
  void begin_batch() {
    if (hierarchical_) {
      hierarchical_->forget_trunks();
    }
  }
  [[nodiscard]] Path search(const Grid& grid, const ClassTables& tables, const SearchRequest& request);
  [[nodiscard]] std::vector<std::pair<Cell, double>> flood(const Grid& grid, const ClassTables& tables,
                                                           Cell from, const QueryFilter& filter, PathCost cost,
                                                           double limit);

 private:
  /// The direct path if there is one, and else a jump point search. Both ignore overlays and added links.
  [[nodiscard]] Path quick_path(const FilteredGrid& map, const ClassTables& tables,
                                const SearchRequest& request, Cell from, Cell to);
  [[nodiscard]] Path general_path(const FilteredGrid& map, const ClassTables& tables,
                                  const SearchRequest& request, Cell from, Cell to);
  /// Returns `use(astar)`, for the quicker of the two that can do the job.
  auto with_astar(const Grid& grid, const auto& use) {
    return overlay_.empty() && grid.added_links().empty() ? use(narrow_astar_) : use(wide_astar_.get());
  }
  [[nodiscard]] JumpSearch& jump_search(const MovementClass& movement);

  OverlayCosts overlay_;
  AStar<std::uint32_t> narrow_astar_;
  Scratch<AStar<std::uint64_t>> wide_astar_;
  std::unique_ptr<HierarchicalSearch> hierarchical_;
  std::vector<std::pair<MovementClass, std::unique_ptr<JumpSearch>>> jump_searches_;
};

}  // namespace navsim
