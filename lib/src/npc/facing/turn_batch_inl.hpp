// The kernel of TurnBatch.
#if defined(NAVSIM_NPC_TURN_BATCH) == defined(HWY_TARGET_TOGGLE)
#ifdef NAVSIM_NPC_TURN_BATCH
#undef NAVSIM_NPC_TURN_BATCH
#else
#define NAVSIM_NPC_TURN_BATCH
#endif

#include "math/vectors_inl.hpp"
#include "npc/facing/turn_batch.hpp"

HWY_BEFORE_NAMESPACE();
namespace navsim::HWY_NAMESPACE {

/// For an angle that is less than one turn outside [0, 360000).
HWY_INLINE Ints wrapped(Ints angle) {
  angle += hn::IfThenElseZero(hn::Lt(angle, all(0)), all(kFullTurn));
  return angle - hn::IfThenElseZero(hn::Gt(angle, all(kFullTurn - 1)), all(kFullTurn));
}

/// The result may be a full turn.
HWY_INLINE Ints facing_of(Ints east, Ints south) {
  const Ints across = hn::Abs(east);
  const Ints down = hn::Abs(south);
  const Ints shorter = hn::Min(across, down);
  const Ints longer = hn::Max(hn::Max(across, down), all(1));
  // The quotient of the floats is off by under a quarter, so it rounds to the true slope or to one more. The
  // remainder tells which. Its two terms may overflow, but it does not.
  Ints slope = rounded(to_floats(shorter) * all(float{1 << 20}) / to_floats(longer));
  const hn::RebindToUnsigned<IntTag> wrapping;
  const auto rest = hn::ShiftLeft<20>(hn::BitCast(wrapping, shorter)) -
                    hn::BitCast(wrapping, slope) * hn::BitCast(wrapping, longer);
  slope += hn::BroadcastSignBit(hn::BitCast(IntTag(), rest));

  const Ints low = hn::GatherIndex(IntTag(), kArcTangents.data(), hn::ShiftRight<12>(slope));
  const Ints high = hn::GatherIndex(IntTag(), &kArcTangents[1], hn::ShiftRight<12>(slope));
  Ints angle = hn::ShiftRight<8>(low + hn::ShiftRight<12>((high - low) * hn::And(slope, all(4095))) + all(128));
  angle = hn::IfThenElse(hn::Gt(down, across), all(kRightAngle) - angle, angle);
  angle = hn::IfThenElse(hn::Lt(east, all(0)), all(kHalfTurn) - angle, angle);
  return hn::IfThenElse(hn::Gt(south, all(0)), all(kFullTurn) - angle, angle);
}

inline void turn_toward(TurnBatch& batch) {
  const Ints fastest = all(batch.limits.fastest);
  const Ints dead_zone = all(batch.limits.dead_zone);
  const Ints beyond = all(TurnBatch::kUnderfoot + 1);
  for (std::size_t lane = 0; lane < batch.count; lane += lane_count()) {
    const Ints east = load(&batch.east[lane]);
    const Ints south = load(&batch.south[lane]);
    const Ints before = load(&batch.angle[lane]);
    const Ints target = wrapped(facing_of(east, south) + load(&batch.offset[lane]));
    const Ints turn = all(kHalfTurn) - wrapped(all(kHalfTurn) - (target - before));
    const Ints size = hn::Abs(turn);
    const Ints most = hn::IfThenElse(hn::And(hn::Gt(size, fastest), hn::Lt(size - fastest, dead_zone)),
                                     hn::Max(size - dead_zone, all(1)), fastest);
    const Ints across = hn::Min(hn::Abs(east), beyond);
    const Ints down = hn::Min(hn::Abs(south), beyond);
    const auto is_ahead =
        hn::Gt(across * across + down * down, all(TurnBatch::kUnderfoot * TurnBatch::kUnderfoot));
    const Ints made = hn::IfThenElseZero(hn::AndNot(hn::Lt(size, dead_zone), is_ahead),
                                         hn::Min(hn::Max(turn, hn::Neg(most)), most));
    store(wrapped(before + made), &batch.angle[lane]);
  }
}

}  // namespace navsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
