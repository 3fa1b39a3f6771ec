// A snapshot is "NAVSNAP\n", the format version (32 bits), the state by its field lists, and an XXH3 of
// all that (64 bits).
#include "world/hash.hpp"
#include "world/simulation.hpp"
#include "world/snapshot_v1.hpp"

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

/// Reads the state, checks it, and builds the tables that are derived from it. False if no world could hold it.
bool restore_state(Reader& in, Simulation& simulation) {
  WorldState& state = simulation.state;
  if (in.version() > 1) {
    in.read(state);
  } else if (!read_version_1(in, state)) {
    return false;
  }
  in.read(state.pending);
  in.read(state.time_owed);
  if (!in.is_done() || validate_state(state, *simulation.rules, simulation.grid)) {
    return false;
  }
  state.rooms.layout = sealed(*state.rooms.layout);
  return state.swarm.restore(simulation.grid);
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
  if (!restore_state(in, *simulation)) {
    throw SnapshotError("the snapshot holds a state that no world can be in");
  }
  return World(std::move(simulation));
}

}  // namespace navsim
