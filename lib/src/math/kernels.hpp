// The SIMD kernels. Each is compiled once for every vector instruction set, and a world uses the set that its
// host has chosen. A kernel gives the same bits on all of them, whatever the number of lanes: every operation
// in it is exactly rounded, and no float is summed across lanes.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace navsim {

/// The most lanes of a vector that a kernel uses.
inline constexpr std::size_t kMostLanes = 8;

/// Most kernels work on a *batch*: scalar code copies each agent's values into one lane of some small arrays,
/// and copies the results back. The size is no power of two, so that the arrays fall into different cache sets.
inline constexpr std::size_t kBatchLanes = 15 * kMostLanes;

/// One array of a batch. A kernel works on whole vectors, so the lanes past the last in use must hold numbers
/// too: zeros, or what an earlier use left.
template <class T>
using Lanes = std::array<T, kBatchLanes>;

struct SteeringJob;
struct Slots;
struct NeighbourList;
struct WallBatch;
struct WalkerBatch;
struct ProgressBatch;
struct TurnBatch;
struct SidestepBatch;

/// The header that defines each job or batch says what its kernel does.
struct Kernels {
  void (*steer)(const SteeringJob& job, Slots slots, NeighbourList& list);
  void (*push_out_of_walls)(WallBatch& batch);
  void (*choose_headings)(WalkerBatch& batch);
  void (*choose_speeds)(WalkerBatch& batch);
  void (*measure_progress)(ProgressBatch& batch);
  void (*turn)(TurnBatch& batch);
  void (*score_sidesteps)(SidestepBatch& batch);
};

/// The kernels for one of vector_targets(), or for the best if `target` is empty. Null for any other name.
[[nodiscard]] const Kernels* kernels_for(std::string_view target);

}  // namespace navsim
