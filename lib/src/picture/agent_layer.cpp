#include <algorithm>
#include <numbers>

#include "picture/layers.hpp"

namespace navsim::toolkit {
namespace {

/// With more NPCs than this in the picture, bubbles or paths would hide them.
constexpr std::size_t kMostBubbles = 60;
constexpr std::size_t kMostPaths = 2000;

void mark_goal(Picture& picture, Position goal) {
  if (const Projection& projection = picture.projection(); projection.shows(goal)) {
    picture.draw_symbol("destination", projection.at(goal), projection.scale());
  }
}

void draw_remaining_path(Picture& picture, const NpcState& npc, RemainingPath path) {
  path.corners.insert(path.corners.begin(), npc.pos);
  picture.draw_polyline(path.corners, 1.5, picture.paint(palette::kNpc, 0.35));
  if (path.goal) {
    mark_goal(picture, *path.goal);
  }
}

std::string bubble_text(const NpcState& npc, const std::string& name) {
  const std::string doing = npc.stuck ? "stuck" : activity_caption(npc.activity, !name.empty());
  return name + (name.empty() || doing.empty() ? "" : " · ") + doing;
}

void draw_npc(Picture& picture, const NpcState& npc, const NpcLabel& label, bool with_bubble) {
  const Point at = picture.projection().at(npc.pos);
  const double radius = std::max(1.5, to_cells(npc.radius) * picture.projection().scale());
  const double radians = (1.0 * npc.facing - label.angle_offset) * std::numbers::pi / 180'000;
  if (label.flies) {
    picture.draw_symbol("flier", at, radius, radians);
  }
  picture.draw_symbol(name_of(mood_of(npc)), at, radius, radians);
  if (label.player) {
    picture.draw_shape(shapes().at("player"), at, radius);
  }
  if (!with_bubble) {
    return;
  }
  picture.add_body(Box::around(at, radius));
  if (std::string text = bubble_text(npc, label.name); !text.empty()) {
    picture.add_label({std::move(text),
                       {{at.x, at.y - radius - 12}, {at.x, at.y + radius + 12}},
                       Label::Style::kBubble,
                       npc.stuck ? palette::kStuck : palette::kText,
                       !label.name.empty()});
  }
}

}  // namespace

void draw_agents(Picture& picture, const FrameView& view, bool with_paths) {
  const Projection& projection = picture.projection();
  std::vector<NpcState> npcs = npcs_in(view.frame);
  std::erase_if(npcs, [&](const NpcState& npc) { return !projection.shows(npc.pos, to_cells(npc.radius)); });
  if (with_paths && npcs.size() <= kMostPaths) {
    for (const NpcState& npc : npcs) {
      draw_remaining_path(picture, npc, view.path(npc));
    }
  }
  for (const BugState& bug : bugs_in(view.frame)) {
    if (projection.shows(position_of(bug))) {
      picture.draw_symbol("bug", projection.at(position_of(bug)),
                          std::max(1.5, kBugRadius * projection.scale()), 0, bug.colour);
    }
  }
  std::ranges::stable_partition(npcs, [](const NpcState& npc) { return !npc.stuck; });
  std::ranges::stable_partition(npcs, [&](const NpcState& npc) { return !view.label(npc.id).flies; });
  for (const NpcState& npc : npcs) {
    draw_npc(picture, npc, view.label(npc.id), npcs.size() <= kMostBubbles);
  }
}

void draw_path(Picture& picture, const PathQuery& query, const Path& path) {
  const Projection& projection = picture.projection();
  std::vector<Position> positions;
  positions.reserve(path.waypoints.size());
  for (const Cell cell : path.waypoints) {
    positions.push_back(standing_on(cell, to_fixed(query.radius)));
  }
  const Paint paint = picture.paint(path.status == PathStatus::kComplete ? palette::kNpc : palette::kStuck);
  picture.draw_polyline(positions, 2 * query.radius * projection.scale(), {paint.rgb, 0.15});
  picture.draw_polyline(positions, 2.5, paint);
  for (const Position corner : positions) {
    picture.canvas().disc(projection.at(corner), std::clamp(projection.scale() / 6, 1.0, 4.0), paint);
  }
  mark_goal(picture, centre_of(query.to));
  const auto draw_start = [&picture, paint](Point at) { picture.canvas().disc(at, 6, paint); };
  draw_start(projection.at(positions.empty() ? centre_of(query.from) : positions.front()));
  picture.add_to_legend("start", draw_start);
}

}  // namespace navsim::toolkit
