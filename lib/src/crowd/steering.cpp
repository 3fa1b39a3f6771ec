// The steering kernel, compiled once for each vector instruction set. Each SIMD lane is one body, and each
// neighbour is tested against all lanes at once. The result is the same to the bit for any number of lanes and
// any order of neighbours, because every operation is exactly rounded, sums are of integers, and ties go by
// row.
#include "crowd/steering.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <iterator>

#include <navsim/world.hpp>

// Vectors whose size is not known at compile time cannot be members of a struct, so those targets are left out.
// Arm processors use NEON.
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

/// The push of a neighbour one cell away, as an integer. The strongest push is 100 times this, so a sum of
/// 5,000 of them does not overflow.
constexpr float kPushScale = 4096;
/// A body that this many neighbours push is hemmed in, and their push counts double.
constexpr float kHemmedIn = 4;
/// The distance in cells over which a swerve builds up or dies away.
constexpr float kSwerveLength = 0.4F;

/// Working arrays for one chunk's bodies: the pushes on them, their limits and their swerves.
struct ChunkArrays {
  using Array = std::array<float, kBodiesPerChunk + kMostLanes>;
  Array push_x, push_y, pushers;
  Array vx, vy, max_speed, max_acceleration, max_velocity_change, dodge_x, dodge_y, swerve_x, swerve_y;
};

/// Sums the pushes on each body of a block, and lists the pairs that could touch.
HWY_INLINE void sum_pushes(const SteeringJob& job, const Block& block,
                           std::span<const std::uint32_t> neighbours, ChunkArrays& chunk, std::size_t at,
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
  hn::StoreU(to_floats(push_x), FloatTag(), &chunk.push_x[at]);
  hn::StoreU(to_floats(push_y), FloatTag(), &chunk.push_y[at]);
  hn::StoreU(to_floats(pushers), FloatTag(), &chunk.pushers[at]);
}

/// The velocity nearest `desired` that the body's turning, acceleration and top speed allow.
HWY_INLINE Vectors within_limits(Vectors desired, const ChunkArrays& chunk, std::size_t at) {
  const Vectors old{load(&chunk.vx[at]), load(&chunk.vy[at])};
  const Vectors turned = old + capped(desired - old, load(&chunk.max_velocity_change[at]));
  const Floats old_speed = length(old);
  const Floats turned_speed = length(turned);
  const Floats max_acceleration = load(&chunk.max_acceleration[at]);
  const Floats speed =
      hn::Min(hn::Min(hn::Max(turned_speed, old_speed - max_acceleration), old_speed + max_acceleration),
              load(&chunk.max_speed[at]));
  const Mask has_heading = hn::Gt(turned_speed, all(0.5F));
  return pick(has_heading, turned, old) * divided(speed, hn::IfThenElse(has_heading, turned_speed, old_speed));
}

/// Moves a swerve one tick's worth toward `due`. The rate goes by distance walked, so the curve is the same at
/// any speed and tick rate.
HWY_INLINE Vectors eased(Vectors swerve, Vectors due, Floats speed) {
  const Floats rate = hn::Min(hn::Max(speed * all(1 / (kSwerveLength * kUnit)), all(1.0F / 64)), all(1.0F));
  return capped(swerve + (due - swerve) * rate,
                hn::IfThenElseZero(hn::Gt(speed, all(0.0F)), all(3 * Swerve::kWhole)));
}

