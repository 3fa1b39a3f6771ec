#include <algorithm>
#include <cmath>

#include <gmock/gmock.h>

#include "crowd/crowd.hpp"
#include "math/random.hpp"
#include "support/stage.hpp"

namespace navsim::test {
namespace {

/// Bodies on open ground, steered once.
struct Steered {
  Grid grid{open_map(64, 64), {}};
  Settings settings;
  Bodies bodies;
  Crowd crowd;
  const Kernels* kernels = kernels_for({});
  Tick tick = 0;

  void add(Position at, Vec2 preferred_velocity) {
    const Row row = bodies.size();
    append_rows(bodies, 1);
    bodies.id[row] = NpcId{row + 1};
    bodies.x[row] = at.x;
    bodies.y[row] = at.y;
    bodies.radius[row] = kCell / 2;
    bodies.active[row] = 1;
    const float speed = length(preferred_velocity);
    crowd.intents().push_back({preferred_velocity, speed, speed, speed + kMaxContactPush,
                               kUnlimitedAcceleration, kUnlimitedAcceleration, 100, 0, 1});
  }

  void scatter(std::uint64_t seed, int count) {
    Random random(seed, 0, 0, Purpose::kWander);
    const auto coordinate = [&] { return random.between(0, 40 * kCell); };
    const auto component = [&] { return static_cast<float>(random.between(-60, 60)) / 1000; };
    for (int i = 0; i < count; ++i) {
      add({coordinate(), coordinate()}, Vec2{component(), component()});
    }
  }

  void steer() {
    const std::function<Obstacles(Row)> obstacles = [&](Row) { return Obstacles{grid, kCell / 2}; };
    const Executor serial;
    const CrowdContext context{{grid, obstacles, *kernels}, settings, 60, 0, tick++, serial};
    crowd.broad_phase(bodies, context);
    crowd.steer(bodies, context, true);
  }
  [[nodiscard]] double x_after(Row row) const { return to_cells(bodies.x[row] + crowd.tried()[row].x); }
};

TEST(Separation, SlowsTwoWhoMeetHeadOn) {
  Steered scene;
  scene.settings.avoidance = Avoidance::kSeparation;
  scene.add(position_at(4, 0), {1, 0});
  scene.add(position_at(6, 0), {-1, 0});
  scene.steer();
  EXPECT_NEAR(scene.x_after(0), 4.61, 1e-4);
  EXPECT_NEAR(scene.x_after(1), 5.39, 1e-4);
}

TEST(Separation, LeavesTheWantedVelocityWithNoNeighbourAndDoesNotSteerTheIdle) {
  Steered scene;
  scene.settings.avoidance = Avoidance::kSeparation;
  scene.add(position_at(4, 0), {0.5F, 0});
  scene.add({6 * kCell + 1, 0}, {0, 0});
  scene.add(position_at(7, 1), {0, 0});
  scene.steer();
  EXPECT_EQ(scene.x_after(0), 4.5);
  EXPECT_EQ(scene.crowd.tried()[1].x, 0);
  EXPECT_EQ(scene.crowd.tried()[1].y, 0);
}

TEST(Separation, PushesMatchBruteForce) {
  for (const int count : {9, 300, 2500}) {
    Steered scene;
    scene.scatter(count, count);
    scene.steer();
    for (Row row = 0; row < scene.bodies.size(); row += 1 + count / 200) {
      int neighbours = 0;
      double east = 0;
      double south = 0;
      for (Row other = 0; other < scene.bodies.size(); ++other) {
        const double dx = to_cells(scene.bodies.x[row] - scene.bodies.x[other]);
        const double dy = to_cells(scene.bodies.y[row] - scene.bodies.y[other]);
        if (const double d = std::hypot(dx, dy); other != row && d <= 2) {
          ++neighbours;
          east += dx / d / std::pow(std::max(d, 0.1), 2);
          south += dy / d / std::pow(std::max(d, 0.1), 2);
        }
      }
      const Repulsion push = scene.crowd.pushes()[row];
      ASSERT_EQ(push.neighbours, neighbours);
      if (const double sum = std::hypot(east, south); sum > 0.1) {
        const double size = (neighbours >= 4 ? 0.6 : 0.3) * scene.crowd.intents()[row].preferred_speed;
        ASSERT_NEAR(push.force.x, east / sum * size, 0.02 * size);
        ASSERT_NEAR(push.force.y, south / sum * size, 0.02 * size);
      }
    }
  }
}

TEST(Steering, GivesTheSameBitsOnEveryVectorTarget) {
  std::vector<std::vector<Fixed>> results;
  for (const std::string& target : vector_targets()) {
    Steered scene;
    scene.kernels = kernels_for(target);
    scene.scatter(7, 1500);
    for (int tick = 0; tick < 6; ++tick) {
      scene.steer();
    }
    std::vector<Fixed>& result = results.emplace_back();
    for (const Step step : scene.crowd.tried()) {
      result.insert(result.end(), {step.x, step.y});
    }
    EXPECT_EQ(result, results.front()) << target;
  }
  EXPECT_EQ(kernels_for("no such target"), nullptr);
}

TEST(Neighbours, AllButTheLastAreWithinFifteen) {
  Scenery setup = open_ground(20, 20);
  setup.npcs = {idler(6, 18, 18), idler(5, 7, 15), idler(4, 3, 12),
                idler(3, 12, 4),  idler(2, 8, 3),  idler(1, 2, 2)};
  EXPECT_THAT(World(setup).npcs_near(position_at(5, 5), 15),
              testing::ElementsAre(NpcId{1}, NpcId{2}, NpcId{3}, NpcId{4}, NpcId{5}));
}

TEST(Neighbours, MatchBruteForceAsTheCrowdMoves) {
  Scenery setup = open_ground(300, 40);
  setup.npcs = {group(1, 150, {0, 0, 20, 39}, Wander{}), group(200, 50, {200, 10, 299, 12}, Wander{})};
  World world(setup);
  Random random(3, 0, 0, Purpose::kWander);
  for (int round = 0; round < 200; ++round) {
    world.step();
    const Position centre{random.between(-9 * kCell, (round % 2 == 0 ? 30 : 310) * kCell),
                          random.between(-9 * kCell, 49 * kCell)};
    const double radius = random.between(0, 400) / 10.0;
    std::vector<NpcId> expected;
    for (const NpcState& npc : world.npcs()) {
      if (std::hypot(to_cells(npc.pos.x - centre.x), to_cells(npc.pos.y - centre.y)) <= radius) {
        expected.push_back(npc.id);
      }
    }
    ASSERT_EQ(world.npcs_near(centre, radius), expected);
  }
}

}  // namespace
}  // namespace navsim::test
