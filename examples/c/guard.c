// Builds a world, sends a guard across it, and checks that a saved game plays on alike.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <navsim/navsim.h>

static void check(NavsimStatus status) {
  if (status != NAVSIM_OK) {
    fprintf(stderr, "%s\n", navsim_error_message());
    exit(1);
  }
}

static NavsimWorld build_world(void) {
  const char* const rows[] = {"....#...", "........", "....#..."};
  NavsimSpawnNpc guard = navsim_default_spawn_npc();
  guard.id = 1;
  guard.name = "guard";
  guard.has_at = true;
  guard.at = (NavsimPoint){0, 0, 0};

  NavsimWorldSetup setup = navsim_default_world_setup();
  setup.grid.rows = rows;
  setup.grid.rows_count = 3;
  setup.npcs = &guard;
  setup.npcs_count = 1;
  NavsimWorld world;
  check(navsim_world_create(&setup, &world));
  return world;
}

static void send_guard(NavsimWorld world) {
  const NavsimNpcRef guard = {.name = "guard"};
  NavsimGoTo order = navsim_default_go_to();
  order.npc = &guard;
  order.npc_count = 1;
  order.to = (NavsimPoint){7, 2, 0};
  check(navsim_world_apply(world, &order.head));
}

static void look_ahead(NavsimWorld world) {
  NavsimRaycastQuery ray = navsim_default_raycast_query();
  ray.to = (NavsimPoint){7, 0, 0};
  const NavsimRaycastAnswer* answer = NULL;
  check(navsim_world_raycast(world, &ray, &answer));
  printf("the way east is clear as far as %.2f\n", answer->at.x);
}

/// Returns whether the guard has arrived.
static bool frame(NavsimWorld world) {
  check(navsim_world_advance(world, 0.033, NULL));  // The time since the last frame.

  NavsimNpc npcs[64];
  size_t count = 0;
  check(navsim_world_npcs(world, npcs, 64, &count));
  for (size_t i = 0; i < count; ++i) {
    printf("%.2f, %.2f\n", npcs[i].pos.x, npcs[i].pos.y);  // Draw it.
  }

  const NavsimEvent* events = NULL;
  check(navsim_world_events(world, &events, &count));
  for (size_t i = 0; i < count; ++i) {
    if (events[i].kind == NAVSIM_KIND_ARRIVED) {
      printf("NPC %" PRIu32 " arrived in tick %" PRId64 "\n", events[i].arrived->npc, events[i].tick);
      return true;
    }
  }
  return false;
}

static uint64_t digest_on_arrival(NavsimWorld world) {
  while (!frame(world)) {
  }
  uint64_t digest = 0;
  check(navsim_world_digest(world, &digest));
  check(navsim_world_destroy(world));
  return digest;
}

int main(void) {
  NavsimWorld world = build_world();
  look_ahead(world);
  send_guard(world);

  NavsimBytes saved;
  NavsimWorld loaded;
  check(navsim_world_save(world, &saved));
  check(navsim_world_load(saved.data, saved.size, NULL, &loaded));
  navsim_bytes_free(&saved);

  return digest_on_arrival(world) == digest_on_arrival(loaded) ? 0 : 1;
}
