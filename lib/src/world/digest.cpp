// The digest: one hash over the hashes of the observable arrays, the grid, the doors, the props and the events.
#include "math/parallel.hpp"
#include "world/hash.hpp"
#include "world/simulation.hpp"

namespace navsim {
namespace {

/// Events are hashed in runs of about this many bytes, which stay in the cache.
constexpr std::size_t kRunOfEvents = 16'384;
/// Shorter arrays are hashed sooner than they are handed to a thread.
constexpr std::size_t kRowsWorthAJob = 16'384;

template <class Component>
void add_arrays(Simulation& simulation, const Component& component) {
  std::vector<HashedArray>& arrays = simulation.digest_arrays;
  arrays.clear();
  auto add = [&]<class T>(const std::vector<T>& array, const Field& field) {
    if constexpr (Number<T>) {
      if (simulation.digest_input.features.hashes(field) && !array.empty()) {
        arrays.push_back({.bytes = std::as_bytes(std::span(array))});
      }
    }
  };
  Component::fields(component, add);

  const std::size_t rows = component.id.size();
  for_chunks(simulation.host.executor, arrays.size(), rows < kRowsWorthAJob ? arrays.size() + 1 : 1,
             [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end) {
               for (std::size_t i = begin; i < end; ++i) {
                 arrays[i].hash = hash_bytes(arrays[i].bytes);
               }
             });
  simulation.digest_input.write(static_cast<std::uint32_t>(rows));
  for (const HashedArray& array : arrays) {
    simulation.digest_input.write(array.hash);
  }
}

}  // namespace

void chain_digest(Simulation& simulation, std::size_t first_event) {
  WorldState& state = simulation.state;
  Writer<Scope::kHashed>& input = simulation.digest_input;
  const auto chain = [&] {
    state.digest = hash_bytes(input.bytes(), state.digest);
    input.clear();
  };

  input.features = simulation.features();
  const Grid& grid = simulation.grid;
  input.write(state.tick);
  input.write(Cell{grid.width(), grid.height(), grid.levels()});
  input.write(grid.hash());
  input.write(static_cast<std::uint32_t>(grid.doors().size()));
  for (const Door& door : grid.doors()) {
    input.write(door.id);
    input.write(door.at);
    input.write(door.state);
  }
  input(state.rooms.layout->hash, Field("rooms").hashed_with(Feature::kRooms));
  input(state.links, Field("links").hashed_with(Feature::kLinks));
  add_arrays(simulation, state.npcs);
  add_arrays(simulation, state.swarm.bugs());
  for (const Event& event : std::span(simulation.events).subspan(first_event)) {
    ++simulation.event_counts[event.index()];  // Here, as the event is in the cache anyway.
    input(event, kEventFields[event.index()]);
    if (input.bytes().size() >= kRunOfEvents) {
      chain();
    }
  }
  chain();
}

}  // namespace navsim
