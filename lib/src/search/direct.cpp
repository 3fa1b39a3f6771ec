#include "search/direct.hpp"

#include <algorithm>
#include <cstdlib>

#include "search/waypoints.hpp"

namespace navsim {
namespace {

bool is_plain_row(const BitString& plain, Site first, std::int32_t count) {
  for (; count > 64; count -= 64, first += 64) {
    if (~plain.window(first) != 0) {
      return false;
    }
  }
  return std::countr_one(plain.window(first)) >= count;
}

}  // namespace

bool is_plain_run(const Clearance& clearance, Cell from, Cell to) {
  const BitString& plain = clearance.plain();
  const Lattice& lattice = clearance.lattice();
  if (from.y == to.y) {
    return is_plain_row(plain, lattice.site({std::min(from.x, to.x), from.y, from.z}),
                        std::abs(to.x - from.x) + 1);
  }
  // A diagonal run must not cut corners, so in each row it needs the cells on both sides of its own. In its
  // first and last rows it needs only the one toward the other end.
  const Cell step = step_toward(from, to);
  const std::uint64_t needed = step.x == 0 ? 0b010 : 0b111;
  const Site stride = step.y * lattice.stride() + step.x;
  const Site first = lattice.site(from);
  const Site last = lattice.site(to);
  for (Site site = first + stride; site != last; site += stride) {
    if ((plain.window(site - 1) & needed) != needed) {
      return false;
    }
  }
  return plain.test(first) && plain.test(first + step.x) && plain.test(last) && plain.test(last - step.x);
}

std::optional<Cell> direct_turn(const FilteredGrid& map, Moves moves, Cell from, Cell to) {
  if (from.z != to.z) {
    return std::nullopt;
  }
  const bool empty = is_empty(map.grid(), map.terrain());
  for (const auto& [near, far] : {std::pair{from, to}, std::pair{to, from}}) {
    const Cell turn = moves == Moves::kEight ? end_of_diagonal(near, far) : Cell{far.x, near.y, near.z};
    if (empty || (is_plain_run(map.clearance(), near, turn) && is_plain_run(map.clearance(), turn, far))) {
      return turn;
    }
  }
  return std::nullopt;
}

}  // namespace navsim
