// Who is talking to which player, and who is waiting to.
#pragma once

#include <cstdint>
#include <vector>

#include "math/columns.hpp"

namespace navsim {

struct Version1;

/// A talker stands still in either state but kNone. Its order waits.
enum class ConversationState : std::uint8_t { kNone, kQueued, kConversing };
constexpr auto names_of(ConversationState /*tag*/) { return spellings("none", "queued", "conversing"); }

/// Ties a talker to a player. It outlasts the conversation, with the state kNone, until the two have parted,
/// so that the talker does not join the queue again at once.
struct Talk {
  NpcId talker{};
  NpcId player{};
  ConversationState state = ConversationState::kNone;
  Tick ends_at = 0;

  static void fields(auto& self, auto& visit) {
    visit(self.talker, Field("talker"));
    visit(self.player, Field("player"));
    visit(self.state, Field("state"));
    visit(self.ends_at, Field("ends_at"));
  }
};

class Conversations {
 public:
  std::vector<Tick> pairs_again_at;  ///< By row: when a talker may next be in an ambient pair.
  std::vector<Talk> talks;           ///< Oldest first.

  [[nodiscard]] ConversationState state(Row row) const { return state_[row]; }
  [[nodiscard]] bool is_engaged(Row row) const { return state_[row] != ConversationState::kNone; }

  /// Moves a talk and its talker, who is in `row`, to another state together.
  void advance(Talk& talk, Row row, ConversationState state) { state_[row] = talk.state = state; }

  static void fields(auto& self, auto& visit) {
    visit(self.state_, inner("conversation.state"));
    visit(self.pairs_again_at, inner("conversation.pairs_again_at"));
  }
  static void shared_fields(auto& self, auto& visit) { visit(self.talks, Field("conversation.talks")); }

 private:
  friend Version1;

  std::vector<ConversationState> state_;
};

}  // namespace navsim
