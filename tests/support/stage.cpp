#include "support/stage.hpp"

#include <algorithm>
#include <cmath>

#include <gtest/gtest.h>

#include "math/random.hpp"
#include "replay/ground_rules.hpp"

namespace navsim::test {
namespace {

const Role& role_of(const World& world, const NpcState& npc) {
  static const std::size_t built_in = built_in_roles().size();
  return world.roles().size() == built_in ? world.roles().front()
                                          : role_among(world.roles(), world.details(npc.id)->role);
}

bool can_collide(const World& world, const NpcState& a, const NpcState& b) {
  const std::string_view layer = role_of(world, a).layer_or_default();
  return layer != kNoLayer && layer == role_of(world, b).layer_or_default();
}

double wall_depth(const World& world, const NpcState& npc) {
  const Map& map = world.map();
  const double x = to_cells(npc.pos.x);
  const double y = to_cells(npc.pos.y);
  const double radius = to_cells(npc.radius);
  const Role& role = role_of(world, npc);
  double deepest = 0;
  for (auto j = static_cast<int>(std::lround(y - radius)); j <= std::lround(y + radius); ++j) {
    for (auto i = static_cast<int>(std::lround(x - radius)); i <= std::lround(x + radius); ++i) {
      bool solid = i < 0 || j < 0 || i >= map.width || j >= map.height ||
                   !can_be_on(map, role, map.cells[(npc.pos.z * map.height + j) * map.width + i]);
      for (const Door& door : world.doors()) {
        solid =
            solid || (door.at == Cell{i, j, npc.pos.z} && door.state != DoorState::kOpen && heeds_doors(role));
      }
      if (solid) {
        deepest = std::max(deepest, radius - std::hypot(std::max(std::abs(x - i) - 0.5, 0.0),
                                                        std::max(std::abs(y - j) - 0.5, 0.0)));
      }
    }
  }
  return deepest;
}

}  // namespace

Setup drawn(std::string_view picture, Preset preset) {
  std::vector<std::string> rows(1);
  for (const char symbol : picture) {
    if (symbol == '/') {
      rows.emplace_back();
    } else {
      rows.back() += symbol;
    }
  }
  return {.settings = preset_settings(preset), .map = map_from_rows(rows)};
}

Setup open_ground(int width, int height, Preset preset) {
  return {.settings = preset_settings(preset), .map = open_map(width, height)};
}

Setup scattered(int width, int height, int percent, std::uint64_t seed) {
  Setup setup = open_ground(width, height);
  setup.seed = seed;
  Random draws(seed, 0, 0, Purpose::kWander);
  for (char& cell : setup.map.cells) {
    cell = draws.between(0, 99) < percent ? '#' : '.';
  }
  return setup;
}

SpawnNpc idler(std::uint32_t id, double x, double y) { return {.id = NpcId{id}, .at = position_at(x, y)}; }

SpawnNpc walker(std::uint32_t id, double x, double y, double to_x, double to_y) {
  return {.id = NpcId{id}, .at = position_at(x, y), .order = GoTo{.to = position_at(to_x, to_y)}};
}

SpawnNpc group(std::uint32_t id, int count, Area area, std::optional<Order> order) {
  return {.id = NpcId{id}, .count = count, .area = area, .order = std::move(order)};
}

Squad just(std::uint32_t id) { return {NpcId{id}}; }

Stage::Stage(const Setup& setup) : world(setup) {
  world.configure({.validate = true});
  check_bodies();
}

void Stage::run(Tick ticks, const std::function<void()>& after_each) {
  for (Tick i = 0; i < ticks; ++i) {
    world.step();
    for (const Event& event : world.events()) {
      history_.emplace_back(world.tick(), event);
      ++counts_.at(event.index());
    }
    if (!::testing::Test::HasFailure()) {
      check_bodies();
    }
    if (after_each) {
      after_each();
    }
  }
}

void Stage::check_bodies() {
  for (const NpcState& npc : world.npcs()) {
    ASSERT_LE(wall_depth(world, npc), 0.01)
        << "NPC " << static_cast<int>(npc.id) << " is in a wall in tick " << world.tick();
  }
  if (world.settings().avoidance != Avoidance::kNone) {
    const double now = overlap();
    ASSERT_TRUE(!has_parted_ || now <= 0.10) << "bodies overlap by " << now << " in tick " << world.tick();
    has_parted_ = now <= 0.08 || has_parted_;
  }
}

double Stage::overlap() const {
  std::vector<NpcState> npcs = world.npcs();
  std::erase_if(npcs, [](const NpcState& npc) { return npc.activity == Activity::kInactive; });
  double deepest = 0;
  for (const NpcState* a = npcs.data(); a != npcs.data() + npcs.size(); ++a) {
    for (const NpcState* b = npcs.data(); b != a; ++b) {
      const Fixed radii = a->radius + b->radius;
      const Fixed dx = a->pos.x - b->pos.x;
      if (dx < radii && dx > -radii && a->pos.z == b->pos.z) {
        const double depth = 1 - std::hypot(dx, a->pos.y - b->pos.y) / radii;
        deepest = depth > deepest && can_collide(world, *a, *b) ? depth : deepest;
      }
    }
  }
  return deepest;
}

std::vector<StuckAction> Stage::stuck_actions() const {
  std::vector<StuckAction> actions;
  for (const auto& stuck : all<Stuck>()) {
    actions.push_back(stuck.action);
  }
  return actions;
}

NpcState Stage::npc(std::uint32_t id) const {
  const auto state = world.npc(NpcId{id});
  EXPECT_TRUE(state) << "there is no NPC " << id;
  return state.value_or(NpcState{});
}

double Stage::speed(std::uint32_t id) const {
  return std::hypot(to_cells(npc(id).vel_x), to_cells(npc(id).vel_y)) * world.tick_rate();
}

double Stage::distance_to(double to_x, double to_y, std::uint32_t id) const {
  return std::hypot(x(id) - to_x, y(id) - to_y);
}

}  // namespace navsim::test
