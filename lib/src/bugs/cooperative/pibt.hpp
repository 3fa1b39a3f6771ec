// Chooses one step for all bugs at once, by priority inheritance with backtracking (PIBT): Okumura, Machida,
// Defago and Tamura (2022). A bug reserves the best cell that it can get. If another stands there, that one
// chooses next, and if it finds nowhere to go the first tries its next best.
#pragma once

#include <array>
#include <cstdint>

#include "bugs/cooperative/board.hpp"

namespace navsim {

class Pibt {
 public:
  /// A bug that has stalled for this many steps breaks ties by chance, since rules can repeat for ever.
  static constexpr std::int32_t kRestlessAfter = 8;

  Pibt(Board& board, std::span<const BugId> ids, std::uint64_t seed, Tick tick);

  /// Why a bug could not push its way on. It is empty if the bug has only to wait for another's timer.
  struct Setback {
    bool is_rebuffed = false;        ///< The bug on the cell that it wanted could not be pushed.
    Row hemmed_in = Board::kNobody;  ///< A bug ahead of it that has to back out, and could not.
  };

  /// Decides the step of a bug that can step, and of those that must make way for it.
  Setback decide(Row row);

 private:
  enum class Rank : std::uint8_t { kOnward, kWait, kAway };
  struct Choice {
    Rank rank;
    std::uint32_t tie;
    Site site;
  };
  struct Choices {
    std::array<Choice, kStraightMoves + 1> all;
    std::size_t count = 0;

    void add(Choice choice);
  };

  /// These two return whether the bug has got a cell.
  bool choose(Row row, Row pusher, int depth);
  bool enter(Row row, Site to, int depth);
  [[nodiscard]] std::uint64_t chance_of(Row row) const;
  [[nodiscard]] Choices choices_of(Row row, Row pusher) const;
  [[nodiscard]] std::uint32_t hindrance(Row row, Row pusher, Site to) const;
  [[nodiscard]] bool bending_is_dear(Row row, Move move, std::size_t ahead) const;
  [[nodiscard]] bool queues_behind(Row row, Row other) const;

  Board& board_;
  std::span<const BugId> ids_;
  std::uint64_t chance_;
  bool is_restless_ = false;
  bool waits_for_timer_ = false;
  Setback setback_;
};

}  // namespace navsim
