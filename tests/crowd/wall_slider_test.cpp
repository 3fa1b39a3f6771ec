#include "crowd/wall_slider.hpp"

#include <gmock/gmock.h>

#include "math/random.hpp"
#include "support/stage.hpp"

namespace navsim::test {
namespace {

constexpr std::int32_t kSlideWidth = 70;
constexpr std::int32_t kSlideHeight = 12;

/// Bodies of many sizes at random places where they fit, among scattered walls and a few snags.
struct SlideScene {
  explicit SlideScene(std::uint64_t seed) : random(seed, 0, 0, Purpose::kWander) {
    for (int i = 0; i < 260; ++i) {
      grid.set_cell({random.between(0, kSlideWidth - 1), random.between(0, kSlideHeight - 1)},
                    i < 4 ? '!' : '#');
    }
    while (bodies.size() < 1500) {
      const Fixed radius = random.between(0, 1) == 0 ? kCell / 2 : random.between(kCell / 20, kCell * 3 / 5);
      const Position at =
          moved(centre_of({random.between(0, kSlideWidth - 1), random.between(0, kSlideHeight - 1)}),
                offset(kCell / 2 - radius / 2));
      if (Obstacles{grid, radius}.fits(at)) {
        append_rows(bodies, 1);
        bodies.x.back() = at.x;
        bodies.y.back() = at.y;
        bodies.radius.back() = radius;
        goals.push_back(moved(at, offset(random.between(0, 1) == 0 ? kCell / 8 : 2 * kCell)));
      }
    }
  }

  Vec2 offset(Fixed most) {
    return {in_cells(random.between(-most, most)), in_cells(random.between(-most, most))};
  }

  Random random;
  Grid grid{open_map(kSlideWidth, kSlideHeight), {}};
  Bodies bodies;
  std::vector<Position> goals;
};

TEST(WallSlider, EndsEachMoveWhereTheSlideOfOneBodyDoesOnEveryVectorTarget) {
  const SlideScene scene(11);
  const std::function<Obstacles(Row)> obstacles = [&](Row row) {
    return Obstacles{scene.grid, scene.bodies.radius[row]};
  };
  std::vector<Position> expected;
  int deflected = 0;
  for (Row row = 0; row < scene.bodies.size(); ++row) {
    expected.push_back(obstacles(row).slide(scene.bodies.position(row), scene.goals[row]));
    deflected += expected.back() != scene.goals[row] ? 1 : 0;
  }
  EXPECT_GT(deflected, 500);

  for (const std::string& target : vector_targets()) {
    std::vector<Position> ends(expected.size());
    const StaticObstacles walls{scene.grid, obstacles, *kernels_for(target)};
    SlideScratch scratch;
    WallSlider slider(walls, scene.bodies, scratch, [&](Row row, Position end) { ends[row] = end; });
    for (Row row = 0; row < scene.bodies.size(); ++row) {
      slider.add(row, row, scene.bodies.position(row), scene.goals[row]);
    }
    slider.finish();
    EXPECT_EQ(ends, expected) << target;
  }
}

}  // namespace
}  // namespace navsim::test
