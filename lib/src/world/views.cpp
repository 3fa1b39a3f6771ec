// The read-only side of a World.
#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "npc/movers/movers.hpp"
#include "npc/searches/searches.hpp"
#include "rooms/sentences.hpp"
#include "world/simulation.hpp"

namespace navsim {
namespace {

NpcState npc_state(const Npcs& npcs, Row row) {
  return {npcs.id[row],
          npcs.position(row),
          npcs.vx[row],
          npcs.vy[row],
          npcs.radius[row],
          npcs.facings.angle[row],
          npcs.activity[row],
          npcs.moves.path_status(row),
          npcs.sprints.sprinting[row] != 0,
          npcs.recovery.is_stuck(row),
          npcs.sprints.stamina[row],
          npcs.pose[row]};
}

template <Choice Enum>
constexpr auto kChoicesOf = names_of(Enum{});

template <class Component>
Table table_of(std::string_view part, const Component& component, const Simulation& simulation) {
  Table table{part, component.id.size(), {}};
  auto add = [&]<class T>(const std::vector<T>& array, const Field& field) {
    if constexpr (Number<T>) {
      if (field.is_inner) {
        return;
      }
      Column column{.name = field.name, .width = sizeof(T), .bytes = std::as_bytes(std::span(array))};
      if constexpr (Choice<T>) {
        column.kind = Column::Kind::kChoice;
        column.choices = kChoicesOf<T>;
      } else if (field.unit == kRoomUnit) {
        column.kind = Column::Kind::kChoice;
        column.choices = simulation.state.rooms.layout->labels;
      } else if (field.unit == kFlagUnit) {
        column.kind = Column::Kind::kFlag;
      } else if (field.unit == kColourUnit) {
        column.kind = Column::Kind::kColour;
      } else if (!field.unit.empty()) {
        column.kind = Column::Kind::kReal;
        column.scale = to_cells(field.unit == kFixedPerTickUnit ? simulation.rules->tick_rate : 1);
      }
      table.columns.push_back(column);
    }
  };
  Component::fields(component, add);
  return table;
}

SearchRequest request_for(const Rules& rules, const Grid& grid, const PathQuery& query) {
  if (!(query.radius >= kMinRadius && query.radius <= kMaxRadius)) {
    throw std::invalid_argument("the radius must be from 0.05 to 8 cells");
  }
  QueryFilter filter{{width_for(to_fixed(query.radius))}, query.role, query.keys};
  const Role* role = rules.role_named(query.role);
  filter.movement.terrain = role != nullptr ? grid.terrain_of(*role) : TerrainId::kWalking;
  filter.speed = static_cast<float>(rules.settings.base_speed * (role != nullptr ? role->speed_factor : 1) /
                                    rules.tick_rate);
  SearchRequest request = search_request(rules, query.from, query.to, filter);
  request.moves = query.moves;
  return request;
}

}  // namespace

std::int32_t Column::at(std::size_t row) const {
  std::int32_t value = 0;
  std::memcpy(&value, &bytes[row * width], width);
  return value;
}

Tick World::tick() const { return simulation_->state.tick; }
std::int32_t World::tick_rate() const { return simulation_->rules->tick_rate; }
std::uint64_t World::seed() const { return simulation_->rules->seed; }
const Settings& World::settings() const { return simulation_->rules->settings; }
std::span<const Event> World::events() const { return simulation_->events; }
std::span<const std::int64_t> World::event_counts() const { return simulation_->event_counts; }
std::span<const OrderStatus> World::ended_orders() const { return simulation_->ended_orders; }
const Map& World::map() const { return simulation_->grid.map(); }
std::span<const Cell> World::changed_cells() const { return simulation_->changed_cells; }
std::span<const Door> World::doors() const { return simulation_->grid.doors(); }
std::span<const NamedLink> World::links() const { return simulation_->state.links; }
std::span<const Role> World::roles() const { return simulation_->rules->roles; }
std::span<const Cell> World::exits() const {
  return simulation_->state.swarm.exits().cells(Exits::kOfTheWorld);
}
std::span<const Cell> World::all_exits() const { return simulation_->state.swarm.exits().all(); }
std::uint64_t World::digest() const { return simulation_->state.digest; }
std::span<const PhaseTime> World::phase_times() const { return simulation_->phase_times; }
WorkCounts World::work() const { return simulation_->work; }
Table World::npc_table() const { return table_of("npc", simulation_->state.npcs, *simulation_); }
Table World::bug_table() const { return table_of("bug", simulation_->state.swarm.bugs(), *simulation_); }
std::span<const Room> World::rooms() const { return simulation_->state.rooms.layout->rooms; }
std::uint64_t World::rooms_stamp() const { return simulation_->state.rooms.layout->hash; }
std::string World::describe(const Room& room) const { return describe_room(simulation_->grid, room); }

std::span<const Event> World::events_of_command(std::size_t index) const {
  const std::vector<std::size_t>& marks = simulation_->command_marks;
  return marks.empty() || index >= marks.size() - 1
             ? std::span<const Event>()
             : events().subspan(marks[index], marks[index + 1] - marks[index]);
}

std::optional<Location> World::locate(NpcId id) const {
  const WorldState& state = simulation_->state;
  const auto row = row_of(state.npcs.id, id);
  return row ? std::optional(locate_npc(*state.rooms.layout, state.npcs, *row)) : std::nullopt;
}

std::vector<NpcState> World::npcs() const {
  std::vector<NpcState> states(simulation_->state.npcs.size());
  for (Row row = 0; row < states.size(); ++row) {
    states[row] = npc_state(simulation_->state.npcs, row);
  }
  return states;
}

std::vector<BugState> World::bugs() const {
  const Swarm& swarm = simulation_->state.swarm;
  std::vector<BugState> states(swarm.bugs().id.size());
  for (Row row = 0; row < states.size(); ++row) {
    states[row] = swarm.state(row);
  }
  return states;
}

std::optional<NpcState> World::npc(NpcId id) const {
  const auto row = row_of(simulation_->state.npcs.id, id);
  return row ? std::optional(npc_state(simulation_->state.npcs, *row)) : std::nullopt;
}

std::optional<BugState> World::bug(BugId id) const {
  const Swarm& swarm = simulation_->state.swarm;
  const auto row = row_of(swarm.bugs().id, id);
  return row ? std::optional(swarm.state(*row)) : std::nullopt;
}

std::optional<NpcDetails> World::details(NpcId id) const {
  const Npcs& npcs = simulation_->state.npcs;
  const auto row = row_of(npcs.id, id);
  if (!row) {
    return std::nullopt;
  }
  const Identity& identity = *npcs.identity[*row];
  NpcDetails details{identity.name,
                     identity.role,
                     identity.tags,
                     identity.keys,
                     npcs.is_player[*row] == Toggle::kOn,
                     longest_move(*simulation_->rules, simulation_->grid, npcs, *row)};
  details.status = identity.status;
  details.speed = in_fixed(npcs.locomotion.speed(*row));
  details.mover = npcs.locomotion.is_direct(*row) ? Mover::kDirect : Mover::kSmooth;
  details.angle_offset = npcs.facings.offset[*row];
  const Role& role = *simulation_->rules->role_named(identity.role);
  details.layer = role.layer_or_default();
  details.flies = role.flies;
  details.mass = npcs.mass[*row].value;
  if (npcs.posts.has_post(*row)) {
    details.post = npcs.posts.post(*row).station.at;
  }
  if (npcs.moves.has_request(*row)) {
    details.goal = npcs.moves.request(*row).goal;
  }
  return details;
}

std::vector<Position> World::path_of(NpcId id) const {
  const Npcs& npcs = simulation_->state.npcs;
  std::vector<Position> corners;
  if (const auto row = row_of(npcs.id, id); row && npcs.locomotion.has_path(*row)) {
    for (const Corner& corner :
         std::span(npcs.locomotion.path(*row).corners).subspan(npcs.locomotion.cursor(*row).index)) {
      corners.push_back(corner.at);
    }
  }
  return corners;
}

std::vector<OrderStatus> World::orders_of(NpcId id) const {
  const Npcs& npcs = simulation_->state.npcs;
  std::vector<OrderStatus> open;
  if (const auto row = row_of(npcs.id, id)) {
    for (const OrderLayer& layer : npcs.orders.layers(*row)) {
      open.push_back(npcs.orders.status(id, layer, OrderOutcome::kOpen));
    }
  }
  return open;
}

std::vector<NpcId> World::find_npcs(const Squad& squad) const {
  const Npcs& npcs = simulation_->state.npcs;
  std::vector<Row> rows;
  simulation_->names.find_squad(npcs, squad, rows, true);
  std::vector<NpcId> ids(rows.size());
  std::ranges::transform(rows, ids.begin(), [&](Row row) { return npcs.id[row]; });
  return ids;
}

std::vector<NpcId> World::npcs_near(Position point, double radius) const {
  std::vector<NpcId> ids;
  if (point.z >= 0 && point.z < map().levels && radius >= 0) {
    for (const Row row : simulation_->step_context().near(point, to_fixed(radius))) {
      ids.push_back(simulation_->state.npcs.id[row]);
    }
  }
  return ids;
}

NpcCounts World::count_npcs() const {
  const Npcs& npcs = simulation_->state.npcs;
  NpcCounts counts;
  for (Row row = 0; row < npcs.size(); ++row) {
    counts.moving += (npcs.vx[row] | npcs.vy[row]) != 0 ? 1 : 0;
    counts.sprinting += npcs.sprints.sprinting[row];
    counts.stuck += npcs.recovery.is_stuck(row) ? 1 : 0;
  }
  return counts;
}

Path World::find_path(const PathQuery& query) const {
  return simulation_->planner.search(simulation_->grid,
                                     request_for(*simulation_->rules, simulation_->grid, query));
}

void World::prepare_paths(const PathQuery& query) const {
  simulation_->planner.prepare(simulation_->grid, request_for(*simulation_->rules, simulation_->grid, query));
}

}  // namespace navsim
