#include "search/distance_field.hpp"

#include <algorithm>
#include <utility>

namespace navsim {

DistanceField::DistanceField(const Grid& grid, const Lattice& lattice, std::vector<Site> goals)
    : lattice_(lattice), goals_(std::move(goals)), steps_(lattice.size(), kSolid) {
  NAVSIM_ASSERT(std::ranges::is_sorted(goals_));
  auto symbol = grid.map().cells.begin();
  for (std::int32_t line = 0; line < grid.levels() * grid.height(); ++line, symbol += grid.width()) {
    const Site first = lattice.site({0, line % grid.height(), line / grid.height()});
    std::transform(
        symbol, symbol + grid.width(), steps_.begin() + first,
        [&terrain = grid.terrain_for({})](char cell) { return terrain.is_passable(cell) ? kNoRoute : kSolid; });
  }
  for (const Door& door : grid.doors()) {
    steps_[lattice.site(door.at)] = grid.is_solid(door.at) ? kSolid : kNoRoute;
  }
  for (const Site goal : goals_) {
    if (steps_[goal] != kSolid || !grid.contains(lattice.cell(goal))) {
      steps_[goal] = 0;
    }
  }
  spread(goals_);
}

bool DistanceField::agrees(const Grid& grid, Cell cell) const {
  return grid.is_solid(cell) == (steps_[lattice_.site(cell)] == kSolid);
}

void DistanceField::repair(const Grid& grid, std::span<const Cell> changed) {
  std::vector<Site> fallen;
  std::vector<Site> unknown;
  for (const Cell cell : changed) {
    if (!agrees(grid, cell)) {
      const Site site = lattice_.site(cell);
      const bool opened = steps_[site] == kSolid;
      steps_[site] = opened ? kNoRoute : kSolid;
      (opened ? unknown : fallen).push_back(site);
    }
  }
  invalidate(std::move(fallen), unknown);
  for (const Site site : unknown) {
    steps_[site] =
        std::ranges::binary_search(goals_, site) ? 0 : std::min(least_beside(site), kNoRoute - 1) + 1;
  }
  spread(unknown);
}

DistanceField::Steps DistanceField::least_beside(Site site) const {
  const Site stride = lattice_.stride();
  return std::min({steps_[site - 1], steps_[site + 1], steps_[site - stride], steps_[site + stride]});
}

void DistanceField::invalidate(std::vector<Site> fallen, std::vector<Site>& lost) {
  while (!fallen.empty()) {
    const Site gone = fallen.back();
    fallen.pop_back();
    for (Move move = 0; move < kStraightMoves; ++move) {
      const Site site = gone + lattice_.offset(move);
      if (steps_[site] != 0 && steps_[site] < kNoRoute && least_beside(site) >= steps_[site]) {
        steps_[site] = kNoRoute;
        fallen.push_back(site);
        lost.push_back(site);
      }
    }
  }
}

void DistanceField::spread(std::span<const Site> seeds) {
  std::vector<std::pair<Steps, Site>> waiting;
  for (const Site site : seeds) {
    if (steps_[site] < kNoRoute) {
      waiting.emplace_back(steps_[site], site);
    }
  }
  std::ranges::sort(waiting, std::greater{});

  std::vector<Site> ring;
  std::vector<Site> next_ring;
  for (Steps steps = 0; !ring.empty() || !waiting.empty(); ++steps) {
    steps = ring.empty() ? waiting.back().first : steps;
    for (; !waiting.empty() && waiting.back().first == steps; waiting.pop_back()) {
      ring.push_back(waiting.back().second);
    }
    for (const Site from : ring) {
      for (Move move = 0; move < kStraightMoves; ++move) {
        const Site site = from + lattice_.offset(move);
        if (steps_[site] > steps + 1 && steps_[site] != kSolid) {
          steps_[site] = steps + 1;
          next_ring.push_back(site);
        }
      }
    }
    ring.swap(next_ring);
    next_ring.clear();
  }
}

}  // namespace navsim
