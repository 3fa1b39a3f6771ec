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

HWY_BEFORE_NAMESPACE();
namespace navsim::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, kMostLanes>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Mask = hn::Mask<FloatTag>;

constexpr auto kUnit = static_cast<float>(kCell);
/// A push at one cell, as an integer. The strongest is 100 times this, so 5,000 of them fit a sum.
constexpr float kPushScale = 4096;
/// With this many neighbours pushing, a body is hemmed in.
constexpr float kHemmedIn = 4;
constexpr float kNever = 1e30F;
/// Divisors are kept above this, so that an idle lane makes no NaN.
constexpr float kTiny = 1e-6F;

HWY_INLINE Floats all(float value) { return hn::Set(FloatTag(), value); }
HWY_INLINE Ints all(std::int32_t value) { return hn::Set(IntTag(), value); }
HWY_INLINE Floats to_floats(Ints value) { return hn::ConvertTo(FloatTag(), value); }
HWY_INLINE Ints rounded(Floats value) {
  return hn::ConvertTo(IntTag(), value + hn::CopySign(all(0.5F), value));
}
HWY_INLINE Ints only(Mask mask, Ints value) {
  return hn::IfThenElseZero(hn::RebindMask(IntTag(), mask), value);
}

struct Vectors {
  Floats x, y;
};
HWY_INLINE Vectors operator+(Vectors a, Vectors b) { return {a.x + b.x, a.y + b.y}; }
HWY_INLINE Vectors operator-(Vectors a, Vectors b) { return {a.x - b.x, a.y - b.y}; }
HWY_INLINE Vectors operator*(Vectors a, Floats factor) { return {a.x * factor, a.y * factor}; }
HWY_INLINE Floats dot(Vectors a, Vectors b) { return a.x * b.x + a.y * b.y; }
HWY_INLINE Vectors right_of(Vectors a) { return {hn::Neg(a.y), a.x}; }
HWY_INLINE Floats length(Vectors a) { return hn::Sqrt(dot(a, a)); }
HWY_INLINE Floats divided(Floats a, Floats b) { return a / hn::Max(b, all(kTiny)); }
HWY_INLINE Vectors resized(Vectors a, Floats size) { return a * divided(size, length(a)); }
HWY_INLINE Vectors capped(Vectors a, Floats longest) {
  return a * hn::Min(divided(longest, length(a)), all(1.0F));
}
HWY_INLINE Vectors pick(Mask mask, Vectors yes, Vectors no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y)};
}

HWY_INLINE Floats load(const float* values) { return hn::LoadU(FloatTag(), values); }
HWY_INLINE Ints load(const std::int32_t* values) { return hn::LoadU(IntTag(), values); }
HWY_INLINE Mask as_mask(hn::Mask<IntTag> mask) { return hn::RebindMask(FloatTag(), mask); }
HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(FloatTag(), mask); }

/// The settings, in Fixed units.
struct Radii {
  explicit Radii(const SteeringJob& job)
      : anticipates(job.avoidance == Avoidance::kAnticipate),
        push(static_cast<float>(job.settings.push_radius) * kUnit),
        push_floor(static_cast<float>(job.settings.push_floor) * kUnit),
        near(std::max(push, 2 * job.widest_sweep)),
        look(anticipates ? static_cast<float>(job.settings.look_radius) * kUnit : push),
        reach(static_cast<Fixed>(std::max(near, look)) + 1) {}

  bool anticipates;
  float push, push_floor;
  float near;  ///< Takes in every push and every possible contact.
  float look;
  Fixed reach;
};

/// A few bodies from one strip. Spare lanes hold whatever follows, and are ignored.
struct Block {
  HWY_INLINE Block(const SortedBodies& sorted, Slots own)
      : slots(own),
        x(load(&sorted.x[own.begin])),
        y(load(&sorted.y[own.begin])),
        row(load(&sorted.row[own.begin])),
        want{load(&sorted.want_x[own.begin]), load(&sorted.want_y[own.begin])},
        padded(load(&sorted.padded[own.begin])),
        is_used(hn::FirstN(FloatTag(), own.end - own.begin)) {}

  [[nodiscard]] HWY_INLINE Vectors apart_from(const SortedBodies& sorted, std::uint32_t other) const {
    return {to_floats(all(sorted.x[other]) - x), to_floats(all(sorted.y[other]) - y)};
  }

  Slots slots;
  Ints x, y, row;
  Vectors want;
  Floats padded;
  Mask is_used;
};

/// Where the wanted velocities lead, between each lane and one neighbour. Real velocities would feed back,
/// and wobble.
struct Approach {
  HWY_INLINE Approach(const Block& block, const SortedBodies& sorted, std::uint32_t other, Vectors apart)
      : closing(block.want - Vectors{all(sorted.want_x[other]), all(sorted.want_y[other])}),
        clearance(block.padded + all(sorted.padded[other])),
        aside(closing.x * apart.y - closing.y * apart.x),
        ahead(dot(apart, closing)),
        hit(clearance * clearance * dot(closing, closing) - aside * aside) {}

