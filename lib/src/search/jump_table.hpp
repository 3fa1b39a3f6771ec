// Where a straight run of jump point search has to stop, as one bit a site for each of the four directions. A
// run stays in the core (see dead_ends.hpp), and stops at a wall, at a jump point (just past the corner of a
// wall), or at a junction.
//
// A junction is a site at which no move can be pruned in advance: the end of a link, a gate, or a site beside a
// gate. The search consults the query's filter there, so one table serves every set of keys and every state of
// the doors.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "grid/bit_string.hpp"
#include "grid/clearance.hpp"
#include "search/dead_ends.hpp"

namespace navsim {

/// The stops for one direction. The sites are ordered so that a run in that direction reads consecutive bits.
class StopLine {
 public:
  StopLine(const Lattice& lattice, Move move);

  [[nodiscard]] std::int32_t index(std::int32_t column, std::int32_t row) const {
    return origin_ + column * per_column_ + row * per_row_;
  }
  /// The number of steps to the next stop. `from` is the index() of a site of the core.
  [[nodiscard]] std::int32_t run(std::int32_t from) const {
    if (const std::uint64_t ahead = stops_.window(from + 1); ahead != 0) {
      return std::countr_zero(ahead) + 1;
    }
    return stops_.next(filled_words_.next((from + 1) / 64 + 1, true) * 64, true) - from;
  }
  void set(std::int32_t index, bool stop);

 private:
  std::int32_t origin_;
  std::int32_t per_column_;
  std::int32_t per_row_;
  BitString stops_;
  /// A bit for each word of `stops_` that is not zero, to skip long empty stretches.
  BitString filled_words_;
};

class JumpTable {
 public:
  /// The rectangle within which an edit may have changed a run. The pointer also identifies the edit, so a
  /// JumpGraph can tell which edits it has seen, even after a world is copied or rolled back.
  using Edit = std::shared_ptr<const Area>;

  explicit JumpTable(const Clearance& clearance);

  [[nodiscard]] const DeadEnds& dead_ends() const { return dead_ends_; }
  [[nodiscard]] const BitString& core() const { return dead_ends_.core(); }
  [[nodiscard]] bool is_junction(Site site) const { return junctions_.test(site); }
  [[nodiscard]] const StopLine& line(Move move) const { return lines_[move]; }
  /// The latest edits, the newest last. Building the table counts as one.
  [[nodiscard]] const std::vector<Edit>& edits() const { return edits_; }

  /// A bit for each of the 64 sites from `first` on, set if the site stops a run in this direction.
  [[nodiscard]] std::uint64_t stops_at(const Lattice& lattice, Site first, Move move) const;

  /// Call it after one site of the clearance has changed.
  void update(const Clearance& clearance, Site site);

 private:
  void restamp_around(const Lattice& lattice, Site site);

  BitString junctions_;
  DeadEnds dead_ends_;
  std::array<StopLine, kStraightMoves> lines_;
  std::vector<Edit> edits_;
};

}  // namespace navsim
