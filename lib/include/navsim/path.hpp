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

/// The algorithm, the kind of cost and the budget come from the world's settings.
struct PathQuery {
  Cell from{};
  Cell to{};
  double radius = 0.5;  ///< Cells. The path passes only gaps of twice this, rounded up.
  Moves moves = Moves::kEight;
  std::string role = "warrior";  ///< With `keys`, decides which doors it may use.
  std::vector<std::string> keys{};
};

struct Path {
  PathStatus status = PathStatus::kNone;
  double cost = 0;
  /// Start, turns and goal, joined by straight or diagonal runs; empty if invalid.
  std::vector<Cell> waypoints{};
  std::int64_t expanded = 0;  ///< Nodes that the search took from its queue.
};

/// Where the centre of a body passes a waypoint: half a cell east and south of it, if the body needs an even
/// number of cells.
[[nodiscard]] Position standing_on(Cell waypoint, Fixed radius);

}  // namespace navsim
