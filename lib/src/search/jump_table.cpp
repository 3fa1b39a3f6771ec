#include "search/jump_table.hpp"

#include <algorithm>

namespace navsim {
namespace {

/// How many edits the table remembers. A JumpGraph that has missed more than these is rebuilt.
constexpr std::size_t kEditsKept = 64;

std::uint64_t junctions_at(const Clearance& clearance, Site first) {
  std::uint64_t near_gate = clearance.gates().window(first);
  for (Move move = 0; move < kMoveCount; ++move) {
    near_gate |= clearance.gates().window(first + clearance.lattice().offset(move));
  }
  return (near_gate & (clearance.plain().window(first) | clearance.gates().window(first))) |
         clearance.link_ends().window(first);
}

BitString all_junctions(const Clearance& clearance) {
  BitString junctions(clearance.lattice().size());
  clearance.lattice().for_each_word(
      [&](Site first) { junctions.word(first) = junctions_at(clearance, first); });
  return junctions;
}

}  // namespace

StopLine::StopLine(const Lattice& lattice, Move move)
    : origin_(move < 2 ? 0 : lattice.size() - 1),
      per_column_(kSteps[move].x + kSteps[move].y * lattice.rows()),
      per_row_(kSteps[move].y + kSteps[move].x * lattice.stride()),
      stops_(lattice.size()),
      filled_words_(lattice.size() / 64 + 1) {}

void StopLine::set(std::int32_t index, bool stop) {
  stops_.set(index, stop);
  filled_words_.set(index / 64, stops_.word(index) != 0);
}

JumpTable::JumpTable(const Clearance& clearance)
    : junctions_(all_junctions(clearance)),
      dead_ends_(clearance, junctions_),
      lines_{{{clearance.lattice(), 0},
              {clearance.lattice(), 1},
              {clearance.lattice(), 2},
              {clearance.lattice(), 3}}},
      edits_{std::make_shared<const Area>()} {
  const Lattice& lattice = clearance.lattice();
  const std::int32_t stride = lattice.stride();
  for (Move move = 0; move < kStraightMoves; ++move) {
    StopLine& line = lines_[move];
    const auto stamp = [&](Site first) {
      for_each_bit(stops_at(lattice, first, move), [&](int bit) {
        line.set(line.index((first + bit) % stride, (first + bit) / stride), true);
      });
    };
    lattice.for_each_word(stamp);
  }
}

std::uint64_t JumpTable::stops_at(const Lattice& lattice, Site first, Move move) const {
  const Site behind = first - lattice.offset(move);
  const Site side = lattice.offset(turned(move, 1));
  const auto past_corner = [&](Site toward) {
    return core().window(first + toward) & ~core().window(behind + toward);
  };
  return core().window(behind) &
         (~core().window(first) | junctions_.window(first) | past_corner(side) | past_corner(-side));
}

void JumpTable::restamp_around(const Lattice& lattice, Site site) {
  const std::int32_t stride = lattice.stride();
  for (Move move = 0; move < kStraightMoves; ++move) {
    for (const Site first : {site - stride - 1, site - 1, site + stride - 1}) {
      const std::uint64_t stops = stops_at(lattice, first, move);
      for (int bit = 0; bit < 3; ++bit) {
        lines_[move].set(lines_[move].index((first + bit) % stride, (first + bit) / stride),
                         (stops >> bit & 1U) != 0);
      }
    }
  }
}

void JumpTable::update(const Clearance& clearance, Site site) {
  const Lattice& lattice = clearance.lattice();
  for (const Site middle : {site - lattice.stride(), site, site + lattice.stride()}) {
    for (const Site near : {middle - 1, middle, middle + 1}) {
      junctions_.set(near, (junctions_at(clearance, near) & 1U) != 0);
    }
  }
  std::vector<Site> changed = dead_ends_.update(clearance, junctions_, site);
  changed.push_back(site);

  Area area = footprint(lattice.cell(site), 3);
  for (const Site other : changed) {
    restamp_around(lattice, other);
    const Area more = footprint(lattice.cell(other), 3);
    area = {std::min(area.x0, more.x0), std::min(area.y0, more.y0), std::max(area.x1, more.x1),
            std::max(area.y1, more.y1), area.z};
  }
  if (edits_.size() == kEditsKept) {
    edits_.erase(edits_.begin());
  }
  edits_.push_back(std::make_shared<const Area>(area));
}

}  // namespace navsim
