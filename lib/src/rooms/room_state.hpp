// The state of the rooms: their layout, and the visits in progress.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "npc/state/transitions.hpp"
#include "rooms/layout.hpp"
#include "rooms/npc_table.hpp"

namespace navsim {

/// A `navigate` in progress. The walk itself is a layer of the NPC's orders.
struct Visit {
  BotNavigateArrived arrival;  ///< The event to emit on arrival. It names the NPC and the target.
  Area faced;
  bool is_prop = false;

  [[nodiscard]] NpcId npc() const { return arrival.npc; }

  static void fields(auto& self, auto& visit) {
    visit(self.arrival, Field("arrival"));
    visit(self.faced, Field("faced"));
    visit(self.is_prop, Field("is_prop"));
  }
};

/// What an NPC was last asked to find, which "the other one" refers to.
struct Topic {
  NpcId npc{};
  std::vector<std::string> words;

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.words, Field("words"));
  }
};

struct RoomState {
  std::shared_ptr<const Layout> layout;
  NpcTable<Visit, &Visit::npc> visits;
  NpcTable<Topic, &Topic::npc> topics;

  static void fields(auto& self, auto& visit) {
    visit(self.layout, Field("layout").required().input());
    visit(self.visits.entries, Field("visits"));
    visit(self.topics.entries, Field("topics"));
  }
};

/// What the rooms' phases and commands may change.
struct RoomAccess {
  RoomState& state;
  Orders& orders;
  Transitions& transitions;
};

}  // namespace navsim
