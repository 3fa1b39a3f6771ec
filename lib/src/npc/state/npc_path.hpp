// The line that an NPC walks. It never changes once it is made, so copies of a world share it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <navsim/path.hpp>
#include <navsim/settings.hpp>

#include "grid/obstacles.hpp"

namespace navsim {

struct Corner {
  Position at;
  float rest = 0;  ///< The length of the path after it, in cells.

  static void fields(auto& self, auto& visit) {
    visit(self.at, Field("at"));
    visit(self.rest, Field("rest").in(0, 1e9));
  }
};

struct NpcPath {
  std::vector<Corner> corners;          ///< At least two. The first is where the path began.
  std::vector<Corner> doors;            ///< The centres of the doors that the body passes.
  std::uint32_t unsmoothed = 0;         ///< How many of the last corners are still as the search gave them.
  std::vector<std::uint32_t> landings;  ///< The corners that are reached by a timed link. Never the second.

  [[nodiscard]] bool is_timed(std::uint32_t corner) const { return std::ranges::count(landings, corner) > 0; }
  /// Whether the leg from `from`, which is on the path, to corner `next` is crossed and not walked.
  [[nodiscard]] bool crosses_link(Position from, std::uint32_t next) const {
    return from.z != corners[next].at.z || (!landings.empty() && is_timed(next));
  }

  static void fields(auto& self, auto& visit) {
    visit(self.corners, Field("corners"));
    visit(self.doors, Field("doors"));
    visit(self.unsmoothed, Field("unsmoothed"));
    visit(self.landings, Field("landings").since(3));
  }
};

/// The flight of stairs between two corners. It stays valid for an NPC that is on it when the map loses it.
[[nodiscard]] inline Link flight_of(const Obstacles& obstacles, Position from, Position to) {
  return obstacles.grid.stairs_from(waypoint_of(from, obstacles.radius), to.z > from.z);
}

/// A point on a path, and the direction in which the path runs there.
struct PathPoint {
  Position at;
  Vec2 heading{0, 0};
};

/// The path through the given points, of which the last `unsmoothed` are still as the search gave them.
[[nodiscard]] NpcPath path_through(const Obstacles& obstacles, std::span<const Position> points,
                                   std::size_t unsmoothed = 0);

/// The same, with one more stretch smoothed. A long path is smoothed as it is walked. That spreads the work
/// over the ticks, and saves it where the path is dropped half way.
[[nodiscard]] NpcPath smoothed_further(const Obstacles& obstacles, std::span<const Position> points,
                                       std::size_t unsmoothed, const PathSettings& settings);

/// Cells of path that are smoothed at a time.
inline constexpr float kSmoothedStretch = 48;

/// The length of the part that is not yet smoothed. If there is none, it is minus one stretch.
[[nodiscard]] float unsmoothed_length(const NpcPath& path);

/// The points from where a body stands, along a search's waypoints, to as near to `goal` as the body fits.
[[nodiscard]] std::vector<Position> points_of(const Obstacles& obstacles, Position from, const Path& found,
                                              Position goal);

/// The point `length` further on, for a body at `from` that is heading for corner `next`. It stops short at a
/// link and at the end.
[[nodiscard]] inline Position point_ahead(const NpcPath& path, std::uint32_t next, Position from,
                                          float length) {
  for (; next < path.corners.size() && !path.crosses_link(from, next); ++next) {
    const Vec2 run = between(from, path.corners[next].at);
    const float leg = navsim::length(run);
    if (leg > length) {
      return moved(from, run * (length / leg));
    }
    length -= leg;
    from = path.corners[next].at;
  }
  return from;
}

/// Points at every `spacing` over the same stretch, starting with `from`.
[[nodiscard]] std::vector<PathPoint> points_ahead(const NpcPath& path, std::uint32_t next, Position from,
                                                  float length, float spacing);

/// The sum of the absolute turns at the corners within `length` along the path.
[[nodiscard]] MilliDegrees turn_sum(const NpcPath& path, std::uint32_t next, Position from, float length);

}  // namespace navsim
