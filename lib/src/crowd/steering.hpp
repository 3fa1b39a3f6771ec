// Steering: turns each body's preferred velocity, and the bodies near it, into the step that it tries.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <navsim/settings.hpp>

#include "crowd/bodies.hpp"
#include "crowd/neighbour_index.hpp"
#include "math/kernels.hpp"

namespace navsim {

/// The number of bodies in one parallel job. It is enough to be worth handing to a thread.
inline constexpr std::size_t kBodiesPerChunk = 256;

/// Bodies check for coming collisions once in this many ticks, and keep their dodges in between.
inline constexpr Tick kLookEvery = 4;
/// A body whose preferred speed is above this, in cells a tick, checks in every tick.
inline constexpr float kFastSpeed = 0.5F / kLookEvery;

/// The active bodies by slot, as of the last time that the neighbour lists were built. Each array has
/// kMostLanes spare entries at the end, so that a vector load never overruns. Lengths are in Fixed units.
struct SortedBodies {
  std::vector<std::int32_t> x, y, row;
  std::vector<float> preferred_x, preferred_y;
  std::vector<float> padded;  ///< The radius, plus the padding that others keep clear of.
  std::vector<float> sweep;   ///< The radius plus `max_travel`: all that it can touch in this tick.
};

struct Step {
  Fixed x = 0;
  Fixed y = 0;
};

/// The push that a body felt, for `avoided` events.
struct Repulsion {
  std::int32_t neighbours = 0;
  Vec2 force{0, 0};  ///< Cells a tick.
};

/// The neighbours of one chunk's bodies, listed for each block of bodies that share a SIMD vector. It is a
/// cache: it holds every neighbour that matters, and some that do not. It is aligned to a cache line because
/// different threads write to adjacent lists.
struct alignas(64) NeighbourList {  // A cache line of its own, as each grows on another thread.
  struct Listed {
    Slots slots;
    std::size_t end = 0;  ///< The end of this block's part of `neighbours`.
  };
  std::vector<Listed> blocks;
  std::vector<std::uint32_t> neighbours;  ///< The slots of the neighbours.
  std::vector<Pair> pairs;  ///< The pairs that could touch in this tick, listed by their lower row.
};

/// What Kernels::steer needs to steer one chunk of bodies.
struct SteeringJob {
  [[nodiscard]] bool anticipates() const { return avoidance == Avoidance::kAnticipate; }
  /// Prefetches a block's data. Bodies that are near on the map may be far apart in the arrays, and in a large
  /// crowd the kernel would otherwise wait for memory.
  [[gnu::always_inline]] void prefetch(Slots slots) const {
    for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
      const auto row = static_cast<Row>(sorted.row[slot]);
      __builtin_prefetch(&intents[row].max_speed);
      __builtin_prefetch(&intents[row].dodge_within);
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
  float horizon;                ///< Ticks.
  bool rebuilds_lists;          ///< The index is fresh, and the neighbour lists are to be built anew.
  bool all_look;                ///< Whether all bodies check for collisions, or only the fast ones.
  float list_reach;             ///< Fixed units.
  float look_reach;             ///< Fixed units.
  std::span<Step> steps;        ///< Out, by row.
  std::span<Repulsion> pushes;  ///< Out, by row; may be empty.
};

}  // namespace navsim
