// The places that have been promised to bodies which are not there yet.
#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "crowd/bodies.hpp"

namespace navsim {

class DiscSet {
 public:
  void add(Position centre, Fixed radius, Layer layer) {
    for_each_cell(tiles_under(centre, radius),
                  [&](Cell tile) { tiles_[key_of(tile)].push_back({centre, radius, layer}); });
  }

  /// Whether a disc would overlap one of its layer.
  [[nodiscard]] bool overlaps(Position centre, Fixed radius, Layer layer) const {
    const auto is_hit = [&](const Disc& disc) {
      return disc.layer == layer && is_within(centre, disc.centre, radius + disc.radius - kCell / 128);
    };
    return any_cell(tiles_under(centre, radius), [&](Cell tile) {
      const auto found = tiles_.find(key_of(tile));
      return found != tiles_.end() && std::ranges::any_of(found->second, is_hit);
    });
  }

 private:
  struct Disc {
    Position centre;
    Fixed radius;
    Layer layer;
  };

  /// A tile is four cells a side.
  [[nodiscard]] static Area tiles_under(Position centre, Fixed radius) {
    const Area cells = cells_under(centre, centre, radius);
    return {cells.x0 >> 2, cells.y0 >> 2, cells.x1 >> 2, cells.y1 >> 2, cells.z};
  }
  [[nodiscard]] static std::int64_t key_of(Cell tile) {
    return (std::int64_t{tile.z} * kMaxMapSide + tile.y) * kMaxMapSide + tile.x;
  }

  std::unordered_map<std::int64_t, std::vector<Disc>> tiles_;
};

}  // namespace navsim