  [[nodiscard]] HWY_INLINE Mask collides() const { return hn::Gt(hn::Min(hit, ahead), all(0.0F)); }

  Vectors closing;
  Floats clearance;
  Floats aside, ahead;  ///< Across and along the closing velocity, times its length.
  Floats hit;           ///< Positive if the line of approach passes within the clearance.
};

/// What a block's neighbours add up to.
struct Surroundings {
  // An implicit constructor would be compiled for the baseline instruction set.
  HWY_INLINE Surroundings() {}  // NOLINT(modernize-use-equals-default)

  Ints push_x = all(0), push_y = all(0), pushers = all(0);
  Floats soonest = all(kNever);
  Ints threat_row = all(0);
  Vectors closing{all(0.0F), all(0.0F)};
  Floats aside = all(0.0F), clearance = all(1.0F);
};

/// The same for a whole chunk, with each body's own limits, field by field.
struct Findings {
  using Array = std::array<float, kBodiesPerChunk + kMostLanes>;
  Array push_x, push_y, pushers, soonest, closing_x, closing_y, aside, clearance;
  Array vx, vy, limit, accel, turn, until, veer;
};

HWY_INLINE void meet_near(Surroundings& sum, const Block& block, const SortedBodies& sorted,
                          std::uint32_t other, const Radii& radii, std::vector<Pair>& pairs) {
  const Vectors apart = block.apart_from(sorted, other);
  const Floats squared = dot(apart, apart);
  const Ints row = all(sorted.row[other]);
  const Mask pushes = hn::And(as_mask(hn::Ne(block.row, row)), hn::Le(squared, all(radii.push * radii.push)));
  const Floats floored = hn::Max(squared, all(radii.push_floor * radii.push_floor));
  const Floats strength = all(-kPushScale * kUnit * kUnit) / (floored * hn::Max(hn::Sqrt(squared), all(1.0F)));
  sum.push_x += only(pushes, rounded(apart.x * strength));
  sum.push_y += only(pushes, rounded(apart.y * strength));
  sum.pushers += only(pushes, all(1));

  const Floats sweeps = load(&sorted.sweep[block.slots.begin]) + all(sorted.sweep[other]);
  const Mask is_lower = hn::And(block.is_used, as_mask(hn::Lt(block.row, row)));
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(FloatTag(), hn::And(is_lower, hn::Lt(squared, sweeps * sweeps)), bits.data());
  for (unsigned lanes = bits[0]; lanes != 0; lanes &= lanes - 1) {
    pairs.push_back({static_cast<Row>(sorted.row[block.slots.begin + std::countr_zero(lanes)]),
                     static_cast<Row>(sorted.row[other])});
  }
}

HWY_INLINE void meet_threat(Surroundings& sum, const Block& block, const SortedBodies& sorted,
                            std::uint32_t other, const Radii& radii) {
  const Vectors apart = block.apart_from(sorted, other);
  const Approach approach(block, sorted, other, apart);
  Mask threat = hn::And(approach.collides(), hn::Le(dot(apart, apart), all(radii.look * radii.look)));
  // Someone who is going the same way, about as fast, is followed and not dodged.
  const Floats along = dot(block.want, block.want - approach.closing);
  threat = hn::And(threat, hn::Lt(along, dot(block.want, block.want) * all(radii.anticipates ? 0.7F : 0.0F)));
  if (!radii.anticipates) {  // Separation only breaks the tie of meeting head-on.
    threat = hn::And(threat, hn::Lt(hn::Abs(approach.aside) * all(4.0F), approach.ahead));
  }
  const Floats when = divided(approach.ahead - hn::Sqrt(hn::Max(approach.hit, all(0.0F))),
                              dot(approach.closing, approach.closing));
  const Ints row = all(sorted.row[other]);
  const Mask wins_tie = hn::And(hn::Eq(when, sum.soonest), as_mask(hn::Lt(row, sum.threat_row)));
  const Mask sooner = hn::And(threat, hn::Or(hn::Lt(when, sum.soonest), wins_tie));
  sum.soonest = hn::IfThenElse(sooner, when, sum.soonest);
  sum.threat_row = hn::IfThenElse(hn::RebindMask(IntTag(), sooner), row, sum.threat_row);
  sum.closing = pick(sooner, approach.closing, sum.closing);
  sum.aside = hn::IfThenElse(sooner, approach.aside, sum.aside);
  sum.clearance = hn::IfThenElse(sooner, approach.clearance, sum.clearance);
}

