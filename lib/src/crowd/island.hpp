// The contact solver for one island: a group of bodies that could touch in this tick. It corrects positions
// pair by pair in id order, as in position-based dynamics, with as many sub-steps and passes as that island
// needs. So the result does not depend on where the island lies, on bodies elsewhere, or on which thread solves
// it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <navsim/settings.hpp>

#include "crowd/bodies.hpp"
#include "crowd/steering.hpp"
#include "crowd/wall_slider.hpp"

namespace navsim {

/// Two bodies are not pushed apart until they are nearer than this fraction of their summed radii. The slack
/// lets a crowd come to rest.
inline constexpr float kRestingGap = 0.985F;

struct ContactJob {
  const Bodies& bodies;  ///< The bodies are still where they were at the start of the tick.
  std::span<const Intent> intents;
  StaticObstacles walls;
  const CrowdSettings& settings;
  std::uint64_t seed;
  Tick tick;
  std::span<const Step> tried;      ///< By row: the step that steering asked for.
  std::span<Step> made;             ///< By row: the step that walls allow. The solver corrects it for contacts.
  std::span<std::uint32_t> places;  ///< By row: scratch memory for each body's index within its island.
};

class IslandSolver {
 public:
  /// `pairs` must be sorted. The pairs that pressed on each other are added to `pressed`.
  void solve(const ContactJob& job, std::span<const Pair> pairs, std::vector<Pair>& pressed);

 private:
  struct Body {
    Row row = 0;
    Position start;
    Position safe;      ///< Its last place that was checked against the walls.
    Vec2 at{0, 0};      ///< Its offset from `start`, in cells.
    Vec2 step{0, 0};    ///< How far it tries to move in one sub-step.
    Vec2 before{0, 0};  ///< `at`, when the sub-step began.
    float max_travel = 0;
    bool near_walls = false;
    bool is_dirty = false;  ///< Whether it has moved since it was last confined.
  };
  struct Contact {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    Vec2 apart{0, 0};  ///< From a's start to b's.
    float gap = 0;     ///< The distance that the solver aims for.
    float least = 0;   ///< The distance that is guaranteed, by reverting moves if need be.
    float share = 0;   ///< The fraction of each correction that `a` takes.
    bool pressed = false;
  };

  void gather(const ContactJob& job, std::span<const Pair> pairs);
  /// Gives a random step to one of two bodies on exactly the same spot, as they have no direction to part in.
  void nudge_stacked(const ContactJob& job);
  void sub_step(const ContactJob& job);
  [[nodiscard]] float solve_contacts();
  void confine_dirty(const ContactJob& job);
  void revert_penetrations();

  std::vector<Body> bodies_;
  std::vector<Contact> contacts_;
  SlideScratch slides_;
  std::int32_t sub_steps_ = 1;
};

}  // namespace navsim
