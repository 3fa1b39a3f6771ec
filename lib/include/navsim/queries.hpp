// Questions to a world, and their answers. Asking never changes the world, and the same state gives the same
// answer on every machine, so a lockstep game may act on it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <navsim/path.hpp>
#include <navsim/settings.hpp>
#include <navsim/types.hpp>

namespace navsim {

/// A `reachable` query that would list more cells is refused.
inline constexpr std::size_t kMaxReachableCells = std::size_t{1} << 20U;
/// Of the `from` cells of one `can_build` query. With a role, each takes a search.
inline constexpr std::size_t kMaxBuildStarts = 4096;
inline constexpr std::size_t kMaxBuildStartsWithRole = 64;

/// The NPC that a query is asked for. It need not exist.
struct QueryAgent {
  std::string role = "warrior";
  std::optional<double> radius{};  ///< Cells.
  std::vector<std::string> keys{};

  static void fields(auto& self, auto& visit) {
    visit(self.role, Field("role", "Decides the ground, the doors and the speed."));
    visit(self.radius, Field("radius", "By default the role's.").in(kMinRadius, kMaxRadius, "cells"));
    visit(self.keys, Field("keys", "For locked doors."));
  }
};

enum class RayKind : std::uint8_t { kWalk, kShot };
constexpr auto names_of(RayKind /*tag*/) { return spellings("walk", "shot"); }

struct RaycastAnswer {
  bool hit = false;
  Position at{};
  std::optional<Cell> cell{};
  std::optional<std::array<double, 2>> normal{};

  static void fields(auto& self, auto& visit) {
    visit(self.hit, Field("hit", "Whether something is in the way."));
    visit(self.at, Field("at", "Where the centre stops: at the first touch, or at `to`."));
    visit(self.cell, Field("cell", "The cell that was hit."));
    visit(self.normal, Field("normal", "Of length 1, away from that cell; zero if the ray starts inside it."));
  }
};

struct RaycastQuery {
  static constexpr std::string_view kName = "raycast";
  static constexpr std::string_view kHelp = "Sweep a disc along a straight line, up to the first obstacle.";
  using Answer = RaycastAnswer;

  Position from{};
  Position to{};
  RayKind kind = RayKind::kWalk;
  std::string role = "warrior";
  std::optional<double> radius{};  ///< Cells.

  static void fields(auto& self, auto& visit) {
    visit(self.from, Field("from", "On the map.").required());
    visit(self.to, Field("to", "On the same level.").required());
    visit(self.kind,
          Field("kind", "All that stops a body stops a `walk`; only walls and shut doors a `shot`."));
    visit(self.role, Field("role", "Decides the ground and the doors."));
    visit(
        self.radius,
        Field("radius", "By default the role's for a `walk`, and 0 for a `shot`.").in(0, kMaxRadius, "cells"));
  }
};

/// A leg of a path that is crossed and not walked.
struct LinkLeg {
  std::int32_t leg = 0;
  std::optional<std::string> link{};

  friend bool operator==(const LinkLeg&, const LinkLeg&) = default;

  static void fields(auto& self, auto& visit) {
    visit(self.leg, Field("leg", "It leads from the point with this index to the next."));
    visit(self.link, Field("link", "Its id. Stairs have none."));
  }
};

struct WalkAnswer {
  PathStatus status = PathStatus::kInvalid;
  double cost = 0;
  std::vector<Position> points{};
  std::vector<LinkLeg> links{};

  static void fields(auto& self, auto& visit) {
    visit(self.status, Field("status", "`partial` if the node budget ran out; `invalid` if there is no way."));
    visit(self.cost, Field("cost", "That of the search, as in `path_found`."));
    visit(self.points, Field("points", "The line, from its start."));
    visit(self.links, Field("links", "The legs that are links or stairs, and the ids of the links."));
  }
};

struct WalkQuery {
  static constexpr std::string_view kName = "path";
  static constexpr std::string_view kHelp = "The line that an NPC would walk, if nobody were in its way.";
  using Answer = WalkAnswer;

  Position from{};
  Position to{};
  bool smooth = true;
  QueryAgent agent{};

  static void fields(auto& self, auto& visit) {
    visit(self.from, Field("from", "On the map.").required());
    visit(self.to, Field("to", "On the map.").required());
    visit(self.smooth, Field("smooth", "Smooth it as the `mover` setting does. If not, it is the search's."));
    QueryAgent::fields(self.agent, visit);
  }
};

struct ReachableAnswer {
  std::vector<Cell> cells{};
  std::vector<double> costs{};

  static void fields(auto& self, auto& visit) {
    visit(self.cells, Field("cells", "The cheapest first; then by level, row and column."));
    visit(self.costs, Field("costs", "The cost of each."));
  }
};

struct ReachableQuery {
  static constexpr std::string_view kName = "reachable";
  static constexpr std::string_view kHelp = "The cells that an NPC can get to, for at most a cost.";
  using Answer = ReachableAnswer;

  Position from{};
  double cost = 0;
  QueryAgent agent{};

  static void fields(auto& self, auto& visit) {
    visit(self.from, Field("from", "On the map.").required());
    visit(self.cost, Field("cost", "As a path's: by time, if the role or the settings plan by time.")
                         .in(0, 1e9, "cells of floor")
                         .required());
    QueryAgent::fields(self.agent, visit);
  }
};

struct NearestAnswer {
  std::optional<Cell> cell{};
  std::optional<Position> at{};

