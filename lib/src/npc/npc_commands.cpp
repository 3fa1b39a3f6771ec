#include "npc/npc_commands.hpp"

#include <algorithm>

#include "math/angle.hpp"
#include "npc/errands.hpp"
#include "npc/footing.hpp"
#include "npc/movers.hpp"
#include "npc/orders.hpp"
#include "npc/proximity.hpp"
#include "npc/spawning.hpp"
#include "npc/speed.hpp"

namespace navsim {
namespace {

/// Acts on every member of a squad, but only if `check` refuses none of them.
template <class Check, class Act>
Outcome for_squad(const Scene& scene, const Squad& squad, const Check& check, const Act& act) {
  std::vector<Row> rows;
  Outcome refused = scene.directory.find_squad(scene.npcs, squad, rows);
  for (std::size_t i = 0; i < rows.size() && !refused; ++i) {
    refused = check(rows[i]);
  }
  if (!refused) {
    std::ranges::for_each(rows, act);
  }
  return refused;
}

Outcome accept_any(Row /*row*/) { return std::nullopt; }

Outcome refuse_own_target(const Scene& scene, Row row, NpcId target) {
  return scene.npcs.id[row] == target ? own_target() : Outcome();
}

std::optional<NpcId> id_of(const Scene& scene, const NpcRef& who) {
  const auto row = scene.directory.find_one(scene.npcs, who);
  return row ? std::optional(scene.npcs.id[*row]) : std::nullopt;
}

void set_active(const Scene& scene, Row row, bool active) {
  Npcs& npcs = scene.npcs;
  if (std::exchange(npcs.active[row], active ? 1 : 0) == (active ? 1 : 0)) {
    return;
  }
  end_talk(scene, npcs.id[row]);
  start_over(npcs, row);
  npcs.vx[row] = npcs.vy[row] = 0;
  npcs.set(row, kPlaced);
  scene.crowd.note_change();
}

void change_npc(const Scene& scene, Row row, const Set& command) {
  Npcs& npcs = scene.npcs;
  Identity identity = *npcs.mind[row].identity;
  identity.role = command.role.value_or(identity.role);
  identity.keys = command.keys.value_or(identity.keys);
  identity.mobility = command.mobility.value_or(identity.mobility);
  identity.speed = command.speed ? std::max(*command.speed, 0.0) : identity.speed;
  identity.mover = command.mover ? command.mover : identity.mover;
  npcs.pose[row] = command.pose ? to_fixed(*command.pose) : npcs.pose[row];
  identity.status = command.status.value_or(identity.status);
  npcs.set(row, kHasStatus, identity.status != NpcStatus::kNone);
  npcs.mind[row].identity = std::make_shared<const Identity>(std::move(identity));
  choose_speed(scene, row);
  choose_mover(scene, row);
  if (command.active) {
    set_active(scene, row, *command.active);
  }
  if ((command.role || command.keys) && !scene.grid.doors().empty()) {
    npcs.set(row, kWantsSearch);  // Other doors may be open to it now.
  }
}

}  // namespace

Outcome give_order(const Scene& scene, const Squad& squad, const Order& order) {
  OrderLayer layer;
  if (Outcome refused = make_layer(scene, order, [&](const NpcRef& who) { return id_of(scene, who); }, layer)) {
    return refused;
  }
  return for_squad(
      scene, squad, [&](Row row) { return refuse_own_target(scene, row, layer.target); },
      [&](Row row) {
        if (add_layer(scene.npcs.mind[row], layer)) {
          start_over(scene.npcs, row);
        }
      });
}

Outcome remove_npcs(const Scene& scene, const Squad& squad) {
  Outcome refused = for_squad(scene, squad, accept_any, [&](Row row) {
    end_talk(scene, scene.npcs.id[row]);
    scene.npcs.set(row, kLeaving);
  });
  remove_leavers(scene);
  return refused;
}

Outcome carry_out(const Scene& scene, const Stop& command) {
  return for_squad(scene, command.npc, accept_any, [&](Row row) {
    std::vector<OrderLayer>& layers = scene.npcs.mind[row].layers;
    const auto ends = [&](const OrderLayer& layer) {
      return !command.priority || options_of(layer).priority == *command.priority;
    };
    const bool ends_the_driver = !layers.empty() && ends(layers.back());
    std::erase_if(layers, ends);
    if (ends_the_driver) {
      start_over(scene.npcs, row);
    }
  });
}

Outcome carry_out(const Scene& scene, const Replan& command) {
  return for_squad(scene, command.npc, accept_any, [&](Row row) { scene.npcs.set(row, kWantsSearch); });
}

Outcome carry_out(const Scene& scene, const EndConversation& command) {
  const auto check = [&](Row row) {
    const NpcId id = scene.npcs.id[row];
    return is_in_talk(scene, id)
               ? Outcome()
               : Refusal{Rejection::kNotApplicable, "npc",
                         "NPC " + std::to_string(static_cast<std::uint32_t>(id)) + " is in no conversation"};
  };
  return for_squad(scene, command.npc, check, [&](Row row) { end_talk(scene, scene.npcs.id[row]); });
}

Outcome carry_out(const Scene& scene, const LookAt& command) {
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
    const auto found = id_of(scene, *command.target);
    if (!found) {
      return nobody_is(*command.target, "target");
    }
    gaze = target = *found;
  }
  return for_squad(
      scene, command.npc, [&](Row row) { return refuse_own_target(scene, row, target); },
      [&](Row row) {
        scene.npcs.mind[row].gaze = gaze;
        scene.npcs.set(row, kLooking, given == 1);
        scene.npcs.set(row, kTurning);
      });
}

Outcome carry_out(const Scene& scene, const Set& command) {
  if (Outcome refused = command.role ? check_role(scene.rules, *command.role, "role") : Outcome()) {
    return refused;
  }
  return for_squad(scene, command.npc, accept_any, [&](Row row) { change_npc(scene, row, command); });
}

Outcome carry_out(const Scene& scene, const Teleport& command) {
  std::vector<Position> footings;
  const auto check = [&](Row row) -> Outcome {
    if (Outcome refused = check_stack(footings.size() + 1, "npc")) {
      return refused;
    }
    return find_footing(scene.obstacles(row), command.to, "to", footings.emplace_back());
  };
  std::size_t next = 0;
  return for_squad(scene, command.npc, check, [&](Row row) {
    teleport(scene, row, footings[next++]);
    forget_stall(scene.npcs, row);
  });
}

}  // namespace navsim
