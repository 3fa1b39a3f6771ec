#include "search/smoothing.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace navsim {
namespace {

/// A corner is moved this many cells less far than it could be, which leaves room to round it.
constexpr float kSlack = 0.5F;

/// Whether a corner may be moved or dropped. The ends of a link have to stay where they are.
bool is_movable(const Obstacles& obstacles, Position before, Position corner, Position after) {
  return obstacles.is_walked(before, corner) && obstacles.is_walked(corner, after);
}

struct StringPuller {
  const Obstacles& obstacles;
  bool counts_time;

  /// Whether the straight walk may replace the one by way of `corner`. `to_corner` keeps the time from `from`
  /// to `corner` for later calls, once it has been needed.
  [[nodiscard]] bool can_cut(Position from, Position corner, Position to,
                             std::optional<float>& to_corner) const {
    if (!obstacles.can_shortcut(from, to)) {
      return false;
    }
    if (!counts_time) {
      return true;
    }
    if (!to_corner) {
      to_corner = obstacles.walking_time(from, corner);
    }
    return obstacles.walking_time(from, to) <= 1.001F * (*to_corner + obstacles.walking_time(corner, to));
  }

  [[nodiscard]] std::vector<Position> without_needless_corners(std::span<const Position> points) const {
    std::vector<Position> kept{points.front()};
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
      std::optional<float> to_corner;
      if (!is_movable(obstacles, points[i - 1], points[i], points[i + 1]) ||
          !can_cut(kept.back(), points[i], points[i + 1], to_corner)) {
        kept.push_back(points[i]);
      }
    }
    kept.push_back(points.back());
    return kept;
  }

  /// Moves a corner along its segment toward `toward`, as far as the straight walk from `anchor` stays clear.
  [[nodiscard]] Position slid(Position anchor, Position corner, Position toward) const {
    const Vec2 run = between(corner, toward);
    const float span = length(run);
    float low = 0;
    float high = span;
    std::optional<float> to_corner;
    // This is a bisection whose first try is short, because most corners already hug a wall and cannot move.
    float along = 1;
    while (high - low > 1) {
      (can_cut(anchor, corner, moved(corner, run * (along / span)), to_corner) ? low : high) = along;
      along = (low + high) / 2;
    }
    const Position best = low > 0 ? moved(corner, run * ((low - kSlack) / span)) : corner;
    return best != corner && can_cut(anchor, corner, best, to_corner) ? best : corner;
  }
};

bool is_walkable(const Obstacles& obstacles, std::span<const Position> piece) {
  return std::ranges::adjacent_find(
             piece, [&](Position a, Position b) { return !obstacles.can_shortcut(a, b); }) == piece.end();
}

/// Divides a run into the fewest equal parts that are no longer than `longest`, and gives the first.
Vec2 first_part(Vec2 run, float longest) { return run / ::ceilf(std::max(length(run) / longest, 1.0F)); }

/// The points that Chaikin cutting makes of a corner at the origin, between `before` and `after`.
std::vector<Vec2> chaikin(Vec2 before, Vec2 after, std::int32_t rounds) {
  std::vector<Vec2> points{before, {0, 0}, after};
  std::vector<Vec2> cut;
  cut.reserve(18);  // The number of points after the most rounds allowed.
  for (std::int32_t round = 0; round < rounds; ++round) {
    cut.clear();
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
      cut.push_back(points[i] * 0.75F + points[i + 1] * 0.25F);
      cut.push_back(points[i] * 0.25F + points[i + 1] * 0.75F);
    }
    std::swap(points, cut);
  }
  return {points.begin() + 1, points.end() - 1};  // The outermost two belong to the corners beside it.
}

/// The points of a Catmull-Rom spline through a corner at the origin, from half way to `before` to half
/// way to `after`, where it joins the straight runs.
std::vector<Vec2> catmull_rom(Vec2 before, Vec2 after) {
  const float arm = 0.5F * std::min(length(before), length(after));
  const Vec2 in = unit(before) * arm;
  const Vec2 out = unit(after) * arm;
  const std::array<Vec2, 5> knots{in * 2.0F, in, {0, 0}, out, out * 2.0F};
  std::vector<Vec2> points{in};
  for (std::size_t i = 0; i < 2; ++i) {
    const Vec2 leaving = (knots.at(i + 2) - knots.at(i)) * 0.5F;
    const Vec2 arriving = (knots.at(i + 3) - knots.at(i + 1)) * 0.5F;
    for (const float t : {1.0F / 3, 2.0F / 3, 1.0F}) {
      const float s = 1 - t;
      points.push_back(knots.at(i + 1) * (s * s * (1 + 2 * t)) + knots.at(i + 2) * (t * t * (1 + 2 * s)) +
                       leaving * (t * s * s) - arriving * (t * t * s));
    }
  }
  return points;
}

/// The curve that replaces a corner. It is the widest of three sizes that clears the walls, or the corner
/// itself if none does.
std::vector<Position> rounded(const Obstacles& obstacles, Position before, Position corner, Position after,
                              const PathSettings& settings) {
  // Neither curve strays from the corner's runs by more than a quarter of their length.
  const auto longest = static_cast<float>(std::min(settings.longest_segment, 4 * settings.smoothing_shift));
  if (!is_movable(obstacles, before, corner, after) || longest < 0.01F) {
    return {corner};
  }
  const Vec2 back = first_part(between(corner, before), longest);
  const Vec2 on = first_part(between(corner, after), longest);
  std::vector<Position> piece;
  piece.reserve(16);
  for (const float size : {1.0F, 0.5F, 0.25F}) {
    piece.clear();
    for (const Vec2 point : settings.smoothing == Smoothing::kChaikin
                                ? chaikin(back * size, on * size, settings.smoothing_rounds)
                                : catmull_rom(back * size, on * size)) {
      piece.push_back(moved(corner, point));
    }
    if (is_walkable(obstacles, piece)) {
      return piece;
    }
  }
  return {corner};
}

}  // namespace

std::vector<Position> pull_string(const Obstacles& obstacles, std::span<const Position> points, PathCost cost) {
  if (points.size() < 3) {
    return {points.begin(), points.end()};
  }
  const StringPuller puller{
      obstacles, obstacles.terrain().path_cost(cost) == PathCost::kTime && !obstacles.terrain().is_even()};
  std::vector<Position> path = puller.without_needless_corners(points);
  bool shifted = false;
  for (std::size_t i = 1; i + 1 < path.size(); ++i) {
    if (is_movable(obstacles, path[i - 1], path[i], path[i + 1])) {
      const Position was = path[i];
      path[i] = puller.slid(path[i - 1], path[i], path[i + 1]);
      path[i] = puller.slid(path[i + 1], path[i], path[i - 1]);
      shifted = shifted || path[i] != was;
    }
  }
  return shifted ? puller.without_needless_corners(path) : path;
}

std::vector<Position> round_corners(const Obstacles& obstacles, std::span<const Position> points,
                                    const PathSettings& settings) {
  if (points.size() < 3 || settings.smoothing == Smoothing::kNone) {
    return {points.begin(), points.end()};
  }
  std::vector<Position> path{points.front()};
  for (std::size_t i = 1; i + 1 < points.size(); ++i) {
    const std::vector<Position> piece = rounded(obstacles, points[i - 1], points[i], points[i + 1], settings);
    path.insert(path.end(), piece.begin(), piece.end());
  }
  path.push_back(points.back());
  path.erase(std::ranges::unique(path).begin(), path.end());
  return path;
}

}  // namespace navsim
