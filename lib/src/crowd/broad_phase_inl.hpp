// The vector part of the broad phase. It lists the neighbours that can matter to each body in the next few
// ticks, and finds the one that it will hit first.
#if defined(NAVSIM_CROWD_BROAD_PHASE) == defined(HWY_TARGET_TOGGLE)
#ifdef NAVSIM_CROWD_BROAD_PHASE
#undef NAVSIM_CROWD_BROAD_PHASE
#else
#define NAVSIM_CROWD_BROAD_PHASE
#endif

#include <algorithm>
#include <array>
#include <bit>

#include "crowd/steering.hpp"
#include "math/vectors_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace navsim::HWY_NAMESPACE {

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

/// How each lane's body and one neighbour approach each other, if both keep their preferred velocities. Using
/// the actual velocities would feed each dodge back into the next, and the bodies would wobble.
struct Approach {
  [[nodiscard]] HWY_INLINE Mask collides() const { return hn::Gt(hn::Min(hit, ahead), all(0.0F)); }

  Vectors closing;
  Floats clearance;
  Floats aside, ahead;  ///< The neighbour's offset across and along `closing`, times the closing speed.
  Floats hit;           ///< Positive if the line of approach passes within the clearance.
};

/// Finds the soonest collision for each body of a block, and the dodge that avoids it.
class TimeToCollision {
 public:
  HWY_INLINE TimeToCollision(const SteeringJob& job, const Block& block)
      : job_(job),
        block_(block),
        preferred_{load(&job.sorted.preferred_x[block.slots.begin]),
                   load(&job.sorted.preferred_y[block.slots.begin])},
        padded_(load(&job.sorted.padded[block.slots.begin])),
        look_squared_(all(job.look_reach * job.look_reach)) {}

  [[nodiscard]] HWY_INLINE bool is_threatened_by(std::uint32_t other, Vectors apart) const {
    return any(hn::And(is_in_view(apart), approach_of(other, apart).collides()));
  }

  /// Keeps this neighbour for each lane in which it is the soonest threat so far.
  HWY_INLINE void consider(std::uint32_t other) {
    const Vectors apart = block_.apart_from(job_.sorted, other);
    const Approach approach = approach_of(other, apart);
    Mask threat = hn::And(is_in_view(apart), approach.collides());
    const Floats along = dot(preferred_, preferred_ - approach.closing);
    threat =
        hn::And(threat, hn::Lt(along, dot(preferred_, preferred_) * all(job_.anticipates() ? kInStep : 0.0F)));
    if (!job_.anticipates()) {  // `separation` dodges only to break a head-on tie.
      threat = hn::And(threat, hn::Lt(hn::Abs(approach.aside) * all(4.0F), approach.ahead));
    }
    const Floats when = divided(approach.ahead - hn::Sqrt(hn::Max(approach.hit, all(0.0F))),
                                dot(approach.closing, approach.closing));
    const Ints row = all(job_.sorted.row[other]);
    const Mask wins_tie = hn::And(hn::Eq(when, soonest_), as_mask(hn::Lt(row, threat_row_)));
    const Mask sooner = hn::And(threat, hn::Or(hn::Lt(when, soonest_), wins_tie));
    soonest_ = hn::IfThenElse(sooner, when, soonest_);
    threat_row_ = hn::IfThenElse(hn::RebindMask(IntTag(), sooner), row, threat_row_);
    closing_ = pick(sooner, approach.closing, closing_);
    aside_ = hn::IfThenElse(sooner, approach.aside, aside_);
    clearance_ = hn::IfThenElse(sooner, approach.clearance, clearance_);
  }

  /// Gives a new dodge to each body that checks for collisions in this tick.
  HWY_INLINE void choose_dodges() const {
    const std::span<const std::int32_t> rows(&job_.sorted.row[block_.slots.begin], block_.slots.size());
    std::array<float, kMostLanes> within{};
    for (std::size_t lane = 0; lane < rows.size(); ++lane) {
      within[lane] = job_.intents[rows[lane]].dodge_within * kUnit;
    }
    const Vectors chosen = dodge(load(within.data())) * all(Swerve::kWhole);
    std::array<std::int32_t, kMostLanes> east{};
    std::array<std::int32_t, kMostLanes> south{};
    store(rounded(chosen.x), east.data());
    store(rounded(chosen.y), south.data());
    for (std::size_t lane = 0; lane < rows.size(); ++lane) {
      if (job_.all_look || job_.intents[rows[lane]].preferred_speed > kFastSpeed) {
        job_.bodies.swerve[rows[lane]].dodge_x = static_cast<std::int16_t>(east[lane]);
        job_.bodies.swerve[rows[lane]].dodge_y = static_cast<std::int16_t>(south[lane]);
      }
    }
  }

 private:
  static constexpr float kNever = 1e30F;
  /// A neighbour that goes the same way at this fraction of the body's speed, or more, is followed and not
  /// dodged.
  static constexpr float kInStep = 0.95F;

  [[nodiscard]] HWY_INLINE Mask is_in_view(Vectors apart) const {
    return hn::Le(dot(apart, apart), look_squared_);
  }

  [[nodiscard]] HWY_INLINE Approach approach_of(std::uint32_t other, Vectors apart) const {
    const Vectors closing =
        preferred_ - Vectors{all(job_.sorted.preferred_x[other]), all(job_.sorted.preferred_y[other])};
    const Floats clearance = padded_ + all(job_.sorted.padded[other]);
    const Floats aside = closing.x * apart.y - closing.y * apart.x;
    return {closing, clearance, aside, dot(apart, closing),
            clearance * clearance * dot(closing, closing) - aside * aside};
  }

