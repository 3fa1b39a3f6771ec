// How long a walk would take with nobody else in the world. Simulating each walk a second time would double the
// cost of a run, so this moves a point along the path by the rules of speed that the manual gives.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <navsim/world.hpp>

#include "replay/ground_rules.hpp"

namespace navsim {

/// In cells, and ignoring the levels.
[[nodiscard]] double ground_distance(Position a, Position b);

/// An NPC at the start of a path.
struct Departure {
  std::vector<Position> points{};  ///< Where it stands, then its corners.
  Fixed vel_x = 0;
  Fixed vel_y = 0;
  Fixed speed = 0;
  Fixed radius = 0;
  Fixed stamina = 0;
  Fixed within = 0;  ///< It has arrived this near the last point.
  Urgency urgency = Urgency::kNone;
  Mover mover = Mover::kSmooth;
  std::string role{};

  static void fields(auto& self, auto& visit) {
    visit(self.points, Field("points"));
    visit(self.vel_x, Field("vel_x"));
    visit(self.vel_y, Field("vel_y"));
    visit(self.speed, Field("speed"));
    visit(self.radius, Field("radius"));
    visit(self.stamina, Field("stamina"));
    visit(self.within, Field("within"));
    visit(self.urgency, Field("urgency"));
    visit(self.mover, Field("mover"));
    visit(self.role, Field("role"));
  }
};

struct LoneWalk {
  double ticks = 0;
  double cells = 0;
};

/// A world's cells, doors and links, as they bear on speed.
class Ground {
 public:
  /// Call it in each tick before the other methods. `has_new_fixtures` if a door was added or removed, or a
  /// link changed.
  void follow(const World& world, bool has_new_fixtures);

  [[nodiscard]] const World& world() const { return *world_; }
  /// Outside the map is wall.
  [[nodiscard]] char at(Cell cell) const;
  /// Null if there is none.
  [[nodiscard]] const Door* door_at(Cell cell) const;
  /// For a heading of length 1. Ground that the role cannot be on counts as floor.
  [[nodiscard]] double speed_factor(const Role& role, char symbol, double east, double south) const;
  [[nodiscard]] const Role& role_of(const Departure& departure) const {
    return role_among(world_->roles(), departure.role);
  }
  [[nodiscard]] const LinkTimes& links() const { return links_; }

 private:
  [[nodiscard]] std::size_t index_of(Cell cell) const;

  const World* world_ = nullptr;
  const Map* map_ = nullptr;
  LinkTimes links_;
  std::vector<std::pair<std::size_t, std::size_t>> doors_;  ///< Each door's cell and place in doors(), sorted.
};

/// The speed must be above zero.
[[nodiscard]] LoneWalk walk_alone(const Ground& ground, const Departure& departure);

}  // namespace navsim
