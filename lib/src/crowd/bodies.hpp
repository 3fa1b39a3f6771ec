// The part of an NPC that the crowd simulation sees: a disc, and how it wants to move in this tick.
#pragma once

#include <cstdint>
#include <vector>

#include <navsim/setup.hpp>
#include <navsim/types.hpp>

#include "grid/movement_class.hpp"
#include "math/columns.hpp"
#include "math/geometry.hpp"

namespace navsim {

/// How far a body turns aside from its preferred velocity to avoid others. The vectors are fractions of its
/// preferred speed, with kWhole for 1.
struct Swerve {
  static constexpr float kWhole = 8192;

  std::int16_t dodge_x = 0;  ///< The dodge that it chose at its last check for collisions.
  std::int16_t dodge_y = 0;
  std::int16_t x = 0;  ///< The swerve in effect, which follows the dodge gradually.
  std::int16_t y = 0;

  [[nodiscard]] bool is_dodging() const { return (dodge_x | dodge_y) != 0; }

  static void fields(auto& self, auto& visit) {
    visit(self.dodge_x, Field("dodge.x"));
    visit(self.dodge_y, Field("dodge.y"));
    visit(self.x, Field("x"));
    visit(self.y, Field("y"));
  }
};

/// Bodies collide only within their layer. The values after these are the layers that roles name.
enum class Layer : std::uint8_t { kGround, kNone, kAir };
inline constexpr std::size_t kMostLayers = 16;

/// A body that is this many times as heavy as another is a giant to it.
inline constexpr float kGiantMass = 8;

struct Mass {
  float value = 1;

  static void fields(auto& self, auto& visit) { visit(self.value, Field("value").in(kMinMass / 2, kMaxMass)); }
};

/// The bodies as a structure of arrays, with one row for each NPC. See math/columns.hpp.
struct Bodies {
  std::vector<NpcId> id;
  std::vector<Fixed> x, y;
  std::vector<std::int32_t> z;
  std::vector<Fixed> vx, vy;  ///< The distance actually moved in the last tick.
  std::vector<Fixed> radius;
  std::vector<std::uint8_t> active;  ///< A body that is not active neither moves nor collides.
  std::vector<Swerve> swerve;
  std::vector<TerrainId> terrain;
  std::vector<Layer> layer;
  std::vector<Mass> mass;

  [[nodiscard]] Row size() const { return static_cast<Row>(id.size()); }
  [[nodiscard]] Position position(Row row) const { return {x[row], y[row], z[row]}; }
  [[nodiscard]] MovementClass movement(Row row) const { return {width_for(radius[row]), terrain[row]}; }
  [[nodiscard]] bool can_collide(Row a, Row b) const {
    return layer[a] == layer[b] && layer[a] != Layer::kNone;
  }
  /// Whether `a` is so much heavier that `b` cannot move it at all.
  [[nodiscard]] bool outweighs(Row a, Row b) const { return mass[a].value >= kGiantMass * mass[b].value; }
  [[nodiscard]] Vec2 velocity(Row row) const { return {in_cells(vx[row]), in_cells(vy[row])}; }

  static void fields(auto& self, auto& visit) {
    visit(self.id, observable("id"));
    visit(self.x, observable("pos.x", kFixedUnit));
    visit(self.y, observable("pos.y", kFixedUnit));
    visit(self.z, observable("pos.z"));
    visit(self.vx, observable("vel.x", kFixedPerTickUnit));
    visit(self.vy, observable("vel.y", kFixedPerTickUnit));
    visit(self.radius, observable("radius", kFixedUnit).input());
    visit(self.active, inner("active"));
    visit(self.swerve, inner("swerve"));
    visit(self.terrain, inner("terrain").since(3).input());
    visit(self.layer, inner("layer").since(3).in(0, kMostLayers - 1).input());
    visit(self.mass, inner("mass").since(3).input());
  }
};

/// The furthest that any speed takes a body in one tick, in cells.
inline constexpr float kLongestStep = 64;
/// How much further than its own speed contacts may carry a body in one tick, in cells.
inline constexpr float kMaxContactPush = 0.0625F;
/// An acceleration so high that it never limits a body.
inline constexpr float kUnlimitedAcceleration = 4 * kLongestStep;

/// How a body wants to move in one tick, and its limits. Lengths are in cells, and times in ticks.
struct Intent {
  /// The velocity that it would take if it were alone. A body with none does not steer.
  Vec2 preferred_velocity{0, 0};
  float preferred_speed = 0;   ///< The length of `preferred_velocity`.
  float max_speed = 0;         ///< The longest step that it takes by itself.
  float max_travel = 0;        ///< The furthest that it may move, pushes included. It is at least `max_speed`.
  float max_acceleration = 0;  ///< The greatest change of speed.
  float max_velocity_change = 0;  ///< The greatest change of velocity.
  float goal_distance = 0;        ///< The length of path that it has left.
  float dodge_within = 0;         ///< It does not dodge a collision that lies further off than this.
  /// Two bodies in contact are moved apart in proportion to this. A body with zero is never pushed.
  float inverse_mass = 0;
};

/// Two bodies, the lower row first.
struct Pair {
  Row a = 0;
  Row b = 0;

  friend constexpr auto operator<=>(const Pair&, const Pair&) = default;
};

}  // namespace navsim
