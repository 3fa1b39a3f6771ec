// The one place where commands change a world: checked, then carried out or rejected whole.
#include <algorithm>

#include "npc/commands/displacement.hpp"
#include "npc/commands/npc_commands.hpp"
#include "npc/commands/spawning.hpp"
#include "npc/movers/links.hpp"
#include "rooms/furnishing.hpp"
#include "rooms/room_commands.hpp"
#include "world/links.hpp"
#include "world/ranges.hpp"
#include "world/simulation.hpp"

namespace navsim {
namespace {

class CommandDispatch {
 public:
  CommandDispatch(Simulation& simulation, const StepContext& step, Transitions& transitions)
      : simulation_(simulation),
        step_(step),
        bodies_(simulation.state.npcs, simulation.grid),
        talks_(simulation.state.npcs.conversations.talks),
        context_{step, simulation.state.npcs, transitions, simulation.names, simulation.crowd, bodies_, talks_},
        rooms_(step, {simulation.state.rooms, simulation.state.npcs.orders, transitions}),
        doors_(simulation.door_access(bodies_)),
        bugs_(simulation.bug_context()) {}

  template <class Kind>
  Outcome operator()(const Kind& command) {
    if constexpr (std::is_constructible_v<Order, Kind>) {
      return give_order(context_, command.npc, command);
    } else if constexpr (requires { carry_out(context_, rooms_, command); }) {
      return carry_out(context_, rooms_, command);
    } else if constexpr (requires { carry_out(context_, command); }) {
      return carry_out(context_, command);
    } else {
      return swarm().apply(command, bugs_);
    }
  }

  Outcome operator()(const SpawnNpc& command) {
    std::size_t at_fault = 0;
    const Outcome refused = check_capacity(command.count.value_or(1));
    return refused ? refused : spawn_npcs(context_, {&command, 1}, at_fault);
  }

  Outcome operator()(const SpawnBug& command) {
    const Outcome refused = check_capacity(command.count.value_or(1));
    return refused ? refused : swarm().apply(command, bugs_);
  }

  Outcome operator()(const Remove& command) {
    if (command.bug.has_value() == !command.npc.empty()) {
      return Refusal{Rejection::kBadValue, "", "give either `npc` or `bug`"};
    }
    return command.bug ? swarm().remove(*command.bug, bugs_) : remove_npcs(context_, command.npc);
  }

  Outcome operator()(const SetCell& command) {
    const Grid& grid = simulation_.grid;
    if (command.at.has_value() == command.area.has_value()) {
      return Refusal{Rejection::kBadValue, "", "give either `at` or `area`"};
    }
    const Area area = command.at ? area_of(*command.at) : command.area.value_or(Area{});
    if (!grid.contains(area)) {
      return off_the_map(grid, area, command.at ? "at" : "area");
    }
    if (!grid.knows(command.cell)) {
      return Refusal{Rejection::kBadValue, "cell",
                     "the cell must be one of " + std::string(kBuiltInCells) + ", or in the legend"};
    }
    const std::vector<Row> buried = bodies_.buried_by(area, command.cell);
    if ((!buried.empty() && !command.displace) ||
        (!grid.terrain_for({}).is_passable(command.cell) && simulation_.has_bug_in(area))) {
      return Refusal{Rejection::kWouldBury, "",
                     "that would bury an agent; `displace` moves NPCs aside, but not bugs"};
    }
    if (command.cell == kWall && any_cell(area, [&](Cell cell) { return grid.door_at(cell) != nullptr; })) {
      return Refusal{Rejection::kBlocked, "", "there is a door there; remove it first"};
    }
    if (has_solid_prop(*rooms_.state.layout, area)) {
      return Refusal{Rejection::kBlocked, "", "there is a solid prop there; remove it first"};
    }
    if (Outcome refused = displace_from(context_, buried, area)) {
      return refused;
    }
    for_each_cell(area, [&](Cell cell) { simulation_.set_cell(cell, command.cell); });
    simulation_.note_grid_change(area, command.cell != kWall);
    return std::nullopt;
  }

  Outcome operator()(const AddProp& command) { return add_prop(step_, rooms_, command, map_access()); }
  Outcome operator()(const RemoveProp& command) { return remove_prop(step_, rooms_, command, map_access()); }

  Outcome operator()(const AddDoor& command) {
    if (Outcome refused = check_door(simulation_.grid, *simulation_.rules, command)) {
      return refused;
    }
    if (command.state != DoorState::kOpen && simulation_.is_occupied(bodies_, area_of(command.at))) {
      return Refusal{Rejection::kWouldBury, "at", "a shut door there would bury an agent"};
    }
    simulation_.grid.add_door(command);
    simulation_.note_grid_change(area_of(command.at), false);
    return std::nullopt;
  }

