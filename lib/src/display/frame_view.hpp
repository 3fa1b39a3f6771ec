// One tick of a run, as the viewer and the pictures need it.
#pragma once

#include <functional>
#include <memory>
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

/// What an NPC will do after its present order.
struct Plans {
  std::optional<Position> post{};
  std::vector<std::shared_ptr<const OrderRecord>> waiting{};  ///< The next comes first.

  friend bool operator==(const Plans&, const Plans&) = default;
};

/// It points into a world or a trace, and is valid until that moves to another tick.
struct FrameView {
  Frame frame;
  std::function<NpcLabel(NpcId)> label;
  std::function<RemainingPath(const NpcState&)> path;
  std::span<const GivenCommand> commands{};  ///< Those that acted in this tick.
  std::function<Plans(NpcId)> plans{};       ///< Empty for a trace, which stores none.
};

[[nodiscard]] FrameView view_of(const World& world);

/// A frame stores agents by column. These give one struct for each agent, in id order.
[[nodiscard]] std::vector<NpcState> npcs_in(const Frame& frame);
[[nodiscard]] std::vector<BugState> bugs_in(const Frame& frame);

/// The NPC that the event moved at a stroke, if it did. No line is drawn across such a jump.
[[nodiscard]] std::optional<NpcId> jumper_of(const Event& event);

/// Whether the NPC has a destination, even if it is standing still.
[[nodiscard]] bool is_under_way(const NpcState& npc);
/// Interpolated between the bug's cell and its next one.
[[nodiscard]] Position position_of(const BugState& bug);

}  // namespace navsim::toolkit
