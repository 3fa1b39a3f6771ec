// Which cells are open, and how many guide paths leave each cell by each move.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "bugs/cooperative/guide.hpp"

namespace navsim {

/// A bit for each site that a bug may stand on.
[[nodiscard]] BitString open_cells(const Grid& grid, const Lattice& lattice);

class FlowMap {
 public:
  /// The counts wrap round, so that taking a path away always undoes adding it.
  using Flows = std::array<std::uint16_t, kStraightMoves>;

  FlowMap(const Grid& grid, const Lattice& lattice, std::span<const Guide> guides);

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  [[nodiscard]] const BitString& open() const { return open_; }
  /// An exit south of the map is not open: only a path that ends there leads into it.
  [[nodiscard]] bool is_open(Site site) const { return open_.test(site); }
  [[nodiscard]] const Flows& flows(Site site) const { return flows_[site]; }

  void set_open(Site site, bool is_open) { open_.set(site, is_open); }

  /// Counts the first `steps` moves of the guide's path in, or with a `change` of -1 out.
  void count(const Guide& guide, int change, std::size_t steps = SIZE_MAX);

  /// A step need not be the path's next: one that comes a little later does as well, if the moves before it
  /// can be made after it. Returns how far ahead such a move is.
  [[nodiscard]] std::optional<std::size_t> find_ahead(const Guide& guide, Move move) const {
    constexpr std::size_t kLookAhead = 5;
    Site site = guide.at + lattice_.offset(move);
    for (std::size_t steps = 0; steps < std::min(kLookAhead, guide.moves.size()); ++steps) {
      const Move planned = guide.ahead(steps);
      if (!is_open(site) && !(guide.moves.size() == 1 && planned == move && is_off_map(site))) {
        break;
      }
      if (planned == move) {
        return steps;
      }
      site += lattice_.offset(planned);
    }
    return std::nullopt;
  }

  /// Moves the start of the path by one step. Returns false if the path now begins with the step back.
  bool follow(Guide& guide, Move move);

  /// Whether the path leads through a cell that is not open.
  [[nodiscard]] bool is_cut(const Guide& guide) const;

  friend bool operator==(const FlowMap& one, const FlowMap& other) {
    return one.open_ == other.open_ && one.flows_ == other.flows_;
  }

 private:
  [[nodiscard]] bool is_off_map(Site site) const { return lattice_.cell(site).y == height_; }

  Lattice lattice_;
  std::int32_t height_;
  BitString open_;
  std::vector<Flows> flows_;
};

}  // namespace navsim
