// The part of an NPC that the crowd sees: a disc, and what it means to do in this tick.
#pragma once

#include <cstdint>
#include <vector>

#include <navsim/types.hpp>

#include "grid/movement_class.hpp"
#include "math/columns.hpp"
#include "math/geometry.hpp"

namespace navsim {

/// How a body departs from the velocity that it wants, in shares of its speed.
struct Swerve {
  static constexpr float kWhole = 8192;

  std::int16_t dodge_x = 0;  ///< What it chose at its last look for collisions.
  std::int16_t dodge_y = 0;
  std::int16_t x = 0;  ///< What it has eased into so far.
  std::int16_t y = 0;

  [[nodiscard]] bool is_dodging() const { return (dodge_x | dodge_y) != 0; }

  static void fields(auto& self, auto& visit) {
    visit(self.dodge_x, Field("dodge.x"));
    visit(self.dodge_y, Field("dodge.y"));
    visit(self.x, Field("x"));
    visit(self.y, Field("y"));
  }
};

/// See math/columns.hpp.
struct Bodies {
  std::vector<NpcId> id;
  std::vector<Fixed> x, y;
  std::vector<std::int32_t> z;
  std::vector<Fixed> vx, vy;  ///< The distance really moved in the last tick.
  std::vector<Fixed> radius;
  std::vector<std::uint8_t> active;  ///< Only active bodies move, and are solid.
  std::vector<Swerve> swerve;

  [[nodiscard]] Row size() const { return static_cast<Row>(id.size()); }
  [[nodiscard]] Position position(Row row) const { return {x[row], y[row], z[row]}; }
  [[nodiscard]] MovementClass movement(Row row) const { return {width_for(radius[row])}; }
  [[nodiscard]] Vec2 velocity(Row row) const { return {in_cells(vx[row]), in_cells(vy[row])}; }

  static void fields(auto& self, auto& visit) {
    visit(self.id, observable("id"));
    visit(self.x, observable("pos.x", kFixedUnit));
    visit(self.y, observable("pos.y", kFixedUnit));
    visit(self.z, observable("pos.z"));
    visit(self.vx, observable("vel.x", kFixedPerTickUnit));
    visit(self.vy, observable("vel.y", kFixedPerTickUnit));
    visit(self.radius, observable("radius", kFixedUnit));
    visit(self.active, inner("active"));
    visit(self.swerve, inner("swerve"));
  }
};

/// The furthest that any speed takes a body in one tick, in cells.
inline constexpr float kLongestStep = 64;
/// How much further than its own speed contacts may carry a body in one tick, in cells.
inline constexpr float kMaxContactPush = 0.0625F;
/// An acceleration that no speed comes near.
inline constexpr float kUnlimitedAcceleration = 4 * kLongestStep;

/// What a body wants of one tick. Lengths are cells, and times ticks.
struct Intent {
  Vec2 preferred_velocity{0,
                          0};  ///< The velocity that it would take if alone. Only a body that wants one steers.
  float preferred_speed = 0;   ///< The length of `want`.
  float max_speed = 0;         ///< The longest step that it takes by itself.
  float max_travel = 0;        ///< The furthest that it may end up, pushes included. At least `limit`.
  float max_acceleration = 0;  ///< The greatest change of speed.
  float max_velocity_change = 0;  ///< The greatest change of velocity.
  float goal_distance = 0;        ///< The distance to its goal; what lies beyond is not worth dodging.
  float right_bias = 0;           ///< A share of `want` that it adds to its right, to work free of a throng.
  float inverse_mass = 0;         ///< Its share of a contact, beside the other's. Zero never moves.
};

/// Two bodies, the lower row first.
struct Pair {
  Row a = 0;
  Row b = 0;

  friend constexpr auto operator<=>(const Pair&, const Pair&) = default;
};

}  // namespace navsim
