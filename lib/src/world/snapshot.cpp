// A snapshot is the map, the rules, the doors and the state, by their field lists.
#include "world/snapshot.hpp"

#include <algorithm>

#include "world/hash.hpp"
#include "world/links.hpp"
#include "world/snapshot_v1.hpp"

namespace navsim {
namespace {

constexpr Envelope kSnapshotEnvelope{"NAVSNAP\n", kWorldSnapshotVersion, "snapshot"};
constexpr const char* kImpossibleState = "the snapshot holds a state that no world can be in";

void write_state(FullWriter& out, const Rules& rules, std::span<const Door> doors, const WorldState& state) {
  out.write(rules);
  out.write(doors);
  out.write(state);
  out.write(state.pending);
}

/// Checks the state, and builds the tables that are derived from it. False if no world could hold it.
bool restore_state(Simulation& simulation) {
  WorldState& state = simulation.state;
  if (validate_state(state, *simulation.rules, simulation.grid) || !restore_links(simulation)) {
    return false;
  }
  state.rooms.layout = sealed(*state.rooms.layout);
  return state.swarm.restore(simulation.bug_context());
}

}  // namespace

FullWriter Envelope::begin() const {
  FullWriter out;
  std::ranges::for_each(magic, [&](char letter) { out.write(letter); });
  out.write(version);
  return out;
}

std::vector<std::byte> Envelope::seal(FullWriter& out) {
  out.write(hash_bytes(out.bytes()));
  return {out.bytes().begin(), out.bytes().end()};
}

Reader Envelope::open(std::span<const std::byte> bytes) const {
  constexpr std::size_t kHead = 12;
  constexpr std::size_t kTail = 8;
  const std::string name(noun);
  if (bytes.size() < kHead + kTail ||
      !std::ranges::equal(bytes.first(magic.size()), std::as_bytes(std::span(magic)))) {
    throw SnapshotError("this is not a navsim " + name);
  }
  const auto stored = Reader(bytes.subspan(magic.size())).take<std::uint32_t>();
  if (stored > version) {
    throw SnapshotError("the " + name + " has format version " + std::to_string(stored) +
                        ", and this navsim reads up to " + std::to_string(version));
  }
  const auto covered = bytes.first(bytes.size() - kTail);
  if (Reader(bytes.last(kTail)).take<std::uint64_t>() != hash_bytes(covered)) {
    throw SnapshotError("the " + name + " is damaged: its checksum does not match");
  }
  return Reader(covered.subspan(kHead), stored);
}

std::vector<std::byte> write_snapshot(const Map& map, const Rules& rules, std::span<const Door> doors,
                                      const WorldState& state) {
  FullWriter out = kSnapshotEnvelope.begin();
  out.write(map);
  write_state(out, rules, doors, state);
  out.write(state.time_owed);
  return Envelope::seal(out);
}

SavedWorld read_snapshot(std::span<const std::byte> snapshot) {
  Reader in = kSnapshotEnvelope.open(snapshot);
  SavedWorld saved;
  in.read(saved.map);
  in.read(saved.rules);
  in.read(saved.doors);
  if (in.version() > 1) {
    in.read(saved.state);
  } else if (!read_version_1(in, saved.state)) {
    throw SnapshotError(kImpossibleState);
  }
  in.read(saved.state.pending);
  in.read(saved.state.time_owed);
  if (!in.is_done()) {
    throw SnapshotError(kImpossibleState);
  }
  return saved;
}

std::uint64_t World::checksum() const {
  FullWriter out;
  out.write(simulation_->grid.hash());
  out.write(map().indoor);
  out.write(map().legend);
  write_state(out, *simulation_->rules, doors(), simulation_->state);
  return hash_bytes(out.bytes());
}

std::vector<std::byte> World::save() const {
  return write_snapshot(map(), *simulation_->rules, doors(), simulation_->state);
}

World World::load(std::span<const std::byte> snapshot) {
  SavedWorld saved = read_snapshot(snapshot);
  auto simulation = std::make_unique<Simulation>();
  try {
    simulation->rules = std::make_shared<const Rules>(std::move(saved.rules));
    check_rules(*simulation->rules);
    simulation->grid = make_grid(std::move(saved.map), *simulation->rules, saved.doors);
  } catch (const SetupError& error) {
    throw SnapshotError(std::string("the snapshot holds no valid world: ") + error.what());
  }
  simulation->state = std::move(saved.state);
  if (!restore_state(*simulation)) {
    throw SnapshotError(kImpossibleState);
  }
  return World(std::move(simulation));
}

}  // namespace navsim
