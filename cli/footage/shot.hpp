// One tick of a run, as the viewer and the pictures need it.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include <navsim/replay.hpp>

namespace navsim::cli {

/// Where an NPC is going.
struct Course {
  std::vector<Position> corners{};  ///< Those still ahead of it.
  std::optional<Position> goal{};
};

/// It points into a world or a trace, until that moves on.
struct Shot {
  Frame frame;
  std::function<NpcLabel(NpcId)> label;
  std::function<Course(const NpcState&)> course;
};

[[nodiscard]] Shot shot_of(const World& world);

/// A frame's columns as records, in id order.
[[nodiscard]] std::vector<NpcState> npcs_in(const Frame& frame);
[[nodiscard]] std::vector<BugState> bugs_in(const Frame& frame);

/// Whether it has somewhere to be, however fast it is getting there.
[[nodiscard]] bool is_under_way(const NpcState& npc);
/// Between its cell and the next.
[[nodiscard]] Position position_of(const BugState& bug);

}  // namespace navsim::cli
