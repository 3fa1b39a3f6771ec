// The functions of navsim.h that read a world.
#include <algorithm>
#include <cstring>

#include "c_api/border.hpp"
#include "host/views.hpp"

namespace navsim::c_api {
namespace {

NavsimNpc state_in_c(const NpcState& npc, std::int32_t tick_rate) {
  constexpr double kScale = 1.0 / kCell;
  return {.id = static_cast<std::uint32_t>(npc.id),
          .activity = static_cast<NavsimActivity>(npc.activity),
          .pos = to_c(npc.pos),
          .vel_x = npc.vel_x * kScale * tick_rate,
          .vel_y = npc.vel_y * kScale * tick_rate,
          .radius = npc.radius * kScale,
          .facing = host::degrees_of(npc.facing),
          .stamina = npc.stamina * kScale,
          .pose = npc.pose * kScale,
          .path_status = static_cast<NavsimPathStatus>(npc.path_status),
          .sprinting = npc.sprinting,
          .stuck = npc.stuck};
}

NavsimBug state_in_c(const BugState& bug, std::int32_t /*tick_rate*/) {
  return {.id = static_cast<std::uint32_t>(bug.id),
          .cell = to_c(bug.cell),
          .next = to_c(bug.next),
          .colour = bug.colour ? static_cast<std::int32_t>(*bug.colour) : -1,
          .progress = to_cells(bug.progress),
          .ready = bug.ready};
}

/// Gives the count. Returns whether there is a buffer to fill.
bool offer(std::size_t needed, const void* buffer, std::size_t capacity, std::size_t* count) {
  cleared(count) = needed;
  if (buffer == nullptr && capacity == 0) {
    return false;
  }
  require_pointer(buffer, "the buffer");
  if (needed > capacity) {
    throw StatusError(NAVSIM_ERROR_CAPACITY, "the buffer has room for " + std::to_string(capacity) + ", and " +
                                                 std::to_string(needed) + " are needed");
  }
  return true;
}

/// A caller with an older, shorter struct gets the members that it knows.
template <class CState, class State>
void copy_states(const World& world, const std::vector<State>& states, CState* buffer, std::size_t item_size) {
  if (item_size > sizeof(CState)) {
    throw std::invalid_argument("navsim.h is newer than this library");
  }
  const std::int32_t tick_rate = world.tick_rate();
  auto* to = reinterpret_cast<std::byte*>(buffer);
  for (const State& state : states) {
    if (item_size == sizeof(CState)) {
      *buffer++ = state_in_c(state, tick_rate);
    } else {
      const CState converted = state_in_c(state, tick_rate);
      to = static_cast<std::byte*>(std::memcpy(to, &converted, item_size)) + item_size;
    }
  }
}

std::vector<NavsimEvent> encode_events(WorldEntry& entry, LayoutVersion layout) {
  std::vector<NavsimEvent> events;
  entry.game.for_events([&](Tick tick, const Event& event) {
    NavsimEvent& added = events.emplace_back();
    added.tick = tick;
    added.head = encoded(event, layout, entry.event_arena);
    added.kind = added.head->kind;
  });
  return events;
}

}  // namespace

extern "C" {

NAVSIM_API NavsimStatus navsim_world_tick(NavsimWorld world, int64_t* tick) {
  return from_world(world, tick, [](const WorldEntry& entry) { return entry.game.world().tick(); });
}

NAVSIM_API NavsimStatus navsim_world_tick_rate(NavsimWorld world, int32_t* tick_rate) {
  return from_world(world, tick_rate, [](const WorldEntry& entry) { return entry.game.world().tick_rate(); });
}

NAVSIM_API NavsimStatus navsim_world_digest(NavsimWorld world, uint64_t* digest) {
  return from_world(world, digest, [](const WorldEntry& entry) { return entry.game.world().digest(); });
}

NAVSIM_API NavsimStatus navsim_world_checksum(NavsimWorld world, uint64_t* checksum) {
  return from_world(world, checksum, [](const WorldEntry& entry) { return entry.game.world().checksum(); });
}

NAVSIM_API NavsimStatus navsim_world_events_in_layout(NavsimWorld world, uint16_t layout,
                                                      const NavsimEvent** events, size_t* count) {
  return from_world(world, count, [&](WorldEntry& entry) {
    const NavsimEvent*& first = cleared(events);
    require_layout(layout);
    if (!entry.events.contains(layout)) {
      entry.events.emplace(layout, encode_events(entry, layout));
    }
    first = entry.events.at(layout).data();
    return entry.events.at(layout).size();
  });
}

NAVSIM_API NavsimStatus navsim_world_npcs_of_size(NavsimWorld world, size_t item_size, NavsimNpc* npcs,
                                                  size_t capacity, size_t* count) {
  return with_world(world, [&](const WorldEntry& entry) {
    if (const World& held = entry.game.world(); offer(held.npc_table().rows, npcs, capacity, count)) {
      copy_states(held, held.npcs(), npcs, item_size);
    }
  });
}

NAVSIM_API NavsimStatus navsim_world_bugs_of_size(NavsimWorld world, size_t item_size, NavsimBug* bugs,
                                                  size_t capacity, size_t* count) {
  return with_world(world, [&](const WorldEntry& entry) {
    if (const World& held = entry.game.world(); offer(held.bug_table().rows, bugs, capacity, count)) {
      copy_states(held, held.bugs(), bugs, item_size);
    }
  });
}

NAVSIM_API NavsimStatus navsim_world_read(NavsimWorld world, NavsimAgents agents, const char* field,
                                          double* numbers, size_t capacity, size_t* count) {
  return with_world(world, [&](const WorldEntry& entry) {
    require_pointer(field, "`field`");
    if (agents != NAVSIM_NPCS && agents != NAVSIM_BUGS) {
      throw std::invalid_argument("`agents` must be NAVSIM_NPCS or NAVSIM_BUGS");
    }
    const host::AgentField found(entry.game.world(), static_cast<host::Agents>(agents), field);
    if (offer(found.rows() * found.parts(), numbers, capacity, count)) {
      found.read(numbers);
    }
  });
}

NAVSIM_API NavsimStatus navsim_world_ask(NavsimWorld world, const void* query, void* answer) {
  return from_world(world, static_cast<const NavsimHead**>(answer), [&](const WorldEntry& entry) {
    const host::AnyAnswer found = host::answer(entry.game.world(), decoded<host::AnyQuery>(query));
    const LayoutVersion layout = static_cast<const NavsimHead*>(query)->layout;
    return encoded(found, layout, fresh_answer_arena());
  });
}

}  // extern "C"
}  // namespace navsim::c_api
