// The kernel of WallBatch.
#if defined(NAVSIM_CROWD_WALL_BATCH) == defined(HWY_TARGET_TOGGLE)
#ifdef NAVSIM_CROWD_WALL_BATCH
#undef NAVSIM_CROWD_WALL_BATCH
#else
#define NAVSIM_CROWD_WALL_BATCH
#endif

#include "crowd/wall_batch.hpp"
#include "grid/push_out.hpp"
#include "math/vectors_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace navsim::HWY_NAMESPACE {

/// The vector to each body from the nearest wall under it, and the first of equals in row order. If there is
/// none, it is as long as the radius.
HWY_INLINE Vectors from_nearest_wall(Vectors at, Floats radius, Ints walls) {
  // Of the nine cells it can cover only two by two.
  const Mask covers_west = hn::Lt(at.x - radius, all(-0.5F - kCellsPerFixed));
  const Mask covers_north = hn::Lt(at.y - radius, all(-0.5F - kCellsPerFixed));
  walls = hn::IfThenElse(hn::RebindMask(IntTag(), covers_west), walls, hn::ShiftRight<1>(walls));
  walls = hn::IfThenElse(hn::RebindMask(IntTag(), covers_north), walls, hn::ShiftRight<3>(walls));
  const Vectors offset =
      at + Vectors{hn::IfThenElseZero(covers_west, all(1.0F)), hn::IfThenElseZero(covers_north, all(1.0F))};
  const Vectors first = away_from_cell(offset);
  const Vectors last = away_from_cell(offset - all(Vec2{1, 1}));

  struct Nearest {
    HWY_INLINE void consider(Mask is_wall, Vectors other) {
      const Mask is_nearer = hn::And(is_wall, hn::Lt(dot(other, other), squared));
      squared = hn::IfThenElse(is_nearer, dot(other, other), squared);
      away = pick(is_nearer, other, away);
    }
    Vectors away;
    Floats squared;
  } nearest{{radius, all(0.0F)}, radius * radius};
  nearest.consider(as_mask(hn::TestBit(walls, all(1 << 0))), first);
  nearest.consider(as_mask(hn::TestBit(walls, all(1 << 1))), {last.x, first.y});
  nearest.consider(as_mask(hn::TestBit(walls, all(1 << 3))), {first.x, last.y});
  nearest.consider(as_mask(hn::TestBit(walls, all(1 << 4))), last);
  return nearest.away;
}

inline void push_out_of_walls(WallBatch& batch) {
  for (std::size_t lane = 0; lane < batch.count; lane += lane_count()) {
    const Floats radius = in_cells(load(&batch.radius[lane]));
    // Offsets this small are exact as floats.
    Vectors at{in_cells(load(&batch.x[lane])), in_cells(load(&batch.y[lane]))};
    Mask is_open = hn::FirstN(FloatTag(), batch.count - lane);
    Ints outcome = all(WallBatch::kClear);
    for (int pushes = 0;; ++pushes) {
      const Mask has_strayed =
          hn::And(is_open, hn::Ge(hn::Max(hn::Abs(at.x), hn::Abs(at.y)), radius + all(0.5F - kCellsPerFixed)));
      const Vectors nearest = from_nearest_wall(at, radius, load(&batch.walls[lane]));
      const Floats gap = length(nearest);
      const Floats depth = radius - gap;
      is_open = hn::AndNot(has_strayed, hn::And(is_open, hn::Gt(depth, all(tolerated_depth(pushes)))));
      const Mask is_wedged = pushes == kMostPushes ? is_open : hn::And(is_open, hn::Eq(gap, all(0.0F)));
      is_open = hn::AndNot(is_wedged, is_open);
      outcome += only(has_strayed, all(WallBatch::kStrayed)) + only(is_wedged, all(WallBatch::kWedged));
      if (!any(is_open)) {
        break;
      }
      const Vectors push = nearest * hn::IfThenElseZero(is_open, divided(depth, gap));
      at = at + Vectors{in_cells(in_fixed(push.x)), in_cells(in_fixed(push.y))};
    }
    store(truncated(at.x * all(kUnit)), &batch.x[lane]);
    store(truncated(at.y * all(kUnit)), &batch.y[lane]);
    store(outcome, &batch.outcome[lane]);
  }
}

}  // namespace navsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
