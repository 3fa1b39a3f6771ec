#include "npc/commands/npc_commands.hpp"

#include <algorithm>

#include "math/angle.hpp"
#include "npc/commands/order_checks.hpp"
#include "npc/commands/placer.hpp"
#include "npc/commands/spawning.hpp"
#include "npc/groups/formations.hpp"
#include "npc/movers/direct_control.hpp"
#include "npc/proximity/proximity.hpp"

namespace navsim {
namespace {

/// Fills `rows` with the members of a squad. Refuses if `check` refuses any of them.
template <class Check>
Outcome check_squad(const CommandContext& context, const Squad& squad, const Check& check,
                    std::vector<Row>& rows) {
  Outcome refused =
      context.names.find_squad(context.npcs, squad, rows, context.step.settings.orders.skip_missing);
  for (std::size_t i = 0; i < rows.size() && !refused; ++i) {
    refused = check(rows[i]);
  }
  return refused;
}

/// Acts on every member of a squad, or on none.
template <class Check, class Act>
Outcome for_squad(const CommandContext& context, const Squad& squad, const Check& check, const Act& act) {
  std::vector<Row> rows;
  Outcome refused = check_squad(context, squad, check, rows);
  if (!refused) {
    std::ranges::for_each(rows, act);
  }
  return refused;
}

Outcome accept_any(Row /*row*/) { return std::nullopt; }

std::optional<NpcId> id_of(const CommandContext& context, const NpcRef& who) {
  const auto row = context.names.find_one(context.npcs, who);
  return row ? std::optional(context.npcs.id[*row]) : std::nullopt;
}

void end_talk_of(const CommandContext& context, Row row) {
  context.talks.end_talk(context.transitions, context.npcs.id[row]);
}

/// Where the NPC would stand if it had this role. It may have to move clear of ground that it could cross
/// before.
Outcome place_as(const CommandContext& context, Row row, const std::string& role, Position& place) {
  const StepContext& step = context.step;
  Obstacles obstacles = step.obstacles(row);
  obstacles.filter.movement.terrain = step.grid.terrain_of(*step.rules.role_named(role));
  place = context.npcs.position(row);
  return obstacles.filter.movement.terrain == context.npcs.terrain[row]
             ? Outcome()
             : find_place(obstacles, place, "role", place);
}

void change_class(const CommandContext& context, Row row, const std::string& role) {
  const TerrainId before = context.npcs.terrain[row];
  Position place;
  static_cast<void>(place_as(context, row, role, place));
  context.transitions.update_class(row);
  if (place != context.npcs.position(row)) {
    context.transitions.displace(row, place);
    context.bodies.note_placed(row);
  } else if (context.npcs.terrain[row] != before || !context.step.grid.added_links().empty()) {
    context.npcs.moves.mark_stale(row, false);
  }
}

Outcome check_queue(const Npcs& npcs, Row row, const OrderOptions& options) {
  constexpr std::size_t kLongestQueue = 1000;
  if (options.queue && npcs.orders.queue(row, options.priority).size() >= kLongestQueue) {
    return Refusal{Rejection::kNoRoom, "queue",
                   "an NPC queues at most " + std::to_string(kLongestQueue) + " orders of one priority"};
  }
  return std::nullopt;
}

void change_npc(const CommandContext& context, Row row, const Set& command) {
  Npcs& npcs = context.npcs;
  Identity identity = *npcs.identity[row];
  identity.role = command.role.value_or(identity.role);
  identity.keys = command.keys.value_or(identity.keys);
  identity.mobility = command.mobility.value_or(identity.mobility);
  identity.speed = command.speed ? std::max(*command.speed, 0.0) : identity.speed;
  identity.mover = command.mover ? command.mover : identity.mover;
  identity.status = command.status.value_or(identity.status);
  npcs.pose[row] = command.pose ? to_fixed(*command.pose) : npcs.pose[row];
  npcs.has_routine[row] = toggle(identity.status != NpcStatus::kNone);
  npcs.identity[row] = std::make_shared<const Identity>(std::move(identity));
  if (command.role) {
    change_class(context, row, *command.role);
  }
  context.transitions.update_speed(row);
  context.transitions.update_mover(row);
  if (command.active && *command.active != (npcs.active[row] != 0)) {
    end_talk_of(context, row);
    context.transitions.set_active(row, *command.active);
  }
  if ((command.role || command.keys) && !context.step.grid.doors().empty()) {
    npcs.moves.mark_stale(row, false);  // Other doors may be open to it now.
  }
}

}  // namespace

Outcome give_order(const CommandContext& context, const Squad& squad, const Order& order) {
  OrderRecord record;
  std::vector<Row> rows;
  Outcome refused =
      make_record(context.step, order, [&](const NpcRef& who) { return id_of(context, who); }, record);
  const auto check = [&](Row row) {
    return context.npcs.id[row] == record.target ? own_target()
                                                 : check_queue(context.npcs, row, options_of(order));
  };
  refused = refused ? refused : check_squad(context, squad, check, rows);
  if (!refused) {
    context.transitions.give_order(rows, std::move(record),
                                   stations_for(context.step, context.bodies, rows, order));
  }
  return refused;
}

Outcome remove_npcs(const CommandContext& context, const Squad& squad) {
  return for_squad(context, squad, accept_any, [&](Row row) {
    end_talk_of(context, row);
    context.transitions.remove(row);
  });
}

Outcome carry_out(const CommandContext& context, const Stop& command) {
  const Orders& orders = context.npcs.orders;
  return for_squad(context, command.npc, accept_any, [&](Row row) {
    for (std::size_t index = orders.layers(row).size(); index-- > 0;) {
      if (!command.priority || orders.options(orders.layers(row)[index]).priority == *command.priority) {
        context.transitions.end_order(row, index, OrderOutcome::kStopped);
      }
    }
  });
}

Outcome carry_out(const CommandContext& context, const Replan& command) {
  return for_squad(context, command.npc, accept_any,
                   [&](Row row) { context.npcs.moves.mark_stale(row, false); });
}

Outcome carry_out(const CommandContext& context, const EndConversation& command) {
  const auto check = [&](Row row) {
    const NpcId id = context.npcs.id[row];
    return context.talks.is_in_talk(id)
               ? Outcome()
               : Refusal{Rejection::kNotApplicable, "npc",
                         "NPC " + std::to_string(static_cast<std::uint32_t>(id)) + " is in no conversation"};
  };
  return for_squad(context, command.npc, check, [&](Row row) { end_talk_of(context, row); });
}

Outcome carry_out(const CommandContext& context, const LookAt& command) {
  const auto given = std::ranges::count(
      std::array{command.point.has_value(), command.target.has_value(), command.angle.has_value()}, true);
  if (given > 1) {
    return Refusal{Rejection::kBadValue, "", "give only one of `point`, `target` and `angle`"};
  }
  Gaze gaze;
  NpcId target{};
  if (command.point) {
    gaze = *command.point;
  } else if (command.angle) {
    gaze = wrapped(from_degrees(*command.angle));
  } else if (command.target) {
    const auto found = id_of(context, *command.target);
    if (!found) {
      return nobody_is(*command.target, "target");
    }
    gaze = target = *found;
  }
  Npcs& npcs = context.npcs;
  const auto check = [&](Row row) { return npcs.id[row] == target ? own_target() : Outcome(); };
  return for_squad(context, command.npc, check, [&](Row row) {
    npcs.facings.gaze[row] = gaze;
    npcs.facings.has_gaze[row] = toggle(given == 1);
    npcs.locomotion.signals.raise(row, Signal::kTurning);
  });
}

Outcome carry_out(const CommandContext& context, const Set& command) {
  if (Outcome refused = command.role ? check_role(context.step.rules, *command.role, "role") : Outcome()) {
    return refused;
  }
  const auto check = [&](Row row) {
    Position place;
    return command.role ? place_as(context, row, *command.role, place) : Outcome();
  };
  return for_squad(context, command.npc, check, [&](Row row) { change_npc(context, row, command); });
}

Outcome carry_out(const CommandContext& context, const Teleport& command) {
  std::vector<Position> places;
  const auto check = [&](Row row) -> Outcome {
    if (Outcome refused = check_stack(places.size() + 1, "npc")) {
      return refused;
    }
    return find_place(context.step.obstacles(row), command.to, "to", places.emplace_back());
  };
  std::size_t next = 0;
  return for_squad(context, command.npc, check, [&](Row row) {
    context.transitions.teleport(row, places[next++]);
    context.transitions.leave_post(row);
    context.bodies.note_placed(row);
    context.npcs.recovery.end_stall(row);
    context.npcs.moves.request(row).headway = {};
  });
}

Outcome carry_out(const CommandContext& context, const Push& command) {
  const StepContext& step = context.step;
  const Controls& controls = context.npcs.controls;
  const Knockback knockback{per_tick(step.rules, command.velocity),
                            step.tick + step.rules.ticks(command.time) - 1};
  return for_squad(context, command.npc, accept_any, [&](Row row) {
    if (context.npcs.active[row] != 0 && controls.control(row) != Control::kHeld &&
        !controls.is_crossing(row)) {
      context.transitions.begin_push(row, knockback);
    }
  });
}

}  // namespace navsim
