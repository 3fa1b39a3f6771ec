#include "crowd/crowd.hpp"

#include <algorithm>

#include "math/parallel.hpp"

namespace navsim {

const NeighbourIndex& Crowd::index(const Bodies& bodies, const Grid& grid) {
  if (!is_indexed_) {
    index_.build(bodies, grid);
    is_indexed_ = true;
  }
  return index_;
}

/// Returns the widest sweep.
float Crowd::sort_bodies(const Bodies& bodies, const CrowdContext& context) {
  const std::span<const Row> rows = index(bodies, context.ground.grid).rows();
  const auto padding = static_cast<float>(1 + context.settings.crowd.padding);
  for (auto* array : {&sorted_.x, &sorted_.y, &sorted_.row}) {
    array->resize(rows.size() + kMostLanes);
  }
  for (auto* array : {&sorted_.want_x, &sorted_.want_y, &sorted_.padded, &sorted_.sweep}) {
    array->resize(rows.size() + kMostLanes);
  }
  widest_sweeps_.assign(chunk_count(rows.size(), kBodiesPerChunk) + 1, 0);
  for_chunks(context.executor, rows.size(), kBodiesPerChunk,
             [&](std::size_t chunk, std::size_t begin, std::size_t end) {
               float widest = 0;
               for (std::size_t slot = begin; slot < end; ++slot) {
                 const Row row = rows[slot];
                 const Intent& intent = intents_[row];
                 const auto radius = static_cast<float>(bodies.radius[row]);
                 const float sweep = radius + intent.range * kCell;
                 sorted_.x[slot] = bodies.x[row];
                 sorted_.y[slot] = bodies.y[row];
                 sorted_.row[slot] = static_cast<std::int32_t>(row);
                 sorted_.want_x[slot] = intent.want.x * kCell;
                 sorted_.want_y[slot] = intent.want.y * kCell;
                 sorted_.padded[slot] = radius * padding;
                 sorted_.sweep[slot] = sweep;
                 widest = std::max(widest, sweep);
               }
               widest_sweeps_[chunk] = widest;
             });
  return std::ranges::max(widest_sweeps_);
}

void Crowd::steer(const Bodies& bodies, const CrowdContext& context, bool report_pushes) {
  const float widest_sweep = sort_bodies(bodies, context);
  tried_.resize(bodies.size());
  pushes_.assign(report_pushes ? bodies.size() : 0, {});
  const CrowdSettings& settings = context.settings.crowd;
  const SteeringJob job{bodies,
                        intents_,
                        index_,
                        sorted_,
                        context.settings.avoidance,
                        settings,
                        static_cast<float>(settings.horizon.to_ticks(context.tick_rate)),
                        widest_sweep,
                        tried_,
                        pushes_};
  const std::size_t chunks = chunk_count(index_.rows().size(), kBodiesPerChunk);
  chunk_pairs_.resize(std::max(chunk_pairs_.size(), chunks));
  for_chunks(context.executor, index_.rows().size(), kBodiesPerChunk,
             [&](std::size_t chunk, std::size_t begin, std::size_t end) {
               // Out of the shared array while it grows, so that two threads do not write one cache line.
               std::vector<Pair> pairs = std::move(chunk_pairs_[chunk]);
               pairs.clear();
               kernel_(job, {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)}, pairs);
               chunk_pairs_[chunk] = std::move(pairs);
             });
  pairs_.clear();
  for (std::size_t chunk = 0; chunk < chunks; ++chunk) {
    pairs_.insert(pairs_.end(), chunk_pairs_[chunk].begin(), chunk_pairs_[chunk].end());
  }
}

void Crowd::move(Bodies& bodies, const CrowdContext& context) {
  made_.resize(bodies.size());
  places_.resize(bodies.size());
  for_chunks(context.executor, bodies.size(), kBodiesPerChunk,
             [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end) {
               for (auto row = static_cast<Row>(begin); row < end; ++row) {
                 const Step step = tried_[row];
                 if (bodies.active[row] == 0 || (step.x | step.y) == 0) {
                   made_[row] = {};
                   continue;
                 }
                 const Position from = bodies.position(row);
                 const Position to = context.ground.slide(row, bodies.radius[row], from,
                                                          {from.x + step.x, from.y + step.y, from.z});
                 made_[row] = {to.x - from.x, to.y - from.y};
               }
             });
  contacts_.solve({bodies, intents_, context.ground, context.settings.crowd, context.seed, context.tick, tried_,
                   made_, places_},
                  pairs_, context.executor);
  for_chunks(context.executor, bodies.size(), 8 * kBodiesPerChunk,
             [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end) {
               for (std::size_t row = begin; row < end; ++row) {
                 bodies.x[row] += bodies.vx[row] = made_[row].x;
                 bodies.y[row] += bodies.vy[row] = made_[row].y;
               }
             });
  note_change();
}

}  // namespace navsim
