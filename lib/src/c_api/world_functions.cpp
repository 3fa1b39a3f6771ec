// The functions of navsim.h that make, drive and save a world.
#include "c_api/border.hpp"

namespace navsim::c_api {
namespace {

NavsimWorld handle_of(host::Game game) { return {worlds().add(std::make_shared<WorldEntry>(std::move(game)))}; }

template <class Make>
NavsimStatus make_game(NavsimWorld* world, const Make& make) {
  return guarded([&] {
    NavsimWorld& made = cleared(world);
    made = handle_of(make());
  });
}

NavsimBytes bytes_of(const auto& content) { return new_bytes(content.data(), content.size()); }

/// An exception must not pass through the game's frames, so the first is kept until all jobs have returned.
Executor executor_of(NavsimParallelFor* parallel_for, void* context) {
  return [=](std::size_t count, const std::function<void(std::size_t)>& job) {
    struct Batch {
      const std::function<void(std::size_t)>* job;
      std::mutex mutex{};
      std::exception_ptr failure{};
    } batch{&job};
    const auto run_job = [](std::size_t index, void* opaque) {
      Batch& shared = *static_cast<Batch*>(opaque);
      try {
        (*shared.job)(index);
      } catch (...) {
        const std::scoped_lock lock(shared.mutex);
        shared.failure = shared.failure ? shared.failure : std::current_exception();
      }
    };
    parallel_for(count, run_job, &batch, context);
    if (batch.failure) {
      std::rethrow_exception(batch.failure);
    }
  };
}

}  // namespace

extern "C" {

NAVSIM_API NavsimStatus navsim_world_create(const NavsimWorldSetup* setup, NavsimWorld* world) {
  return make_game(world, [&] { return host::Game(host::script_of(decoded<host::WorldSetup>(setup))); });
}

NAVSIM_API NavsimStatus navsim_world_start(NavsimScenario scenario, NavsimWorld* world) {
  return make_game(world, [&] { return host::Game(scenarios().get(scenario.id)); });
}

NAVSIM_API NavsimStatus navsim_world_load(const void* snapshot, size_t size, const NavsimScenario* scenario,
                                          NavsimWorld* world) {
  return make_game(world, [&] {
    return host::Game(bytes_at(snapshot, size, "`snapshot`"),
                      scenario != nullptr ? scenarios().get(scenario->id) : nullptr);
  });
}

NAVSIM_API NavsimStatus navsim_world_copy(NavsimWorld world, NavsimWorld* copy) {
  return from_world(world, copy, [](const WorldEntry& entry) { return handle_of(entry.game.copy()); });
}

NAVSIM_API NavsimStatus navsim_world_copy_from(NavsimWorld world, NavsimWorld source) {
  return guarded([&] {
    const std::shared_ptr<WorldEntry> to = worlds().get(world.id);
    const std::shared_ptr<WorldEntry> from = worlds().get(source.id);
    if (to != from) {
      const std::scoped_lock lock(to->mutex, from->mutex);
      to->game.copy_from(from->game);
      to->forget_events();
    }
  });
}

NAVSIM_API NavsimStatus navsim_world_destroy(NavsimWorld world) {
  return guarded([&] { worlds().remove(world.id); });
}

NAVSIM_API NavsimStatus navsim_world_use_threads(NavsimWorld world, NavsimParallelFor* parallel_for,
                                                 void* context) {
  return with_world(world, [&](WorldEntry& entry) {
    entry.game.world().configure(
        {.executor = parallel_for != nullptr ? executor_of(parallel_for, context) : Executor()});
  });
}

NAVSIM_API NavsimStatus navsim_world_apply(NavsimWorld world, const NavsimHead* command) {
  return with_world(world, [&](WorldEntry& entry) { entry.game.apply(decoded<Command>(command)); });
}

NAVSIM_API NavsimStatus navsim_world_apply_text(NavsimWorld world, const char* command) {
  return with_world(world, [&](WorldEntry& entry) {
    require_pointer(command, "`command`");
    entry.game.apply_text(command);
  });
}

NAVSIM_API NavsimStatus navsim_command_text(const NavsimHead* command, NavsimBytes* text) {
  return guarded([&] {
    NavsimBytes& made = cleared(text);
    made = bytes_of(to_yaml(decoded<Command>(command)));
  });
}

NAVSIM_API NavsimStatus navsim_world_step(NavsimWorld world, int64_t ticks) {
  return with_world(world, [&](WorldEntry& entry) {
    entry.forget_events();
    entry.game.step(ticks);
  });
}

NAVSIM_API NavsimStatus navsim_world_advance(NavsimWorld world, double seconds, int64_t* ticks) {
  int64_t unwanted = 0;
  return from_world(world, ticks != nullptr ? ticks : &unwanted, [&](WorldEntry& entry) {
    entry.forget_events();
    return entry.game.advance(seconds);
  });
}

NAVSIM_API NavsimStatus navsim_world_save(NavsimWorld world, NavsimBytes* snapshot) {
  return from_world(world, snapshot,
                    [](const WorldEntry& entry) { return bytes_of(entry.game.world().save()); });
}

NAVSIM_API NavsimStatus navsim_world_start_recording(NavsimWorld world) {
  return with_world(world, [](WorldEntry& entry) { entry.game.start_recording(); });
}

NAVSIM_API NavsimStatus navsim_world_save_recording(NavsimWorld world, NavsimBytes* yaml) {
  return from_world(world, yaml, [](const WorldEntry& entry) { return bytes_of(entry.game.save_recording()); });
}

NAVSIM_API NavsimStatus navsim_world_start_flight_recorder(NavsimWorld world, int64_t ticks) {
  return with_world(world, [&](WorldEntry& entry) { entry.game.start_flight_recorder(ticks); });
}

NAVSIM_API NavsimStatus navsim_world_save_flight(NavsimWorld world, NavsimBytes* flight) {
  return from_world(world, flight, [](WorldEntry& entry) { return bytes_of(entry.game.save_flight()); });
}

}  // extern "C"
}  // namespace navsim::c_api
