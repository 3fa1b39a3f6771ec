// SIMD arithmetic for the steering kernel, in which each lane is one body. This file is included once for each
// instruction set.
#if defined(NAVSIM_CROWD_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef NAVSIM_CROWD_VECTORS
#undef NAVSIM_CROWD_VECTORS
#else
#define NAVSIM_CROWD_VECTORS
#endif

#include <hwy/highway.h>

#include "crowd/steering.hpp"

HWY_BEFORE_NAMESPACE();
namespace navsim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, kMostLanes>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Mask = hn::Mask<FloatTag>;

inline constexpr auto kUnit = static_cast<float>(kCell);
/// Divisors are kept above this, so that an unused lane makes no NaN.
inline constexpr float kTiny = 1e-6F;

/// The same value in every lane.
HWY_INLINE Floats all(float value) { return hn::Set(FloatTag(), value); }
HWY_INLINE Ints all(std::int32_t value) { return hn::Set(IntTag(), value); }
HWY_INLINE Floats to_floats(Ints value) { return hn::ConvertTo(FloatTag(), value); }
/// Rounds to the nearest integer, with ties to even. Adding 1.5 * 2^23 leaves that integer in the low bits of
/// the float, which works for values between -2^22 and 2^22.
HWY_INLINE Ints rounded(Floats value) {
  const Floats shift = all(12'582'912.0F);
  return hn::BitCast(IntTag(), value + shift) - hn::BitCast(IntTag(), shift);
}
/// `value` in the lanes of the mask, and zero in the others.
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

/// The bodies of one SIMD vector, all from one strip of the index. Spare lanes hold the bodies that follow, and
/// their results are ignored.
struct Block {
  HWY_INLINE Block(const SortedBodies& sorted, Slots own)
      : slots(own),
        x(load(&sorted.x[own.begin])),
        y(load(&sorted.y[own.begin])),
        row(load(&sorted.row[own.begin])) {}

  [[nodiscard]] HWY_INLINE Vectors apart_from(const SortedBodies& sorted, std::uint32_t other) const {
    return {to_floats(all(sorted.x[other]) - x), to_floats(all(sorted.y[other]) - y)};
  }

  Slots slots;
  Ints x, y, row;
};

}  // namespace navsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
