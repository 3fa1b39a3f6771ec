#include "formats/levels/shapes.hpp"

#include <cmath>
#include <numbers>
#include <random>
#include <set>

#include <gtest/gtest.h>

namespace navsim::test {
namespace {

using levels::Pixels;
using levels::Shape;
using levels::ShapeKind;

constexpr levels::Raster kShapeRaster{{-32, 16, 14}, {24, 12, 15}};

std::set<std::pair<int, int>> covered_by(const Shape& shape) {
  std::set<std::pair<int, int>> cells;
  levels::for_each_span(shape, kShapeRaster, [&](std::int32_t row, levels::CellRange columns) {
    for (int column = columns.begin; column < columns.end; ++column) {
      cells.emplace(column, row);
    }
  });
  return cells;
}

/// The oracle: turns the point back into the shape's own frame, and tests it there.
bool shape_holds(const Shape& shape, Pixels point) {
  const double angle = shape.rotation * std::numbers::pi / 180;
  const Pixels from{point.x - shape.origin.x, point.y - shape.origin.y};
  const Pixels own{from.x * std::cos(angle) + from.y * std::sin(angle),
                   from.y * std::cos(angle) - from.x * std::sin(angle)};
  const Pixels half{shape.size.x / 2, shape.size.y / 2};
  const Pixels off{std::abs(own.x - shape.corner.x - half.x), std::abs(own.y - shape.corner.y - half.y)};
  if (shape.kind == ShapeKind::kRectangle) {
    return off.x < half.x && off.y < half.y;
  }
  if (shape.kind == ShapeKind::kEllipse) {
    return std::hypot(off.x / half.x, off.y / half.y) < 1;
  }
  if (shape.kind == ShapeKind::kCapsule) {
    const double radius = std::min(half.x, half.y);
    return std::hypot(std::max(0.0, off.x - half.x + radius), std::max(0.0, off.y - half.y + radius)) < radius;
  }
  double turned = 0;  // The winding number is odd exactly where the even-odd rule says inside.
  Pixels last = shape.points->back();
  for (const Pixels next : *shape.points) {
    turned +=
        std::remainder(std::atan2(next.y - own.y, next.x - own.x) - std::atan2(last.y - own.y, last.x - own.x),
                       2 * std::numbers::pi);
    last = next;
  }
  return std::lround(turned / (2 * std::numbers::pi)) % 2 != 0;
}

TEST(Shapes, CoverTheCellsWhoseCentresTheyHoldAtAnyRotation) {
  std::minstd_rand random(17);
  const auto any = [&](double low, double high) {
    return low + (high - low) * static_cast<double>(random()) / std::minstd_rand::max();
  };
  std::size_t total = 0;
  for (int round = 0; round < 400; ++round) {
    Shape shape{.kind = static_cast<ShapeKind>(round % 4),
                .origin = {any(-40, 200), any(0, 220)},
                .rotation = any(-800, 800),
                .corner = {any(-50, 0), any(-50, 0)},
                .size = {any(1, 150), any(1, 150)}};
    if (shape.kind == ShapeKind::kPolygon) {
      std::vector<Pixels> points(3 + random() % 6);
      std::ranges::generate(points, [&] { return Pixels{any(-90, 90), any(-90, 90)}; });
      levels::set_points(shape, points);
    }
    std::set<std::pair<int, int>> expected;
    for (int y = 0; y < kShapeRaster.y.count; ++y) {
      for (int x = 0; x < kShapeRaster.x.count; ++x) {
        if (shape_holds(shape, {-24.0 + 16 * x, 30.0 + 12 * y})) {
          expected.emplace(x, y);
        }
      }
    }
    ASSERT_EQ(covered_by(shape), expected) << "round " << round;
    ASSERT_GE(levels::cost_of(shape, kShapeRaster).cells, std::ssize(expected));
    total += expected.size();
  }
  EXPECT_GT(total, 3000U);
}

TEST(Shapes, ARightAngleIsExactEvenWithEdgesOnTheCentres) {
  const auto upright = covered_by({.origin = {8, 54}, .size = {48, 24}});
  EXPECT_EQ(upright, (std::set<std::pair<int, int>>{{2, 2}, {3, 2}, {4, 2}, {2, 3}, {3, 3}, {4, 3}}));
  EXPECT_EQ(covered_by({.origin = {56, 54}, .rotation = 90, .size = {24, 48}}), upright);
  EXPECT_EQ(covered_by({.origin = {56, 78}, .rotation = -180, .size = {48, 24}}), upright);
  EXPECT_EQ(covered_by({.origin = {8, 78}, .rotation = 630, .size = {24, 48}}), upright);
}

}  // namespace
}  // namespace navsim::test
