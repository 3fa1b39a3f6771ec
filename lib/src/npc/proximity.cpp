#include "npc/proximity.hpp"

#include <algorithm>
#include <tuple>

#include "npc/errands.hpp"

namespace navsim {
namespace {

using Stage = Talk::Stage;

bool involves(const Talk& talk, NpcId id) {
  return talk.stage != Stage::kOver &&
         (talk.talker == id || (talk.player == id && talk.stage == Stage::kConversing));
}

void finish(const Scene& scene, Talk& talk) {
  if (talk.stage == Stage::kConversing) {
    scene.events.emplace_back(ConversationEnded{talk.talker, talk.player});
  }
  if (const auto row = row_of(scene.npcs.id, talk.talker); row && talk.stage != Stage::kOver) {
    scene.npcs.clear(*row, kInTalk);
    show_activity(scene.npcs, *row);
  }
  talk.stage = Stage::kOver;
}

std::optional<Row> active_row(const Npcs& npcs, NpcId id) {
  const auto row = row_of(npcs.id, id);
  return row && npcs.active[*row] != 0 ? row : std::nullopt;
}

/// Ends what has run its time, and forgets talkers that have walked away.
void retire_talks(const Scene& scene, Fixed reach) {
  const Npcs& npcs = scene.npcs;
  for (Talk& talk : scene.affairs.talks) {
    if (!active_row(npcs, talk.talker) || !active_row(npcs, talk.player) ||
        (talk.stage == Stage::kConversing && scene.tick >= talk.ends_at)) {
      finish(scene, talk);
    }
  }
  std::erase_if(scene.affairs.talks, [&](const Talk& talk) {
    const auto talker = active_row(npcs, talk.talker);
    const auto player = active_row(npcs, talk.player);
    return talk.stage == Stage::kOver &&
           (!talker || !player || !is_within(npcs.position(*talker), npcs.position(*player), reach));
  });
}

void serve_player(const Scene& scene, Row player, Fixed reach) {
  Npcs& npcs = scene.npcs;
  std::vector<Talk>& talks = scene.affairs.talks;
  const NpcId id = npcs.id[player];
  for (const Row row : scene.near(npcs.position(player), reach)) {
    const auto is_this_pair = [&](const Talk& talk) {
      return talk.talker == npcs.id[row] && talk.player == id;
    };
    if (row != player && npcs.has(row, kIsTalker) && !npcs.has(row, kInTalk) &&
        std::ranges::none_of(talks, is_this_pair)) {
      talks.push_back({npcs.id[row], id});
      npcs.set(row, kInTalk);
      show_activity(npcs, row);
      scene.events.emplace_back(ConversationQueued{npcs.id[row], id});
    }
  }
  const auto first = std::ranges::find_if(
      talks, [&](const Talk& talk) { return talk.player == id && talk.stage != Stage::kOver; });
  if (first != talks.end() && first->stage == Stage::kQueued) {
    first->stage = Stage::kConversing;
    first->ends_at = scene.tick + scene.rules.ticks(scene.settings.proximity.talk_time);
    if (const auto row = row_of(npcs.id, first->talker)) {
      npcs.activity[*row] = Activity::kConversing;
    }
    scene.events.emplace_back(ConversationStarted{first->talker, id});
  }
}

/// Nearest first, each talker in one pair. Two who are each other's nearest are such a pair whatever the
/// others do, so rounds of those give the same pairs without listing every pair there is.
void pair_up(const Scene& scene) {
  Npcs& npcs = scene.npcs;
  const auto is_free = [&](Row row) {
    const Activity now = npcs.activity[row];
    return npcs.has(row, kIsTalker) &&
           (now == Activity::kIdle || now == Activity::kIdleWandering || now == Activity::kWorking) &&
           npcs.mind[row].pairs_again_at <= scene.tick;
  };
  const Fixed reach = to_fixed(scene.settings.proximity.ambient_within) - 1;
  const auto nearest_to = [&](Row row) {
    std::pair<std::int64_t, Row> best{INT64_MAX, row};
    for (const Row other : scene.near(npcs.position(row), reach)) {
      if (other != row && is_free(other)) {
        best = std::min(best, {squared_distance(npcs.position(row), npcs.position(other)), other});
      }
    }
    return best.second;
  };

  std::vector<std::tuple<std::int64_t, Row, Row>> pairs;
  std::vector<Row> chain;  // Each is the nearest of the one before.
  for_each_flagged(npcs, kIsTalker, [&](Row start) {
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
        npcs.mind[row].pairs_again_at = npcs.mind[other].pairs_again_at =
            scene.tick + scene.rules.ticks(scene.settings.proximity.ambient_rest);
      } else {
        chain.push_back(other);
      }
    }
  });
  std::ranges::sort(pairs);
  for (const auto& [squared, low, high] : pairs) {
    scene.events.emplace_back(AmbientPair{npcs.id[low], npcs.id[high]});
  }
}

}  // namespace

bool is_in_talk(const Scene& scene, NpcId id) {
  return std::ranges::any_of(scene.affairs.talks, [&](const Talk& talk) { return involves(talk, id); });
}

void end_talk(const Scene& scene, NpcId id) {
  for (Talk& talk : scene.affairs.talks) {
    if (involves(talk, id)) {
      finish(scene, talk);
    }
  }
}

void mind_proximity(const Scene& scene) {
  const Fixed reach = std::max(to_fixed(scene.settings.proximity.talk_within) - 1, 0);
  retire_talks(scene, reach);
  for_each_flagged(scene.npcs, kIsPlayer, [&](Row player) {
    if (scene.npcs.active[player] != 0) {
      serve_player(scene, player, reach);
    }
  });
  if (LookRota(scene).is_first_tick()) {
    pair_up(scene);
  }
}

}  // namespace navsim
