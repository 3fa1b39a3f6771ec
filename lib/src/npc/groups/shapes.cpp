#include "npc/groups/shapes.hpp"

#include <algorithm>
#include <tuple>

namespace navsim {
namespace {

/// The least whole number whose square is at least `count`.
std::int32_t side_for(std::size_t count) {
  std::size_t side = 1;
  while (side * side < count) {
    ++side;
  }
  return static_cast<std::int32_t>(side);
}

/// The points of a hexagonal lattice that are nearest the origin.
std::vector<Vec2> cluster(std::size_t count) {
  constexpr float kRowHeight = 0.8660254F;
  const std::int32_t reach = side_for(count) * 3 / 4 + 1;
  std::vector<std::tuple<std::int32_t, std::int32_t, std::int32_t>> points;
  for_each_cell({-reach, -reach, reach, reach},
                [&](Cell at) { points.emplace_back(at.x * at.x + at.x * at.y + at.y * at.y, at.y, at.x); });
  std::ranges::sort(points);
  std::vector<Vec2> slots;
  for (const auto& [squared, row, column] : std::span(points).first(count)) {
    slots.emplace_back(static_cast<float>(2 * column + row) / 2, static_cast<float>(row) * kRowHeight);
  }
  return slots;
}

/// Ranks one behind another, each centred. The first is `width` wide, and each next one `growth` wider.
std::vector<Vec2> ranks(std::size_t count, std::size_t width, std::size_t growth, Vec2 heading) {
  std::vector<Vec2> slots;
  for (std::size_t rank = 0; slots.size() < count; ++rank, width += growth) {
    const std::size_t files = std::min(width, count - slots.size());
    for (std::size_t file = 0; file < files; ++file) {
      const float aside = static_cast<float>(file) - static_cast<float>(files - 1) / 2;
      slots.push_back(right_of(heading) * aside - heading * static_cast<float>(rank));
    }
  }
  return slots;
}

std::vector<Vec2> uncentred(Formation formation, std::size_t count, Vec2 heading) {
  switch (formation) {
    case Formation::kBox:
      return ranks(count, side_for(count), 0, heading);
    case Formation::kLine:
      return ranks(count, count, 0, heading);
    case Formation::kColumn:
      return ranks(count, 2, 0, heading);
    case Formation::kWedge:
      return ranks(count, 1, 1, heading);
    default:
      return cluster(count);
  }
}

}  // namespace

std::vector<Vec2> slots_of(Formation formation, std::size_t count, Vec2 heading) {
  std::vector<Vec2> slots = uncentred(formation, count, heading);
  const Vec2 middle = mean_of(slots);
  for (Vec2& slot : slots) {
    slot -= middle;
  }
  return slots;
}

}  // namespace navsim
