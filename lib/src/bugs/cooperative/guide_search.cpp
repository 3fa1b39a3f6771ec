#include "bugs/cooperative/guide_search.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace navsim {
namespace {

constexpr std::uint64_t kNoKey = UINT64_MAX;
constexpr unsigned kBitsOfASite = 29;
constexpr std::uint64_t kDearestKey = (std::uint64_t{1} << (64 - kBitsOfASite)) - 1;

Site site_in_key(std::uint64_t key) { return static_cast<Site>(key & ((1U << kBitsOfASite) - 1)); }

}  // namespace

void GuideSearch::begin(const Lattice& lattice) {
  if (++stamp_ == 0) {
    nodes_ = {};
    stamp_ = 1;
  }
  nodes_.reserve(lattice.size());
  open_.clear();
  best_ = kNoKey;
  weight_ = Board::kStepCost * 5 / 4;
  expanded_ = 0;
}

inline std::uint64_t GuideSearch::key_of(Site site) const {
  const Node node = nodes_[site];
  return std::min(node.cost + weight_ * node.left, kDearestKey) << kBitsOfASite | static_cast<unsigned>(site);
}

inline void GuideSearch::push(Site site) {
  // The best of a cell's neighbours is usually expanded next, so it is kept out of the heap.
  std::uint64_t key = key_of(site);
  if (key < best_) {
    std::swap(key, best_);
  }
  if (key != kNoKey) {
    open_.push_back(key);
    std::ranges::push_heap(open_, std::greater{});
  }
}

inline Site GuideSearch::pop() {
  if (open_.empty() || best_ < open_.front()) {
    return site_in_key(std::exchange(best_, kNoKey));
  }
  std::ranges::pop_heap(open_, std::greater{});
  const std::uint64_t key = open_.back();
  open_.pop_back();
  return site_in_key(key);
}

void GuideSearch::raise_weight() {
  constexpr std::uint64_t kGreedy = std::uint64_t{256} * Board::kStepCost;
  if (weight_ < kGreedy) {
    weight_ += weight_ / 2;
    best_ = best_ == kNoKey ? kNoKey : key_of(site_in_key(best_));
    std::ranges::transform(open_, open_.begin(), [&](std::uint64_t key) { return key_of(site_in_key(key)); });
    std::ranges::make_heap(open_, std::greater{});
  }
}

std::optional<BugPath> GuideSearch::run(const Board& board, Row row, std::int64_t share,
                                        const auto& steps_left) {
  const Lattice& lattice = board.lattice();
  begin(lattice);
  const Site start = board.bug(row).site;
  const std::uint32_t distance = steps_left(start, lattice.cell(start));
  nodes_[start] = {.cost = 0, .left = distance, .stamp = stamp_, .move = 0, .is_closed = false, .steps = 0};
  push(start);
  const std::int64_t patience =
      std::clamp(share, std::int64_t{2} * distance + 32, std::int64_t{48} * distance + 256);
  for (std::int64_t hasty_at = patience; !open_.empty() || best_ != kNoKey;) {
    const Site site = pop();
    const Node node = nodes_[site];
    if (node.is_closed) {
      continue;
    }
    if (node.left == 0) {
      BugPath path;
      path.reserve(node.steps);
      for (Site back = site; back != start; back -= lattice.offset(path.back())) {
        path.push_back(nodes_[back].move);
      }
      return path;
    }
    nodes_[site].is_closed = true;
    const Cell cell = lattice.cell(site);
    for (Move move = 0; move < kStraightMoves; ++move) {
      const Site next = site + lattice.offset(move);
      Node& reached = nodes_[next];
      const bool is_known = reached.stamp == stamp_;
      if (is_known && (reached.is_closed || reached.cost <= node.cost + Board::kStepCost)) {
        continue;
      }
      const std::uint32_t left = is_known ? reached.left : steps_left(next, after_move(cell, move));
      if (left >= DistanceField::kNoRoute) {
        continue;
      }
      const std::uint32_t cost =
          std::min<std::uint32_t>(node.cost + board.cost(row, site, move, node.steps + 1), INT32_MAX);
      if (!is_known || cost < reached.cost) {
        reached = {cost, left, stamp_, static_cast<std::uint8_t>(move), false, node.steps + 1};
        push(next);
      }
    }
    if (++expanded_ == hasty_at) {
      raise_weight();
      hasty_at += patience / 2;
    }
  }
  return std::nullopt;
}

std::optional<BugPath> GuideSearch::to_site(const Board& board, Row row, Site goal, const Landmarks& landmarks,
                                            std::int64_t share) {
  const Cell goal_cell = board.lattice().cell(goal);
  const Landmarks::Entry goal_entry = landmarks.at(goal);
  return run(board, row, share, [&](Site site, Cell cell) -> std::uint32_t {
    return board.map().is_open(site)
               ? std::max(manhattan(cell, goal_cell), landmarks.least_steps(site, goal_entry))
               : DistanceField::kSolid;
  });
}

std::optional<BugPath> GuideSearch::to_exit(const Board& board, Row row, const DistanceField& field,
                                            std::int64_t share) {
  return run(board, row, share, [&](Site site, Cell /*cell*/) { return field.at(site); });
}

}  // namespace navsim
