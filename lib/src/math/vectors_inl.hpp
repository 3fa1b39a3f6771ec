// SIMD arithmetic for the kernels. Like every file whose name ends in _inl, it is included once for each
// instruction set.
#if defined(NAVSIM_MATH_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef NAVSIM_MATH_VECTORS
#undef NAVSIM_MATH_VECTORS
#else
#define NAVSIM_MATH_VECTORS
#endif

#include <hwy/highway.h>

#include "math/geometry.hpp"
#include "math/kernels.hpp"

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

HWY_INLINE std::size_t lane_count() { return hn::Lanes(FloatTag()); }

/// The same value in every lane.
HWY_INLINE Floats all(float value) { return hn::Set(FloatTag(), value); }
HWY_INLINE Ints all(std::int32_t value) { return hn::Set(IntTag(), value); }
HWY_INLINE Floats to_floats(Ints value) { return hn::ConvertTo(FloatTag(), value); }
HWY_INLINE Ints truncated(Floats value) { return hn::ConvertTo(IntTag(), value); }
HWY_INLINE Floats clamped(Floats value, float low, float high) {
  return hn::Min(hn::Max(value, all(low)), all(high));
}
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
HWY_INLINE Vectors all(Vec2 value) { return {all(value.x), all(value.y)}; }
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
HWY_INLINE void store(Floats values, float* to) { hn::StoreU(values, FloatTag(), to); }
HWY_INLINE void store(Ints values, std::int32_t* to) { hn::StoreU(values, IntTag(), to); }
HWY_INLINE void store(Vectors values, float* x, float* y) {
  store(values.x, x);
  store(values.y, y);
}
HWY_INLINE Mask as_mask(hn::Mask<IntTag> mask) { return hn::RebindMask(FloatTag(), mask); }
HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(FloatTag(), mask); }

// These round as their scalar namesakes in geometry.hpp do.

HWY_INLINE Floats in_cells(Ints length) { return to_floats(length) * all(kCellsPerFixed); }
HWY_INLINE Ints in_fixed(Floats cells) {
  return truncated(cells * all(kUnit) + hn::CopySign(all(0.5F), cells));
}
/// The vector from the nearest point of a cell to a point that is `offset` from its centre.
HWY_INLINE Vectors away_from_cell(Vectors offset) {
  return {offset.x - clamped(offset.x, -0.5F, 0.5F), offset.y - clamped(offset.y, -0.5F, 0.5F)};
}

}  // namespace navsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