  Outcome operator()(const SetDoor& command) {
    return with_door(command.door, [&](Cell at) { command_door(step_, doors_, at, command.state); });
  }

  Outcome operator()(const RemoveDoor& command) {
    return with_door(command.door, [&](Cell at) {
      doors_.pending.forget(at);
      simulation_.grid.remove_door(at);
      simulation_.note_grid_change(area_of(at), true);
    });
  }

  Outcome operator()(const AddLink& command) { return add_link(simulation_, command); }
  Outcome operator()(const SetLink& command) {
    Outcome refused = set_link(simulation_, command);
    if (!refused && !command.open) {
      drop_paths_over_closed_links(step_, context_.npcs.locomotion, context_.transitions);
    }
    return refused;
  }
  Outcome operator()(const RemoveLink& command) {
    Outcome refused = (*this)(SetLink{command.link, false});
    if (!refused) {
      std::erase_if(simulation_.state.links, [&](const NamedLink& link) { return link.id == command.link; });
    }
    return refused;
  }

  /// Puts in id order what the commands have added and removed.
  void commit() {
    rooms_.commit();
    context_.npcs.edits.commit(context_.npcs.id, context_.npcs);
    swarm().commit_commands();
  }

 private:
  [[nodiscard]] Swarm& swarm() const { return simulation_.state.swarm; }

  [[nodiscard]] MapAccess map_access() {
    const auto set_cell = [this](Cell cell, char symbol) {
      simulation_.set_cell(cell, symbol);
      simulation_.note_grid_change(area_of(cell), symbol != kWall);
    };
    return {set_cell, [this](const Area& area) { return simulation_.is_occupied(bodies_, area); }};
  }

  [[nodiscard]] Outcome check_capacity(std::int32_t more) const {
    const std::size_t agents = swarm().count() + step_.npcs.size() - step_.npcs.edits.removals().size();
    return check_agent_count(static_cast<std::int64_t>(agents) + more);
  }

  template <class Act>
  Outcome with_door(const std::string& id, const Act& act) {
    const Door* door = simulation_.grid.door_named(id);
    if (door == nullptr) {
      return Refusal{Rejection::kNotFound, "door", "there is no door '" + id + "'"};
    }
    act(door->at);
    return std::nullopt;
  }

  Simulation& simulation_;
  const StepContext& step_;
  BodyIndex bodies_;
  TalkIndex talks_;
  CommandContext context_;
  RoomContext rooms_;
  DoorAccess doors_;
  BugContext bugs_;
};

}  // namespace

Outcome check_door(const Grid& grid, const Rules& rules, const Door& door) {
  if (door.id.empty()) {
    return Refusal{Rejection::kBadValue, "id", "a door needs an id"};
  }
  if (grid.door_named(door.id) != nullptr) {
    return Refusal{Rejection::kDuplicate, "id", "another door has the id '" + door.id + "'"};
  }
  if (!grid.contains(door.at)) {
    return off_the_map(grid, area_of(door.at), "at");
  }
  if (grid.is_wall(door.at) || grid.door_at(door.at) != nullptr) {
    return Refusal{Rejection::kBlocked, "at",
                   to_text(door.at) + " holds a wall or a door; a door needs an open cell"};
  }
  for (const std::string& role : door.allow) {
    if (Outcome refused = check_role(rules, role, "allow")) {
      return refused;
    }
  }
  return std::nullopt;
}

void apply_commands(Simulation& simulation, const StepContext& step, Transitions& transitions) {
  if (simulation.state.pending.empty()) {
    return;  // The later ticks of an advance() keep the marks of its first, which had the commands.
  }
  CommandDispatch dispatch(simulation, step, transitions);
  simulation.command_marks.assign(1, simulation.events.size());
  for (const Command& command : simulation.state.pending) {
    std::visit(
        [&]<class Kind>(const Kind& given) {
          Outcome refused = check_ranges(given);
          if (!refused) {
            refused = dispatch(given);
          }
          if (refused) {
            simulation.events.emplace_back(
                CommandRejected{std::string(Kind::kName), refused->reason, std::move(refused->message)});
          }
        },
        command);
    simulation.command_marks.push_back(simulation.events.size());
  }
  simulation.state.pending.clear();
  dispatch.commit();
}

}  // namespace navsim
