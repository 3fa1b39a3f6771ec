// Making, copying and driving a World.
#include <stdexcept>
#include <utility>

#include <navsim/world.hpp>

#include "world/simulation.hpp"

namespace navsim {
namespace {

void forget_last_step(Simulation& simulation) {
  simulation.events.clear();
  simulation.event_counts.fill(0);
  simulation.command_marks.clear();
  simulation.changed_cells.clear();
  simulation.ended_orders.clear();
}

}  // namespace

World::World(const Setup& setup) : simulation_(std::make_unique<Simulation>()) { build(*simulation_, setup); }

World::World(std::unique_ptr<Simulation> simulation) : simulation_(std::move(simulation)) {}

World::World(const World& other) : simulation_(std::make_unique<Simulation>()) {
  *this = other;
  configure(other.simulation_->host);
}

World::World(World&& other) noexcept = default;

World& World::operator=(const World& other) {
  if (this != &other) {
    if (!simulation_) {  // It was moved from.
      simulation_ = std::make_unique<Simulation>();
    }
    static_cast<WorldContent&>(*simulation_) = *other.simulation_;
    simulation_->crowd.note_change();
    simulation_->names = {};
    simulation_->floods.clear();
  }
  return *this;
}

World& World::operator=(World&& other) noexcept {
  if (simulation_ && other.simulation_) {  // As with a copy, this world keeps its own options.
    std::swap(simulation_->host, other.simulation_->host);
    std::swap(simulation_->crowd, other.simulation_->crowd);
    simulation_->crowd.note_change();
    other.simulation_->crowd.note_change();
  }
  std::swap(simulation_, other.simulation_);
  return *this;
}

World::~World() = default;

void World::configure(HostOptions options) {
  const Kernels* kernels = kernels_for(options.vector_target);
  if (kernels == nullptr) {
    throw std::invalid_argument("this CPU or this build has no vector target '" + options.vector_target + "'");
  }
  simulation_->kernels = kernels;
  simulation_->crowd.note_change();
  simulation_->host = std::move(options);
}

void World::apply(Command command) { simulation_->state.pending.push_back(std::move(command)); }

std::span<const Command> World::queued_commands() const { return simulation_->state.pending; }

void World::step() {
  forget_last_step(*simulation_);
  run_tick(*simulation_);
}

Tick World::advance(std::chrono::nanoseconds elapsed) {
  constexpr std::int64_t kSecond = std::nano::den;
  const std::int64_t time = std::max<std::int64_t>(elapsed.count(), 0);
  std::int64_t& owed = simulation_->state.time_owed;
  owed += time % kSecond * tick_rate();
  const Tick ticks = time / kSecond * tick_rate() + owed / kSecond;
  owed %= kSecond;
  forget_last_step(*simulation_);
  for (Tick i = 0; i < ticks; ++i) {
    run_tick(*simulation_);
  }
  return ticks;
}

void World::drop_caches() {
  simulation_->planner = Planner();
  simulation_->state.swarm.drop_caches();
  simulation_->floods.clear();
  simulation_->names = {};
  simulation_->crowd = Crowd();
}

}  // namespace navsim
