// Plane geometry. Differences are taken in integers and worked on in float, so that a scene behaves the
// same anywhere on the map.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <navsim/types.hpp>

// Under its own name the linker could pick a host's copy of a glm template, compiled with other flags.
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
/// The C function, as std::sqrt is a template-like inline that a host could also supply.
[[nodiscard]] inline float root(float value) { return ::sqrtf(value); }
[[nodiscard]] inline float length(Vec2 v) { return root(dot(v, v)); }

/// Zero stays zero.
[[nodiscard]] inline Vec2 unit(Vec2 v) {
  const float size = length(v);
  return size > 0 ? v / size : Vec2{0, 0};
}

[[nodiscard]] inline Vec2 capped(Vec2 v, float longest) {
  return dot(v, v) > longest * longest ? v * (longest / length(v)) : v;
}

[[nodiscard]] inline float in_cells(Fixed length) { return static_cast<float>(length) * kCellsPerFixed; }

/// Halves round away from zero, so mirrored scenes stay mirrored. `cells` is under 32,768 in size.
[[nodiscard]] inline Fixed in_fixed(float cells) {
  return static_cast<Fixed>(cells * kCell + ::copysignf(0.5F, cells));
}

[[nodiscard]] inline Vec2 between(Position from, Position to) {
  return {in_cells(to.x - from.x), in_cells(to.y - from.y)};
}
/// As the crow flies, whatever the levels.
[[nodiscard]] inline float distance(Position from, Position to) { return length(between(from, to)); }

[[nodiscard]] inline Position moved(Position from, Vec2 by) {
  return {from.x + in_fixed(by.x), from.y + in_fixed(by.y), from.z};
}

/// Exact, for any two points: the square of their distance in Fixed units.
[[nodiscard]] constexpr std::int64_t squared_distance(Position a, Position b) {
  const std::int64_t dx = std::int64_t{a.x} - b.x;
  const std::int64_t dy = std::int64_t{a.y} - b.y;
  return dx * dx + dy * dy;
}

/// On one level, and no further apart than `reach`.
[[nodiscard]] constexpr bool is_within(Position a, Position b, Fixed reach) {
  return a.z == b.z && squared_distance(a, b) <= std::int64_t{reach} * reach;
}

/// From the origin to the nearest point of the segment that starts at `start` and runs along `run`.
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

/// Whether `test` holds for a cell of the area; asked in row order, and no further once it does.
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

/// From the nearest point of a cell to `point`; zero inside it.
[[nodiscard]] inline Vec2 away_from(Cell cell, Position point) {
  const Fixed dx = point.x - cell.x * kCell;
  const Fixed dy = point.y - cell.y * kCell;
  return {in_cells(dx - std::clamp(dx, -kCell / 2, kCell / 2)),
          in_cells(dy - std::clamp(dy, -kCell / 2, kCell / 2))};
}

}  // namespace navsim
