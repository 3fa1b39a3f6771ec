// The kernels of WalkerBatch.
#if defined(NAVSIM_NPC_WALKER_BATCH) == defined(HWY_TARGET_TOGGLE)
#ifdef NAVSIM_NPC_WALKER_BATCH
#undef NAVSIM_NPC_WALKER_BATCH
#else
#define NAVSIM_NPC_WALKER_BATCH
#endif

#include "crowd/bodies.hpp"
#include "math/vectors_inl.hpp"
#include "npc/movers/walker_batch.hpp"

HWY_BEFORE_NAMESPACE();
namespace navsim::HWY_NAMESPACE {

inline void choose_headings(WalkerBatch& batch) {
  for (std::size_t lane = 0; lane < batch.count; lane += lane_count()) {
    const Vectors to{in_cells(load(&batch.corner_x[lane])), in_cells(load(&batch.corner_y[lane]))};
    const Floats gap = length(to);
    const Floats top = load(&batch.top_speed[lane]);
    const Mask is_sprung = hn::And(as_mask(hn::Eq(load(&batch.is_direct[lane]), all(0))), hn::Gt(gap, top));

    // While it dodges, the spring would pull it back into the other's way. So the spring is released over a
    // quarter of a cell, and taken up again over the next four cells.
    const Ints tightening = truncated(top * all(kCell / 4.0F)) + all(1);
    const Ints change = hn::IfThenElse(hn::Eq(load(&batch.is_dodging[lane]), all(0)), hn::Neg(tightening),
                                       hn::ShiftLeft<4>(tightening));
    const Ints slack = hn::Min(hn::Max(load(&batch.slack[lane]) + only(is_sprung, change), all(0)), all(kCell));

    // The spring pulls square to the segment. A stiff one would throw a fast body from side to side.
    const Floats stiffness =
        hn::IfThenElse(hn::Lt(top * all(batch.spring), all(0.5F)), all(batch.spring), divided(all(0.5F), top));
    const Vectors along{load(&batch.along_x[lane]), load(&batch.along_y[lane])};
    const Floats pull =
        clamped((along.x * to.y - along.y * to.x) * stiffness, -batch.spring_cap, batch.spring_cap);
    const Vectors aim = pick(is_sprung, to + right_of(along) * pull * (gap * in_cells(all(kCell) - slack)), to);

    // The tiny term avoids dividing by zero when the NPC stands exactly on the corner.
    store(aim * (all(1.0F) / (length(aim) + all(1e-12F))), &batch.heading_x[lane], &batch.heading_y[lane]);
    store(gap, &batch.gap[lane]);
    store(slack, &batch.slack[lane]);
  }
}

inline void choose_speeds(WalkerBatch& batch) {
  constexpr float kTurningRadius = 0.25F;
  const Floats least = all(kCellsPerFixed);
  for (std::size_t lane = 0; lane < batch.count; lane += lane_count()) {
    const Floats floor_speed = load(&batch.floor_speed[lane]);
    const Floats top = hn::Max(hn::Min(load(&batch.top_speed[lane]), all(kLongestStep)), floor_speed);
    const Floats left = load(&batch.gap[lane]) + load(&batch.run_out[lane]);
    const Floats acceleration = hn::Max(top * all(batch.acceleration_share), least);

    // It brakes at the rate for walking on floor, because that is the rate that it has once it has arrived.
    // Steps that shrink by `brake` from a speed v cover at most (v + brake / 2)^2 / (2 brake).
    const Floats brake = hn::Max(floor_speed * all(batch.acceleration_share), least);
    const Floats room = all(2.0F) * brake * left;
    store(hn::IfThenElse(hn::Lt(room, all(4.0F) * top * top),
                         hn::Max(hn::Sqrt(room) - brake * all(0.5F), brake), all(kLongestStep)),
          &batch.braking_speed[lane]);

    // It turns ever tighter as the goal nears, so that it cannot circle it.
    const Floats agility = hn::IfThenElse(hn::Lt(left, all(4 * kTurningRadius)),
                                          all(4.0F) / hn::Max(left, least), all(1 / kTurningRadius));
    const Vectors velocity{in_cells(load(&batch.vx[lane])), in_cells(load(&batch.vy[lane]))};
    store(acceleration, &batch.max_acceleration[lane]);
    store(hn::Min(hn::Max(acceleration, dot(velocity, velocity) * agility), all(kUnlimitedAcceleration)),
          &batch.max_velocity_change[lane]);
  }
}

}  // namespace navsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
