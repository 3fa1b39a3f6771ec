// A*, cell by cell: for time costs, four moves, budgets and floods. Ties go by f, then h, then cell index.
#pragma once

#include <cstdint>
#include <tuple>
#include <utility>
#include <vector>

#include "grid/filtered_grid.hpp"
#include "search/bucket_queue.hpp"
#include "search/costs.hpp"
#include "search/site_array.hpp"
#include "search/waypoints.hpp"

namespace navsim {

/// It keeps only scratch memory between calls.
class AStar {
 public:
  /// The traveller can walk from `from` to `to`. The walk is partial if `budget` expansions were too few.
  [[nodiscard]] Walk search(const FilteredGrid& map, const StepCosts& costs, Cell from, Cell to,
                            std::int64_t budget);

  /// Every cell that costs at most `limit` to reach, cheapest first, then by index.
  [[nodiscard]] std::vector<std::pair<Cell, Cost>> flood(const FilteredGrid& map, const StepCosts& costs,
                                                         Cell from, Cost limit);

 private:
  struct Entry {
    Cost f;
    Cost h;
    Site site;

    friend bool operator<(const Entry& one, const Entry& other) {
      return std::tie(one.f, one.h, one.site) < std::tie(other.f, other.h, other.site);
    }
  };

  /// Expands cells in order, until `visit` returns false or none is left.
  void explore(const FilteredGrid& map, const StepCosts& costs, Cell from, const auto& estimate,
               const auto& visit);
  void open(Site site, Cost g, Cost h, Move move);
  [[nodiscard]] bool refill();
  [[nodiscard]] std::vector<Cell> trace(const Lattice& lattice, Cell from, Cell to) const;

  SiteArray<std::uint32_t> marks_;  ///< The best g so far and its move; zero for a site not yet seen.
  std::vector<Site> seen_;
  BucketQueue<Entry> queue_;
  std::vector<Entry> front_;  ///< Every entry with an f under `front_limit_`, the best last.
  Cost front_limit_ = 0;
};

}  // namespace navsim
