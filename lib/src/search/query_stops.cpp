#include "search/query_stops.hpp"

namespace navsim {

void QueryStops::load(const SearchSpace& space, const JumpTable& table, Cell goal) {
  const Lattice& lattice = space.map.lattice();
  for (const auto& stop : stops_) {
    for (Move move = 0; move < kStraightMoves; ++move) {
      lines_[move].set(stop[move], false);
    }
  }
  stops_.clear();
  if (size_ < lattice.size()) {
    size_ = lattice.size();
    lines_.fill(BitString(size_));
  }
  const auto add = [&](Cell cell) {
    if (!includes(lattice.site(cell))) {
      auto& stop = stops_.emplace_back();
      for (Move move = 0; move < kStraightMoves; ++move) {
        stop[move] = table.line(move).index(cell.x, lattice.row(cell));
        lines_[move].set(stop[move]);
      }
    }
  };
  add(goal);
  for (const Cell cell : space.overlay.cells()) {
    for_each_cell(places_over(space.map.grid(), cell, 3), add);
  }
}

}  // namespace navsim
