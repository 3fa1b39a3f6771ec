// A path query and its answer.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <navsim/types.hpp>

namespace navsim {

enum class PathStatus : std::uint8_t { kNone, kComputing, kComplete, kPartial, kInvalid };
constexpr auto names_of(PathStatus /*tag*/) {
  return spellings("none", "computing", "complete", "partial", "invalid");
}

enum class Moves : std::uint8_t { kFour, kEight };

/// A request for World::find_path. The algorithm, the kind of cost and the node budget come from the world's
/// settings.
struct PathQuery {
  Cell from{};
  Cell to{};
  double radius = 0.5;  ///< In cells. The path uses only gaps at least twice this wide, rounded up.
  Moves moves = Moves::kEight;
  std::string role = "warrior";  ///< It decides the ground and, with the keys, the doors that the path may use.
  std::vector<std::string> keys{};
};

struct Path {
  PathStatus status = PathStatus::kNone;
  /// The length in cells. With `path.cost: time`, it is the length of level floor that takes as long to walk.
  double cost = 0;
  /// The start, the turns and the goal, joined by straight or diagonal runs or by stairs. It is empty if the
  /// status is invalid.
  std::vector<Cell> waypoints{};
  std::int64_t expanded = 0;  ///< The number of nodes that the search took from its queue.
};

/// The position of a body's centre when it stands on a waypoint. That is the cell's centre if the body's width
/// in cells is odd, and half a cell east and south of that if it is even.
[[nodiscard]] Position standing_on(Cell waypoint, Fixed radius);

}  // namespace navsim
