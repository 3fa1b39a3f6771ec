// A* over single cells. It serves what jump point search cannot: time costs, four moves, node budgets and
// floods. Ties go to the lower f, then the lower h, then the lower cell index.
#pragma once

#include <cstdint>
#include <tuple>
#include <utility>
#include <vector>

#include "search/bucket_queue.hpp"
#include "search/heuristic.hpp"
#include "search/search_space.hpp"
#include "search/site_array.hpp"
#include "search/waypoints.hpp"

namespace navsim {

/// It keeps only scratch memory between calls. `Mark` is the unsigned type of what it stores for each site.
/// With std::uint32_t it is at its quickest, but cannot take an overlay or added links; std::uint64_t can.
template <class Mark>
class AStar {
 public:
  /// The path is partial if `budget` expansions were too few, and invalid if there is none.
  [[nodiscard]] CellPath search(const SearchSpace& space, Cell from, const Heuristic& heuristic,
                                std::int64_t budget);

  /// Every cell that costs at most `limit` to reach, cheapest first, then by index.
  [[nodiscard]] std::vector<std::pair<Cell, Cost>> flood(const SearchSpace& space, Cell from, Cost limit);

 private:
  struct Entry {
    Cost f;
    Cost h;
    Site site;

    friend bool operator<(const Entry& one, const Entry& other) {
      return std::tie(one.f, one.h, one.site) < std::tie(other.f, other.h, other.site);
    }
  };

  static constexpr bool kIsWide = sizeof(Mark) == 8;
  /// In a mark, this stands for the move by which a cell was reached if that was a link.
  static constexpr Move kByLink = kMoveCount;

  // From its high bits down, a mark holds g, the move that gave that g, and a one. A narrow mark has room for
  // only the low 27 bits of g. That is enough when every step can be taken back and costs under 2^23: then the
  // g of neighbours are close, and the sign of the difference of their marks still tells which is lower.
  static constexpr unsigned kCostShift = 5;
  static constexpr Mark mark_of(Cost g, Move move) {
    return static_cast<Mark>(g) << kCostShift | static_cast<Mark>(move) << 1U | 1U;
  }
  static constexpr Move move_in(Mark mark) { return static_cast<Move>(mark % (1U << kCostShift) >> 1U); }
  static constexpr bool holds(Mark mark, Cost g) { return (mark ^ mark_of(g, 0)) >> kCostShift == 0; }
  /// One if the site has no mark or a higher g, and else zero.
  static constexpr unsigned is_improved_by(Mark mark, Cost g) {
    return static_cast<unsigned>((~mark & 1U) | (mark_of(g + 1, 0) - 2 - mark) >> (8 * sizeof(Mark) - 1));
  }

  /// Expands cells in order, calling `visit(cell, g, h)` first. Returns true if `visit` stopped it by
  /// returning false, and false if no cell was left.
  bool explore(const SearchSpace& space, Cell from, const auto& estimate, const auto& visit);
  void take_links(const SearchSpace& space, Cell cell, Cost g, const auto& estimate);
  void open(Site site, Cost g, Cost h, Move move);
  /// Sorts the next bucket of the queue into `front_`. False if the queue is empty.
  [[nodiscard]] bool refill();
  [[nodiscard]] std::vector<Cell> trace(const FilteredGrid& map, Cell from, Cell to) const;

  SiteArray<Mark> marks_;                           ///< Zero for a site that has not been seen.
  std::vector<std::pair<Cell, Cell>> links_taken_;  ///< The ends of each link that improved a mark, in order.
  std::vector<Site> seen_;
  BucketQueue<Entry> queue_;
  /// The entries with an f under `front_limit_`, fully sorted with the best last. The rest are in `queue_`.
  std::vector<Entry> front_;
  Cost front_limit_ = 0;
};

}  // namespace navsim
