// Short-lived notes about an NPC's body, which one phase leaves for a later one.
#pragma once

#include <cstdint>
#include <vector>

#include "math/columns.hpp"

namespace navsim {

enum class Signal : std::uint8_t {
  kNone = 0,
  kReached = 1U << 0U,  ///< It is at the end of its path. The arrivals phase of this tick acts on that.
  kLeaving = 1U << 1U,  ///< It is removed from the world before this tick ends.
  kTurning = 1U << 2U,  ///< It may not yet face where it should. The facing phase clears this.
  kPlaced = 1U << 3U,   ///< It was spawned or teleported, perhaps onto someone, and has not moved since.
  kTouched = 1U << 4U,  ///< It pressed on another body in the last tick.
  kJostled = 1U << 5U,  ///< It has pressed on another body since it last checked its path.
  kSlowed = 1U << 6U,   ///< It has been stalled for half a second or more.
};

[[nodiscard]] constexpr Signal operator|(Signal a, Signal b) {
  return static_cast<Signal>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}

class Signals {
 public:
  [[nodiscard]] bool has(Row row, Signal any) const {
    return (static_cast<unsigned>(raised_[row]) & static_cast<unsigned>(any)) != 0;
  }
  [[nodiscard]] RowFilter with(Signal any) const { return rows_with(raised_, any); }

  void raise(Row row, Signal signals) { raised_[row] = raised_[row] | signals; }
  void clear(Row row, Signal signals) {
    raised_[row] = static_cast<Signal>(static_cast<unsigned>(raised_[row]) & ~static_cast<unsigned>(signals));
  }
  void set(Row row, Signal signal, bool is_raised) {
    clear(row, signal);
    raise(row, static_cast<Signal>(static_cast<unsigned>(signal) * static_cast<unsigned>(is_raised)));
  }

  static void fields(auto& self, auto& visit) { visit(self.raised_, inner("signals")); }

 private:
  std::vector<Signal> raised_;
};

}  // namespace navsim
