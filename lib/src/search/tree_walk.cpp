#include "search/tree_walk.hpp"

#include <algorithm>
#include <iterator>
#include <span>

#include "search/waypoints.hpp"

namespace navsim {

void TreeWalk::climb(const DeadEnds& dead_ends, const Lattice& lattice, Cell from, Cell to) {
  ends_ = tops_ = {from, to};
  lengths_ = {};
  Site one = lattice.site(from);
  Site other = lattice.site(to);
  const std::array<Site, 5> offsets{0, lattice.offset(0), lattice.offset(1), lattice.offset(2),
                                    lattice.offset(3)};

  // The two walks take steps in turn, in rounds that double in length. If they are in one tree, the one that is
  // behind soon passes the site where the other began a round. So the work is in proportion to the path, and
  // not to the depth of the tree.
  for (std::size_t round = 16; one != other && (dead_ends.way_out(one) | dead_ends.way_out(other)) != 0;
       round *= 2) {
    const std::array<Site, 2> began{one, other};
    const std::array<std::size_t, 2> before = lengths_;
    for (std::size_t side = 0; side < 2; ++side) {
      ways_[side].resize(std::max(ways_[side].size(), before[side] + round));
    }
    std::uint8_t* ways_one = ways_[0].data() + before[0];
    std::uint8_t* ways_other = ways_[1].data() + before[1];
    for (std::size_t step = 0; step < round && one != began[1] && other != began[0]; ++step) {
      const unsigned way_one = dead_ends.way_out(one);
      const unsigned way_other = dead_ends.way_out(other);
      if ((way_one | way_other) == 0) {
        break;
      }
      *ways_one = static_cast<std::uint8_t>(way_one);
      *ways_other = static_cast<std::uint8_t>(way_other);
      ways_one += way_one != 0 ? 1 : 0;
      ways_other += way_other != 0 ? 1 : 0;
      one += offsets[way_one];
      other += offsets[way_other];
    }
    lengths_ = {static_cast<std::size_t>(ways_one - ways_[0].data()),
                static_cast<std::size_t>(ways_other - ways_[1].data())};
    if (one == began[1]) {
      other = one;
      lengths_[1] = before[1];
    } else if (other == began[0]) {
      one = other;
      lengths_[0] = before[0];
    }
  }

  // Take back the steps that both made after they had met.
  while (one == other && lengths_[0] > 0 && lengths_[1] > 0 &&
         ways_[0][lengths_[0] - 1] == ways_[1][lengths_[1] - 1]) {
    --lengths_[1];
    one = other -= offsets[ways_[0][--lengths_[0]]];
  }
  tops_ = {lengths_[0] == 0 ? from : lattice.cell(one), lengths_[1] == 0 ? to : lattice.cell(other)};
}

std::size_t TreeWalk::find_turns(std::size_t side) {
  std::vector<Cell>& turns = turns_[side];
  turns.resize(std::max(turns.size(), lengths_[side] + 1));
  // Every cell is written, but the pointer moves on only at a turn. A branch here would often be mispredicted.
  Cell cell = ends_[side];
  Cell* kept = turns.data();
  unsigned last = 0;
  for (const unsigned way : std::span(ways_[side].data(), lengths_[side])) {
    *kept = cell;
    kept += way != last ? 1 : 0;
    last = way;
    cell.x += kSteps[way - 1].x;
    cell.y += kSteps[way - 1].y;
  }
  *kept = cell;
  return kept + 1 - turns.data();
}

std::vector<Cell> TreeWalk::waypoints(std::size_t side) {
  const std::size_t count = find_turns(side);
  std::vector<Cell> turns(turns_[side].data(), turns_[side].data() + count);
  if (side == 1) {
    std::ranges::reverse(turns);
  }
  return turns;
}

std::vector<Cell> TreeWalk::join(const Grid& grid, const std::vector<Cell>& middle) {
  const std::size_t first = find_turns(0);
  std::size_t last = find_turns(1);
  std::vector<Cell> waypoints;
  waypoints.reserve(first + middle.size() + last);
  waypoints.assign(turns_[0].data(), turns_[0].data() + first);
  for (const Cell cell : middle) {
    add_waypoint(grid, waypoints, cell);
  }
  if (--last > 0) {
    add_waypoint(grid, waypoints, turns_[1][--last]);
    waypoints.insert(waypoints.end(), std::make_reverse_iterator(turns_[1].data() + last),
                     std::make_reverse_iterator(turns_[1].data()));
  }
  return waypoints;
}

}  // namespace navsim
