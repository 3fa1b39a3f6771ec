// PIBT looks one step ahead, so a few bugs in a tight place can shuffle for ever. Such a knot is solved as a
// sliding puzzle, by a search over the positions of all the bugs on the cells around one of them.
#pragma once

#include <cstdint>
#include <optional>

#include "bugs/cooperative/manoeuvre.hpp"

namespace navsim {

struct Untangling {
  /// False if some bug nearby is getting on, or is in a manoeuvre. Then this is only a queue.
  bool is_knot = false;
  /// The cells are walled in, and no position that the bugs can slide into is the wanted one.
  bool is_hopeless = false;
  /// It takes the bug to its target, or as far along its path as the cells go. It also leaves each bug whose
  /// `goal` is among the cells on that goal.
  std::optional<Manoeuvre> manoeuvre{};
  std::int64_t work = 0;  ///< The positions that were tried, which are about `budget` at most.
};

/// The bug has a path.
[[nodiscard]] Untangling untangle(const Board& board, Row row, Tick tick, std::int64_t budget);

}  // namespace navsim
