// The kernel of ProgressBatch.
#if defined(NAVSIM_NPC_PROGRESS_BATCH) == defined(HWY_TARGET_TOGGLE)
#ifdef NAVSIM_NPC_PROGRESS_BATCH
#undef NAVSIM_NPC_PROGRESS_BATCH
#else
#define NAVSIM_NPC_PROGRESS_BATCH
#endif

#include "math/vectors_inl.hpp"
#include "npc/arrivals/progress_batch.hpp"

HWY_BEFORE_NAMESPACE();
namespace navsim::HWY_NAMESPACE {

inline void measure_progress(ProgressBatch& batch) {
  for (std::size_t lane = 0; lane < batch.count; lane += lane_count()) {
    const Floats speed = load(&batch.preferred_speed[lane]);
    const Floats per_speed = all(1.0F) / hn::IfThenElse(hn::Gt(speed, all(0.0F)), speed, all(1.0F));
    const Vectors velocity{in_cells(load(&batch.vx[lane])), in_cells(load(&batch.vy[lane]))};
    const Floats gained =
        dot(velocity, {load(&batch.preferred_x[lane]), load(&batch.preferred_y[lane])}) * per_speed;
    store(gained, &batch.gained[lane]);
    store(truncated(clamped(gained * per_speed, -2, 2) * all(kUnit)), &batch.share[lane]);
  }
}

}  // namespace navsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
