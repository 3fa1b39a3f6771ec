#include "picture/trails.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace navsim::toolkit {

void Trails::add(const Frame& frame) {
  constexpr std::size_t kMostPoints = 4'000'000;
  std::set<NpcId> jumped;
  for (const Event& event : frame.events) {
    if (const std::optional<NpcId> npc = jumper_of(event)) {
      jumped.insert(*npc);
    }
  }
  for (const NpcState& npc : npcs_in(frame)) {
    extend(npcs_[npc.id], frame.tick, npc.pos, npc.sprinting ? Kind::kSprint : Kind::kWalk,
           jumped.contains(npc.id));
  }
  for (const BugState& bug : bugs_in(frame)) {
    extend(bugs_[bug.id], frame.tick, position_of(bug), Kind::kBug, false);
  }
  if (points_ > kMostPoints) {
    coarsen();
  }
}

void Trails::extend(Head& head, Tick tick, Position at, Kind kind, bool is_jump) {
  if (!projection_->shows(at)) {
    return;
  }
  const bool goes_on = !is_jump && head.tick == tick - 1;
  if (!goes_on || trails_[head.trail].kind != kind) {
    if (goes_on) {
      trails_[head.trail].positions.push_back(at);
    }
    head.trail = trails_.size();
    trails_.push_back({kind, {at}});
  }
  std::vector<Position>& positions = trails_[head.trail].positions;
  const Point from = projection_->at(positions.back());
  if (const Point to = projection_->at(at); std::abs(to.x - from.x) + std::abs(to.y - from.y) >= spacing_) {
    positions.push_back(at);
    ++points_;
  }
  head.tick = tick;
}

/// Keeps every other point, so that a long run needs no more memory than a short one.
void Trails::coarsen() {
  for (Trail& trail : trails_) {
    std::vector<Position> kept;
    for (std::size_t i = 0; i + 1 < trail.positions.size(); i += 2) {
      kept.push_back(trail.positions[i]);
    }
    kept.push_back(trail.positions.back());
    trail.positions = std::move(kept);
  }
  points_ /= 2;
  spacing_ *= 2;
}

void Trails::draw(Picture& picture) const {
  constexpr std::array kInks{palette::kNpc, palette::kSprint, palette::kBug};
  constexpr auto kNames = spellings("trail", "sprinted", "bug's trail");
  // The more agents there are, the fainter each trail is, so that busy routes stand out.
  const double opacity =
      std::clamp(3 / std::sqrt(1.0 + static_cast<double>(npcs_.size() + bugs_.size())), 0.08, 0.7);
  const double width = std::clamp(projection_->scale() / 10, 1.0, 2.5);
  for (const Trail& trail : trails_) {
    const auto kind = static_cast<std::size_t>(trail.kind);
    picture.draw_polyline(trail.positions, width, picture.paint(kInks.at(kind), opacity));
    picture.add_to_legend(kNames.at(kind), [&picture, paint = picture.paint(kInks.at(kind))](Point at) {
      picture.canvas().line(std::array{Point{at.x - 6, at.y}, Point{at.x + 6, at.y}}, 2, paint);
    });
  }
}

}  // namespace navsim::toolkit
