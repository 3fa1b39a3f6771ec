#include "grid/clearance.hpp"

#include <algorithm>
#include <string>

namespace navsim {

Area places_over(const Grid& grid, Cell cell, std::int32_t width) {
  return {std::max(cell.x - width / 2, 0), std::max(cell.y - width / 2, 0),
          std::min(cell.x + (width - 1) / 2, grid.width() - 1),
          std::min(cell.y + (width - 1) / 2, grid.height() - 1), cell.z};
}

Footing footing_on(const Grid& grid, Cell cell, std::int32_t width) {
  const Area body = footprint(cell, width);
  const bool clear = grid.terrain_for({width}).is_plain(body);
  if (!clear && any_cell(body, [&](Cell under) { return grid.is_wall(under); })) {
    return {};
  }
  const bool door = !clear && any_cell(body, [&](Cell under) { return grid.door_at(under) != nullptr; });
  return {.plain = !door, .gate = door, .stairs = grid.at(cell) == kStairs};
}

Clearance::Clearance(const Grid& grid, std::int32_t width)
    : lattice_(grid),
      width_(width),
      plain_(lattice_.size()),
      gates_(lattice_.size()),
      stairs_(lattice_.size()) {
  mark_floor(grid);
  for (Move move = 0; move < kStraightMoves; ++move) {
    shrink_floor(move, move < 2 ? width / 2 : (width - 1) / 2);
  }

  const std::string& cells = grid.map().cells;
  for (std::size_t i = cells.find(kStairs); i != std::string::npos; i = cells.find(kStairs, i + 1)) {
    const Site site = lattice_.site(grid.cell_at(static_cast<std::uint32_t>(i)));
    stairs_.set(site, plain_.test(site));
  }
  for (const Door& door : grid.doors()) {
    for_each_cell(places_over(grid, door.at, width), [&](Cell cell) {
      const Site site = lattice_.site(cell);
      gates_.set(site, fits(site));
      plain_.set(site, false);
    });
  }
}

void Clearance::set(Site site, Footing footing) {
  plain_.set(site, footing.plain);
  gates_.set(site, footing.gate);
  stairs_.set(site, footing.stairs);
}

void Clearance::mark_floor(const Grid& grid) {
  const char* symbol = grid.map().cells.data();
  for (std::int32_t line = 0; line < grid.levels() * grid.height(); ++line) {
    Site site = lattice_.site({0, line % grid.height(), line / grid.height()});
    const Site end = site + grid.width();
    while (site < end) {
      const Site first = site;
      std::uint64_t bits = 0;
      for (const Site stop = std::min(end, (site | 63) + 1); site < stop; ++site, ++symbol) {
        bits |= static_cast<std::uint64_t>(*symbol != kWall) << BitString::place_of(site);
      }
      plain_.word(first) |= bits;
    }
  }
}

void Clearance::shrink_floor(Move toward, std::int32_t cells) {
  for (std::int32_t pass = 0; pass < cells; ++pass) {
    const BitString before = plain_;
    lattice_.for_each_word(
        [&](Site first) { plain_.word(first) &= before.window(first + lattice_.offset(toward)); });
  }
}

}  // namespace navsim
