// Compiles the kernels for each vector instruction set, and finds the sets that this processor has.
#include "math/kernels.hpp"

#include <algorithm>
#include <iterator>

#include <navsim/world.hpp>

// Vectors whose size is not known at compile time cannot be members of a struct, so those targets are left out.
// Arm processors use NEON.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/kernels.cpp"
// clang-format off
#include <hwy/foreach_target.h>  // Before highway.h.
#include <hwy/highway.h>
// clang-format on

#include "crowd/steering_inl.hpp"
#include "crowd/wall_batch_inl.hpp"
#include "npc/arrivals/progress_batch_inl.hpp"
#include "npc/facing/turn_batch_inl.hpp"
#include "npc/movers/walker_batch_inl.hpp"
#include "npc/traffic/sidestep_batch_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace navsim::HWY_NAMESPACE {
namespace {

const Kernels* target_kernels() {
  static constexpr Kernels kKernels{steer_slots,      push_out_of_walls, choose_headings, choose_speeds,
                                    measure_progress, turn_toward,       score_sidesteps};
  return &kKernels;
}

}  // namespace
}  // namespace navsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace navsim {

HWY_EXPORT(target_kernels);

namespace {

/// The instruction sets that this build and this processor both have, best first. With only one compiled in,
/// this needs Highway's headers but not its library.
std::vector<std::int64_t> offered_targets() {
  std::vector<std::int64_t> targets;
  for (std::int64_t left = HWY_SUPPORTED_TARGETS & HWY_TARGETS; left != 0; left &= left - 1) {
    targets.push_back(left & -left);
  }
  return targets;
}

}  // namespace

std::vector<std::string> vector_targets() {
  std::vector<std::string> names;
  std::ranges::transform(offered_targets(), std::back_inserter(names), hwy::TargetName);
  return names;
}

const Kernels* kernels_for(std::string_view target) {
  for (const std::int64_t offered : offered_targets()) {
    if (target.empty() || target == hwy::TargetName(offered)) {
      hwy::ChosenTarget chosen;  // Highway's own choice is a global, so two worlds could not differ in it.
      chosen.Update(offered);
      constexpr bool kIsOnlyTarget = std::size(HWY_DISPATCH_TABLE(target_kernels)) == 1;
      return HWY_DISPATCH_TABLE(target_kernels)[kIsOnlyTarget ? 0 : chosen.GetIndex()]();
    }
  }
  return nullptr;
}

}  // namespace navsim
#endif
