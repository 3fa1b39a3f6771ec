// The digest: one hash over the hashes of the observable arrays, the grid, the doors, the props and the events.
#include "world/hash.hpp"
#include "world/simulation.hpp"

namespace navsim {
namespace {

/// Events are hashed in runs of about this many bytes, which stay in the cache.
constexpr std::size_t kRunOfEvents = 16'384;

template <class Component>
void add_arrays(Writer<Scope::kObservable>& input, const Component& component, bool has_rooms) {
  input.write(static_cast<std::uint32_t>(component.id.size()));
  auto add = [&]<class T>(const std::vector<T>& array, const Field& field) {
    if constexpr (Number<T>) {
      if (!field.is_inner && !array.empty() && (has_rooms || field.unit != kRoomUnit)) {
        input.write(hash_bytes(std::as_bytes(std::span(array))));
      }
    }
  };
  Component::fields(component, add);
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
  add_arrays(input, state.npcs, has_rooms);
  add_arrays(input, state.swarm.bugs(), has_rooms);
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