/// Most candidates matter to no lane. A first pass without branches sifts them out.
HWY_INLINE void survey(Surroundings& sum, const Block& block, std::int32_t level, const SteeringJob& job,
                       const Radii& radii, std::vector<Pair>& pairs) {
  constexpr std::uint32_t kSieve = 64;
  constexpr std::size_t kMostRuns = 72;  // The widest reach is under 160 cells each way, which is 65 strips.
  const SortedBodies& sorted = job.sorted;
  Position low{INT32_MAX, INT32_MAX, level};
  Position high{INT32_MIN, INT32_MIN, level};
  for (std::uint32_t slot = block.slots.begin; slot < block.slots.end; ++slot) {
    low = {std::min(low.x, sorted.x[slot]), std::min(low.y, sorted.y[slot]), level};
    high = {std::max(high.x, sorted.x[slot]), std::max(high.y, sorted.y[slot]), level};
  }
  std::array<std::uint32_t, kMostRuns> starts, ends;  // NOLINT(*-isolate-declaration)
  std::size_t runs = 0;
  job.index.for_each_run(low, high, radii.reach, [&](Slots run) {
    starts[runs] = run.begin;
    ends[runs++] = run.end;
  });

  // The verdicts go into bits: a store to an address that depends on one would hold up the next loads.
  std::array<std::uint32_t, kSieve> candidates;
  for (std::size_t run = 0; run < runs;) {
    std::uint64_t near = 0;
    std::uint64_t threats = 0;
    std::uint32_t count = 0;
    while (run < runs && count < kSieve) {
      const std::uint32_t end = std::min(ends[run], starts[run] + kSieve - count);
      for (std::uint32_t other = starts[run]; other < end; ++other) {
        const Vectors apart = block.apart_from(sorted, other);
        const Floats squared = dot(apart, apart);
        const Mask is_other = as_mask(hn::Ne(block.row, all(sorted.row[other])));
        const Mask collides = Approach(block, sorted, other, apart).collides();
        candidates[count++] = other;
        near = 2 * near + (any(hn::And(hn::Le(squared, all(radii.near * radii.near)), is_other)) ? 1 : 0);
        threats = 2 * threats + (any(hn::And(hn::Le(squared, all(radii.look * radii.look)), collides)) ? 1 : 0);
      }
      starts[run] = end;
      run += end == ends[run] ? 1 : 0;
    }
    for (; near != 0; near &= near - 1) {
      meet_near(sum, block, sorted, candidates[count - 1 - std::countr_zero(near)], radii, pairs);
    }
    for (; threats != 0; threats &= threats - 1) {
      meet_threat(sum, block, sorted, candidates[count - 1 - std::countr_zero(threats)], radii);
    }
  }
}

void survey_chunk(const SteeringJob& job, Slots slots, Findings& found, std::vector<Pair>& pairs) {
  const Radii radii(job);
  const auto lanes = static_cast<std::uint32_t>(hn::Lanes(FloatTag()));
  for (std::uint32_t slot = slots.begin; slot < slots.end;) {
    const Position first = job.bodies.position(static_cast<Row>(job.sorted.row[slot]));
    for (const std::uint32_t end = std::min(slots.end, job.index.strip_end(first)); slot < end;
         slot = std::min(slot + lanes, end)) {
      Surroundings sum;
      if (job.avoidance != Avoidance::kNone) {
        survey(sum, Block(job.sorted, {slot, std::min(slot + lanes, end)}), first.z, job, radii, pairs);
      }
      const std::size_t at = slot - slots.begin;
      hn::StoreU(to_floats(sum.push_x), FloatTag(), &found.push_x[at]);
      hn::StoreU(to_floats(sum.push_y), FloatTag(), &found.push_y[at]);
      hn::StoreU(to_floats(sum.pushers), FloatTag(), &found.pushers[at]);
      hn::StoreU(sum.soonest, FloatTag(), &found.soonest[at]);
      hn::StoreU(sum.closing.x, FloatTag(), &found.closing_x[at]);
      hn::StoreU(sum.closing.y, FloatTag(), &found.closing_y[at]);
      hn::StoreU(sum.aside, FloatTag(), &found.aside[at]);
      hn::StoreU(sum.clearance, FloatTag(), &found.clearance[at]);
    }
  }
}

