// Plane geometry. Positions are subtracted as integers, and only the differences become floats. So rounding is
// the same anywhere on the map, and a scene behaves the same wherever it is placed.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

#include <navsim/types.hpp>

// glm's namespace is renamed. Otherwise the linker could pick the game's copy of a glm template, which may have
// been compiled with other floating-point flags.
#define glm navsim_glm  // NOLINT(readability-identifier-naming)
#include <glm/vec2.hpp>
#undef glm

namespace navsim {

/// A direction, or a difference in cells.
using Vec2 = navsim_glm::vec2;

inline constexpr float kCellsPerFixed = 1.0F / kCell;

[[nodiscard]] inline float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// Positive if `b` points to the right of `a`, as seen on the map.
[[nodiscard]] inline float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
[[nodiscard]] inline Vec2 right_of(Vec2 heading) { return {-heading.y, heading.x}; }
/// This calls the C function because std::sqrt is inline, and the linker could pick the game's copy of it.
[[nodiscard]] inline float root(float value) { return ::sqrtf(value); }
[[nodiscard]] inline float length(Vec2 v) { return root(dot(v, v)); }

/// The vector scaled to length 1. The zero vector stays zero.
[[nodiscard]] inline Vec2 unit(Vec2 v) {
  const float size = length(v);
  return size > 0 ? v / size : Vec2{0, 0};
}

/// The vector, shortened to `longest` if it is longer.
[[nodiscard]] inline Vec2 capped(Vec2 v, float longest) {
  return dot(v, v) > longest * longest ? v * (longest / length(v)) : v;
}

/// There is at least one point.
[[nodiscard]] inline Vec2 mean_of(std::span<const Vec2> points) {
  double east = 0;
  double south = 0;
  for (const Vec2 point : points) {
    east += point.x;
    south += point.y;
  }
  const auto count = static_cast<double>(points.size());
  return {static_cast<float>(east / count), static_cast<float>(south / count)};
}

[[nodiscard]] inline float in_cells(Fixed length) { return static_cast<float>(length) * kCellsPerFixed; }

/// Converts cells to fixed point. Halves round away from zero, so that mirrored scenes stay mirrored. `cells`
/// must be between -32,768 and 32,768.
[[nodiscard]] inline Fixed in_fixed(float cells) {
  return static_cast<Fixed>(cells * kCell + ::copysignf(0.5F, cells));
}

[[nodiscard]] inline Vec2 between(Position from, Position to) {
  return {in_cells(to.x - from.x), in_cells(to.y - from.y)};
}
/// The straight-line distance in cells, ignoring levels.
[[nodiscard]] inline float distance(Position from, Position to) { return length(between(from, to)); }

[[nodiscard]] inline Position moved(Position from, Vec2 by) {
  return {from.x + in_fixed(by.x), from.y + in_fixed(by.y), from.z};
}

/// The squared distance in Fixed units, ignoring levels. It is exact for any two points.
[[nodiscard]] constexpr std::int64_t squared_distance(Position a, Position b) {
  const std::int64_t dx = std::int64_t{a.x} - b.x;
  const std::int64_t dy = std::int64_t{a.y} - b.y;
  return dx * dx + dy * dy;
}

/// Whether two points are on the same level and at most `reach` apart.
[[nodiscard]] constexpr bool is_within(Position a, Position b, Fixed reach) {
  return a.z == b.z && squared_distance(a, b) <= std::int64_t{reach} * reach;
}

/// The point nearest the origin on the segment from `start` to `start + run`.
[[nodiscard]] inline Vec2 nearest_on_segment(Vec2 start, Vec2 run) {
  const float squared = dot(run, run);
  return squared > 0 ? start + run * std::clamp(-dot(start, run) / squared, 0.0F, 1.0F) : start;
}

/// The cells that a body covers anywhere in the box from `a` to `b`. Just touching one is not covering it.
[[nodiscard]] constexpr Area cells_under(Position a, Position b, Fixed radius) {
  return {cell_of(std::min(a.x, b.x) - radius + 1), cell_of(std::min(a.y, b.y) - radius + 1),
          cell_of(std::max(a.x, b.x) + radius - 1), cell_of(std::max(a.y, b.y) + radius - 1), a.z};
}

[[nodiscard]] constexpr bool overlap(const Area& a, const Area& b) {
  return a.z == b.z && a.x0 <= b.x1 && b.x0 <= a.x1 && a.y0 <= b.y1 && b.y0 <= a.y1;
}

[[nodiscard]] constexpr Area area_of(Cell cell) { return {cell.x, cell.y, cell.x, cell.y, cell.z}; }

/// Whether `test` holds for any cell of the area. Cells are tried in row order, up to the first that passes.
template <class Test>
bool any_cell(const Area& area, const Test& test) {
  for (std::int32_t y = area.y0; y <= area.y1; ++y) {
    for (std::int32_t x = area.x0; x <= area.x1; ++x) {
      if (test(Cell{x, y, area.z})) {
        return true;
      }
    }
  }
  return false;
}

template <class Visit>
void for_each_cell(const Area& area, const Visit& visit) {
  any_cell(area, [&](Cell cell) {
    visit(cell);
    return false;
  });
}

/// The vector from the nearest point of a cell to `point`. It is zero inside the cell.
[[nodiscard]] inline Vec2 away_from(Cell cell, Position point) {
  const Fixed dx = point.x - cell.x * kCell;
  const Fixed dy = point.y - cell.y * kCell;
  return {in_cells(dx - std::clamp(dx, -kCell / 2, kCell / 2)),
          in_cells(dy - std::clamp(dy, -kCell / 2, kCell / 2))};
}

}  // namespace navsim
