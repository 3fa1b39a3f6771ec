#include "formats/levels/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include <navsim/types.hpp>

namespace navsim::levels {
namespace {

/// A shape's rotation and position. libm's trigonometry differs between machines, so this sums the series.
class Placement {
 public:
  explicit Placement(const Shape& shape) : origin_(shape.origin) {
    // Whole right angles are taken out first. They are the commonest rotations, and so come out exact.
    const double degrees = std::fmod(shape.rotation, 360) + 360;
    const double quarters = std::floor(degrees / 90 + 0.5);
    const double radians = (degrees - 90 * quarters) * (std::numbers::pi / 180);
    double term = 1;
    for (int power = 1; power < 20; power += 2) {
      cosine += term;
      term *= radians / power;
      sine += term;
      term *= -radians / (power + 1);
    }
    for (int turn = 0; turn < static_cast<int>(quarters) % 4; ++turn) {
      cosine = -std::exchange(sine, cosine);
    }
  }

  [[nodiscard]] Pixels operator()(Pixels own) const {
    return {origin_.x + (own.x * cosine - own.y * sine), origin_.y + (own.x * sine + own.y * cosine)};
  }

  double cosine = 0;
  double sine = 0;

 private:
  Pixels origin_;
};

/// The corners of a polygon, or of any other shape's box, on the level.
std::vector<Pixels> outline_of(const Shape& shape) {
  const auto [west, north] = shape.corner;
  const double east = west + shape.size.x;
  const double south = north + shape.size.y;
  std::vector<Pixels> corners{{west, north}, {east, north}, {east, south}, {west, south}};
  if (shape.kind == ShapeKind::kPolygon) {
    corners = *shape.points;
  }
  std::ranges::transform(corners, corners.begin(), Placement(shape));
  return corners;
}

CellRange rows_crossed(Pixels a, Pixels b, const Axis& rows) {
  return rows.between(std::min(a.y, b.y), std::max(a.y, b.y));
}

/// Scanline filling: each row is inside from its first crossing of the outline to its second, and so on.
void fill_polygon(const std::vector<Pixels>& corners, const Raster& raster, const SpanVisitor& visit) {
  std::vector<std::pair<std::int32_t, std::int32_t>> crossings;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    Pixels top = corners[i];
    Pixels bottom = corners[(i + 1) % corners.size()];
    if (bottom.y < top.y) {
      std::swap(top, bottom);  // An edge that two polygons share is then rounded alike in both.
    }
    const CellRange rows = rows_crossed(top, bottom, raster.y);
    for (std::int32_t row = rows.begin; row < rows.end; ++row) {
      const double x = top.x + (raster.y.centre(row) - top.y) * (bottom.x - top.x) / (bottom.y - top.y);
      crossings.emplace_back(row, raster.x.first_from(x));
    }
  }
  std::ranges::sort(crossings);
  for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
    if (crossings[i].second < crossings[i + 1].second) {
      visit(crossings[i].first, {crossings[i].second, crossings[i + 1].second});
    }
  }
}

void fill_ellipse(const Shape& shape, const Raster& raster, const SpanVisitor& visit) {
  const Placement place(shape);
  const Pixels middle = middle_of(shape);
  const double a = shape.size.x / 2;
  const double b = shape.size.y / 2;
  // The ellipse reaches `reach` north and south of its middle. The middles of its chords lie on a line.
  const double reach_squared = a * a * place.sine * place.sine + b * b * place.cosine * place.cosine;
  const double reach = std::sqrt(reach_squared);
  const CellRange rows = raster.y.between(middle.y - reach, middle.y + reach);
  for (std::int32_t row = rows.begin; row < rows.end; ++row) {
    const double down = raster.y.centre(row) - middle.y;
    const double x = middle.x + down * (a * a - b * b) * place.sine * place.cosine / reach_squared;
    const double half = std::abs(a * b) * std::sqrt(std::max(0.0, reach_squared - down * down)) / reach_squared;
    if (const CellRange columns = raster.x.between(x - half, x + half); columns.size() > 0) {
      visit(row, columns);
    }
  }
}

/// A circle at each end, and a rectangle between their middles.
void fill_capsule(const Shape& shape, const Raster& raster, const SpanVisitor& visit) {
  const double width = std::min(shape.size.x, shape.size.y);
  const Pixels spine{shape.size.x - width, shape.size.y - width};
  Shape part = shape;
  part.size = {width, width};
  fill_ellipse(part, raster, visit);
  part.corner = {shape.corner.x + spine.x, shape.corner.y + spine.y};
  fill_ellipse(part, raster, visit);
  part = shape;
  (spine.x > 0 ? part.corner.x : part.corner.y) += width / 2;
  (spine.x > 0 ? part.size.x : part.size.y) -= width;
  fill_polygon(outline_of(part), raster, visit);
}

}  // namespace

std::int32_t Axis::first_from(double pixel) const {
  const double cell = std::ceil((pixel - origin) / step - 0.5);
  return cell > 0 ? static_cast<std::int32_t>(std::min<double>(cell, count)) : 0;
}

std::int32_t Axis::cell_at(double pixel) const {
  return static_cast<std::int32_t>(
      std::clamp<double>(std::floor((pixel - origin) / step), -kMaxMapSide, 2 * kMaxMapSide - 1));
}

void set_points(Shape& shape, std::vector<Pixels> points) {
  Pixels low = points.empty() ? Pixels{} : points.front();
  Pixels high = low;
  for (const Pixels point : points) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  shape.corner = low;
  shape.size = {high.x - low.x, high.y - low.y};
  shape.points = std::make_shared<const std::vector<Pixels>>(std::move(points));
}

Pixels middle_of(const Shape& shape) {
  return Placement(shape)({shape.corner.x + shape.size.x / 2, shape.corner.y + shape.size.y / 2});
}

ShapeCost cost_of(const Shape& shape, const Raster& raster) {
  const std::vector<Pixels> corners = outline_of(shape);
  ShapeCost cost{.steps = std::ssize(corners)};
  CellRange columns{raster.x.count, 0};
  CellRange rows{raster.y.count, 0};
  const auto include = [](CellRange& range, std::int32_t cell) {
    range = {std::min(range.begin, cell), std::max(range.end, cell)};
  };
  for (std::size_t i = 0; i < corners.size(); ++i) {
    cost.steps += rows_crossed(corners[i], corners[(i + 1) % corners.size()], raster.y).size();
    include(columns, raster.x.first_from(corners[i].x));
    include(rows, raster.y.first_from(corners[i].y));
  }
  cost.cells = columns.size() * rows.size();
  return cost;
}

void for_each_span(const Shape& shape, const Raster& raster, const SpanVisitor& visit) {
  if (shape.kind == ShapeKind::kRectangle || shape.kind == ShapeKind::kPolygon) {
    fill_polygon(outline_of(shape), raster, visit);
  } else if (shape.kind == ShapeKind::kEllipse) {
    fill_ellipse(shape, raster, visit);
  } else if (shape.kind == ShapeKind::kCapsule) {
    fill_capsule(shape, raster, visit);
  }
}

}  // namespace navsim::levels
