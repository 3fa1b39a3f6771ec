// A spatial index of the active bodies. It sorts them into strips that run west to east, and within each strip
// into bins. Each layer of each level is a plane with strips of its own. A body's position in that order is its
// slot. No result depends on the layout: it only narrows down which bodies get an exact test.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "crowd/bodies.hpp"
#include "grid/grid.hpp"

namespace navsim {

/// A range of slots.
struct Slots {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  [[nodiscard]] std::size_t size() const { return end - begin; }
};

class NeighbourIndex {
 public:
  void build(const Bodies& bodies, const Grid& grid);

  /// The row in each slot.
  [[nodiscard]] std::span<const Row> rows() const { return rows_; }

  /// Where a point lies in the index: its `z` is the plane.
  [[nodiscard]] Position in_plane(Position point, Layer layer) const {
    return {point.x, point.y, static_cast<std::int32_t>(layer) * levels_ + point.z};
  }
  /// No body is in a layer from this one on.
  [[nodiscard]] std::uint8_t layer_count() const { return layers_; }

  /// The slot after the last one of the strip that holds a position in a plane.
  [[nodiscard]] std::uint32_t strip_end(Position body) const {
    const Strip& strip = strips_[strip_of(body.y, body.z)];
    return starts_[strip.first_bin + strip.bins];
  }

  /// Calls `visit(slots)` with runs that hold every body within `reach` of a box in one plane.
  template <class Visit>
  void for_each_run(Position low, Position high, Fixed reach, const Visit& visit) const {
    const std::size_t last = strip_of(std::int64_t{high.y} + reach, low.z);
    for (std::size_t i = strip_of(std::int64_t{low.y} - reach, low.z); i <= last; ++i) {
      const Strip& strip = strips_[i];
      const std::int64_t west = std::max<std::int64_t>(std::int64_t{low.x} - reach, strip.west);
      const std::int64_t east = std::min<std::int64_t>(std::int64_t{high.x} + reach, strip.east);
      if (west <= east) {
        visit(Slots{starts_[strip.bin_of(west)], starts_[strip.bin_of(east) + 1]});
      }
    }
  }

  /// Calls `visit(row)`, in no set order, for each body of the layer whose centre is within `reach` of a point
  /// on the map. Since build(), each may have moved by `slack` along either axis.
  template <class Visit>
  void for_each_near(const Bodies& bodies, Position centre, Layer layer, Fixed reach, Fixed slack,
                     const Visit& visit) const {
    NAVSIM_ASSERT(static_cast<std::uint8_t>(layer) < layers_);
    for_each_run(in_plane(centre, layer), in_plane(centre, layer), reach + slack, [&](Slots run) {
      for (std::uint32_t slot = run.begin; slot < run.end; ++slot) {
        const Row row = rows_[slot];
        if (is_within(centre, {bodies.x[row], bodies.y[row], centre.z}, reach)) {
          visit(row);
        }
      }
    });
  }

  /// Of the active bodies.
  [[nodiscard]] Fixed largest_radius() const { return largest_radius_; }

 private:
  /// With the default look radius, the strips on either side hold all of a body's neighbours.
  static constexpr std::int64_t kStripHeight = std::int64_t{5} * kCell;

  /// A strip's bins span only the stretch that its bodies occupy, so empty ground costs nothing.
  struct Strip {
    Fixed west = INT32_MAX;
    Fixed east = INT32_MIN;
    std::uint32_t bodies = 0;
    std::uint32_t first_bin = 0;
    std::uint32_t bins = 0;
    std::uint32_t shift = 0;

    [[nodiscard]] std::uint32_t bin_of(std::int64_t x) const {
      return first_bin + (static_cast<std::uint32_t>(x - west) >> shift);
    }
  };

  [[nodiscard]] std::size_t strip_of(std::int64_t y, std::int32_t plane) const {
    const auto from_top = static_cast<std::uint32_t>(std::clamp<std::int64_t>(y + kCell, 0, bottom_));
    return static_cast<std::size_t>(plane) * strips_per_plane_ +
           from_top / static_cast<std::uint32_t>(kStripHeight);
  }
  std::uint32_t lay_out_bins();

  Fixed largest_radius_ = 0;
  std::int64_t bottom_ = 0;
  std::int32_t levels_ = 1;
  std::uint8_t layers_ = 1;
  std::size_t strips_per_plane_ = 0;
  std::vector<Strip> strips_;
  std::vector<std::uint32_t> starts_;  ///< The first slot of each bin, and then the end of the last bin.
  std::vector<std::uint32_t> keys_;    ///< By row: its strip, and later its bin.
  std::vector<Row> rows_;
};

}  // namespace navsim
