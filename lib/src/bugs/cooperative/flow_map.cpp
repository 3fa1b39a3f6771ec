#include "bugs/cooperative/flow_map.hpp"

#include <algorithm>
#include <ranges>

#include "grid/clearance.hpp"

namespace navsim {

BitString open_cells(const Grid& grid, const Lattice& lattice) {
  BitString open = passable_sites(grid, lattice, grid.terrain_for({}));
  for (const Door& door : grid.doors()) {
    open.set(lattice.site(door.at), !grid.is_solid(door.at));
  }
  return open;
}

FlowMap::FlowMap(const Grid& grid, const Lattice& lattice, std::span<const Guide> guides)
    : lattice_(lattice), height_(grid.height()), open_(open_cells(grid, lattice)), flows_(lattice.size()) {
  for (const Guide& guide : guides) {
    count(guide, 1);
  }
}

void FlowMap::count(const Guide& guide, int change, std::size_t steps) {
  Site site = guide.at;
  for (std::size_t i = 0; i < std::min(steps, guide.moves.size()); ++i) {
    const Move move = guide.ahead(i);
    flows_[site][move] = static_cast<std::uint16_t>(flows_[site][move] + change);
    site += lattice_.offset(move);
  }
}

bool FlowMap::follow(Guide& guide, Move move) {
  BugPath& moves = guide.moves;
  const std::optional<std::size_t> ahead = find_ahead(guide, move);
  std::size_t bent = 0;  // The moves at the start of the path that lie elsewhere afterwards.
  if (ahead) {
    const auto taken = moves.end() - 1 - static_cast<std::ptrdiff_t>(*ahead);
    // The moves on either side of the one that is taken out may undo each other.
    const bool cancels = *ahead > 0 && taken != moves.begin() && taken[-1] == opposite(taken[1]);
    const std::ptrdiff_t more = cancels ? 1 : 0;
    count(guide, -1, *ahead + 1 + more);
    moves.erase(taken - more, taken + 1 + more);
    bent = *ahead - more;
  } else if (guide.is_planned() || !moves.empty()) {
    moves.push_back(static_cast<std::uint8_t>(opposite(move)));
    bent = 1;
  }
  guide.at += lattice_.offset(move);
  count(guide, 1, bent);
  if (guide.target.is_goal() && guide.at == guide.target.place) {  // It may have been pushed round to it.
    count(guide, -1);
    moves.clear();
  }
  return ahead.has_value();
}

bool FlowMap::is_cut(const Guide& guide) const {
  Site site = guide.at;
  return std::ranges::any_of(std::views::reverse(guide.moves), [&](Move move) {
    site += lattice_.offset(move);
    return !is_open(site) && !is_off_map(site);
  });
}

}  // namespace navsim
