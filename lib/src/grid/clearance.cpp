#include "grid/clearance.hpp"

#include <algorithm>

namespace navsim {

Area places_over(const Grid& grid, Cell cell, std::int32_t width) {
  return {std::max(cell.x - width / 2, 0), std::max(cell.y - width / 2, 0),
          std::min(cell.x + (width - 1) / 2, grid.width() - 1),
          std::min(cell.y + (width - 1) / 2, grid.height() - 1), cell.z};
}

SiteFlags site_flags(const Grid& grid, Cell cell, const MovementClass& movement) {
  const TerrainTable& terrain = grid.terrain_for(movement);
  const Area body = footprint(cell, movement.width);
  const bool clear = terrain.is_plain(body);
  if (!clear && any_cell(body, [&](Cell under) { return !grid.is_passable(under, movement); })) {
    return {};
  }
  const bool door =
      !clear && any_cell(body, [&](Cell under) { return grid.door_at(under, movement) != nullptr; });
  return {.plain = !door, .gate = door, .link_end = grid.is_link_end(cell)};
}

BitString passable_sites(const Grid& grid, const Lattice& lattice, const TerrainTable& terrain) {
  BitString passable(lattice.size());
  const char* symbol = grid.map().cells.data();
  for (std::int32_t line = 0; line < grid.levels() * grid.height(); ++line) {
    Site site = lattice.site({0, line % grid.height(), line / grid.height()});
    const Site end = site + grid.width();
    while (site < end) {
      const Site first = site;
      std::uint64_t bits = 0;
      for (const Site stop = std::min(end, (site | 63) + 1); site < stop; ++site, ++symbol) {
        bits |= static_cast<std::uint64_t>(terrain.is_passable(*symbol)) << BitString::place_of(site);
      }
      passable.word(first) |= bits;
    }
  }
  return passable;
}

Clearance::Clearance(const Grid& grid, const MovementClass& movement)
    : lattice_(grid),
      width_(movement.width),
      plain_(passable_sites(grid, lattice_, grid.terrain_for(movement))),
      gates_(lattice_.size()),
      link_ends_(lattice_.size()) {
  NAVSIM_ASSERT(width_ >= 1);
  for (Move move = 0; move < kStraightMoves; ++move) {
    shrink_floor(move, move < 2 ? width_ / 2 : (width_ - 1) / 2);
  }
  for (const Cell end : grid.link_ends()) {
    link_ends_.set(lattice_.site(end), plain_.test(lattice_.site(end)));
  }
  for (const Door& door : grid.terrain_for(movement).heeds_doors() ? grid.doors() : std::span<const Door>()) {
    for_each_cell(places_over(grid, door.at, width_), [&](Cell cell) {
      const Site site = lattice_.site(cell);
      gates_.set(site, fits(site));
      plain_.set(site, false);
    });
  }
}

void Clearance::set(Site site, SiteFlags flags) {
  plain_.set(site, flags.plain);
  gates_.set(site, flags.gate);
  link_ends_.set(site, flags.link_end);
}

void Clearance::shrink_floor(Move toward, std::int32_t cells) {
  for (std::int32_t pass = 0; pass < cells; ++pass) {
    const BitString before = plain_;
    lattice_.for_each_word(
        [&](Site first) { plain_.word(first) &= before.window(first + lattice_.offset(toward)); });
  }
}

}  // namespace navsim
