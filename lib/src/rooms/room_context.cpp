#include "rooms/room_context.hpp"

#include <utility>

namespace navsim {

Layout& RoomContext::edit_layout() {
  if (!edited_) {
    state.layout = edited_ = sealed(*state.layout);
  }
  return *edited_;
}

void RoomContext::drop_stale_topics() {
  const std::span<const NpcId> removals = npcs_.edits.removals();
  if (!removals_seen_) {
    std::erase_if(state.topics.entries, [&](const Topic& topic) { return !npcs_.find(topic.npc); });
  }
  for (const NpcId npc : removals.subspan(removals_seen_.value_or(removals.size()))) {
    if (!npcs_.find(npc)) {
      state.topics.erase(npc);
    }
  }
  removals_seen_ = removals.size();
}

void RoomContext::commit() {
  state.visits.commit();
  state.topics.commit();
  if (edited_) {
    state.layout = sealed(std::move(*std::exchange(edited_, nullptr)));
  }
}

}  // namespace navsim