  static void fields(auto& self, auto& visit) {
    visit(self.cell, Field("cell", "Absent if the body fits nowhere near `from`."));
    visit(self.at, Field("at", "Where its centre is when it stands there."));
  }
};

struct NearestQuery {
  static constexpr std::string_view kName = "nearest";
  static constexpr std::string_view kHelp = "Of the cells that an NPC can get to, the nearest to a point.";
  using Answer = NearestAnswer;

  Position from{};
  Position to{};
  QueryAgent agent{};

  static void fields(auto& self, auto& visit) {
    visit(self.from, Field("from", "On the map.").required());
    visit(self.to, Field("to", "It may be off the map.").required());
    QueryAgent::fields(self.agent, visit);
  }
};

enum class BuildFault : std::uint8_t {
  kOutsideMap,
  kDoor,
  kProp,
  kBuriesBug,
  kBuriesStart,
  kNoWay,  ///< A `from` cell has no way to an exit even now.
  kCutsOffStart,
  kCutsOffBug
};
constexpr auto names_of(BuildFault /*tag*/) {
  return spellings("outside_map", "door", "prop", "buries_bug", "buries_start", "no_way", "cuts_off_start",
                   "cuts_off_bug");
}

struct BuildAnswer {
  bool ok = true;
  std::optional<BuildFault> reason{};
  std::optional<Cell> cell{};
  std::optional<BugId> bug{};
  std::vector<NpcId> npcs{};

  static void fields(auto& self, auto& visit) {
    visit(self.ok, Field("ok", "Whether the walls may go there."));
    visit(self.reason, Field("reason", "Why not."));
    visit(self.cell, Field("cell", "That of the door, the bug or the start that the reason is about."));
    visit(self.bug, Field("bug", "The bug that it is about: of several, the one with the lowest id."));
    visit(self.npcs, Field("npcs", "Those in the way, for whom `set_cell` needs `displace`."));
  }
};

struct BuildQuery {
  static constexpr std::string_view kName = "can_build";
  static constexpr std::string_view kHelp = "Whether walls on an area would leave a way to the exits.";
  using Answer = BuildAnswer;

  Area area{};
  std::vector<Cell> from{};
  std::optional<std::string> role{};
  std::optional<double> radius{};  ///< Cells.
  std::vector<std::string> keys{};
  std::vector<Cell> exits{};

  static void fields(auto& self, auto& visit) {
    visit(self.area, Field("area", "Where the walls would go.").required());
    visit(self.from, Field("from", "The starts, such as spawn points, which need a way as the bugs do."));
    visit(self.role, Field("role", "The starts are those of NPCs of this role, and not of bugs."));
    visit(self.radius,
          Field("radius", "With `role`; by default the role's.").in(kMinRadius, kMaxRadius, "cells"));
    visit(self.keys, Field("keys", "With `role`, for locked doors."));
    visit(self.exits, Field("exits", "Those that the starts need a way to; by default the world's."));
  }
};

/// Whom a query for the agents in a shape counts. A bug has no tag and no role, and is in the ground layer.
struct AgentFilter {
  std::optional<std::string> tag{};
  std::optional<std::string> role{};
  std::optional<std::string> layer{};
  bool touching = false;

  static void fields(auto& self, auto& visit) {
    visit(self.tag, Field("tag", "Only the NPCs with this tag."));
    visit(self.role, Field("role", "Only the NPCs of this role."));
    visit(self.layer, Field("layer", "Only those in this layer. Bugs are in `ground`."));
    visit(self.touching, Field("touching", "Any part of the body counts, and not only its centre."));
  }
};

struct AgentsAnswer {
  std::vector<NpcId> npcs{};
  std::vector<BugId> bugs{};

  static void fields(auto& self, auto& visit) {
    visit(self.npcs, Field("npcs", "In id order."));
    visit(self.bugs, Field("bugs", "In id order."));
  }
};

struct CircleQuery {
  static constexpr std::string_view kName = "in_circle";
  static constexpr std::string_view kHelp = "The bugs and the active NPCs within a circle.";
  using Answer = AgentsAnswer;

  Position at{};
  double radius = 0;  ///< Cells.
  AgentFilter filter{};

  static void fields(auto& self, auto& visit) {
    visit(self.at, Field("at", "Its centre.").required());
    visit(self.radius, Field("radius", "The rim counts.").in(0, kMaxMapSide, "cells").required());
    AgentFilter::fields(self.filter, visit);
  }
};

struct BoxQuery {
  static constexpr std::string_view kName = "in_box";
  static constexpr std::string_view kHelp = "The bugs and the active NPCs within a box.";
  using Answer = AgentsAnswer;

  Position from{};
  Position to{};
  AgentFilter filter{};

  static void fields(auto& self, auto& visit) {
    visit(self.from, Field("from", "Any corner. The edges count.").required());
    visit(self.to, Field("to", "The opposite corner, on the same level.").required());
    AgentFilter::fields(self.filter, visit);
  }
};

using Query =
    std::variant<RaycastQuery, WalkQuery, ReachableQuery, NearestQuery, BuildQuery, CircleQuery, BoxQuery>;
using Answer =
    std::variant<RaycastAnswer, WalkAnswer, ReachableAnswer, NearestAnswer, BuildAnswer, AgentsAnswer>;

}  // namespace navsim
