// The steering kernel, compiled once for each vector instruction set. Each lane is one body, and its
// neighbours are broadcast past it. Every lane does the same exactly rounded operations, sums are of
// integers and ties go by row, so the lane count and the order of the neighbours change no bit.
#include "crowd/steering.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include <navsim/world.hpp>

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
constexpr std::int32_t kHemmedIn = 4;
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
HWY_INLINE Floats length(Vectors a) { return hn::Sqrt(dot(a, a)); }
HWY_INLINE Floats divided(Floats a, Floats b) { return a / hn::Max(b, all(kTiny)); }
HWY_INLINE Vectors resized(Vectors a, Floats size) { return a * divided(size, length(a)); }
HWY_INLINE Vectors capped(Vectors a, Floats longest) {
  return a * hn::Min(divided(longest, length(a)), all(1.0F));
}
HWY_INLINE Vectors pick(Mask mask, Vectors yes, Vectors no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y)};
}

/// A few bodies from one strip, field by field. Spare lanes repeat the last body.
struct Block {
  template <class T>
  using Lanes = std::array<T, kMostLanes>;

  std::size_t count;
  Lanes<std::int32_t> x, y, row;
  Lanes<float> want_x, want_y, padded, sweep, vx, vy, limit, accel, turn, until, hand;
  Position low, high;
};

HWY_INLINE Floats load(const Block::Lanes<float>& lanes) { return hn::LoadU(FloatTag(), lanes.data()); }
HWY_INLINE Ints load(const Block::Lanes<std::int32_t>& lanes) { return hn::LoadU(IntTag(), lanes.data()); }

HWY_INLINE void fill(Block& block, const SteeringJob& job, Slots slots) {
  block.count = slots.end - slots.begin;
  block.low = block.high = job.bodies.position(job.neighbours[slots.begin].row);
  for (std::size_t lane = 0; lane < hn::Lanes(FloatTag()); ++lane) {
    const Neighbour& body = job.neighbours[slots.begin + std::min(lane, block.count - 1)];
    const Intent& intent = job.intents[body.row];
    block.x[lane] = body.x;
    block.y[lane] = body.y;
    block.row[lane] = static_cast<std::int32_t>(body.row);
    block.want_x[lane] = body.want_x;
    block.want_y[lane] = body.want_y;
    block.padded[lane] = body.padded;
    block.sweep[lane] = body.sweep;
    block.vx[lane] = static_cast<float>(job.bodies.vx[body.row]);
    block.vy[lane] = static_cast<float>(job.bodies.vy[body.row]);
    block.limit[lane] = intent.limit;
    block.accel[lane] = intent.accel;
    block.turn[lane] = intent.turn;
    block.until[lane] = intent.until;
    block.hand[lane] = intent.hand;
    block.low = {std::min(block.low.x, body.x), std::min(block.low.y, body.y), block.low.z};
    block.high = {std::max(block.high.x, body.x), std::max(block.high.y, body.y), block.high.z};
  }
}

/// The settings, in Fixed units.
struct Rules {
  explicit Rules(const SteeringJob& job)
      : anticipates(job.avoidance == Avoidance::kAnticipate),
        push_radius(static_cast<float>(job.settings.push_radius) * kUnit),
        push_floor(static_cast<float>(job.settings.push_floor) * kUnit),
        look_radius(anticipates ? static_cast<float>(job.settings.look_radius) * kUnit : push_radius),
        push(static_cast<float>(job.settings.push)),
        push_weight(static_cast<float>(job.settings.push_weight)),
        reach(static_cast<Fixed>(std::max({push_radius, look_radius, 2 * job.widest_sweep}))) {}

  bool anticipates;
  float push_radius, push_floor, look_radius, push, push_weight;
  Fixed reach;
};

