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

/// `own` has the places of the player's talks, oldest first.
void serve_player(const StepContext& step, std::vector<Talk>& talks, Transitions& transitions, Row player,
                  std::vector<std::size_t> own, Fixed reach) {
  const Npcs& npcs = step.npcs;
  const NpcId id = npcs.id[player];
  std::erase_if(own, [&](std::size_t place) { return talks[place].player != id; });
  std::vector<NpcId> met(own.size());
  std::ranges::transform(own, met.begin(), [&](std::size_t place) { return talks[place].talker; });
  std::ranges::sort(met);
  for (const Row row : step.near(npcs.position(player), reach)) {
    if (row != player && npcs.is_talker[row] == Toggle::kOn && !npcs.conversations.is_engaged(row) &&
        !std::ranges::binary_search(met, npcs.id[row])) {
      own.push_back(talks.size());
      transitions.advance_talk(talks.emplace_back(Talk{npcs.id[row], id}), ConversationState::kQueued);
      transitions.report(ConversationQueued{npcs.id[row], id});
    }
  }
  const auto first = std::ranges::find_if(
      own, [&](std::size_t place) { return talks[place].state != ConversationState::kNone; });
  if (first != own.end() && talks[*first].state == ConversationState::kQueued) {
    Talk& talk = talks[*first];
    transitions.advance_talk(talk, ConversationState::kConversing);
    talk.ends_at = step.tick + step.rules.ticks(step.settings.proximity.talk_time);
    transitions.report(ConversationStarted{talk.talker, id});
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

std::vector<std::size_t> TalkIndex::of(NpcId id) {
  if (!std::exchange(is_built_, true)) {
    for (std::size_t place = 0; place < talks_.size(); ++place) {
      sides_.emplace_back(talks_[place].talker, place);
      sides_.emplace_back(talks_[place].player, place);
    }
    std::ranges::sort(sides_);
  }
  std::vector<std::size_t> places;
  for (const auto& side : std::ranges::equal_range(sides_, id, {}, &std::pair<NpcId, std::size_t>::first)) {
    places.push_back(side.second);
  }
  return places;
}

bool TalkIndex::is_in_talk(NpcId id) {
  return std::ranges::any_of(of(id), [&](std::size_t place) { return involves(talks_[place], id); });
}

void TalkIndex::end_talk(Transitions& transitions, NpcId id) {
  for (const std::size_t place : of(id)) {
    if (involves(talks_[place], id)) {
      finish(transitions, talks_[place]);
    }
  }
}

void update_conversations(const StepContext& step, Conversations& conversations, Transitions& transitions) {
  const Fixed reach = std::max(to_fixed(step.settings.proximity.talk_within) - 1, 0);
  retire_talks(step, conversations, transitions, reach);
  TalkIndex index(conversations.talks);
  for_each_match(rows_in(step.npcs.is_player, Toggle::kOn), [&](Row player) {
    if (step.npcs.active[player] != 0) {
      serve_player(step, conversations.talks, transitions, player, index.of(step.npcs.id[player]), reach);
    }
  });
  if (StaggeredUpdate(step).is_first_tick()) {
    pair_up(step, conversations, transitions);
  }
}

}  // namespace navsim
