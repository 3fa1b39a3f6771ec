#include "rooms/room_commands.hpp"

#include <algorithm>
#include <set>

#include "npc/commands/npc_commands.hpp"
#include "rooms/furnishing.hpp"
#include "rooms/sentences.hpp"
#include "rooms/tasks.hpp"
#include "rooms/visits.hpp"

namespace navsim {
namespace {

Outcome find_active(const CommandContext& context, const Squad& squad, std::vector<Row>& rows) {
  const StepContext& step = context.step;
  Outcome refused = context.names.find_squad(step.npcs, squad, rows, step.settings.orders.skip_missing);
  for (const Row row : rows) {
    if (!refused && step.npcs.active[row] == 0) {
      refused =
          Refusal{Rejection::kNotApplicable, "npc", "NPC " + session_key(step.npcs, row) + " is inactive"};
    }
  }
  return refused;
}

/// Finds the NPC's room from its position. The `room` column may be out of date, because an earlier command in
/// this tick may have spawned or moved the NPC.
TargetQuery query_for(const StepContext& step, const Layout& layout, Row row, const Room* room) {
  const Position at = step.npcs.position(row);
  return {step.grid,
          layout,
          room != nullptr ? room : layout.numbered(layout.number_at(cell_of(at))),
          at,
          step.settings.rooms.match_share,
          step.settings.rooms.search};
}

Words& topic_of(const RoomAccess& rooms, NpcId npc) {
  Topic* topic = rooms.state.topics.find(npc);
  return topic != nullptr ? topic->words : rooms.state.topics.put({npc, {}}).words;
}

BotNavigateFailed not_found(Visitor who, const Layout& layout, const Finding& finding,
                            const std::string& text) {
  const Room* const searched = finding.room;
  std::set<std::string> ids;
  for (const Room& room : searched != nullptr ? std::span(searched, 1) : std::span(layout.rooms)) {
    std::ranges::for_each(room.props, [&](const Prop& prop) { ids.insert(prop.id); });
  }
  const std::vector<std::string> available(ids.begin(), ids.end());
  const std::string where = searched != nullptr ? display_name(*searched) : "any room";
  std::string message = "Nothing in " + where + " fits '" + text + "'. Props there: " + listed(available) + ".";
  if (!finding.elsewhere.empty()) {
    const Target& nearest = finding.elsewhere.front();
    const std::string room = display_name(*nearest.room);
    message += " " + room + " has one: say '" + display_name(nearest.id) + " in " + room + "'.";
  }
  return {std::move(who), NavigateError::kPropNotFound, message, available};
}

BotNavigateFailed ambiguous(Visitor who, const std::vector<Target>& targets, const std::string& text) {
  BotNavigateFailed failure{std::move(who), NavigateError::kAmbiguousProp};
  std::vector<std::string> choices;
  failure.matches = matches_of(targets, failure.room_id);
  choices.reserve(failure.matches.size());
  for (const PropMatch& match : failure.matches) {
    choices.push_back(match.name + " (" + in_words(match.zone) + ")");
  }
  failure.message = "Several props fit '" + text + "': " + listed(choices) + ". Which one?";
  return failure;
}

void navigate(const StepContext& step, const RoomAccess& rooms, Reservations& reservations, Row row,
              const Navigate& command, const Room* room) {
  const Layout& layout = *rooms.state.layout;
  TargetQuery query = query_for(step, layout, row, room);
  Words& topic = topic_of(rooms, step.npcs.id[row]);
  query.topic = topic;
  const Finding finding = find_target(query, command.target, command.target_type);
  const std::vector<Target>& targets = finding.targets;
  topic = finding.topic.empty() ? topic : finding.topic;
  Visitor who = visitor_of(step.npcs, row, finding.room);
  if (targets.empty()) {
    rooms.transitions.report(not_found(std::move(who), layout, finding, command.target));
  } else if (targets.size() > 1 && step.settings.rooms.ambiguity == Ambiguity::kAsk) {
    rooms.transitions.report(ambiguous(std::move(who), targets, command.target));
  } else if (std::ranges::none_of(targets, [&](const Target& target) {
               return start_visit(step, rooms, reservations, row, target, targets);
             })) {
    const std::string message = who.session_key + " has no way to '" + command.target + "'.";
    rooms.transitions.report(BotNavigateFailed{std::move(who), NavigateError::kUnreachable, message});
  }
}

}  // namespace

Outcome carry_out(const CommandContext& context, RoomContext& rooms, const Navigate& command) {
  const StepContext& step = context.step;
  const Room* room = command.room ? rooms.state.layout->named(*command.room) : nullptr;
  if (command.room && room == nullptr) {
    return no_such_room(*rooms.state.layout, *command.room);
  }
  std::vector<Row> rows;
  Outcome refused = check_text(command.target, "target", "the target");
  refused = refused ? refused : find_active(context, command.npc, rows);
  if (refused) {
    return refused;
  }
  rooms.drop_stale_topics();
  Reservations& reservations = rooms.reservations;
  for (const Row row : rows) {
    reservations.serve(row, [&] { navigate(step, rooms, reservations, row, command, room); });
  }
  return std::nullopt;
}

Outcome carry_out(const CommandContext& context, RoomContext& rooms, const StopNavigation& command) {
  const StepContext& step = context.step;
  std::vector<Row> rows;
  if (Outcome refused =
          context.names.find_squad(step.npcs, command.npc, rows, step.settings.orders.skip_missing)) {
    return refused;
  }
  for (const Row row : rows) {
    cancel_visit(step, rooms, step.npcs.id[row], CancelReason::kUserCancel);
  }
  return std::nullopt;
}

Outcome carry_out(const CommandContext& context, RoomContext& rooms, const Say& command) {
  const StepContext& step = context.step;
  std::vector<Row> rows;
  Outcome refused = check_text(command.text, "text", "the text");
  refused = refused ? refused : find_active(context, command.npc, rows);
  if (refused) {
    return refused;
  }
  Reservations& reservations = rooms.reservations;
  for (const Row row : rows) {
    rooms.transitions.report(Said{step.npcs.id[row], command.text});
    if (!step.settings.rooms.follow_mentions) {
      continue;
    }
    if (const auto target = find_mention(query_for(step, *rooms.state.layout, row, nullptr), command.text)) {
      reservations.serve(row, [&] { start_visit(step, rooms, reservations, row, *target); });
    }
  }
  return std::nullopt;
}

Outcome carry_out(const CommandContext& context, RoomContext& rooms, const Set& command) {
  const StepContext& step = context.step;
  std::vector<Row> changed;
  if (command.status) {
    context.names.find_squad(step.npcs, command.npc, changed, true);
    std::erase_if(changed, [&](Row row) { return step.npcs.identity[row]->status == *command.status; });
  }
  if (Outcome refused = carry_out(context, command)) {
    return refused;
  }
  for (const Row row : changed) {
    cancel_visit(step, rooms, step.npcs.id[row], CancelReason::kStatusChange);
    end_task(rooms, row, kRoutinePriority);
    context.npcs.routine_at[row] = 0;
    rooms.transitions.update_activity(row);
  }
  return std::nullopt;
}

}  // namespace navsim