/// How one neighbour lies and moves, as each lane sees it.
struct Encounter {
  HWY_INLINE Encounter(const Block& block, const Neighbour& other)
      : apart{to_floats(all(other.x) - load(block.x)), to_floats(all(other.y) - load(block.y))},
        closing{load(block.want_x) - all(other.want_x), load(block.want_y) - all(other.want_y)},
        squared(dot(apart, apart)),
        clearance(load(block.padded) + all(other.padded)),
        aside(closing.x * apart.y - closing.y * apart.x),
        ahead(dot(apart, closing)),
        hit(clearance * clearance * dot(closing, closing) - aside * aside) {}

  /// Whether the two wanted velocities lead to a collision. Real ones would feed back, and wobble.
  [[nodiscard]] HWY_INLINE Mask is_threat(const Rules& rules) const {
    return hn::And(hn::Gt(hn::Min(hit, ahead), all(0.0F)),
                   hn::Le(squared, all(rules.look_radius * rules.look_radius)));
  }

  Vectors apart, closing;
  Floats squared, clearance;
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

HWY_INLINE Mask is_other(const Block& block, const Neighbour& other) {
  return hn::RebindMask(FloatTag(), hn::Ne(load(block.row), all(static_cast<std::int32_t>(other.row))));
}

HWY_INLINE void add_push(Surroundings& sum, const Encounter& meeting, Mask others, const Rules& rules) {
  const Mask pushes = hn::And(others, hn::Le(meeting.squared, all(rules.push_radius * rules.push_radius)));
  const Floats floored = hn::Max(meeting.squared, all(rules.push_floor * rules.push_floor));
  const Floats strength =
      all(-kPushScale * kUnit * kUnit) / (floored * hn::Max(hn::Sqrt(meeting.squared), all(1.0F)));
  sum.push_x += only(pushes, rounded(meeting.apart.x * strength));
  sum.push_y += only(pushes, rounded(meeting.apart.y * strength));
  sum.pushers += only(pushes, all(1));
}

HWY_INLINE void keep_soonest(Surroundings& sum, const Encounter& meeting, const Block& block,
                             const Neighbour& other, const Rules& rules) {
  const Vectors want{load(block.want_x), load(block.want_y)};
  const Floats along = dot(want, {all(other.want_x), all(other.want_y)});
  // Someone who is going the same way, about as fast, is followed and not dodged.
  Mask threat =
      hn::And(meeting.is_threat(rules), hn::Lt(along, dot(want, want) * all(rules.anticipates ? 0.7F : 0.0F)));
  if (!rules.anticipates) {  // Separation only breaks the tie of meeting head-on.
    threat = hn::And(threat, hn::Lt(hn::Abs(meeting.aside) * all(4.0F), meeting.ahead));
  }
  const Floats when =
      divided(meeting.ahead - hn::Sqrt(hn::Max(meeting.hit, all(0.0F))), dot(meeting.closing, meeting.closing));
  const Ints row = all(static_cast<std::int32_t>(other.row));
  const Mask wins_tie =
      hn::And(hn::Eq(when, sum.soonest), hn::RebindMask(FloatTag(), hn::Lt(row, sum.threat_row)));
  const Mask sooner = hn::And(threat, hn::Or(hn::Lt(when, sum.soonest), wins_tie));
  sum.soonest = hn::IfThenElse(sooner, when, sum.soonest);
  sum.threat_row = hn::IfThenElse(hn::RebindMask(IntTag(), sooner), row, sum.threat_row);
  sum.closing = pick(sooner, meeting.closing, sum.closing);
  sum.aside = hn::IfThenElse(sooner, meeting.aside, sum.aside);
  sum.clearance = hn::IfThenElse(sooner, meeting.clearance, sum.clearance);
}

HWY_INLINE void list_pairs(const Encounter& meeting, const Block& block, const Neighbour& other,
                           std::vector<Pair>& pairs) {
  const Floats sweeps = load(block.sweep) + all(other.sweep);
  const Mask lower =
      hn::RebindMask(FloatTag(), hn::Lt(load(block.row), all(static_cast<std::int32_t>(other.row))));
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(FloatTag(), hn::And(lower, hn::Lt(meeting.squared, sweeps * sweeps)), bits.data());
  for (unsigned lanes = bits[0] & ((1U << block.count) - 1); lanes != 0; lanes &= lanes - 1) {
    pairs.push_back({static_cast<Row>(block.row[std::countr_zero(lanes)]), other.row});
  }
}

/// Most candidates matter to no lane. A first pass without branches sifts them out.
HWY_INLINE Surroundings survey(const Block& block, const SteeringJob& job, const Rules& rules,
                               std::vector<Pair>& pairs) {
  constexpr std::uint32_t kSieve = 64;
  constexpr std::size_t kMostRuns = 128;  // The widest reach is 2 x 73 cells: 60 strips.
  std::array<Slots, kMostRuns> runs;      // NOLINT(*-member-init): filled as far as it is read.
  std::size_t run_count = 0;
  job.index.for_each_run(block.low, block.high, rules.reach, [&](Slots run) { runs[run_count++] = run; });

  Surroundings sum;
  std::array<std::uint32_t, 2 * kSieve> kept;  // NOLINT(*-member-init): likewise.
  const float near = std::max(rules.push_radius, 2 * job.widest_sweep);
  for (std::size_t run = 0; run < run_count;) {
    std::size_t count = 0;
    while (run < run_count && count < kSieve) {
      const std::uint32_t end = std::min(runs[run].end, runs[run].begin + kSieve);
      for (std::uint32_t slot = runs[run].begin; slot < end; ++slot) {
        const Neighbour& other = job.neighbours[slot];
        const Encounter meeting(block, other);
        const Mask is_near = hn::And(hn::Le(meeting.squared, all(near * near)), is_other(block, other));
        kept[count] = slot;
        count += hn::AllFalse(FloatTag(), hn::Or(is_near, meeting.is_threat(rules))) ? 0 : 1;
      }
      runs[run].begin = end;
      run += end == runs[run].end ? 1 : 0;
    }
    for (std::size_t i = 0; i < count; ++i) {
      const Neighbour& other = job.neighbours[kept[i]];
      const Encounter meeting(block, other);
      add_push(sum, meeting, is_other(block, other), rules);
      keep_soonest(sum, meeting, block, other, rules);
      list_pairs(meeting, block, other, pairs);
    }
  }
  return sum;
}

/// The sideways velocity that clears the soonest collision by the time that it would come.
HWY_INLINE Vectors dodge(const Surroundings& sum, const Block& block, Floats speed, float horizon) {
  const Floats closing_speed = length(sum.closing);
  const Floats miss = divided(sum.aside, closing_speed);
  const Mask goes_right = hn::Lt(miss, load(block.hand) * sum.clearance);
  const Floats needed = hn::IfThenElse(goes_right, miss + sum.clearance, miss - sum.clearance);
  const Floats when = hn::Min(hn::Max(sum.soonest, all(0.0F)), all(horizon));
  const Floats slope = hn::Min(hn::Max(needed / (when * closing_speed + sum.clearance), all(-1.0F)), all(1.0F));
  const Mask matters =
      hn::And(hn::Lt(sum.soonest, all(horizon)), hn::Lt(when * speed, load(block.until) * all(kUnit)));
  const Floats share = hn::IfThenElseZero(matters, divided(slope * speed, closing_speed));
  return Vectors{hn::Neg(sum.closing.y), sum.closing.x} * share;
}

/// As near to `desired` as the body's turning, acceleration and top speed allow.
HWY_INLINE Vectors within_limits(Vectors desired, const Block& block) {
  const Vectors old{load(block.vx), load(block.vy)};
  const Vectors turned = old + capped(desired - old, load(block.turn) * all(kUnit));
  const Floats old_speed = length(old);
  const Floats turned_speed = length(turned);
  const Floats accel = load(block.accel) * all(kUnit);
  const Floats speed = hn::Min(hn::Min(hn::Max(turned_speed, old_speed - accel), old_speed + accel),
                               load(block.limit) * all(kUnit));
  const Mask has_heading = hn::Gt(turned_speed, all(0.5F));
  return pick(has_heading, turned, old) * divided(speed, hn::IfThenElse(has_heading, turned_speed, old_speed));
}

HWY_INLINE void steer_block(const Block& block, const SteeringJob& job, const Rules& rules,
                            std::vector<Pair>& pairs) {
  const Surroundings sum =
      job.avoidance == Avoidance::kNone ? Surroundings{} : survey(block, job, rules, pairs);
  const Vectors want{load(block.want_x), load(block.want_y)};
  const Floats speed = length(want);
  const Floats pushers = to_floats(sum.pushers);
  const Floats share =
      hn::IfThenElse(hn::Ge(pushers, all(float{kHemmedIn})), all(2 * rules.push), all(rules.push));
  const Vectors push = resized({to_floats(sum.push_x), to_floats(sum.push_y)}, share * speed);
  const Vectors parted =
      pick(hn::Gt(pushers, all(0.0F)), want * all(1 - rules.push_weight) + push * all(rules.push_weight), want);
  const Floats dodge_speed = speed * all(rules.anticipates ? 1.0F : 0.75F);
  const Vectors step =
      within_limits(capped(parted + Vectors{hn::Neg(want.y), want.x} * (load(block.hand) - hn::Min(hn::Max(load(block.hand), all(-1.0F)), all(1.0F))) + dodge(sum, block, dodge_speed, job.horizon), speed), block);

  Block::Lanes<std::int32_t> step_x, step_y;  // NOLINT(*-member-init, *-isolate-declaration)
  hn::StoreU(rounded(step.x), IntTag(), step_x.data());
  hn::StoreU(rounded(step.y), IntTag(), step_y.data());
  for (std::size_t lane = 0; lane < block.count; ++lane) {
    job.steps[block.row[lane]] = {step_x[lane], step_y[lane]};
  }
  if (!job.pushes.empty()) {
    Block::Lanes<float> x{}, y{}, count{};  // NOLINT(*-isolate-declaration)
    hn::StoreU(push.x, FloatTag(), x.data());
    hn::StoreU(push.y, FloatTag(), y.data());
    hn::StoreU(hn::IfThenElseZero(hn::Gt(speed, all(0.0F)), pushers), FloatTag(), count.data());
    for (std::size_t lane = 0; lane < block.count; ++lane) {
      job.pushes[block.row[lane]] = {static_cast<std::int32_t>(count[lane]),
                                     Vec2{x[lane], y[lane]} * kCellsPerFixed};
    }
  }
}

void steer_slots(const SteeringJob& job, Slots slots, std::vector<Pair>& pairs) {
  const Rules rules(job);
  const auto lanes = static_cast<std::uint32_t>(hn::Lanes(FloatTag()));
  Block block{};
  for (std::uint32_t slot = slots.begin; slot < slots.end;) {
    const std::uint32_t strip_end =
        std::min(slots.end, job.index.strip_end(job.bodies.position(job.neighbours[slot].row)));
    for (; slot < strip_end; slot += static_cast<std::uint32_t>(block.count)) {
      fill(block, job, {slot, std::min(slot + lanes, strip_end)});
      steer_block(block, job, rules, pairs);
    }
  }
}

}  // namespace
}  // namespace navsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace navsim {

HWY_EXPORT(steer_slots);

std::vector<std::string> vector_targets() {
  std::vector<std::string> names;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    names.emplace_back(hwy::TargetName(target));
  }
  return names;
}

SteeringKernel steering_kernel(std::string_view target) {
  for (const std::int64_t offered : hwy::SupportedAndGeneratedTargets()) {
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
