#include "crowd/neighbour_index.hpp"

#include <bit>
#include <numeric>

namespace navsim {

void NeighbourIndex::build(const Bodies& bodies, const Grid& grid) {
  bottom_ = (std::int64_t{grid.height()} + 1) * kCell;
  levels_ = grid.levels();
  layers_ = 1;
  for_each_match(rows_in(bodies.layer, Layer::kGround).negated(), [&](Row row) {
    layers_ = std::max<std::uint8_t>(layers_, static_cast<std::uint8_t>(bodies.layer[row]) + 1);
  });
  strips_per_plane_ = static_cast<std::size_t>(bottom_ / kStripHeight) + 1;
  strips_.assign(strips_per_plane_ * static_cast<std::size_t>(levels_) * layers_, {});
  const Row count = bodies.size();
  keys_.resize(count);
  largest_radius_ = 0;
  for (Row row = 0; row < count; ++row) {
    if (bodies.active[row] != 0) {
      keys_[row] = static_cast<std::uint32_t>(
          strip_of(bodies.y[row], in_plane(bodies.position(row), bodies.layer[row]).z));
      Strip& strip = strips_[keys_[row]];
      strip.west = std::min(strip.west, bodies.x[row]);
      strip.east = std::max(strip.east, bodies.x[row]);
      ++strip.bodies;
      largest_radius_ = std::max(largest_radius_, bodies.radius[row]);
    }
  }

  // A counting sort. Each bin's count is stored two entries up, so that after the prefix sum and the filling,
  // entry i is the start of bin i.
  starts_.assign(lay_out_bins() + 2, 0);
  for (Row row = 0; row < count; ++row) {
    if (bodies.active[row] != 0) {
      keys_[row] = strips_[keys_[row]].bin_of(bodies.x[row]);
      ++starts_[keys_[row] + 2];
    }
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  rows_.resize(starts_.back());
  for (Row row = 0; row < count; ++row) {
    if (bodies.active[row] != 0) {
      rows_[starts_[keys_[row] + 1]++] = row;
    }
  }
}

std::uint32_t NeighbourIndex::lay_out_bins() {
  std::uint32_t bins = 0;
  for (Strip& strip : strips_) {
    strip.first_bin = bins;
    if (strip.bodies > 0) {
      const auto span = static_cast<std::uint32_t>(strip.east - strip.west);
      strip.shift = std::bit_width(span / (2 * strip.bodies));  // One or two bins a body.
      strip.bins = (span >> strip.shift) + 1;
      bins += strip.bins;
    }
  }
  return bins;
}

}  // namespace navsim
