#include "bugs/cooperative/pibt.hpp"

#include <tuple>

#include "bugs/cooperative/swap_rule.hpp"
#include "math/random.hpp"

namespace navsim {

Pibt::Pibt(Board& board, std::span<const BugId> ids, std::uint64_t seed, Tick tick)
    : board_(board), ids_(ids), chance_(Random(seed, 0, tick, Purpose::kBugStep).next()) {}

std::uint64_t Pibt::chance_of(Row row) const {
  return scramble(chance_ + static_cast<std::uint32_t>(ids_[row]));
}

Pibt::Setback Pibt::decide(Row row) {
  setback_ = {};
  waits_for_timer_ = false;
  if (!board_.has_decided(row)) {
    is_restless_ = board_.guide(row).stall > kRestlessAfter && chance_of(row) >> 63U != 0;
    choose(row, Board::kNobody, 0);
  }
  return waits_for_timer_ ? Setback() : setback_;
}

inline void Pibt::Choices::add(Choice choice) {
  std::size_t place = count++;
  for (; place > 0 && std::tie(choice.rank, choice.tie) < std::tie(all[place - 1].rank, all[place - 1].tie);
       --place) {
    all[place] = all[place - 1];
  }
  all[place] = choice;
}

/// How much the step would get in the way of the bugs next door. After Okumura and Nagai, "Lightweight and
/// Effective Preference Construction in PIBT" (2025).
inline std::uint32_t Pibt::hindrance(Row row, Row pusher, Site to) const {
  std::uint32_t sum = 0;
  for (Move move = 0; move < kStraightMoves; ++move) {
    const Site site = board_.beside(board_.bug(row).site, move);
    const Row other = board_.occupant(site);
    if (other == Board::kNobody) {
      continue;
    }
    const Guide& guide = board_.guide(other);
    if (site != to) {
      sum += bit(guide.passes(board_.lattice(), to, 3)) * (other == pusher ? 3 : 1);
    } else if (!board_.has_decided(other)) {
      sum += guide.passes(board_.lattice(), board_.bug(row).site, 1) ? 3 : 1;
    }
  }
  return sum;
}

/// Whether making a later move first would shift the path onto ground that its search had avoided.
inline bool Pibt::bending_is_dear(Row row, Move move, std::size_t ahead) const {
  const Guide& guide = board_.guide(row);
  const Site shift = board_.lattice().offset(move);
  Site site = guide.at;
  std::int32_t steps = 1;
  std::int32_t extra = board_.cost(row, site, move, steps);
  for (std::size_t i = 0; i < ahead; ++i, ++steps) {
    const Move planned = guide.ahead(i);
    extra += board_.cost(row, site + shift, planned, steps + 1) - board_.cost(row, site, planned, steps);
    site = board_.beside(site, planned);
  }
  return extra - board_.cost(row, site, move, steps) > Board::kStepCost;
}

Pibt::Choices Pibt::choices_of(Row row, Row pusher) const {
  const Guide& guide = board_.guide(row);
  const std::uint64_t chance = chance_of(row);
  Choices choices;
  choices.add({guide.moves.empty() ? Rank::kOnward : Rank::kWait, 0, guide.at});
  for (Move move = 0; move < kStraightMoves; ++move) {
    const Site to = board_.beside(guide.at, move);
    const std::optional<std::size_t> ahead = board_.map().find_ahead(guide, move);
    if (!ahead && !board_.map().is_open(to)) {
      continue;
    }
    std::uint32_t bother = 0;
    if (!is_restless_) {
      bother = hindrance(row, pusher, to);
      if (ahead > 0U) {
        bother += bending_is_dear(row, move, *ahead) ? 17 : 1;
      }
    }
    const auto luck = static_cast<std::uint8_t>(chance >> (8U * static_cast<unsigned>(move)));
    choices.add({ahead ? Rank::kOnward : Rank::kAway, bother << 8U | luck, to});
  }
  return choices;
}

/// Where many have one target, it helps nobody to push aside a bug that is nearer to it.
inline bool Pibt::queues_behind(Row row, Row other) const {
  const Guide& guide = board_.guide(row);
  const Guide& ahead = board_.guide(other);
  return guide.target == ahead.target && !ahead.moves.empty() && ahead.moves.size() < guide.moves.size() &&
         !ahead.passes(board_.lattice(), guide.at, 1);
}

bool Pibt::enter(Row row, Site to, int depth) {  // NOLINT(misc-no-recursion)
  constexpr int kLongestChain = 256;             // It bounds the stack.
  const Site here = board_.bug(row).site;
  const Row other = to == here ? Board::kNobody : board_.occupant(to);
  if (board_.is_reserved(to) || (other != Board::kNobody && board_.next(other) == here)) {
    return false;
  }
  const bool pushes = other != Board::kNobody && !board_.has_decided(other);
  if (pushes && (!board_.can_step(other) || depth == kLongestChain)) {
    waits_for_timer_ = waits_for_timer_ || board_.bug(other).target.aim != Aim::kUnguided;
    return false;
  }
  board_.decide(row, to);
  if (!pushes || choose(other, row, depth + 1)) {
    return true;
  }
  setback_.is_rebuffed = setback_.is_rebuffed || (depth == 0 && !queues_behind(row, other));
  return false;
}

bool Pibt::choose(Row row, Row pusher, int depth) {  // NOLINT(misc-no-recursion)
  const Site here = board_.bug(row).site;
  Choices choices = choices_of(row, pusher);
  const Choice best = choices.all[0];
  const Row partner =
      best.rank == Rank::kOnward && best.site != here ? swap_partner(board_, row, best.site) : Board::kNobody;
  if (partner != Board::kNobody) {
    // It backs away, or waits until the other can follow.
    waits_for_timer_ = waits_for_timer_ || !board_.can_step(partner);
    Choices reversed;
    for (const Choice choice : std::span(choices.all).first(board_.can_step(partner) ? choices.count : 0)) {
      reversed.add({static_cast<Rank>(2 - static_cast<int>(choice.rank)), choice.tie, choice.site});
    }
    choices = reversed;
  }
  const bool is_pushed = pusher != Board::kNobody;
  const bool keeps_its_place = is_pushed && partner == Board::kNobody && queues_behind(pusher, row);
  for (std::size_t i = 0; i < choices.count; ++i) {
    // Rather than take a worse cell, it lets its pusher wait until the bug in its own way has earned a step.
    const Rank rank = choices.all[i].rank;
    if ((is_pushed && waits_for_timer_ && rank != best.rank) || (keeps_its_place && rank == Rank::kAway)) {
      break;
    }
    if (enter(row, choices.all[i].site, depth)) {
      if (i == 0 && partner != Board::kNobody && !board_.has_decided(partner) && !board_.is_reserved(here)) {
        board_.decide(partner, here);
      }
      return true;
    }
  }
  if (is_pushed && partner != Board::kNobody && setback_.hemmed_in == Board::kNobody) {
    setback_.hemmed_in = row;
  }
  board_.decide(row, here);
  return false;
}

}  // namespace navsim
