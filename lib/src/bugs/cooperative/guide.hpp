// What the cooperative planner keeps for each bug: its guide path, and how it has fared on it.
#pragma once

#include <algorithm>
#include <cstdint>

#include "bugs/occupancy_grid.hpp"

namespace navsim {

enum class Aim : std::uint8_t {
  kUnguided,  ///< Something else steers it. To the planner it is an obstacle.
  kIdle,      ///< It has nowhere to go, and makes way.
  kVisit,
  kStay,
  kLeave,
};
constexpr auto names_of(Aim /*tag*/) { return spellings("unguided", "idle", "visit", "stay", "leave"); }

struct BugTarget {
  Aim aim = Aim::kUnguided;
  std::int32_t place = 0;  ///< The goal's site or, to leave, the number of a list of exits.

  [[nodiscard]] bool is_goal() const { return aim == Aim::kVisit || aim == Aim::kStay; }

  static void fields(auto& self, auto& visit) {
    visit(self.aim, Field("aim"));
    visit(self.place, Field("place"));
  }
  friend bool operator==(const BugTarget&, const BugTarget&) = default;
};

/// What the swarm tells the planner of a bug, afresh in each tick.
struct Participant {
  Site site = 0;
  BugTarget target{};
  Tick step = 1;
  bool is_ready = false;
};

enum class GuideState : std::uint8_t {
  kNone,
  kWanted,  ///< It waits for a search. If a wall has cut its path, it walks on along that meanwhile.
  kPlanned,
  kOutdated,  ///< Planned, but the map has changed, and there may be a shorter way.
  kNoRoute,
};
constexpr auto names_of(GuideState /*tag*/) {
  return spellings("none", "wanted", "planned", "outdated", "no_route");
}

/// A guide path leads from the bug's cell to its target. It keeps out of the way of the other paths, but says
/// nothing of time. After Chen, Harabor, Li and Stuckey, "Traffic Flow Optimisation for Lifelong Multi-Agent
/// Path Finding" (2024). They rank a bug's moves by a table of distances to the path. Here the path is bent to
/// follow the bug instead, which needs no table.
struct Guide {
  static constexpr std::int32_t kMostCounted = 1 << 30;  ///< The counters stop here.
  /// The `wear` at which a path is searched for again. A step along it adds 1.
  static constexpr std::int32_t kWornOut = 64;
  static constexpr std::int32_t kWearOfAWait = 10;

  BugTarget target{};
  Site at = 0;
  GuideState state = GuideState::kNone;
  BugPath moves{};
  Tick since = 0;           ///< When it got its target, or last stood on it. The earliest has the right of way.
  Tick counted_at = 0;      ///< When it last stepped, or last waited out the time of a step.
  Tick progressed_at = 0;   ///< When `nearest` last fell.
  std::int32_t length = 0;  ///< Of its first path.
  std::int32_t nearest = 0;  ///< The shortest that the path has been.
  std::int32_t stall = 0;    ///< Steps and waits since then.
  std::int32_t wear = 0;     ///< Grows with each step, wait and push.
  std::int32_t knots = 0;    ///< Attempts to untangle it, since it last got nearer.
  bool is_resigned = false;  ///< It has been shown that it cannot pass, so it pushes nobody.
  bool is_reported = false;  ///< Whether `bug_stuck` has been sent since it last got nearer.

  [[nodiscard]] bool is_planned() const {
    return state == GuideState::kPlanned || state == GuideState::kOutdated;
  }
  /// The move that is `steps` ahead on the path.
  [[nodiscard]] Move ahead(std::size_t steps) const { return moves[moves.size() - 1 - steps]; }

  /// Whether one of the next `steps` moves leads to the site.
  [[nodiscard]] bool passes(const Lattice& lattice, Site site, std::size_t steps) const {
    Site next = at;
    for (std::size_t i = 0; i < std::min(steps, moves.size()); ++i) {
      next += lattice.offset(ahead(i));
      if (next == site) {
        return true;
      }
    }
    return false;
  }

  static void fields(auto& self, auto& visit) {
    visit(self.target, Field("target"));
    visit(self.at, Field("at"));
    visit(self.state, Field("state"));
    visit(self.moves, Field("moves"));
    visit(self.since, Field("since"));
    visit(self.counted_at, Field("counted_at"));
    visit(self.progressed_at, Field("progressed_at"));
    visit(self.length, Field("length"));
    visit(self.nearest, Field("nearest"));
    visit(self.stall, Field("stall"));
    visit(self.wear, Field("wear"));
    visit(self.knots, Field("knots"));
    visit(self.is_resigned, Field("is_resigned"));
    visit(self.is_reported, Field("is_reported"));
  }
};

[[nodiscard]] constexpr Move opposite(Move straight) { return turned(straight, 2); }

}  // namespace navsim
