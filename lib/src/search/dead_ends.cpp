#include "search/dead_ends.hpp"

#include <algorithm>
#include <bit>

namespace navsim {

DeadEnds::DeadEnds(const Clearance& clearance, const BitString& kept)
    : core_(clearance.plain()), ways_(clearance.lattice().size() / 2 + 1) {
  const Lattice& lattice = clearance.lattice();
  lattice.for_each_word([&](Site first) { core_.word(first) |= clearance.gates().word(first); });
  lattice.for_each_word([&](Site first) {
    std::uint64_t once = 0;
    std::uint64_t twice = 0;
    for (Move move = 0; move < kStraightMoves; ++move) {
      const std::uint64_t beside = core_.window(first + lattice.offset(move));
      twice |= once & beside;
      once |= beside;
    }
    for_each_bit(core_.word(first) & once & ~twice, [&](int bit) { peel(lattice, kept, first + bit); });
  });
  recording_ = true;
}

void DeadEnds::place(Site site, bool in_core, unsigned way) {
  if (recording_ && core_.test(site) != in_core) {
    flips_.push_back(site);
  }
  core_.set(site, in_core);
  ways_[site / 2] ^= static_cast<std::uint8_t>((way_out(site) ^ way) << (site % 2 * 4));
}

void DeadEnds::peel(const Lattice& lattice, const BitString& kept, Site site) {
  while (core_.test(site) && !kept.test(site)) {
    unsigned beside = 0;
    for (Move move = 0; move < kStraightMoves; ++move) {
      beside |= static_cast<unsigned>(core_.test(site + lattice.offset(move))) << move;
    }
    if (!std::has_single_bit(beside)) {
      return;
    }
    const Move move = std::countr_zero(beside);
    place(site, false, move + 1);
    site += lattice.offset(move);
  }
}

void DeadEnds::restore(const Lattice& lattice, Site site, std::vector<Site>& loose) {
  for (unsigned way = way_out(site); way != 0; way = way_out(site)) {
    place(site, true, 0);
    loose.push_back(site);
    site += lattice.offset(static_cast<Move>(way) - 1);
  }
  loose.push_back(site);
}

std::vector<Site> DeadEnds::update(const Clearance& clearance, const BitString& kept, Site site) {
  const Lattice& lattice = clearance.lattice();
  const bool open = clearance.fits(site);
  std::vector<Site> loose;
  if (open) {
    restore(lattice, site, loose);
  }
  place(site, open, 0);
  for (Move move = 0; move < kStraightMoves; ++move) {
    const Site beside = site + lattice.offset(move);
    if (open) {
      restore(lattice, beside, loose);  // The new cell may close a loop through it.
    } else if (static_cast<Move>(way_out(beside)) == turned(move, 2) + 1) {
      place(beside, true, 0);  // Its tree is cut off, and now ends here.
    }
  }
  for (Move move = 0; move < kMoveCount; ++move) {
    const Site beside = site + lattice.offset(move);
    loose.push_back(beside);
    if (kept.test(beside)) {
      restore(lattice, beside, loose);
    }
  }
  for (const Site start : loose) {
    peel(lattice, kept, start);
  }

  std::ranges::sort(flips_);
  std::vector<Site> changed;
  for (const Site flip : flips_) {
    if (!changed.empty() && changed.back() == flip) {
      changed.pop_back();
    } else {
      changed.push_back(flip);
    }
  }
  flips_.clear();
  return changed;
}

}  // namespace navsim
