#include "npc/proximity/proximity.hpp"

#include <algorithm>
#include <tuple>

namespace navsim {
namespace {

bool involves(const Talk& talk, NpcId id) {
  return talk.state != ConversationState::kNone &&
         (talk.talker == id || (talk.player == id && talk.state == ConversationState::kConversing));
}

void finish(Transitions& transitions, Talk& talk) {
  if (talk.state == ConversationState::kConversing) {
    transitions.report(ConversationEnded{talk.talker, talk.player});
  }
  if (talk.state != ConversationState::kNone) {
    transitions.advance_talk(talk, ConversationState::kNone);
  }
}

std::optional<Row> active_row(const Npcs& npcs, NpcId id) {
  const auto row = row_of(npcs.id, id);
  return row && npcs.active[*row] != 0 ? row : std::nullopt;
}

/// Ends what has run its time, and forgets talkers that have walked away.
void retire_talks(const StepContext& step, Conversations& conversations, Transitions& transitions,
                  Fixed reach) {
  const Npcs& npcs = step.npcs;
  for (Talk& talk : conversations.talks) {
    if (!active_row(npcs, talk.talker) || !active_row(npcs, talk.player) ||
        (talk.state == ConversationState::kConversing && step.tick >= talk.ends_at)) {
      finish(transitions, talk);
    }
  }
  std::erase_if(conversations.talks, [&](const Talk& talk) {
    const auto talker = active_row(npcs, talk.talker);
    const auto player = active_row(npcs, talk.player);
    return talk.state == ConversationState::kNone &&
           (!talker || !player || !is_within(npcs.position(*talker), npcs.position(*player), reach));
  });
}

void serve_player(const StepContext& step, Conversations& conversations, Transitions& transitions, Row player,
                  Fixed reach) {
  const Npcs& npcs = step.npcs;
  std::vector<Talk>& talks = conversations.talks;
  const NpcId id = npcs.id[player];
  for (const Row row : step.near(npcs.position(player), reach)) {
    const auto is_this_pair = [&](const Talk& talk) {
      return talk.talker == npcs.id[row] && talk.player == id;
    };
    if (row != player && npcs.is_talker[row] == Toggle::kOn && !npcs.conversations.is_engaged(row) &&
        std::ranges::none_of(talks, is_this_pair)) {
      transitions.advance_talk(talks.emplace_back(Talk{npcs.id[row], id}), ConversationState::kQueued);
      transitions.report(ConversationQueued{npcs.id[row], id});
    }
  }
  const auto first = std::ranges::find_if(
      talks, [&](const Talk& talk) { return talk.player == id && talk.state != ConversationState::kNone; });
  if (first != talks.end() && first->state == ConversationState::kQueued) {
    transitions.advance_talk(*first, ConversationState::kConversing);
    first->ends_at = step.tick + step.rules.ticks(step.settings.proximity.talk_time);
    transitions.report(ConversationStarted{first->talker, id});
  }
}

/// Pairs idle talkers, nearest pair first, each talker at most once. Two who are each other's nearest become a
/// pair whatever the others do, so a nearest-neighbour chain finds the pairs without listing all that are
/// possible.
void pair_up(const StepContext& step, Conversations& conversations, Transitions& transitions) {
  const Npcs& npcs = step.npcs;
  const auto is_free = [&](Row row) {
    const Activity now = npcs.activity[row];
    return npcs.is_talker[row] == Toggle::kOn &&
           (now == Activity::kIdle || now == Activity::kIdleWandering || now == Activity::kWorking) &&
           conversations.pairs_again_at[row] <= step.tick;
  };
  const Fixed reach = to_fixed(step.settings.proximity.ambient_within) - 1;
  const auto nearest_to = [&](Row row) {
    std::pair<std::int64_t, Row> best{INT64_MAX, row};
    for (const Row other : step.near(npcs.position(row), reach)) {
      if (other != row && is_free(other)) {
        best = std::min(best, {squared_distance(npcs.position(row), npcs.position(other)), other});
      }
    }
    return best.second;
  };

  std::vector<std::tuple<std::int64_t, Row, Row>> pairs;
  std::vector<Row> chain;  // Each is the nearest of the one before.
  for_each_match(rows_in(npcs.is_talker, Toggle::kOn), [&](Row start) {
    if (reach >= 0 && is_free(start)) {
      chain.push_back(start);
    }
    while (!chain.empty()) {
      const Row row = chain.back();
      const Row other = nearest_to(row);
      if (other == row) {
        chain.pop_back();
      } else if (chain.size() > 1 && other == chain[chain.size() - 2]) {
        chain.resize(chain.size() - 2);
        pairs.emplace_back(squared_distance(npcs.position(row), npcs.position(other)), std::min(row, other),
                           std::max(row, other));
        conversations.pairs_again_at[row] = conversations.pairs_again_at[other] =
            step.tick + step.rules.ticks(step.settings.proximity.ambient_rest);
      } else {
        chain.push_back(other);
      }
    }
  });
  std::ranges::sort(pairs);
  for (const auto& [squared, low, high] : pairs) {
    transitions.report(AmbientPair{npcs.id[low], npcs.id[high]});
  }
}

}  // namespace

bool is_in_talk(const Conversations& conversations, NpcId id) {
  return std::ranges::any_of(conversations.talks, [&](const Talk& talk) { return involves(talk, id); });
}

void end_talk(Conversations& conversations, Transitions& transitions, NpcId id) {
  for (Talk& talk : conversations.talks) {
    if (involves(talk, id)) {
      finish(transitions, talk);
    }
  }
}

void update_conversations(const StepContext& step, Conversations& conversations, Transitions& transitions) {
  const Fixed reach = std::max(to_fixed(step.settings.proximity.talk_within) - 1, 0);
  retire_talks(step, conversations, transitions, reach);
  for_each_match(rows_in(step.npcs.is_player, Toggle::kOn), [&](Row player) {
    if (step.npcs.active[player] != 0) {
      serve_player(step, conversations, transitions, player, reach);
    }
  });
  if (StaggeredUpdate(step).is_first_tick()) {
    pair_up(step, conversations, transitions);
  }
}

}  // namespace navsim
