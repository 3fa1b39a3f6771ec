#include "bugs/cooperative/knots.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <queue>
#include <unordered_set>

#include "bugs/cooperative/pibt.hpp"
#include "math/random.hpp"

namespace navsim {
namespace {

/// The cells that are nearest to a bug, nearest first, as far as the planner may move bugs on them.
std::vector<Site> cells_around(const Board& board, Site centre) {
  std::vector<Site> cells{centre};
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for (Move move = 0; move < kStraightMoves && cells.size() < Manoeuvre::kMostCells; ++move) {
      const Site next = board.beside(cells[i], move);
      const Row row = board.occupant(next);
      if (board.map().is_open(next) && !board.is_reserved(next) && std::ranges::count(cells, next) == 0 &&
          (row == Board::kNobody || board.bug(row).target.aim != Aim::kUnguided)) {
        cells.push_back(next);
      }
    }
  }
  return cells;
}

bool is_walled_in(const Board& board, std::span<const Site> cells) {
  return std::ranges::all_of(cells, [&](Site site) {
    bool is_closed = true;
    for (Move move = 0; move < kStraightMoves; ++move) {
      const Site next = board.beside(site, move);
      is_closed = is_closed && (!board.map().is_open(next) || std::ranges::count(cells, next) > 0);
    }
    return is_closed;
  });
}

/// Weighted A* over the positions of the bugs, one move of one bug at a time.
class SlidingPuzzle {
 public:
  SlidingPuzzle(const Board& board, std::span<const Site> cells, Row first) : cells_(cells) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      for (Move move = 0; move < kStraightMoves; ++move) {
        if (const std::optional<Index> next = index_of(board.beside(cells[i], move))) {
          neighbours_[i].push_back(*next);
        }
      }
    }
    const Guide& guide = board.guide(first);
    Site end = guide.at;
    for (std::size_t i = 0; i < guide.moves.size() && index_of(board.beside(end, guide.ahead(i))); ++i) {
      end = board.beside(end, guide.ahead(i));
    }
    gets_on_ = end != guide.at;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (const Row row = board.occupant(cells[i]); row != Board::kNobody) {
        const BugTarget target = board.bug(row).target;
        const Site home = target.aim == Aim::kStay && target.place != end ? target.place : 0;
        const std::optional<Index> place = index_of(row == first ? end : home);
        start_[i] = place ? add_piece(*place) : kAnyBug;
      }
    }
  }

  /// Adds the positions that it tries to `work`, and gives up when that reaches `limit`.
  std::optional<Manoeuvre> solve(std::uint64_t weight, std::int64_t& work, std::int64_t limit) {
    Node first{.pieces = start_};
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      first.hash ^= hash_of(start_[i], i);
      first.distance += distances_[start_[i]][i];
    }
    std::vector<Node> nodes{first};
    std::unordered_set<std::uint64_t> seen{first.hash};
    std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> open;
    for (open.push(0); gets_on_ && !open.empty() && work < limit;) {
      const auto index = static_cast<std::uint32_t>(open.top());
      open.pop();
      const Node node = nodes[index];
      if (node.distance == 0) {
        return manoeuvre_to(nodes, index);
      }
      for (std::size_t to = 0; to < cells_.size(); ++to) {
        for (const Index from : node.pieces[to] == kEmpty ? neighbours_[to] : std::span<const Index>()) {
          const Piece piece = node.pieces[from];
          const std::uint64_t hash = node.hash ^ hash_of(piece, from) ^ hash_of(piece, to);
          if (piece != kEmpty && seen.insert(hash).second) {
            Node& child = nodes.emplace_back(node);
            std::swap(child.pieces[from], child.pieces[to]);
            child.hash = hash;
            child.distance = node.distance + distances_[piece][to] - distances_[piece][from];
            child.moves = node.moves + 1;
            child.parent = index;
            child.step = {cells_[from], cells_[to]};
            open.push((child.moves + weight * child.distance) << 32U | (nodes.size() - 1));
            ++work;
          }
        }
      }
    }
    return std::nullopt;
  }

 private:
  using Index = std::uint8_t;  ///< Of a cell.
  /// What is on a cell. The bugs that may end up anywhere are all alike, which makes the positions far fewer.
  using Piece = std::uint8_t;
  using ByCell = std::array<Piece, Manoeuvre::kMostCells>;
  static constexpr Piece kEmpty = 0;
  static constexpr Piece kAnyBug = 1;

  struct Node {
    ByCell pieces{};
    std::uint64_t hash = 0;
    std::uint32_t distance = 0;
    std::uint32_t moves = 0;
    std::uint32_t parent = 0;
    Manoeuvre::Step step{};
  };

  static std::uint64_t hash_of(Piece piece, std::size_t cell) {
    return piece == kEmpty ? 0 : scramble(piece * Manoeuvre::kMostCells + cell);
  }

  [[nodiscard]] std::optional<Index> index_of(Site site) const {
    const auto found = std::ranges::find(cells_, site);
    return found == cells_.end() ? std::nullopt : std::optional(static_cast<Index>(found - cells_.begin()));
  }

  Piece add_piece(Index place) {
    ByCell& distances = distances_.emplace_back();
    std::vector<Index> queue{place};
    for (std::size_t i = 0; i < queue.size(); ++i) {
      for (const Index next : neighbours_[queue[i]]) {
        if (next != place && distances[next] == 0) {
          distances[next] = static_cast<std::uint8_t>(distances[queue[i]] + 1);
          queue.push_back(next);
        }
      }
    }
    return static_cast<Piece>(distances_.size() - 1);
  }

  [[nodiscard]] Manoeuvre manoeuvre_to(const std::vector<Node>& nodes, std::uint32_t index) const {
    Manoeuvre manoeuvre{.cells = {cells_.begin(), cells_.end()}};
    for (; index != 0; index = nodes[index].parent) {
      manoeuvre.steps.push_back(nodes[index].step);
    }
    std::ranges::reverse(manoeuvre.steps);
    return manoeuvre;
  }

  std::span<const Site> cells_;
  std::array<std::vector<Index>, Manoeuvre::kMostCells> neighbours_;
  std::vector<ByCell> distances_{{}, {}};  ///< For each piece, from each cell to its place.
  ByCell start_{};
  bool gets_on_ = false;
};

}  // namespace

Untangling untangle(const Board& board, Row row, Tick tick, std::int64_t budget) {
  if (board.is_reserved(board.bug(row).site)) {
    return {};
  }
  const std::vector<Site> cells = cells_around(board, board.bug(row).site);
  const auto gets_on = [&](Site site) {
    const Row other = board.occupant(site);
    return other != Board::kNobody &&
           tick - board.guide(other).progressed_at < Pibt::kRestlessAfter * board.bug(other).step;
  };
  if (std::ranges::any_of(cells, gets_on)) {
    return {};
  }
  // A search on few cells is quick, and shows soon if it needs more room. Attempts differ in how greedy they
  // are.
  Untangling result{.is_knot = true};
  const std::uint64_t weight = 2U << (static_cast<unsigned>(board.guide(row).knots) % 3);
  for (std::size_t size = 8; !result.manoeuvre; size += size / 2) {
    const bool is_last = size >= cells.size();
    SlidingPuzzle puzzle(board, std::span(cells).first(std::min(size, cells.size())), row);
    result.manoeuvre =
        puzzle.solve(weight, result.work, is_last ? budget : result.work + (budget - result.work) / 3);
    if (is_last) {
      result.is_hopeless = !result.manoeuvre && result.work < budget && is_walled_in(board, cells);
      break;
    }
  }
  return result;
}

}  // namespace navsim
