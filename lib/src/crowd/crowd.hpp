// The crowd simulation. Each tick the caller fills intents(), and then calls broad_phase(), steer() and move().
// The crowd holds only caches and scratch memory: all state is in Bodies.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <navsim/world.hpp>

#include "crowd/bodies.hpp"
#include "crowd/contacts.hpp"
#include "crowd/neighbour_index.hpp"
#include "crowd/steering.hpp"

namespace navsim {

struct CrowdContext {
  StaticObstacles walls;
  const Settings& settings;
  std::int32_t tick_rate;
  std::uint64_t seed;
  Tick tick;
  const Executor& executor;
};

class Crowd {
 public:
  /// Call it when a body was placed, added, removed, made active or inactive or moved to another layer, or when
  /// the kernels change.
  void note_change() {
    moved_since_index_ = kTooStale;
    is_listed_ = false;
  }
  /// The rows of the active bodies whose centres are within `reach` of a point on the map, in ascending order.
  [[nodiscard]] std::vector<Row> near(const Bodies& bodies, const Grid& grid, Position centre, Fixed reach);

  /// Calls `visit(row)`, in no set order, for every active body of a layer that has any part within `reach` of
  /// a point on the map, and for some that are a little further. Which of those it visits is no part of the
  /// state.
  template <class Visit>
  void for_each_reaching(const Bodies& bodies, const Grid& grid, Position centre, Layer layer, Fixed reach,
                         const Visit& visit) {
    refresh(bodies, grid);
    if (layer != Layer::kNone) {
      index_.for_each_near(bodies, centre, layer, reach + index_.largest_radius(), moved_since_index_, visit);
    }
  }

  /// One intent for each row. Fill it for every active body before broad_phase().
  [[nodiscard]] std::vector<Intent>& intents() { return intents_; }
  [[nodiscard]] std::span<const Intent> intents() const { return intents_; }

  /// Copies the bodies into spatial order for steer(), and decides whether the neighbour lists still serve.
  void broad_phase(const Bodies& bodies, const CrowdContext& context);
  /// Chooses the step that each body tries, from its intent and its neighbours.
  void steer(Bodies& bodies, const CrowdContext& context, bool report_pushes);
  /// Moves the bodies by those steps, as far as walls and other bodies allow.
  void move(Bodies& bodies, const CrowdContext& context);

  /// The results of steer(), by row. The entries of inactive bodies mean nothing.
  [[nodiscard]] std::span<const Step> tried() const { return tried_; }
  [[nodiscard]] std::span<const Repulsion> pushes() const { return pushes_; }
  /// The pairs that pressed on each other in move().
  [[nodiscard]] std::span<const Pair> contacts() const { return contacts_.contacts(); }

 private:
  /// The maximum of each of these over a set of bodies.
  struct Extremes {
    float sweep = 0;  ///< The radius plus `max_travel`, in Fixed units.
    float drift = 0;  ///< The squared distance moved since the lists were built, in Fixed units.
    float preferred_speed = 0;

    void widen(const Extremes& other) {
      *this = {std::max(sweep, other.sweep), std::max(drift, other.drift),
               std::max(preferred_speed, other.preferred_speed)};
    }
  };

  /// Until bodies have moved this far, it is cheaper to widen a query than to rebuild the index, which only one
  /// thread can do.
  static constexpr Fixed kTooStale = kCell;
  static constexpr std::size_t kSlidesPerChunk = 4 * kBodiesPerChunk;

  void refresh(const Bodies& bodies, const Grid& grid) {
    if (moved_since_index_ >= kTooStale) {
      reindex(bodies, grid);
    }
  }
  void reindex(const Bodies& bodies, const Grid& grid);
  void sort_bodies(const Bodies& bodies, const Grid& grid);
  [[nodiscard]] Extremes gather(const Bodies& bodies, const CrowdContext& context);
  void slide_rows(const Bodies& bodies, const StaticObstacles& walls, Row begin, Row end);

  NeighbourIndex index_;
  /// No body has moved further than this along either axis since the index was built.
  Fixed moved_since_index_ = kTooStale;
  std::vector<Fixed> longest_steps_;  ///< By chunk.
  std::vector<Intent> intents_;
  SortedBodies sorted_;
  std::size_t slots_ = 0;
  std::vector<Step> listed_at_;                 ///< By slot: where each body was when the lists were built.
  std::vector<Extremes> extremes_;              ///< By chunk.
  std::vector<NeighbourList> neighbour_lists_;  ///< By chunk.
  bool is_listed_ = false;       ///< Whether the spatial order and the neighbour lists may be reused.
  bool rebuilds_lists_ = false;  ///< Whether this tick builds the neighbour lists anew.
  float list_reach_ = 0;         ///< The radius that the neighbour lists cover, in Fixed units.
  std::vector<Pair> pairs_;
  std::vector<Step> tried_;
  std::vector<Step> made_;
  std::vector<Repulsion> pushes_;
  std::vector<std::uint32_t> places_;
  Contacts contacts_;
};

}  // namespace navsim
