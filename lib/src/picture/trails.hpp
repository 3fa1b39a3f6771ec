// Where agents went over some ticks.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "display/frame_view.hpp"
#include "picture/picture.hpp"

namespace navsim::toolkit {

class Trails {
 public:
  /// The projection must outlive it.
  explicit Trails(const Projection& projection) : projection_(&projection) {}

  void add(const Frame& frame);
  void draw(Picture& picture) const;

 private:
  enum class Kind : std::uint8_t { kWalk, kSprint, kBug };
  struct Trail {
    Kind kind;
    std::vector<Position> positions;
  };
  /// The trail that an agent is adding to, and when it last did.
  struct Head {
    std::size_t trail = 0;
    Tick tick = -2;
  };

  void extend(Head& head, Tick tick, Position at, Kind kind, bool is_jump);
  void coarsen();

  const Projection* projection_;
  std::vector<Trail> trails_;
  std::map<NpcId, Head> npcs_;
  std::map<BugId, Head> bugs_;
  double spacing_ = 2;  ///< The least distance between the points of a trail, in pixels.
  std::size_t points_ = 0;
};

}  // namespace navsim::toolkit
