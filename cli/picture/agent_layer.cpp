#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "picture/layers.hpp"

namespace navsim::cli {
namespace {

/// With more NPCs in sight, bubbles would hide them.
constexpr std::size_t kMostBubbles = 60;
constexpr std::size_t kMostCourses = 2000;

enum class Mood : std::uint8_t { kWalking, kAtRest, kSprinting, kStuck, kInactive };
constexpr auto names_of(Mood /*tag*/) {
  return spellings("under way", "at rest", "sprinting", "stuck", "inactive");
}

Mood mood_of(const NpcState& npc) {
  if (npc.activity == Activity::kInactive || npc.activity == Activity::kOffline) {
    return Mood::kInactive;
  }
  if (npc.stuck || npc.sprinting) {
    return npc.stuck ? Mood::kStuck : Mood::kSprinting;
  }
  return is_under_way(npc) ? Mood::kWalking : Mood::kAtRest;
}

void draw_body(const Picture& picture, Point centre, double radius, double radians, Mood mood) {
  Canvas& canvas = picture.canvas();
  const auto at = [&](double ahead, double right) {
    return Point{centre.x + radius * (ahead * std::cos(radians) + right * std::sin(radians)),
                 centre.y + radius * (right * std::cos(radians) - ahead * std::sin(radians))};
  };
  const std::array paints{picture.paint(ink::kNpc), picture.paint(ink::kNpc, 0.55), picture.paint(ink::kSprint),
                          picture.paint(ink::kStuck), picture.paint(ink::kMark, 0.5)};
  const Paint paint = paints.at(static_cast<std::size_t>(mood));
  if (mood == Mood::kStuck) {
    canvas.ring(centre, 1.25 * radius + 2, 2, paint);
  } else if (mood == Mood::kSprinting) {
    for (const double side : {-0.45, 0.45}) {
      canvas.line(std::array{at(-1.15, side), at(-1.9, side)}, std::max(1.0, radius / 5), paint);
    }
  }
  canvas.disc(centre, 0.94 * radius, paint);
  if (radius >= 3) {
    canvas.polygon(std::array{at(0.84, 0), at(-0.2, 0.34), at(-0.2, -0.34)}, picture.paint(ink::kFloor));
  }
}

void draw_bug(const Picture& picture, Point at, double reach) {
  picture.canvas().polygon(std::array{Point{at.x, at.y - reach}, Point{at.x + reach, at.y},
                                      Point{at.x, at.y + reach}, Point{at.x - reach, at.y}},
                           picture.paint(ink::kBug));
}

void draw_goal(const Picture& picture, Point at, double radius) {
  picture.canvas().ring(at, radius, 1.5, picture.paint(ink::kNpc, 0.8));
  picture.canvas().disc(at, radius / 3, picture.paint(ink::kNpc, 0.8));
}

void mark_goal(Picture& picture, Position goal) {
  if (picture.projection().shows(goal)) {
    draw_goal(picture, picture.projection().at(goal),
              std::clamp(0.28 * picture.projection().scale(), 3.0, 9.0));
    picture.add_to_legend("destination", [&picture](Point at) { draw_goal(picture, at, 6); });
  }
}

void draw_course(Picture& picture, const NpcState& npc, Course course) {
  course.corners.insert(course.corners.begin(), npc.pos);
  picture.draw_way(course.corners, 1.5, picture.paint(ink::kNpc, 0.35));
  if (course.goal && is_under_way(npc)) {
    mark_goal(picture, *course.goal);
  }
}

/// Its name, and what it is doing unless its body says so.
std::string bubble_text(const NpcState& npc, const std::string& name) {
  const bool is_plain = npc.activity == Activity::kIdle || npc.activity == Activity::kWalking ||
                        (name.empty() && npc.activity == Activity::kWandering);
  std::string doing(is_plain ? "" : name_of(npc.activity));
  std::ranges::replace(doing, '_', ' ');
  doing = npc.stuck ? "stuck" : doing;
  return name + (name.empty() || doing.empty() ? "" : " · ") + doing;
}

void draw_npc(Picture& picture, const NpcState& npc, const NpcLabel& label, bool with_bubble) {
  const Point at = picture.projection().at(npc.pos);
  const double radius = std::max(1.5, to_cells(npc.radius) * picture.projection().scale());
  const Mood mood = mood_of(npc);
  draw_body(picture, at, radius, (1.0 * npc.facing - label.angle_offset) * std::numbers::pi / 180'000, mood);
  picture.add_to_legend(name_of(mood),
                        [&picture, mood](Point there) { draw_body(picture, there, 6, 0, mood); });
  if (label.player) {
    picture.canvas().ring(at, radius, 2, picture.paint(ink::kText));
  }
  if (!with_bubble) {
    return;
  }
  picture.add_body(Box{at.x, at.y, at.x, at.y}.grown(radius));
  if (std::string text = bubble_text(npc, label.name); !text.empty()) {
    picture.add_label({std::move(text),
                       {{at.x, at.y - radius - 12}, {at.x, at.y + radius + 12}},
                       Label::Style::kBubble,
                       npc.stuck ? ink::kStuck : ink::kText,
                       !label.name.empty()});
  }
}

}  // namespace

void draw_agents(Picture& picture, const Shot& shot, bool courses) {
  const Projection& projection = picture.projection();
  std::vector<NpcState> npcs = npcs_in(shot.frame);
  std::erase_if(npcs, [&](const NpcState& npc) { return !projection.shows(npc.pos, to_cells(npc.radius)); });
  if (courses && npcs.size() <= kMostCourses) {
    for (const NpcState& npc : npcs) {
      draw_course(picture, npc, shot.course(npc));
    }
  }
  for (const BugState& bug : bugs_in(shot.frame)) {
    if (projection.shows(position_of(bug))) {
      draw_bug(picture, projection.at(position_of(bug)), std::max(1.5, 0.4 * projection.scale()));
      picture.add_to_legend("bug", [&picture](Point at) { draw_bug(picture, at, 7); });
    }
  }
  std::ranges::stable_partition(npcs, [](const NpcState& npc) { return !npc.stuck; });
  for (const NpcState& npc : npcs) {
    draw_npc(picture, npc, shot.label(npc.id), npcs.size() <= kMostBubbles);
  }
}

void draw_path(Picture& picture, const PathQuery& query, const Path& path) {
  const Projection& projection = picture.projection();
  std::vector<Position> way;
  way.reserve(path.waypoints.size());
  for (const Cell cell : path.waypoints) {
    way.push_back(standing_on(cell, to_fixed(query.radius)));
  }
  const Paint paint = picture.paint(path.status == PathStatus::kComplete ? ink::kNpc : ink::kStuck);
  picture.draw_way(way, 2 * query.radius * projection.scale(), {paint.rgb, 0.15});
  picture.draw_way(way, 2.5, paint);
  for (const Position corner : way) {
    picture.canvas().disc(projection.at(corner), std::clamp(projection.scale() / 6, 1.0, 4.0), paint);
  }
  mark_goal(picture, centre_of(query.to));
  const auto draw_start = [&picture, paint](Point at) { picture.canvas().disc(at, 6, paint); };
  draw_start(projection.at(way.empty() ? centre_of(query.from) : way.front()));
  picture.add_to_legend("start", draw_start);
}

}  // namespace navsim::cli
