// The shapes of a level's objects, and the cells whose centres they hold.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

namespace navsim::levels {

/// A point or a size, in the editor's pixels. y grows to the south.
struct Pixels {
  double x = 0;
  double y = 0;
};

enum class ShapeKind : std::uint8_t { kRectangle, kEllipse, kCapsule, kPolygon, kPolyline, kPoint };

struct Shape {
  ShapeKind kind = ShapeKind::kRectangle;
  Pixels origin{};
  double rotation = 0;  ///< Degrees clockwise, around `origin`.
  Pixels corner{};      ///< The north-west corner of its box before rotation, counted from `origin`.
  Pixels size{};        ///< Of that box.
  /// Of a polygon or a polyline, counted from `origin`. The instances of a template share them.
  std::shared_ptr<const std::vector<Pixels>> points{};
};

/// The cells from `begin` up to, but without, `end`.
struct CellRange {
  std::int32_t begin = 0;
  std::int32_t end = 0;

  [[nodiscard]] std::int64_t size() const { return end > begin ? end - begin : 0; }
};

/// The columns, or the rows, that are laid over a level.
struct Axis {
  double origin = 0;  ///< The pixel at which cell 0 begins.
  double step = 1;    ///< Pixels a cell.
  std::int32_t count = 0;

  [[nodiscard]] double centre(std::int32_t cell) const { return origin + (cell + 0.5) * step; }
  /// The first cell whose centre is at or past the pixel, from 0 to `count`.
  [[nodiscard]] std::int32_t first_from(double pixel) const;
  /// A centre on `low` counts and one on `high` does not, so two shapes that touch share no cell.
  [[nodiscard]] CellRange between(double low, double high) const { return {first_from(low), first_from(high)}; }
  /// The cell that holds the pixel. It may be off the map, but by no more than the side of the largest map.
  [[nodiscard]] std::int32_t cell_at(double pixel) const;
};

struct Raster {
  Axis x{};
  Axis y{};
};

/// Fits the shape's box around its points.
void set_points(Shape& shape, std::vector<Pixels> points);
/// The middle of its box, after rotation.
[[nodiscard]] Pixels middle_of(const Shape& shape);

/// Upper bounds on what for_each_span() does, which take only one step for each corner to work out.
struct ShapeCost {
  std::int64_t steps = 0;  ///< Corners, and crossings of the outline with a row.
  std::int64_t cells = 0;
};
[[nodiscard]] ShapeCost cost_of(const Shape& shape, const Raster& raster);

using SpanVisitor = std::function<void(std::int32_t row, CellRange columns)>;
/// Visits the cells whose centres the shape holds, in spans that are not empty but may overlap. A polygon is
/// filled by the even-odd rule. A point and a polyline hold none.
void for_each_span(const Shape& shape, const Raster& raster, const SpanVisitor& visit);

}  // namespace navsim::levels
