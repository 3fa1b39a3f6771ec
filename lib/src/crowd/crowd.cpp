#include "crowd/crowd.hpp"

#include <algorithm>

#include "math/parallel.hpp"

namespace navsim {

void Crowd::reindex(const Bodies& bodies, const Grid& grid) {
  index_.build(bodies, grid);
  moved_since_index_ = 0;
}

std::vector<Row> Crowd::near(const Bodies& bodies, const Grid& grid, Position centre, Fixed reach) {
  refresh(bodies, grid);
  std::vector<Row> found;
  for (std::uint8_t layer = 0; layer < index_.layer_count(); ++layer) {
    index_.for_each_near(bodies, centre, Layer{layer}, reach, moved_since_index_,
                         [&](Row row) { found.push_back(row); });
  }
  std::ranges::sort(found);
  return found;
}

void Crowd::sort_bodies(const Bodies& bodies, const Grid& grid) {
  if (moved_since_index_ > 0) {
    reindex(bodies, grid);
  }
  const std::span<const Row> rows = index_.rows();
  slots_ = rows.size();
  for (auto* array : {&sorted_.x, &sorted_.y, &sorted_.row}) {
    array->resize(slots_ + kMostLanes);
  }
  for (auto* array : {&sorted_.preferred_x, &sorted_.preferred_y, &sorted_.padded, &sorted_.sweep}) {
    array->resize(slots_ + kMostLanes);
  }
  listed_at_.resize(slots_);
  extremes_.resize(chunk_count(slots_, kBodiesPerChunk));
  neighbour_lists_.resize(extremes_.size());
}

Crowd::Extremes Crowd::gather(const Bodies& bodies, const CrowdContext& context) {
  // Rows are prefetched this many slots ahead, as those of a large crowd lie far apart in memory.
  constexpr std::size_t kAhead = 16;
  const auto padding = static_cast<float>(1 + context.settings.crowd.padding);
  for_chunks(context.executor, slots_, kBodiesPerChunk,
             [&](std::size_t chunk, std::size_t begin, std::size_t end) {
               for (std::size_t slot = begin; rebuilds_lists_ && slot < end; ++slot) {
                 const Row row = index_.rows()[slot];
                 sorted_.row[slot] = static_cast<std::int32_t>(row);
                 sorted_.padded[slot] = static_cast<float>(bodies.radius[row]) * padding;
                 listed_at_[slot] = {bodies.x[row], bodies.y[row]};
               }
               Extremes most;
               for (std::size_t slot = begin; slot < end; ++slot) {
                 const auto soon = static_cast<Row>(sorted_.row[std::min(slot + kAhead, end - 1)]);
                 __builtin_prefetch(&intents_[soon].preferred_velocity);
                 __builtin_prefetch(&intents_[soon].max_travel);
                 __builtin_prefetch(&bodies.x[soon]);
                 __builtin_prefetch(&bodies.y[soon]);
                 __builtin_prefetch(&bodies.radius[soon]);
                 const auto row = static_cast<Row>(sorted_.row[slot]);
                 NAVSIM_ASSERT(bodies.active[row] != 0);  // Otherwise a call of note_change() is missing.
                 const Intent& intent = intents_[row];
                 const Step at{bodies.x[row], bodies.y[row]};
                 const Vec2 drift{at.x - listed_at_[slot].x, at.y - listed_at_[slot].y};
                 const float sweep = static_cast<float>(bodies.radius[row]) + intent.max_travel * kCell;
                 most.widen({sweep, dot(drift, drift), intent.preferred_speed});
                 sorted_.x[slot] = at.x;
                 sorted_.y[slot] = at.y;
                 sorted_.preferred_x[slot] = intent.preferred_velocity.x * kCell;
                 sorted_.preferred_y[slot] = intent.preferred_velocity.y * kCell;
                 sorted_.sweep[slot] = sweep;
               }
               extremes_[chunk] = most;
             });
  Extremes most;
  std::ranges::for_each(extremes_, [&](const Extremes& chunk) { most.widen(chunk); });
  return most;
}

void Crowd::broad_phase(const Bodies& bodies, const CrowdContext& context) {
  NAVSIM_ASSERT(intents_.size() >= bodies.size());
  constexpr float kRounding = kCell / 64.0F;
  // The radius that holds every neighbour which can push a body or touch it in this tick.
  const auto reach_needed = [&](const Extremes& most) {
    return std::max(static_cast<float>(context.settings.crowd.push_radius) * kCell, 2 * most.sweep) + kRounding;
  };
  rebuilds_lists_ = false;
  if (is_listed_ && context.tick % kLookEvery != 0) {
    const Extremes most = gather(bodies, context);
    if (most.preferred_speed <= kFastSpeed && reach_needed(most) + 2 * root(most.drift) <= list_reach_) {
      return;
    }
  }
  rebuilds_lists_ = true;
  sort_bodies(bodies, context.walls.grid);
  const Extremes most = gather(bodies, context);
  is_listed_ = most.preferred_speed <= kFastSpeed;
  // The lists get a margin, so that they last until the next check for collisions even if two bodies walk
  // straight at each other and each is pushed once.
  const float leeway = 2 * ((kLookEvery - 1) * most.preferred_speed + kMaxContactPush) * kCell;
  list_reach_ = reach_needed(most) + (is_listed_ ? leeway : 0);
}

void Crowd::steer(Bodies& bodies, const CrowdContext& context, bool report_pushes) {
  tried_.resize(bodies.size());
  pushes_.assign(report_pushes ? bodies.size() : 0, {});
  const CrowdSettings& settings = context.settings.crowd;
  const Avoidance avoidance = context.settings.avoidance;
  const double look = avoidance == Avoidance::kAnticipate ? settings.look_radius : settings.push_radius;
  const SteeringJob job{.bodies = bodies,
                        .intents = intents_,
                        .index = index_,
                        .sorted = sorted_,
                        .avoidance = avoidance,
                        .settings = settings,
                        .horizon = static_cast<float>(settings.horizon.to_ticks(context.tick_rate)),
                        .rebuilds_lists = rebuilds_lists_,
                        .all_look = context.tick % kLookEvery == 0,
                        .list_reach = list_reach_,
                        .look_reach = static_cast<float>(look) * kCell,
                        .steps = tried_,
                        .pushes = pushes_};
  for_chunks(
      context.executor, slots_, kBodiesPerChunk, [&](std::size_t chunk, std::size_t begin, std::size_t end) {
        context.walls.kernels.steer(job, {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)},
                                    neighbour_lists_[chunk]);
      });
  pairs_.clear();
  for (const NeighbourList& list : neighbour_lists_) {
    pairs_.insert(pairs_.end(), list.pairs.begin(), list.pairs.end());
  }
}

