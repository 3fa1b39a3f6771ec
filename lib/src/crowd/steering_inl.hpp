// The steering kernel. Each lane is one body, and each neighbour is tested against all lanes at once. The order
// of the neighbours does not matter, because sums are of integers and ties go by row.
#if defined(NAVSIM_CROWD_STEERING) == defined(HWY_TARGET_TOGGLE)
#ifdef NAVSIM_CROWD_STEERING
#undef NAVSIM_CROWD_STEERING
#else
#define NAVSIM_CROWD_STEERING
#endif

#include <array>
#include <bit>

#include "crowd/broad_phase_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace navsim::HWY_NAMESPACE {

/// The push of a neighbour one cell away, as an integer. The strongest push is 100 times this, so a sum of
/// 5,000 of them does not overflow.
inline constexpr float kPushScale = 4096;
/// A body that this many neighbours push is hemmed in, and their push counts double.
inline constexpr float kHemmedIn = 4;
/// The distance in cells over which a swerve builds up or dies away.
inline constexpr float kSwerveLength = 0.4F;

/// Working arrays for one chunk's bodies: the pushes on them, their limits and their swerves.
struct ChunkArrays {
  using Array = std::array<float, kBodiesPerChunk + kMostLanes>;
  Array push_x, push_y, pushers, speed;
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
  store({to_floats(push_x), to_floats(push_y)}, &chunk.push_x[at], &chunk.push_y[at]);
  store(to_floats(pushers), &chunk.pushers[at]);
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

// The next three loops could be one. But each is a chain of square roots and divisions, and the processor only
// overlaps one vector's chain with the next one's if the loop is short.

HWY_INLINE Vectors preferred_at(const SteeringJob& job, std::size_t slot) {
  return {load(&job.sorted.preferred_x[slot]), load(&job.sorted.preferred_y[slot])};
}

/// Gives each body's push its strength.
inline void scale_pushes(const SteeringJob& job, Slots slots, ChunkArrays& chunk) {
  const auto push_share = static_cast<float>(job.settings.push_share);
  for (std::size_t at = 0; at < slots.size(); at += lane_count()) {
    const Floats speed = length(preferred_at(job, slots.begin + at));
    const Floats share =
        hn::IfThenElse(hn::Ge(load(&chunk.pushers[at]), all(kHemmedIn)), all(2 * push_share), all(push_share));
    store(resized({load(&chunk.push_x[at]), load(&chunk.push_y[at])}, share * speed), &chunk.push_x[at],
          &chunk.push_y[at]);
    store(speed, &chunk.speed[at]);
  }
}

/// Updates each body's swerve, and leaves the velocity that it desires in `dodge_x` and `dodge_y`.
inline void swerve_bodies(const SteeringJob& job, Slots slots, ChunkArrays& chunk) {
  const auto weight = static_cast<float>(job.settings.push_weight);
  for (std::size_t at = 0; at < slots.size(); at += lane_count()) {
    const Floats speed = load(&chunk.speed[at]);
    // A body that anticipates collisions need not slow down for each neighbour.
    const Floats kept = hn::IfThenElse(hn::Gt(load(&chunk.pushers[at]), all(0.0F)),
                                       all(job.anticipates() ? 1 : 1 - weight), all(1.0F));
    // Under `separation` the push acts at once. Everything else is eased in, so that a neighbour who hovers at
    // the threshold of a rule does not make the body shake.
    const Vectors blended = Vectors{load(&chunk.push_x[at]), load(&chunk.push_y[at])} * all(weight);
    const Vectors none{all(0.0F), all(0.0F)};
    const Vectors due = job.anticipates() ? blended : none;
    const Vectors swerve = eased(
        {load(&chunk.swerve_x[at]), load(&chunk.swerve_y[at])},
        due * divided(all(Swerve::kWhole), speed) + Vectors{load(&chunk.dodge_x[at]), load(&chunk.dodge_y[at])},
        speed);
    const Vectors aside = swerve * (speed * all(1 / Swerve::kWhole)) + (job.anticipates() ? none : blended);
    store(swerve, &chunk.swerve_x[at], &chunk.swerve_y[at]);
    store(capped(preferred_at(job, slots.begin + at) * kept + aside, speed), &chunk.dodge_x[at],
          &chunk.dodge_y[at]);
  }
}

/// Leaves each body's step in `vx` and `vy`, ready to be truncated.
inline void choose_steps(Slots slots, ChunkArrays& chunk) {
  for (std::size_t at = 0; at < slots.size(); at += lane_count()) {
    const Vectors step = within_limits({load(&chunk.dodge_x[at]), load(&chunk.dodge_y[at])}, chunk, at);
    store({step.x + hn::CopySign(all(0.5F), step.x), step.y + hn::CopySign(all(0.5F), step.y)}, &chunk.vx[at],
          &chunk.vy[at]);
  }
}

inline void steer_slots(const SteeringJob& job, Slots slots, NeighbourList& list) {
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
  scale_pushes(job, slots, chunk);
  swerve_bodies(job, slots, chunk);
  choose_steps(slots, chunk);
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

}  // namespace navsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
