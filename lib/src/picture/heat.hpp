// A heat map of congestion: the time that bugs, and NPCs with a destination, spent in each cell.
#pragma once

#include <cstdint>
#include <vector>

#include "display/frame_view.hpp"
#include "picture/picture.hpp"

namespace navsim::toolkit {

class Heat {
 public:
  /// The projection must outlive it.
  Heat(const Projection& projection, std::int32_t tick_rate);

  void add(const Frame& frame);
  void draw(Picture& picture) const;

 private:
  void count(Cell cell);

  const Projection* projection_;
  std::int32_t tick_rate_;
  std::int32_t columns_;
  std::int32_t rows_;
  std::vector<std::int64_t> ticks_;  ///< By level, row and column of the projection's blocks.
};

}  // namespace navsim::toolkit
