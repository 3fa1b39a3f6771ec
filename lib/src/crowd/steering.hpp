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

/// The bodies in the index's order, field by field, with kMostLanes spare entries at the end. Lengths are
/// in Fixed units.
struct SortedBodies {
  std::vector<std::int32_t> x, y, row;
  std::vector<float> want_x, want_y;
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

struct SteeringJob {
  const Bodies& bodies;
  std::span<const Intent> intents;
  const NeighbourIndex& index;
  const SortedBodies& sorted;
  Avoidance avoidance;
  const CrowdSettings& settings;
  float horizon;           ///< Ticks.
  float widest_sweep;      ///< Of all bodies.
  std::span<Step> steps;   ///< Out, by row.
  std::span<Push> pushes;  ///< Out, by row; may be empty.
};

/// Steers one chunk of bodies, and lists each pair that could touch in this tick under its lower row.
using SteeringKernel = void (*)(const SteeringJob& job, Slots slots, std::vector<Pair>& pairs);

/// The kernel for one of vector_targets(), or for the best if `target` is empty. Null for any other name.
[[nodiscard]] SteeringKernel steering_kernel(std::string_view target);

}  // namespace navsim
