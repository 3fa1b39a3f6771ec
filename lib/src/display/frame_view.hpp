// One tick of a run, as the viewer and the pictures need it.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include <navsim/replay.hpp>

#include "display/given_commands.hpp"

namespace navsim::toolkit {

struct RemainingPath {
  std::vector<Position> corners{};  ///< Those that the NPC has yet to reach.
  std::optional<Position> goal{};   ///< Only while the NPC is under way.
};

/// It points into a world or a trace, and is valid until that moves to another tick.
struct FrameView {
  Frame frame;
  std::function<NpcLabel(NpcId)> label;
  std::function<RemainingPath(const NpcState&)> path;
  std::span<const GivenCommand> commands{};  ///< Those that acted in this tick.
};

[[nodiscard]] FrameView view_of(const World& world);

/// A frame stores agents by column. These give one struct for each agent, in id order.
[[nodiscard]] std::vector<NpcState> npcs_in(const Frame& frame);
[[nodiscard]] std::vector<BugState> bugs_in(const Frame& frame);

/// Whether the NPC has a destination, even if it is standing still.
[[nodiscard]] bool is_under_way(const NpcState& npc);
/// Interpolated between the bug's cell and its next one.
[[nodiscard]] Position position_of(const BugState& bug);

}  // namespace navsim::toolkit
