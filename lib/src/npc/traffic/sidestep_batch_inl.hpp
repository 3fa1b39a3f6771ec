// The kernel of SidestepBatch.
#if defined(NAVSIM_NPC_SIDESTEP_BATCH) == defined(HWY_TARGET_TOGGLE)
#ifdef NAVSIM_NPC_SIDESTEP_BATCH
#undef NAVSIM_NPC_SIDESTEP_BATCH
#else
#define NAVSIM_NPC_SIDESTEP_BATCH
#endif

#include "math/vectors_inl.hpp"
#include "npc/traffic/sidestep_batch.hpp"

HWY_BEFORE_NAMESPACE();
namespace navsim::HWY_NAMESPACE {

/// Pushes the body out of the two walls that it is deepest in. It is a quick and rough stand-in for
/// Obstacles::slide(). A body whose centre gets into a wall goes back to where it stands.
HWY_INLINE Vectors pushed_out(const SidestepBatch& batch, Vectors at) {
  const Floats clear = all(0.96F * batch.radius * batch.radius);
  const Vectors none = all(Vec2{0, 0});
  Mask is_inside = hn::Lt(clear, clear);
  for (int push = 0; push < 2; ++push) {
    Vectors nearest = none;
    Floats least = clear;
    for (const Vec2 wall : batch.walls) {
      const Vectors away = away_from_cell(at - all(wall));
      nearest = pick(hn::Lt(dot(away, away), least), away, nearest);
      least = hn::Min(dot(away, away), least);
    }
    is_inside = hn::Or(is_inside, hn::Eq(least, all(0.0F)));
    at = pick(hn::Lt(least, clear),
              at + nearest * (all(batch.radius) / hn::Sqrt(hn::Max(least, all(1e-30F))) - all(1.0F)), at);
  }
  return pick(is_inside, none, at);
}

/// The squared distance from each point to a segment.
HWY_INLINE Floats squared_distance_to(Vec2 from, Vec2 to, Vectors point) {
  const Vec2 run = to - from;
  Vectors nearest = all(from) - point;
  if (const float squared = navsim::dot(run, run); squared > 0) {
    nearest = nearest + all(run) * clamped(hn::Neg(dot(nearest, all(run))) / all(squared), 0, 1);
  }
  return dot(nearest, nearest);
}

inline void score_sidesteps(SidestepBatch& batch) {
  const auto& [start, middle, end] = batch.claimed.points;
  for (std::size_t lane = 0; lane < SidestepBatch::kHeadings; lane += lane_count()) {
    Vectors move = Vectors{load(&batch.heading_x[lane]), load(&batch.heading_y[lane])} * all(batch.probe);
    if (!batch.walls.empty()) {  // In two halves, so that the body's centre does not get into a wall.
      const Vectors half = move * all(0.5F);
      move = pushed_out(batch, pushed_out(batch, half) + half);
    }
    // It wants most to be clear of the claimed ground, and of other bodies. Failing that, it backs away from
    // the claimant.
    const Floats off =
        hn::Min(squared_distance_to(start, middle, move), squared_distance_to(middle, end, move));
    const Floats clear = hn::Min(off / all(batch.claimed.radii * batch.claimed.radii), all(1.0F));
    Floats score = all(1.5F) * clear +
                   (all(0.2F) * length(move - all(start)) + dot(move, all(batch.liked))) / all(batch.probe);
    for (const Neighbour& other : batch.neighbours) {
      const Vectors apart = all(other.apart) - move;
      score = score -
              all(1.4F) * hn::Max(all(1.0F) - dot(apart, apart) / all(other.radii * other.radii), all(0.0F));
    }
    store(move, &batch.move_x[lane], &batch.move_y[lane]);
    store(length(move), &batch.moved[lane]);
    store(score, &batch.score[lane]);
  }
}

}  // namespace navsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