/// Leaves each body's push in `push_x` and `push_y`, its new swerve, and its step in `vx` and `vy`.
void choose_steps(const SteeringJob& job, Slots slots, ChunkArrays& chunk) {
  const auto push_share = static_cast<float>(job.settings.push_share);
  const auto weight = static_cast<float>(job.settings.push_weight);
  for (std::size_t at = 0; at < slots.size(); at += hn::Lanes(FloatTag())) {
    const Vectors preferred_velocity{load(&job.sorted.preferred_x[slots.begin + at]),
                                     load(&job.sorted.preferred_y[slots.begin + at])};
    const Floats speed = length(preferred_velocity);
    const Floats pushers = load(&chunk.pushers[at]);
    const Floats share = hn::IfThenElse(hn::Ge(pushers, all(kHemmedIn)), all(2 * push_share), all(push_share));
    const Vectors push = resized({load(&chunk.push_x[at]), load(&chunk.push_y[at])}, share * speed);
    // A body that anticipates collisions need not slow down for each neighbour.
    const Floats kept =
        hn::IfThenElse(hn::Gt(pushers, all(0.0F)), all(job.anticipates() ? 1 : 1 - weight), all(1.0F));
    // Under `separation` the push acts at once. Everything else is eased in, so that a neighbour who hovers at
    // the threshold of a rule does not make the body shake.
    const Vectors blended = push * all(weight);
    const Vectors none{all(0.0F), all(0.0F)};
    const Vectors due = job.anticipates() ? blended : none;
    const Vectors swerve = eased(
        {load(&chunk.swerve_x[at]), load(&chunk.swerve_y[at])},
        due * divided(all(Swerve::kWhole), speed) + Vectors{load(&chunk.dodge_x[at]), load(&chunk.dodge_y[at])},
        speed);
    const Vectors aside = swerve * (speed * all(1 / Swerve::kWhole)) + (job.anticipates() ? none : blended);
    const Vectors step = within_limits(capped(preferred_velocity * kept + aside, speed), chunk, at);
    hn::StoreU(swerve.x, FloatTag(), &chunk.swerve_x[at]);
    hn::StoreU(swerve.y, FloatTag(), &chunk.swerve_y[at]);
    hn::StoreU(push.x, FloatTag(), &chunk.push_x[at]);
    hn::StoreU(push.y, FloatTag(), &chunk.push_y[at]);
    hn::StoreU(step.x + hn::CopySign(all(0.5F), step.x), FloatTag(), &chunk.vx[at]);
    hn::StoreU(step.y + hn::CopySign(all(0.5F), step.y), FloatTag(), &chunk.vy[at]);
  }
}

void steer_slots(const SteeringJob& job, Slots slots, NeighbourList& list) {
  if (job.avoidance == Avoidance::kNone) {
    list.blocks.clear();
  } else if (job.rebuilds_lists) {
    list_neighbours(job, slots, list);
  }
  ChunkArrays chunk{};
  list.pairs.clear();
  std::size_t first = 0;
  for (const auto& [block, end] : list.blocks) {
    job.prefetch(block);
    sum_pushes(job, Block(job.sorted, block), std::span(list.neighbours).subspan(first, end - first), chunk,
               block.begin - slots.begin, list.pairs);
    first = end;
  }
  const std::span<const std::int32_t> rows(&job.sorted.row[slots.begin], slots.size());
  for (std::size_t at = 0; at < rows.size(); ++at) {
    const Intent& intent = job.intents[rows[at]];
    chunk.vx[at] = static_cast<float>(job.bodies.vx[rows[at]]);
    chunk.vy[at] = static_cast<float>(job.bodies.vy[rows[at]]);
    chunk.max_speed[at] = intent.max_speed * kUnit;
    chunk.max_acceleration[at] = intent.max_acceleration * kUnit;
    chunk.max_velocity_change[at] = intent.max_velocity_change * kUnit;

    const Swerve swerve = job.bodies.swerve[rows[at]];
    chunk.dodge_x[at] = swerve.dodge_x;
    chunk.dodge_y[at] = swerve.dodge_y;
    chunk.swerve_x[at] = swerve.x;
    chunk.swerve_y[at] = swerve.y;
  }
  choose_steps(job, slots, chunk);
  for (std::size_t at = 0; at < rows.size(); ++at) {
    job.steps[rows[at]] = {static_cast<Fixed>(chunk.vx[at]), static_cast<Fixed>(chunk.vy[at])};
    job.bodies.swerve[rows[at]].x = static_cast<std::int16_t>(chunk.swerve_x[at]);
    job.bodies.swerve[rows[at]].y = static_cast<std::int16_t>(chunk.swerve_y[at]);
  }
  for (std::size_t at = 0; at < rows.size() && !job.pushes.empty(); ++at) {
    if (job.intents[rows[at]].preferred_speed > 0) {
      job.pushes[rows[at]] = {static_cast<std::int32_t>(chunk.pushers[at]),
                              Vec2{chunk.push_x[at], chunk.push_y[at]} * kCellsPerFixed};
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

SteeringKernel steering_kernel(std::string_view target) {
  for (const std::int64_t offered : offered_targets()) {
    if (target.empty() || target == hwy::TargetName(offered)) {
      hwy::ChosenTarget chosen;  // Highway's own choice is a global, so two worlds could not differ in it.
      chosen.Update(offered);
      constexpr bool kIsOnlyTarget = std::size(HWY_DISPATCH_TABLE(steer_slots)) == 1;
      return HWY_DISPATCH_TABLE(steer_slots)[kIsOnlyTarget ? 0 : chosen.GetIndex()];
    }
  }
  return nullptr;
}

}  // namespace navsim
#endif
