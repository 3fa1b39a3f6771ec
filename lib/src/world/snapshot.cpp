// A snapshot is "NAVSNAP\n", the format version (32 bits), the state by its field lists, and an XXH3 of
// all that (64 bits).
#include <algorithm>
#include <array>
#include <functional>

#include "rooms/furnishing.hpp"
#include "world/hash.hpp"
#include "world/ranges.hpp"
#include "world/simulation.hpp"

namespace navsim {
namespace {

constexpr std::uint64_t kSnapshotMagic = 0x0a50'414e'5356'414eU;

using FullWriter = Writer<Scope::kEverything>;

void write_state(FullWriter& out, const Simulation& simulation) {
  out.write(*simulation.rules);
  out.write(simulation.grid.doors());
  out.write(simulation.state);
  out.write(simulation.state.pending);
}

bool has_sound_orders(const Npcs& npcs, Row row, const Grid& grid) {
  const Mind& mind = npcs.mind[row];
  const bool needs_order = npcs.has(row, kNewOrder | kWatchful | kUrgent | kQueued) || mind.errand.within > 0 ||
                           (npcs.has(row, kFollowing) && !npcs.has(row, kMakingWay));
  return (!needs_order || !mind.layers.empty()) &&
         std::ranges::all_of(mind.layers, [&](const OrderLayer& layer) {
           const auto* patrol = std::get_if<Patrol>(layer.order.get());
           const auto* wander = std::get_if<Wander>(layer.order.get());
           return (!layer.duty || std::holds_alternative<GoTo>(*layer.order)) &&
                  (patrol == nullptr || layer.point < patrol->points.size()) &&
                  (wander == nullptr || !wander->area || grid.contains(*wander->area));
         });
}

bool has_sound_way(const Npcs& npcs, Row row, const Grid& grid) {
  if (!npcs.has(row, kFollowing)) {
    return !npcs.has(row, kOnStairs | kHasDoors | kReached);
  }
  const Way* way = npcs.mind[row].way.get();
  return way != nullptr && npcs.stride[row].cursor >= 1 && npcs.stride[row].cursor < way->corners.size() &&
         std::ranges::all_of(
             way->corners, [&](const Milestone& corner) { return grid.contains(cell_of(corner.at)); });
}

/// All that the phases take for granted of an NPC, and could crash on.
bool is_sound_npc(const Simulation& simulation, Row row) {
  const Npcs& npcs = simulation.state.npcs;
  const Grid& grid = simulation.grid;
  const auto is_a_move = [](Fixed move) { return std::abs(std::int64_t{move}) <= 2 * to_fixed(kLongestStep); };
  return (row == 0 || npcs.id[row - 1] < npcs.id[row]) && grid.contains(cell_of(npcs.position(row))) &&
         npcs.radius[row] >= to_fixed(kMinRadius) && npcs.radius[row] <= to_fixed(kMaxRadius) &&
         is_a_move(npcs.vx[row]) && is_a_move(npcs.vy[row]) &&
         simulation.rules->role_named(npcs.mind[row].identity->role) != nullptr &&
         grid.contains(cell_of(npcs.mind[row].home)) && has_sound_orders(npcs, row, grid) &&
         has_sound_way(npcs, row, grid);
}

bool restore_state(Simulation& simulation) {
  WorldState& state = simulation.state;
  if (check_ranges(state) || !has_rows(state.npcs, state.npcs.size()) || state.time_owed < 0 ||
      state.time_owed >= std::nano::den) {
    return false;
  }
  for (Row row = 0; row < state.npcs.size(); ++row) {
    if (!is_sound_npc(simulation, row)) {
      return false;
    }
  }
  const auto is_on_the_map = [&](const RightOfWay& right) {
    return !right.lane.points.empty() && right.lane.points.size() <= 1024 &&
           std::ranges::all_of(right.lane.points, [&](const LanePoint& point) {
             return simulation.grid.contains(cell_of(point.at));
           });
  };
  return std::ranges::all_of(state.affairs.passages, is_on_the_map) && state.swarm.restore(simulation.grid) &&
         restore_premises(state.premises, simulation.grid, state.npcs);
}

/// Reads the bytes between the version and the checksum.
Reader open_snapshot(std::span<const std::byte> snapshot) {
  constexpr std::size_t kHead = 12;
  constexpr std::size_t kTail = 8;
  Reader head(snapshot);
  if (snapshot.size() < kHead + kTail || head.take<std::uint64_t>() != kSnapshotMagic) {
    throw SnapshotError("this is not a navsim snapshot");
  }
  const auto version = head.take<std::uint32_t>();
  if (version > kWorldSnapshotVersion) {
    throw SnapshotError("the snapshot has format version " + std::to_string(version) +
                        ", and this navsim reads up to " + std::to_string(kWorldSnapshotVersion));
  }
  const auto covered = snapshot.first(snapshot.size() - kTail);
  if (Reader(snapshot.last(kTail)).take<std::uint64_t>() != hash_bytes(covered)) {
    throw SnapshotError("the snapshot is damaged: its checksum does not match");
  }
  return Reader(covered.subspan(kHead), version);
}

}  // namespace

std::uint64_t World::checksum() const {
  FullWriter out;
  out.write(simulation_->grid.hash());
  out.write(map().indoor);
  out.write(map().legend);
  write_state(out, *simulation_);
  return hash_bytes(out.bytes());
}

std::vector<std::byte> World::save() const {
  FullWriter out;
  out.write(kSnapshotMagic);
  out.write(kWorldSnapshotVersion);
  out.write(map());
  write_state(out, *simulation_);
  out.write(simulation_->state.time_owed);
  out.write(hash_bytes(out.bytes()));
  return {out.bytes().begin(), out.bytes().end()};
}

World World::load(std::span<const std::byte> snapshot) {
  Reader in = open_snapshot(snapshot);
  auto simulation = std::make_unique<Simulation>();
  try {
    auto map = in.take<Map>();
    simulation->rules = std::make_shared<const Rules>(in.take<Rules>());
    check_rules(*simulation->rules);
    simulation->grid = make_grid(std::move(map), *simulation->rules, in.take<std::vector<Door>>());
  } catch (const SetupError& error) {
    throw SnapshotError(std::string("the snapshot holds no valid world: ") + error.what());
  }
  in.read(simulation->state);
  in.read(simulation->state.pending);
  in.read(simulation->state.time_owed);
  if (!in.is_done() || !restore_state(*simulation)) {
    throw SnapshotError("the snapshot holds a state that no world can be in");
  }
  return World(std::move(simulation));
}

}  // namespace navsim
