#include "search/cluster.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <memory>

#include "search/bucket_queue.hpp"

namespace navsim {
namespace {

/// The moves from a site that need no gate except, it may be, the one that they end on.
MoveSet moves_past_no_gate(const Clearance& clearance, Site site) {
  const Lattice& lattice = clearance.lattice();
  MoveSet moves = 0;
  for (Move move = 0; move < kMoveCount; ++move) {
    const bool is_clear =
        move < kStraightMoves || (clearance.plain().test(site + kSteps[move].x) &&
                                  clearance.plain().test(site + kSteps[move].y * lattice.stride()));
    moves |= is_clear && clearance.fits(site + lattice.offset(move)) ? 1U << move : 0U;
  }
  return moves;
}

}  // namespace

/// Grows the trees, by Dijkstra's algorithm on a copy of the cluster's ground.
class Cluster::Builder {
 public:
  Builder(const Cluster& cluster, const Clearance& clearance, const StepCosts& costs) {
    std::int32_t cheapest = std::numeric_limits<std::int32_t>::max();
    for_each_cell(cluster.area_, [&](Cell cell) {
      const Site site = clearance.lattice().site(cell);
      if (!clearance.fits(site)) {
        return;
      }
      const StepCosts::ByMove& steps = costs.steps_into(cell);
      const MoveSet moves =
          moves_past_no_gate(clearance, site) & moves_within(cluster.area_, cell) & costs.allowed();
      ground_[cluster.place_of(cell)] = {&steps, moves, clearance.gates().test(site)};
      cheapest = std::min({cheapest, steps[0], steps[1], steps[2], steps[3]});
      has_slopes_ = has_slopes_ || steps[0] != steps[2] || steps[1] != steps[3];
    });
    // No step stays within a bucket that is this narrow, so a bucket's cells may be taken in any order.
    shift_ = static_cast<unsigned>(31 - std::countl_zero(static_cast<std::uint32_t>(cheapest)));
  }

  [[nodiscard]] bool has_slopes() const { return has_slopes_; }

  [[nodiscard]] Tree grow(std::int32_t root, WalkDirection direction) {
    marks_.fill(kUnmarked);
    mark(root) = kRoot;
    queue_.reset(0, shift_);
    queue_.push(0, root);
    while (queue_.advance()) {
      const Cost floor = queue_.floor();
      while (!queue_.bucket_is_empty()) {
        const std::int32_t place = queue_.pop();
        if (mark(place) >> kMoveBits >= floor && (!ground_[place].is_gate || place == root)) {
          expand(place, direction);
        }
      }
    }
    Tree tree{};
    for (std::int32_t i = 0; i < std::ssize(tree); ++i) {
      tree[i] = static_cast<std::uint8_t>((mark(2 * i) & 15) | (mark(2 * i + 1) & 15) << kMoveBits);
    }
    return tree;
  }

  /// In the tree that was grown last. Even a walk over every cell of the slowest ground fits 32 bits.
  [[nodiscard]] std::uint32_t cost_at(std::int32_t place) {
    return static_cast<std::uint32_t>(std::min<Cost>(mark(place) >> kMoveBits, kNoWalk));
  }

 private:
  struct Ground {
    const StepCosts::ByMove* steps = nullptr;
    MoveSet moves = 0;
    bool is_gate = false;
  };

  static constexpr int kMoveBits = 4;
  static constexpr Cost kUnmarked = Cost{kNoWalk} << kMoveBits | kUnreached;
  static constexpr std::int32_t kMargin = kSide + 1;

  /// A cost, and below it the move toward the root. So ties go to a straight move, which makes few turns.
  [[nodiscard]] Cost& mark(std::int32_t place) { return marks_[place + kMargin]; }

  void expand(std::int32_t place, WalkDirection direction) {
    const Ground& here = ground_[place];
    const Cost cost = mark(place) >> kMoveBits;
    const auto offer = [&](Cost step, Move move) { return (cost + step) << kMoveBits | reverse_of(move); };
    // As in AStar, the neighbours are compared without a branch before any is marked.
    MoveSet better = 0;
#pragma GCC unroll 8
    for (Move move = 0; move < kMoveCount; ++move) {
      const Cost least = direction == WalkDirection::kToNode ? (*here.steps)[reverse_of(move)] : 0;
      better |= static_cast<MoveSet>(offer(least, move) < mark(place + kOffsets[move])) << move;
    }
    for_each_bit(better & here.moves, [&](Move move) {
      const std::int32_t next = place + kOffsets[move];
      const Cost step =
          direction == WalkDirection::kToNode ? (*here.steps)[reverse_of(move)] : (*ground_[next].steps)[move];
      if (cost + step < mark(next) >> kMoveBits) {
        queue_.push(cost + step, next);
      }
      mark(next) = std::min(mark(next), offer(step, move));
    });
  }

  std::array<Ground, kCells> ground_{};
  std::array<Cost, kCells + 2 * kMargin> marks_{};
  BucketQueue<std::int32_t> queue_;
  unsigned shift_ = 0;
  bool has_slopes_ = false;
};

Cluster::Cluster(const Grid& grid, const Clearance& clearance, const StepCosts& costs, const Area& area)
    : area_(area) {
  find_nodes(grid, clearance, costs);
  const std::size_t count = size();
  if (count == 0) {
    return;
  }
  const auto builder = std::make_unique<Builder>(*this, clearance, costs);
  costs_.resize(count * count);
  trees_.resize(builder->has_slopes() ? 2 * count : count);
  for (std::size_t to = 0; to < count; ++to) {
    trees_[to] = builder->grow(place_of(cells_[to]), WalkDirection::kToNode);
    for (std::size_t from = 0; from < count; ++from) {
      costs_[from * count + to] = builder->cost_at(place_of(cells_[from]));
    }
    if (builder->has_slopes()) {
      trees_[count + to] = builder->grow(place_of(cells_[to]), WalkDirection::kFromNode);
    }
  }
}

void Cluster::find_nodes(const Grid& grid, const Clearance& clearance, const StepCosts& costs) {
  const auto [x0, y0, x1, y1, z] = area_;
  std::vector<Site> sites;
  for (const std::int32_t y : {y0, y1}) {
    if (y > 0 && y < grid.height() - 1) {
      add_portals(clearance, costs, {.first = {x0, y, z}, .along = 0, .length = x1 - x0 + 1}, sites);
    }
  }
  for (const std::int32_t x : {x0, x1}) {
    if (x > 0 && x < grid.width() - 1) {
      add_portals(clearance, costs, {.first = {x, y0, z}, .along = 1, .length = y1 - y0 + 1}, sites);
    }
  }
  const std::uint64_t row = (std::uint64_t{1} << (x1 - x0 + 1)) - 1;
  for (std::int32_t y = y0; y <= y1; ++y) {
    const Site first = clearance.lattice().site({x0, y, z});
    for_each_bit((clearance.gates().window(first) | clearance.link_ends().window(first)) & row,
                 [&](int bit) { sites.push_back(first + bit); });
  }
  std::ranges::sort(sites);
  sites.erase(std::ranges::unique(sites).begin(), sites.end());
  has_tables_ = sites.size() <= kMostNodes;
  if (!has_tables_) {
    return;
  }
  const BorderOrder order(grid);
  for (const Site site : sites) {
    const Cell cell = cells_.emplace_back(clearance.lattice().cell(site));
    indices_.push_back(order.of(cell));
    numbers_[place_of(cell)] = static_cast<std::uint8_t>(size());
  }
}

}  // namespace navsim
