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
void add_arrays(Simulation& simulation, const Component& component, bool has_rooms) {
  std::vector<HashedArray>& arrays = simulation.digest_arrays;
  arrays.clear();
  auto add = [&]<class T>(const std::vector<T>& array, const Field& field) {
    if constexpr (Number<T>) {
      if (!field.is_inner && !array.empty() && (has_rooms || field.unit != kRoomUnit)) {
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
  Writer<Scope::kObservable>& input = simulation.digest_input;
  const auto chain = [&] {
    state.digest = hash_bytes(input.bytes(), state.digest);
    input.clear();
  };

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
  const Layout& layout = *state.premises.layout;
  const bool has_rooms = !layout.rooms.empty();
  if (has_rooms) {
    input.write(layout.hash);
  }
  add_arrays(simulation, state.npcs, has_rooms);
  add_arrays(simulation, state.swarm.bugs(), has_rooms);
  for (const Event& event : std::span(simulation.events).subspan(first_event)) {
    ++simulation.event_counts[event.index()];  // Here, as the event is in the cache anyway.
    if (!std::holds_alternative<Avoided>(event)) {
      input.write(event);
    }
    if (input.bytes().size() >= kRunOfEvents) {
      chain();
    }
  }
  chain();
}

}  // namespace navsim
