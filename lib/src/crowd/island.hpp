// Contacts among one group of bodies that could touch in this tick. An island is solved by itself, pair
// after pair in id order, with as many sub-steps and passes as it needs. So nothing depends on where on
// the map it lies, on bodies elsewhere, or on which thread takes it.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <navsim/settings.hpp>

#include "crowd/bodies.hpp"
#include "crowd/steering.hpp"
#include "grid/obstacles.hpp"

namespace navsim {

/// Bodies rest this near, as a share of their summed radii, without being parted. It lets a crowd stop.
inline constexpr float kRestingGap = 0.985F;

/// The surroundings of a tick's moves.
struct StaticObstacles {
  const Grid& grid;
  const std::function<Obstacles(Row)>& obstacles_of;

  /// Where a body's move from `from` toward `to` ends.
  [[nodiscard]] Position slide(const Bodies& bodies, Row row, Position from, Position to) const;
};

struct ContactJob {
  const Bodies& bodies;  ///< Still where the tick found them.
  std::span<const Intent> intents;
  StaticObstacles walls;
  const CrowdSettings& settings;
  std::uint64_t seed;
  Tick tick;
  std::span<const Step> tried;      ///< By row: what steering asked for.
  std::span<Step> made;             ///< By row: what walls allow, and afterwards what contacts do.
  std::span<std::uint32_t> places;  ///< By row: scratch for an island's own numbering.
};

class IslandSolver {
 public:
  /// `pairs` is sorted. Those that pressed on each other are added to `touches`.
  void solve(const ContactJob& job, std::span<const Pair> pairs, std::vector<Pair>& touches);

 private:
  struct Body {
    Row row = 0;
    Position start;
    Position safe;      ///< Its last place that was checked against the walls.
    Vec2 at{0, 0};      ///< From `start`, in cells.
    Vec2 step{0, 0};    ///< In one sub-step.
    Vec2 before{0, 0};  ///< `at`, when the sub-step began.
    float max_travel = 0;
    bool near_walls = false;
    bool is_dirty = false;  ///< Pushed since it was last confined.
  };
  struct Contact {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    Vec2 apart{0, 0};  ///< From a's start to b's.
    float gap = 0;     ///< The distance that the pair is held to.
    float least = 0;   ///< The distance that it is sure to keep.
    float share = 0;   ///< Of each correction, that `a` takes.
    bool pressed = false;
  };

  void gather(const ContactJob& job, std::span<const Pair> pairs);
  void nudge_stacked(const ContactJob& job);
  void sub_step(const ContactJob& job);
  [[nodiscard]] float solve_contacts();
  static void confine(const ContactJob& job, Body& body);
  void revert_penetrations();

  std::vector<Body> bodies_;
  std::vector<Contact> contacts_;
  std::int32_t sub_steps_ = 1;
};

}  // namespace navsim
