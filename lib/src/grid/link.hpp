// A way from one cell to another that is not a step over the ground, like Detour's off-mesh connections.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <navsim/types.hpp>

namespace navsim {

enum class LinkKind : std::uint8_t {
  kStairs,
  kTimed,  ///< It takes the same time for every body.
};

/// How far apart two levels count as being, in cells, wherever a distance is estimated.
inline constexpr float kLevelHeight = 1.5F;
/// The length of one flight of stairs, in cells.
inline constexpr float kStairsLength = kLevelHeight;

/// A link leads one way; the way back, if there is one, is another link. A body can cross it if it can stand
/// at both ends, and takes as long as it would to walk `length` at `speed_factor` times its speed.
struct Link {
  static constexpr float kMaxLength = 65'536;

  Cell from{};
  Cell to{};
  LinkKind kind = LinkKind::kStairs;
  float length = kStairsLength;  ///< Cells. It need not be the distance between the ends.
  float speed_factor = 1;
  Tick ticks = 0;                                           ///< Of a timed link.
  std::shared_ptr<const std::vector<std::string>> allow{};  ///< The roles that may use it, unless all may.

  /// With the length that a body of this speed, in cells a tick, would walk in the link's time.
  [[nodiscard]] Link at_speed(float speed) const {
    Link priced = *this;
    priced.length = kind == LinkKind::kTimed ? std::min(static_cast<float>(ticks) * speed, kMaxLength) : length;
    return priced;
  }

  friend bool operator==(const Link&, const Link&) = default;
};

}  // namespace navsim
