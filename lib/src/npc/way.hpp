// The line that an NPC walks. It never changes once laid, so copies of a world share it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <navsim/path.hpp>
#include <navsim/settings.hpp>

#include "grid/obstacles.hpp"

namespace navsim {

/// A place on a way, and the length of the way after it.
struct Milestone {
  Position at;
  float rest = 0;

  static void fields(auto& self, auto& visit) {
    visit(self.at, Field("at"));
    visit(self.rest, Field("rest").in(0, 1e9));
  }
};

struct Way {
  std::vector<Milestone> corners;  ///< At least two; the first is where it began.
  std::vector<Milestone> doors;    ///< The centres of the doors that the body passes.
  std::uint32_t rough = 0;         ///< How many of the last corners have yet to be smoothed.

  static void fields(auto& self, auto& visit) {
    visit(self.corners, Field("corners"));
    visit(self.doors, Field("doors"));
    visit(self.rough, Field("rough"));
  }
};

/// A point of a way, and the direction in which the way runs there.
struct WayPoint {
  Position at;
  Vec2 heading{0, 0};
};

/// The way through the given points, of which the last `rough` are still as the search gave them.
[[nodiscard]] Way way_through(const Obstacles& obstacles, std::span<const Position> points,
                              std::size_t rough = 0);

/// The way with one more stretch smoothed. A long path is smoothed as it is walked, which spreads the work
/// over the ticks, and saves it where the path is dropped half way.
[[nodiscard]] Way smoothed_further(const Obstacles& obstacles, std::span<const Position> points,
                                   std::size_t rough, const PathSettings& settings);

/// Whether a body that is heading for corner `cursor` will soon need the next stretch.
[[nodiscard]] bool nears_rough_part(const Way& way, std::uint32_t cursor, Position from);

/// From where a body stands, along a search's waypoints, to as near to `goal` as it fits.
[[nodiscard]] std::vector<Position> points_of(const Obstacles& obstacles, Position from, const Path& path,
                                              Position goal);

/// The point `length` further on, for a body at `from` that heads for corner `cursor`. It stops short at
/// stairs and at the end.
[[nodiscard]] Position point_ahead(const Way& way, std::uint32_t cursor, Position from, float length);

/// Points at every `spacing` over the same stretch, starting with `from`.
[[nodiscard]] std::vector<WayPoint> points_ahead(const Way& way, std::uint32_t cursor, Position from,
                                                 float length, float spacing);

/// The sum of the absolute turns at the corners within `length` along the way.
[[nodiscard]] MilliDegrees turn_sum(const Way& way, std::uint32_t cursor, Position from, float length);

}  // namespace navsim