/// The sideways velocity that clears the soonest collision by the time that it would come.
HWY_INLINE Vectors dodge(const Findings& found, std::size_t at, Floats speed, float horizon) {
  constexpr float kKeepRight = 0.3F;  // It passes on the right those less than this far to its right.
  const Vectors closing{load(&found.closing_x[at]), load(&found.closing_y[at])};
  const Floats clearance = load(&found.clearance[at]);
  const Floats soonest = load(&found.soonest[at]);
  const Floats closing_speed = length(closing);
  const Floats per_speed = divided(all(1.0F), closing_speed);
  const Floats miss = load(&found.aside[at]) * per_speed;
  const Floats hand = all(kKeepRight) + all(2.0F) * load(&found.veer[at]);
  const Floats needed = hn::IfThenElse(hn::Lt(miss, hand * clearance), miss + clearance, miss - clearance);
  const Floats when = hn::Min(hn::Max(soonest, all(0.0F)), all(horizon));
  const Floats slope =
      hn::Min(hn::Max(divided(needed, when * closing_speed + clearance), all(-1.0F)), all(1.0F));
  const Mask matters = hn::And(hn::Lt(soonest, all(horizon)), hn::Lt(when * speed, load(&found.until[at])));
  return right_of(closing) * hn::IfThenElseZero(matters, slope * speed * per_speed);
}

/// As near to `desired` as the body's turning, acceleration and top speed allow.
HWY_INLINE Vectors within_limits(Vectors desired, const Findings& found, std::size_t at) {
  const Vectors old{load(&found.vx[at]), load(&found.vy[at])};
  const Vectors turned = old + capped(desired - old, load(&found.turn[at]));
  const Floats old_speed = length(old);
  const Floats turned_speed = length(turned);
  const Floats accel = load(&found.accel[at]);
  const Floats speed =
      hn::Min(hn::Min(hn::Max(turned_speed, old_speed - accel), old_speed + accel), load(&found.limit[at]));
  const Mask has_heading = hn::Gt(turned_speed, all(0.5F));
  return pick(has_heading, turned, old) * divided(speed, hn::IfThenElse(has_heading, turned_speed, old_speed));
}

/// Leaves each body's push in `push_x` and `push_y`, and its step in `vx` and `vy`.
void choose_steps(const SteeringJob& job, Slots slots, Findings& found) {
  const bool anticipates = job.avoidance == Avoidance::kAnticipate;
  const auto push_share = static_cast<float>(job.settings.push_share);
  const auto weight = static_cast<float>(job.settings.push_weight);
  for (std::size_t at = 0; at < slots.end - slots.begin; at += hn::Lanes(FloatTag())) {
    const Vectors want{load(&job.sorted.want_x[slots.begin + at]), load(&job.sorted.want_y[slots.begin + at])};
    const Floats speed = length(want);
    const Floats pushers = load(&found.pushers[at]);
    const Floats share = hn::IfThenElse(hn::Ge(pushers, all(kHemmedIn)), all(2 * push_share), all(push_share));
    const Vectors push = resized({load(&found.push_x[at]), load(&found.push_y[at])}, share * speed);
    // One who looks ahead has no need to slow down for each neighbour.
    const Floats kept =
        hn::IfThenElse(hn::Gt(pushers, all(0.0F)), all(anticipates ? 1 : 1 - weight), all(1.0F));
    const Vectors aside = right_of(want) * load(&found.veer[at]) +
                          dodge(found, at, speed * all(anticipates ? 1.0F : 0.75F), job.horizon);
    const Vectors step = within_limits(capped(want * kept + push * all(weight) + aside, speed), found, at);
    hn::StoreU(push.x, FloatTag(), &found.push_x[at]);
    hn::StoreU(push.y, FloatTag(), &found.push_y[at]);
    hn::StoreU(step.x + hn::CopySign(all(0.5F), step.x), FloatTag(), &found.vx[at]);
    hn::StoreU(step.y + hn::CopySign(all(0.5F), step.y), FloatTag(), &found.vy[at]);
  }
}

void steer_slots(const SteeringJob& job, Slots slots, std::vector<Pair>& pairs) {
  Findings found{};
  const std::span<const Row> rows = job.index.rows().subspan(slots.begin, slots.end - slots.begin);
  for (std::size_t at = 0; at < rows.size(); ++at) {
    const Intent& intent = job.intents[rows[at]];
    found.vx[at] = static_cast<float>(job.bodies.vx[rows[at]]);
    found.vy[at] = static_cast<float>(job.bodies.vy[rows[at]]);
    found.limit[at] = intent.limit * kUnit;
    found.accel[at] = intent.accel * kUnit;
    found.turn[at] = intent.turn * kUnit;
    found.until[at] = intent.until * kUnit;
    found.veer[at] = intent.veer;
  }
  survey_chunk(job, slots, found, pairs);
  choose_steps(job, slots, found);
  for (std::size_t at = 0; at < rows.size(); ++at) {
    job.steps[rows[at]] = {static_cast<Fixed>(found.vx[at]), static_cast<Fixed>(found.vy[at])};
  }
  for (std::size_t at = 0; at < rows.size() && !job.pushes.empty(); ++at) {
    if (job.intents[rows[at]].pace > 0) {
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
