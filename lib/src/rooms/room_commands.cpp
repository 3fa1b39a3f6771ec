#include "rooms/room_commands.hpp"

#include <algorithm>
#include <set>

#include "npc/errands.hpp"
#include "npc/npc_commands.hpp"
#include "rooms/duties.hpp"
#include "rooms/furnishing.hpp"
#include "rooms/sentences.hpp"
#include "rooms/visits.hpp"

namespace navsim {
namespace {

Outcome find_active(const Scene& scene, const Squad& squad, std::vector<Row>& rows) {
  Outcome refused = scene.directory.find_squad(scene.npcs, squad, rows);
  for (const Row row : rows) {
    if (!refused && scene.npcs.active[row] == 0) {
      refused =
          Refusal{Rejection::kNotApplicable, "npc", "NPC " + session_key(scene.npcs, row) + " is inactive"};
    }
  }
  return refused;
}

/// Its room is looked up afresh, as an earlier command of this tick may have spawned or moved it.
Seeker seeker_for(const Scene& scene, const Layout& layout, Row row, const Room* room) {
  const Position at = scene.npcs.position(row);
  return {scene.grid, layout, room != nullptr ? room : layout.numbered(layout.number_at(cell_of(at))), at,
          scene.settings.rooms.match_share};
}

Words& topic_of(Premises& premises, NpcId npc) {
  auto topic = std::ranges::lower_bound(premises.topics, npc, {}, &Topic::npc);
  if (topic == premises.topics.end() || topic->npc != npc) {
    topic = premises.topics.insert(topic, {npc, {}});
  }
  return topic->words;
}

BotNavigateFailed not_found(Visitor who, const Layout& layout, const Room* searched, const std::string& text) {
  std::set<std::string> ids;
  for (const Room& room : searched != nullptr ? std::span(searched, 1) : std::span(layout.rooms)) {
    std::ranges::for_each(room.props, [&](const Prop& prop) { ids.insert(prop.id); });
  }
  const std::vector<std::string> available(ids.begin(), ids.end());
  const std::string where = searched != nullptr ? display_name(*searched) : "any room";
  return {std::move(who), NavigateError::kPropNotFound,
          "Nothing in " + where + " fits '" + text + "'. Props there: " + listed(available) + ".", available};
}

BotNavigateFailed ambiguous(Visitor who, const std::vector<Target>& targets, const std::string& text) {
  BotNavigateFailed failure{std::move(who), NavigateError::kAmbiguousProp};
  std::vector<std::string> choices;
  for (const Target& target : targets) {
    const std::string room = target.room->id == failure.room_id ? "" : " in " + target.room->id;
    const PropMatch& match = failure.matches.emplace_back(
        PropMatch{indexed_name(*target.room, *target.prop) + room, zone_of(*target.room, target.prop->at)});
    choices.push_back(match.name + " (" + in_words(match.zone) + ")");
  }
  failure.message = "Several props fit '" + text + "': " + listed(choices) + ". Which one?";
  return failure;
}

void navigate(const Scene& scene, Premises& premises, Footholds& footholds, Row row, const Navigate& command,
              const Room* room) {
  const Layout& layout = *premises.layout;
  Seeker seeker = seeker_for(scene, layout, row, room);
  Words& topic = topic_of(premises, scene.npcs.id[row]);
  seeker.topic = topic;
  const Finding finding = find_target(seeker, command.target, command.target_type);
  const std::vector<Target>& targets = finding.targets;
  topic = finding.topic.empty() ? topic : finding.topic;
  Visitor who = visitor_of(scene.npcs, row, finding.room);
  if (targets.empty()) {
    scene.events.emplace_back(not_found(std::move(who), layout, finding.room, command.target));
  } else if (targets.size() > 1 && scene.settings.rooms.ambiguity == Ambiguity::kAsk) {
    scene.events.emplace_back(ambiguous(std::move(who), targets, command.target));
  } else if (std::ranges::none_of(targets, [&](const Target& target) {
               return start_visit(scene, premises, footholds, row, target);
             })) {
    const std::string message = who.session_key + " has no way to '" + command.target + "'.";
    scene.events.emplace_back(BotNavigateFailed{std::move(who), NavigateError::kUnreachable, message});
  }
}

}  // namespace

Outcome carry_out(const Scene& scene, Premises& premises, const Navigate& command) {
  const Room* room = command.room ? premises.layout->named(*command.room) : nullptr;
  if (command.room && room == nullptr) {
    return no_such_room(*premises.layout, *command.room);
  }
  std::vector<Row> rows;
  Outcome refused = check_text(command.target, "target", "the target");
  refused = refused ? refused : find_active(scene, command.npc, rows);
  if (refused) {
    return refused;
  }
  std::erase_if(premises.topics, [&](const Topic& topic) { return !row_of(scene.npcs.id, topic.npc); });
  Footholds footholds(scene, premises);
  for (const Row row : rows) {
    footholds.serve(row, [&] { navigate(scene, premises, footholds, row, command, room); });
  }
  return std::nullopt;
}

Outcome carry_out(const Scene& scene, Premises& premises, const StopNavigation& command) {
  std::vector<Row> rows;
  if (Outcome refused = scene.directory.find_squad(scene.npcs, command.npc, rows)) {
    return refused;
  }
  for (const Row row : rows) {
    cancel_visit(scene, premises, scene.npcs.id[row], CancelReason::kUserCancel);
  }
  return std::nullopt;
}

Outcome carry_out(const Scene& scene, Premises& premises, const Say& command) {
  std::vector<Row> rows;
  Outcome refused = check_text(command.text, "text", "the text");
  refused = refused ? refused : find_active(scene, command.npc, rows);
  if (refused) {
    return refused;
  }
  Footholds footholds(scene, premises);
  for (const Row row : rows) {
    scene.events.emplace_back(Said{scene.npcs.id[row], command.text});
    if (!scene.settings.rooms.follow_mentions) {
      continue;
    }
    if (const auto target = find_mention(seeker_for(scene, *premises.layout, row, nullptr), command.text)) {
      footholds.serve(row, [&] { start_visit(scene, premises, footholds, row, *target); });
    }
  }
  return std::nullopt;
}

Outcome carry_out(const Scene& scene, Premises& premises, const Set& command) {
  std::vector<Row> changed;
  if (command.status) {
    scene.directory.find_squad(scene.npcs, command.npc, changed);
    std::erase_if(changed, [&](Row row) { return scene.npcs.mind[row].identity->status == *command.status; });
  }
  if (Outcome refused = carry_out(scene, command)) {
    return refused;
  }
  for (const Row row : changed) {
    cancel_visit(scene, premises, scene.npcs.id[row], CancelReason::kStatusChange);
    drop_duty(scene, row, kRoutinePriority);
    scene.npcs.mind[row].routine_at = 0;
    show_activity(scene.npcs, row);
  }
  return std::nullopt;
}

}  // namespace navsim
