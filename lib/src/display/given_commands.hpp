// The commands of one tick, with the agents that each was for. The viewer lists them among those agents'
// events.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <navsim/replay.hpp>

namespace navsim::toolkit {

struct GivenCommand {
  std::string text{};  ///< As a scenario writes it, without its braces and its `npc`. A long one is cut short.
  std::vector<NpcId> npcs{};
  std::optional<BugId> bug{};
  std::string rejection{};  ///< Why the world refused it, if it did so at once.
};

/// A name or a tag is looked up both before the tick and after it, since the tick may remove or spawn its NPC.
class CommandReader {
 public:
  /// Call it before the step, for each command of the tick in turn.
  void add(const World& world, const Command& command);
  /// Call it after the step. It leaves the reader empty.
  [[nodiscard]] std::vector<GivenCommand> take(const World& world);

 private:
  struct Pending {
    GivenCommand given{};
    Squad squad{};
    std::vector<NpcId> spawned{};
  };
  std::vector<Pending> pending_;
};

/// As GivenCommand::text.
[[nodiscard]] std::string order_text(const Order& order);

/// The orders that the NPCs of a new world start with.
[[nodiscard]] std::vector<GivenCommand> first_orders(const Setup& setup);

}  // namespace navsim::toolkit
