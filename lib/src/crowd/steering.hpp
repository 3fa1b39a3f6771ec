// Steering: from what each body wants, and who is near it, to the step that it tries.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <navsim/settings.hpp>

#include "crowd/bodies.hpp"
#include "crowd/neighbour_index.hpp"

namespace navsim {

/// Bodies in one parallel job: enough to pay for handing it to a thread.
inline constexpr std::size_t kBodiesPerChunk = 256;
/// The most bodies that the kernel takes side by side.
inline constexpr std::size_t kMostLanes = 8;
/// Bodies look for collisions in every so many ticks, and keep to their dodges in between.
inline constexpr Tick kLookEvery = 4;
/// One that wants to go faster than this, in cells a tick, looks in every tick.
inline constexpr float kFastSpeed = 0.5F / kLookEvery;

/// The bodies in the order of the last survey, field by field, with kMostLanes spare entries at the end.
/// Lengths are in Fixed units.
struct SortedBodies {
  std::vector<std::int32_t> x, y, row;
  std::vector<float> preferred_x, preferred_y;
  std::vector<float> padded;  ///< The radius, with the room that others leave it.
  std::vector<float> sweep;   ///< The radius and the range: all that it can cover in this tick.
};

struct Step {
  Fixed x = 0;
  Fixed y = 0;
};

/// The push that a body felt, for `avoided` events.
struct Push {
  std::int32_t neighbours = 0;
  Vec2 force{0, 0};  ///< Cells a tick.
};

/// Who is around one chunk's bodies. It is a cache: a list holds everyone who matters, and some who do not.
struct alignas(64) NeighbourList {  // A cache line of its own, as each grows on another thread.
  struct Listed {
    Slots slots;
    std::size_t end = 0;  ///< Of its part of `neighbours`.
  };
  std::vector<Listed> blocks;
  std::vector<std::uint32_t> neighbours;  ///< Slots.
  std::vector<Pair> pairs;                ///< Those that could touch in this tick, each under its lower row.
};

struct SteeringJob {
  [[nodiscard]] bool anticipates() const { return avoidance == Avoidance::kAnticipate; }
  /// Neighbours have rows far apart. Asked for early, those of a large crowd arrive while the kernel computes.
  [[gnu::always_inline]] void prefetch(Slots slots) const {
    for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
      const auto row = static_cast<Row>(sorted.row[slot]);
      __builtin_prefetch(&intents[row].max_speed);
      __builtin_prefetch(&intents[row].right_bias);
      __builtin_prefetch(&bodies.vx[row]);
      __builtin_prefetch(&bodies.vy[row]);
      __builtin_prefetch(&bodies.swerve[row]);
      __builtin_prefetch(&steps[row]);
    }
  }

  Bodies& bodies;  ///< Only the swerves change.
  std::span<const Intent> intents;
  const NeighbourIndex& index;
  const SortedBodies& sorted;
  Avoidance avoidance;
  const CrowdSettings& settings;
  float horizon;           ///< Ticks.
  bool rebuilds_lists;     ///< The index is fresh, and the vicinities are to be listed anew.
  bool all_look;           ///< For collisions; else only the hasty do.
  float list_reach;        ///< Fixed units.
  float look_reach;        ///< Fixed units.
  std::span<Step> steps;   ///< Out, by row.
  std::span<Push> pushes;  ///< Out, by row; may be empty.
};

/// Steers one chunk of bodies.
using SteeringKernel = void (*)(const SteeringJob& job, Slots slots, NeighbourList& list);

/// The kernel for one of vector_targets(), or for the best if `target` is empty. Null for any other name.
[[nodiscard]] SteeringKernel steering_kernel(std::string_view target);

}  // namespace navsim
