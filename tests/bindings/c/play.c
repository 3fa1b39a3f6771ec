// The player of conformance_test.py, in C.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <navsim/navsim.h>

static void check(NavsimStatus status) {
  if (status != NAVSIM_OK) {
    fprintf(stderr, "%s\n", navsim_error_message());
    exit(1);
  }
}

static uint64_t digest_of(NavsimWorld world) {
  uint64_t digest = 0;
  check(navsim_world_digest(world, &digest));
  return digest;
}

static FILE* open_file(const char* stem, const char* extension, const char* mode) {
  char name[4096];
  snprintf(name, sizeof name, "%s%s", stem, extension);
  FILE* const file = fopen(name, mode);
  if (file == NULL) {
    perror(name);
    exit(1);
  }
  return file;
}

static void save(NavsimStatus (*saver)(NavsimWorld, NavsimBytes*), NavsimWorld world, const char* stem,
                 const char* extension) {
  NavsimBytes bytes;
  check(saver(world, &bytes));
  FILE* const file = open_file(stem, extension, "wb");
  fwrite(bytes.data, 1, bytes.size, file);
  fclose(file);
  navsim_bytes_free(&bytes);
}

static void play(NavsimScenario scenario, NavsimWorld world) {
  int64_t last = 0;
  int64_t tick = 0;
  check(navsim_scenario_ticks(scenario, &last));
  for (check(navsim_world_tick(world, &tick)); tick <= last; ++tick) {
    printf("{\"digest\": \"%016" PRIx64 "\"}\n", digest_of(world));
    check(navsim_world_step(world, 1));
  }
}

static void relay(NavsimScenario scenario, NavsimWorld world, const char* snapshot, const char* out, double x) {
  const bool is_first = strcmp(snapshot, "-") == 0;
  if (is_first) {
    check(navsim_world_start_recording(world));
  } else {
    static char bytes[1 << 20];
    FILE* const file = open_file(snapshot, "", "rb");
    check(navsim_world_load(bytes, fread(bytes, 1, sizeof bytes, file), &scenario, &world));
    fclose(file);
  }
  check(navsim_world_start_flight_recorder(world, 100));
  const NavsimNpcRef npc = {.id = 1};
  NavsimGoTo order = navsim_default_go_to();
  order.npc = &npc;
  order.npc_count = 1;
  order.to = (NavsimPoint){x, 1, 0};
  check(navsim_world_apply(world, &order.head));
  check(navsim_world_step(world, 50));
  save(navsim_world_save, world, out, ".navsave");
  save(navsim_world_save_flight, world, out, ".navflight");
  if (is_first) {
    save(navsim_world_save_recording, world, out, ".yaml");
  }
  printf("%016" PRIx64 "\n", digest_of(world));
}

static void cost(NavsimWorld world) {
  static double positions[30000];
  NavsimWorld start;
  check(navsim_world_step(world, 300));
  check(navsim_world_copy(world, &start));
  double quickest = 1e9;
  for (int round = 0; round < 5; ++round) {
    check(navsim_world_copy_from(world, start));
    const clock_t began = clock();
    for (int tick = 0; tick < 200; ++tick) {
      size_t count = 0;
      check(navsim_world_step(world, 1));
      check(navsim_world_read(world, NAVSIM_NPCS, "pos", positions, 30000, &count));
    }
    const double taken = 1000.0 * (double)(clock() - began) / CLOCKS_PER_SEC;
    quickest = taken < quickest ? taken : quickest;
  }
  printf("%f %016" PRIx64 "\n", quickest, digest_of(world));
}

int main(int argc, char** argv) {
  NavsimScenario scenario;
  NavsimWorld world;
  check(navsim_scenario_load(argv[2], NULL, &scenario));
  check(navsim_world_start(scenario, &world));
  if (argc == 6) {
    relay(scenario, world, argv[3], argv[4], strtod(argv[5], NULL));
  } else if (strcmp(argv[1], "cost") == 0) {
    cost(world);
  } else {
    play(scenario, world);
  }
  return 0;
}