  /// The sideways velocity, as a fraction of the body's speed, that clears the soonest collision in time.
  [[nodiscard]] HWY_INLINE Vectors dodge(Floats within) const {
    // A body dodges to the right unless the other is already to its right by this fraction of their clearance.
    constexpr float kKeepRight = 0.3F;
    const Floats strength = all(job_.anticipates() ? 1.0F : 0.75F);
    const Floats closing_speed = length(closing_);
    const Floats per_speed = divided(all(1.0F), closing_speed);
    const Floats miss = aside_ * per_speed;

    const Floats needed =
        hn::IfThenElse(hn::Lt(miss, all(kKeepRight) * clearance_), miss + clearance_, miss - clearance_);
    const Floats when = hn::Min(hn::Max(soonest_, all(0.0F)), all(job_.horizon));
    // `anticipate` dodges half as much again as is needed, because the swerve takes time to build up.
    const Floats steepness =
        divided(needed * all(job_.anticipates() ? 1.5F : 1.0F), when * closing_speed + clearance_);
    const Floats slope = clamped(steepness, -1, 1);
    const Mask matters =
        hn::And(hn::Lt(soonest_, all(job_.horizon)), hn::Lt(when * length(preferred_) * strength, within));
    return right_of(closing_) * hn::IfThenElseZero(matters, slope * strength * per_speed);
  }

  const SteeringJob& job_;
  const Block& block_;
  Vectors preferred_;
  Floats padded_, look_squared_;
  Floats soonest_ = all(kNever);
  Ints threat_row_ = all(0);
  Vectors closing_{all(0.0F), all(0.0F)};
  Floats aside_ = all(0.0F), clearance_ = all(1.0F);
};

/// The ranges of slots that may hold a block's neighbours, one for each strip of the index.
struct Runs {
  Runs(const SteeringJob& job, Slots block, std::int32_t plane) {
    const SortedBodies& sorted = job.sorted;
    Position low{INT32_MAX, INT32_MAX, plane};
    Position high{INT32_MIN, INT32_MIN, plane};
    for (std::uint32_t slot = block.begin; slot < block.end; ++slot) {
      low = {std::min(low.x, sorted.x[slot]), std::min(low.y, sorted.y[slot]), plane};
      high = {std::max(high.x, sorted.x[slot]), std::max(high.y, sorted.y[slot]), plane};
    }
    job.index.for_each_run(low, high, static_cast<Fixed>(std::max(job.list_reach, job.look_reach)) + 1,
                           [&](Slots run) {
                             NAVSIM_ASSERT(count < kMost);
                             starts[count] = run.begin;
                             ends[count++] = run.end;
                           });
  }

  static constexpr std::size_t kMost = 72;  // The widest reach is under 160 cells each way, which is 65 strips.
  std::array<std::uint32_t, kMost> starts, ends;
  std::size_t count = 0;
};

/// Lists a block's neighbours and chooses its dodges. Most candidates matter to no lane, so a first pass
/// without branches filters them out.
HWY_INLINE void list_block(const SteeringJob& job, const Block& block, std::int32_t plane,
                           std::vector<std::uint32_t>& neighbours) {
  constexpr std::uint32_t kSieve = 64;
  const SortedBodies& sorted = job.sorted;
  const Floats near_squared = all(job.list_reach * job.list_reach);
  TimeToCollision collisions(job, block);
  Runs runs(job, block.slots, plane);

  // The filter's results are collected as bits. Storing to an address that depends on a result would stall the
  // loads that follow.
  std::array<std::uint32_t, kSieve> candidates;
  for (std::size_t run = 0; run < runs.count;) {
    std::uint64_t near = 0;
    std::uint64_t threats = 0;
    std::uint32_t count = 0;
    while (run < runs.count && count < kSieve) {
      const std::uint32_t end = std::min(runs.ends[run], runs.starts[run] + kSieve - count);
      for (std::uint32_t other = runs.starts[run]; other < end; ++other) {
        const Vectors apart = block.apart_from(sorted, other);
        const Mask is_other = as_mask(hn::Ne(block.row, all(sorted.row[other])));
        candidates[count++] = other;
        near = 2 * near + (any(hn::And(hn::Le(dot(apart, apart), near_squared), is_other)) ? 1 : 0);
        threats = 2 * threats + (collisions.is_threatened_by(other, apart) ? 1 : 0);
      }
      runs.starts[run] = end;
      run += end == runs.ends[run] ? 1 : 0;
    }
    for (; near != 0; near &= near - 1) {
      neighbours.push_back(candidates[count - 1 - std::countr_zero(near)]);
    }
    for (; threats != 0; threats &= threats - 1) {
      collisions.consider(candidates[count - 1 - std::countr_zero(threats)]);
    }
  }
  collisions.choose_dodges();
}

inline void list_neighbours(const SteeringJob& job, Slots slots, NeighbourList& list) {
  const auto lanes = static_cast<std::uint32_t>(lane_count());
  list.blocks.clear();
  list.neighbours.clear();
  for (std::uint32_t slot = slots.begin; slot < slots.end;) {
    const auto row = static_cast<Row>(job.sorted.row[slot]);
    const Position first = job.index.in_plane(job.bodies.position(row), job.bodies.layer[row]);
    for (const std::uint32_t end = std::min(slots.end, job.index.strip_end(first)); slot < end;) {
      const Block block(job.sorted, {slot, std::min(slot + lanes, end)});
      job.prefetch(block.slots);
      if (job.bodies.layer[row] != Layer::kNone) {
        list_block(job, block, first.z, list.neighbours);
      }
      list.blocks.push_back({block.slots, list.neighbours.size()});
      slot = block.slots.end;
    }
  }
}

}  // namespace navsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
