#include "bugs/cooperative/swap_rule.hpp"

namespace navsim {
namespace {

/// Further than this, a corridor counts as having no end.
constexpr std::size_t kLongestCorridor = 1024;

/// A walk along a corridor, which has just stepped from `back` to `front`.
struct CorridorWalk {
  enum class Ahead : std::uint8_t { kDeadEnd, kCorridor, kJunction };

  Site back;
  Site front;

  /// Steps on, if there is exactly one way to. A niche that a bug has for its goal is no way.
  Ahead advance(const Board& board) {
    Site way = 0;
    for (Move move = 0; move < kStraightMoves; ++move) {
      const Site next = board.beside(front, move);
      if (next != back && board.map().is_open(next) && !is_filled_niche(board, next)) {
        if (way != 0) {
          return Ahead::kJunction;
        }
        way = next;
      }
    }
    if (way == 0) {
      return Ahead::kDeadEnd;
    }
    *this = {front, way};
    return Ahead::kCorridor;
  }

  static bool is_filled_niche(const Board& board, Site site) {
    const Row row = board.occupant(site);
    if (row == Board::kNobody || board.bug(row).target != BugTarget{Aim::kStay, site}) {
      return false;
    }
    int sides = 0;
    for (Move move = 0; move < kStraightMoves; ++move) {
      sides += board.map().is_open(board.beside(site, move)) ? 1 : 0;
    }
    return sides == 1;
  }
};

/// Plays out one bug pushing another along the walk. They need to swap if that comes to no junction, and leaves
/// the pushed one on the wrong side of the pusher.
bool needs_swap(const Board& board, Row pusher, Row pushed, CorridorWalk walk) {
  const Lattice& lattice = board.lattice();
  const Guide& pushing = board.guide(pusher);
  std::size_t steps = 3;  // Either bug may be a step or two from where the walk begins.
  bool goes_on = true;
  while (goes_on) {
    const CorridorWalk::Ahead ahead = walk.advance(board);
    if (ahead == CorridorWalk::Ahead::kJunction || steps == kLongestCorridor) {
      return false;
    }
    if (ahead == CorridorWalk::Ahead::kDeadEnd) {
      break;
    }
    goes_on = pushing.passes(lattice, walk.front, ++steps);
  }
  const Guide& guide = board.guide(pushed);
  if (guide.moves.empty() && guide.target.aim != Aim::kStay) {
    return goes_on;  // It would be content anywhere, so only a dead end calls for a swap.
  }
  const bool wants_back =
      guide.at == walk.front ? guide.passes(lattice, walk.back, 1) : !guide.passes(lattice, walk.front, steps);
  return wants_back && (goes_on || pushing.target == BugTarget{Aim::kStay, walk.back});
}

bool leads_to_junction(const Board& board, CorridorWalk walk) {
  CorridorWalk::Ahead ahead = CorridorWalk::Ahead::kCorridor;
  for (std::size_t steps = 0; ahead == CorridorWalk::Ahead::kCorridor && steps < kLongestCorridor; ++steps) {
    ahead = walk.advance(board);
  }
  return ahead == CorridorWalk::Ahead::kJunction;
}

}  // namespace

Row swap_partner(const Board& board, Row row, Site wanted) {
  const Site here = board.bug(row).site;
  const CorridorWalk onward{here, wanted};
  if (CorridorWalk(onward).advance(board) == CorridorWalk::Ahead::kJunction) {
    return Board::kNobody;
  }
  Row partner = Board::kNobody;
  if (const Row ahead = board.occupant(wanted); ahead != Board::kNobody && !board.has_decided(ahead) &&
                                                board.bug(ahead).target.aim != Aim::kUnguided &&
                                                needs_swap(board, row, ahead, onward)) {
    partner = ahead;
  }
  // It also lets a neighbour go in first, if that one has further to go.
  for (Move move = 0; move < kStraightMoves && partner == Board::kNobody; ++move) {
    const Site site = board.beside(here, move);
    if (const Row other = board.occupant(site); other != Board::kNobody && site != wanted &&
                                                board.guide(other).passes(board.lattice(), wanted, 2) &&
                                                needs_swap(board, other, row, onward)) {
      partner = other;
    }
  }
  return partner != Board::kNobody && leads_to_junction(board, {wanted, here}) ? partner : Board::kNobody;
}

}  // namespace navsim