/// Sets `made_` to the steps that the walls allow.
void Crowd::slide_rows(const Bodies& bodies, const StaticObstacles& walls, Row begin, Row end) {
  // The list is made without branches, which would be mispredicted.
  std::array<Row, kSlidesPerChunk> near_walls;
  std::size_t count = 0;
  for (Row row = begin; row < end; ++row) {
    const Step step = made_[row] = bodies.active[row] != 0 ? tried_[row] : Step{};
    const Fixed longer = std::max(std::abs(step.x), std::abs(step.y));
    const bool is_open = walls.grid.terrain_for(bodies.movement(row)).is_open_ground(bodies.position(row));
    near_walls[count] = row;
    count += bit(longer > 0) & (bit(!is_open) | bit(bodies.radius[row] + longer > TerrainTable::kOpenReach));
  }
  if (count == 0) {
    return;
  }
  SlideScratch scratch;
  WallSlider slider(walls, bodies, scratch,
                    [&](Row row, Position to) { made_[row] = {to.x - bodies.x[row], to.y - bodies.y[row]}; });
  for (const Row row : std::span(near_walls).first(count)) {
    const Position from = bodies.position(row);
    slider.add(row, row, from, {from.x + made_[row].x, from.y + made_[row].y, from.z});
  }
  slider.finish();
}

void Crowd::move(Bodies& bodies, const CrowdContext& context) {
  NAVSIM_ASSERT(tried_.size() == bodies.size());  // No body was added or removed since steer().
  made_.resize(bodies.size());
  places_.resize(bodies.size());
  for_chunks(context.executor, bodies.size(), kSlidesPerChunk,
             [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end) {
               slide_rows(bodies, context.walls, static_cast<Row>(begin), static_cast<Row>(end));
             });
  contacts_.solve({bodies, intents_, context.walls, context.settings.crowd, context.seed, context.tick, tried_,
                   made_, places_},
                  pairs_, context.executor);
  longest_steps_.assign(chunk_count(bodies.size(), 8 * kBodiesPerChunk) + 1, 0);
  for_chunks(context.executor, bodies.size(), 8 * kBodiesPerChunk,
             [&](std::size_t chunk, std::size_t begin, std::size_t end) {
               Fixed longest = 0;
               for (std::size_t row = begin; row < end; ++row) {
                 bodies.x[row] += bodies.vx[row] = made_[row].x;
                 bodies.y[row] += bodies.vy[row] = made_[row].y;
                 // An OR is a cheap upper bound on the maximum.
                 longest |= std::abs(made_[row].x) | std::abs(made_[row].y);
               }
               longest_steps_[chunk] = longest;
             });
  moved_since_index_ = std::min(moved_since_index_ + std::ranges::max(longest_steps_), kTooStale);
}

}  // namespace navsim
