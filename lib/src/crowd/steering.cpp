// The steering kernel, compiled once for each vector instruction set. Each lane is one body, and its
// neighbours are broadcast past it. Every lane does the same exactly rounded operations, sums are of
// integers and ties go by row, so the lane count and the order of the neighbours change no bit.
#include "crowd/steering.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <iterator>

#include <navsim/world.hpp>

// Vectors whose size is not known at compile time cannot be members of a struct. Arm has NEON besides.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/steering.cpp"
// clang-format off
#include <hwy/foreach_target.h>  // Before highway.h.
#include <hwy/highway.h>
// clang-format on

#include "crowd/broad_phase_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace navsim::HWY_NAMESPACE {
namespace {

/// A push at one cell, as an integer. The strongest is 100 times this, so 5,000 of them fit a sum.
constexpr float kPushScale = 4096;
/// With this many neighbours pushing, a body is hemmed in.
constexpr float kHemmedIn = 4;
/// The cells of walking over which a swerve comes on or dies away.
constexpr float kSwerveLength = 0.4F;

/// A chunk's bodies, field by field: how they are pushed, and their own limits.
struct Findings {
  using Array = std::array<float, kBodiesPerChunk + kMostLanes>;
  Array push_x, push_y, pushers;
  Array vx, vy, max_speed, max_acceleration, max_velocity_change, right_bias, dodge_x, dodge_y, swerve_x,
      swerve_y;
};

/// Sums the pushes on each body of a block, and lists the pairs that could touch.
HWY_INLINE void meet_neighbours(const SteeringJob& job, const Block& block,
                                std::span<const std::uint32_t> neighbours, Findings& found, std::size_t at,
                                std::vector<Pair>& pairs) {
  const SortedBodies& sorted = job.sorted;
  const Floats reach = all(static_cast<float>(job.settings.push_radius) * kUnit);
  const Floats floor = all(static_cast<float>(job.settings.push_floor) * kUnit);
  const Floats sweep = load(&sorted.sweep[block.slots.begin]);
  const Mask is_used = hn::FirstN(FloatTag(), block.slots.size());
  Ints push_x = all(0);
  Ints push_y = all(0);
  Ints pushers = all(0);
  for (const std::uint32_t other : neighbours) {
    const Vectors apart = block.apart_from(sorted, other);
    const Floats squared = dot(apart, apart);
    const Ints row = all(sorted.row[other]);
    const Mask pushes = hn::And(as_mask(hn::Ne(block.row, row)), hn::Le(squared, reach * reach));
    const Floats strength = all(-kPushScale * kUnit * kUnit) /
                            (hn::Max(squared, floor * floor) * hn::Max(hn::Sqrt(squared), all(1.0F)));
    push_x += only(pushes, rounded(apart.x * strength));
    push_y += only(pushes, rounded(apart.y * strength));
    pushers += only(pushes, all(1));

    const Floats sweeps = sweep + all(sorted.sweep[other]);
    const Mask is_lower = hn::And(is_used, as_mask(hn::Lt(block.row, row)));
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(FloatTag(), hn::And(is_lower, hn::Lt(squared, sweeps * sweeps)), bits.data());
    for (unsigned lanes = bits[0]; lanes != 0; lanes &= lanes - 1) {
      pairs.push_back({static_cast<Row>(sorted.row[block.slots.begin + std::countr_zero(lanes)]),
                       static_cast<Row>(sorted.row[other])});
    }
  }
  hn::StoreU(to_floats(push_x), FloatTag(), &found.push_x[at]);
  hn::StoreU(to_floats(push_y), FloatTag(), &found.push_y[at]);
  hn::StoreU(to_floats(pushers), FloatTag(), &found.pushers[at]);
}

/// As near to `desired` as the body's turning, acceleration and top speed allow.
HWY_INLINE Vectors within_limits(Vectors desired, const Findings& found, std::size_t at) {
  const Vectors old{load(&found.vx[at]), load(&found.vy[at])};
  const Vectors turned = old + capped(desired - old, load(&found.max_velocity_change[at]));
  const Floats old_speed = length(old);
  const Floats turned_speed = length(turned);
  const Floats max_acceleration = load(&found.max_acceleration[at]);
  const Floats speed =
      hn::Min(hn::Min(hn::Max(turned_speed, old_speed - max_acceleration), old_speed + max_acceleration),
              load(&found.max_speed[at]));
  const Mask has_heading = hn::Gt(turned_speed, all(0.5F));
  return pick(has_heading, turned, old) * divided(speed, hn::IfThenElse(has_heading, turned_speed, old_speed));
}

/// One tick's change of a swerve. It goes by distance walked, and so is the same at any speed and tick rate.
HWY_INLINE Vectors eased(Vectors swerve, Vectors due, Floats speed) {
  const Floats rate = hn::Min(hn::Max(speed * all(1 / (kSwerveLength * kUnit)), all(1.0F / 64)), all(1.0F));
  return capped(swerve + (due - swerve) * rate,
                hn::IfThenElseZero(hn::Gt(speed, all(0.0F)), all(3 * Swerve::kWhole)));
}

/// Leaves each body's push in `push_x` and `push_y`, its new swerve, and its step in `vx` and `vy`.
void choose_steps(const SteeringJob& job, Slots slots, Findings& found) {
  const auto push_share = static_cast<float>(job.settings.push_share);
  const auto weight = static_cast<float>(job.settings.push_weight);
  for (std::size_t at = 0; at < slots.size(); at += hn::Lanes(FloatTag())) {
    const Vectors preferred_velocity{load(&job.sorted.preferred_x[slots.begin + at]),
                                     load(&job.sorted.preferred_y[slots.begin + at])};
    const Floats speed = length(preferred_velocity);
    const Floats pushers = load(&found.pushers[at]);
    const Floats share = hn::IfThenElse(hn::Ge(pushers, all(kHemmedIn)), all(2 * push_share), all(push_share));
    const Vectors push = resized({load(&found.push_x[at]), load(&found.push_y[at])}, share * speed);
    // One who looks ahead has no need to slow down for each neighbour.
    const Floats kept =
        hn::IfThenElse(hn::Gt(pushers, all(0.0F)), all(job.anticipates() ? 1 : 1 - weight), all(1.0F));
    // Under `separation` the push acts at once. All else is eased in, so that a neighbour who hovers at the
    // edge of a rule does not make the body shake.
    const Vectors blended = push * all(weight);
    const Vectors none{all(0.0F), all(0.0F)};
    const Vectors due =
        right_of(preferred_velocity) * load(&found.right_bias[at]) + (job.anticipates() ? blended : none);
    const Vectors swerve = eased(
        {load(&found.swerve_x[at]), load(&found.swerve_y[at])},
        due * divided(all(Swerve::kWhole), speed) + Vectors{load(&found.dodge_x[at]), load(&found.dodge_y[at])},
        speed);
    const Vectors aside = swerve * (speed * all(1 / Swerve::kWhole)) + (job.anticipates() ? none : blended);
    const Vectors step = within_limits(capped(preferred_velocity * kept + aside, speed), found, at);
    hn::StoreU(swerve.x, FloatTag(), &found.swerve_x[at]);
    hn::StoreU(swerve.y, FloatTag(), &found.swerve_y[at]);
    hn::StoreU(push.x, FloatTag(), &found.push_x[at]);
    hn::StoreU(push.y, FloatTag(), &found.push_y[at]);
    hn::StoreU(step.x + hn::CopySign(all(0.5F), step.x), FloatTag(), &found.vx[at]);
    hn::StoreU(step.y + hn::CopySign(all(0.5F), step.y), FloatTag(), &found.vy[at]);
  }
}

void steer_slots(const SteeringJob& job, Slots slots, NeighbourList& list) {
  if (job.avoidance == Avoidance::kNone) {
    list.blocks.clear();
  } else if (job.rebuilds_lists) {
    list_neighbours(job, slots, list);
  }
  Findings found{};
  list.pairs.clear();
  std::size_t first = 0;
  for (const auto& [block, end] : list.blocks) {
    job.prefetch(block);
    meet_neighbours(job, Block(job.sorted, block), std::span(list.neighbours).subspan(first, end - first),
                    found, block.begin - slots.begin, list.pairs);
    first = end;
  }
  const std::span<const std::int32_t> rows(&job.sorted.row[slots.begin], slots.size());
  for (std::size_t at = 0; at < rows.size(); ++at) {
    const Intent& intent = job.intents[rows[at]];
    found.vx[at] = static_cast<float>(job.bodies.vx[rows[at]]);
    found.vy[at] = static_cast<float>(job.bodies.vy[rows[at]]);
    found.max_speed[at] = intent.max_speed * kUnit;
    found.max_acceleration[at] = intent.max_acceleration * kUnit;
    found.max_velocity_change[at] = intent.max_velocity_change * kUnit;
    found.right_bias[at] = intent.right_bias;
    const Swerve swerve = job.bodies.swerve[rows[at]];
    found.dodge_x[at] = swerve.dodge_x;
    found.dodge_y[at] = swerve.dodge_y;
    found.swerve_x[at] = swerve.x;
    found.swerve_y[at] = swerve.y;
  }
  choose_steps(job, slots, found);
  for (std::size_t at = 0; at < rows.size(); ++at) {
    job.steps[rows[at]] = {static_cast<Fixed>(found.vx[at]), static_cast<Fixed>(found.vy[at])};
    job.bodies.swerve[rows[at]].x = static_cast<std::int16_t>(found.swerve_x[at]);
    job.bodies.swerve[rows[at]].y = static_cast<std::int16_t>(found.swerve_y[at]);
  }
  for (std::size_t at = 0; at < rows.size() && !job.pushes.empty(); ++at) {
    if (job.intents[rows[at]].preferred_speed > 0) {
      job.pushes[rows[at]] = {static_cast<std::int32_t>(found.pushers[at]),
                              Vec2{found.push_x[at], found.push_y[at]} * kCellsPerFixed};
    }
  }
}

}  // namespace
}  // namespace navsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace navsim {

HWY_EXPORT(steer_slots);

namespace {

/// Best first. With only one target compiled in, this needs nothing but Highway's headers.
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

SteeringKernel steering_kernel(std::string_view target) {
  for (const std::int64_t offered : offered_targets()) {
    if (target.empty() || target == hwy::TargetName(offered)) {
      hwy::ChosenTarget chosen;  // Highway's own is a global, which two worlds could not set apart.
      chosen.Update(offered);
      constexpr bool kIsOnlyTarget = std::size(HWY_DISPATCH_TABLE(steer_slots)) == 1;
      return HWY_DISPATCH_TABLE(steer_slots)[kIsOnlyTarget ? 0 : chosen.GetIndex()];
    }
  }
  return nullptr;
}

}  // namespace navsim
#endif
