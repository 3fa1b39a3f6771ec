// The proximity phase: talkers queue for a player, and pair up with each other.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "npc/state/transitions.hpp"

namespace navsim {

/// Finds an NPC's talks. It knows those that there were at its first use, and is void once one is erased.
class TalkIndex {
 public:
  explicit TalkIndex(std::vector<Talk>& talks) : talks_(talks) {}

  /// The places of the talks that the NPC is a side of, oldest first.
  [[nodiscard]] std::vector<std::size_t> of(NpcId id);
  /// Whether the NPC is conversing, as the talker or as the player, or is a talker in a queue.
  [[nodiscard]] bool is_in_talk(NpcId id);
  /// Ends that conversation, or takes the NPC out of the queue.
  void end_talk(Transitions& transitions, NpcId id);

 private:
  std::vector<Talk>& talks_;
  std::vector<std::pair<NpcId, std::size_t>> sides_;  ///< Both sides of each talk, with its place. Sorted.
  bool is_built_ = false;
};

void update_conversations(const StepContext& step, Conversations& conversations, Transitions& transitions);

}  // namespace navsim
