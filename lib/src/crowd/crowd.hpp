// One tick of a crowd: index, steer, move, part bodies. It holds scratch memory only, and no state.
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
  void use_kernel(SteeringKernel kernel) {
    kernel_ = kernel;
    note_change();
  }

  /// To be called when a body was placed, added, removed, or made active or inactive.
  void note_change() {
    moved_since_index_ = kTooStale;
    is_listed_ = false;
  }
  /// The rows of the active bodies whose centres are within `reach` of a point on the map, in ascending order.
  [[nodiscard]] std::vector<Row> near(const Bodies& bodies, const Grid& grid, Position centre, Fixed reach);

  /// By row; to be filled for every active body before sort().
  [[nodiscard]] std::vector<Intent>& intents() { return intents_; }
  [[nodiscard]] std::span<const Intent> intents() const { return intents_; }

  /// Lays the bodies out for steer().
  void broad_phase(const Bodies& bodies, const CrowdContext& context);
  void steer(Bodies& bodies, const CrowdContext& context, bool report_pushes);
  /// Makes the steps, as far as walls and other bodies allow.
  void move(Bodies& bodies, const CrowdContext& context);

  /// By row, after steer(). Those of inactive bodies mean nothing.
  [[nodiscard]] std::span<const Step> tried() const { return tried_; }
  [[nodiscard]] std::span<const Push> pushes() const { return pushes_; }
  /// After move().
  [[nodiscard]] std::span<const Pair> contacts() const { return contacts_.contacts(); }

 private:
  /// The greatest of each among some bodies.
  struct Extremes {
    float sweep = 0;  ///< Fixed units.
    float drift = 0;  ///< From where the survey found it, squared, in Fixed units.
    float preferred_speed = 0;

    void widen(const Extremes& other) {
      *this = {std::max(sweep, other.sweep), std::max(drift, other.drift),
               std::max(preferred_speed, other.preferred_speed)};
    }
  };

  /// Up to here, a search that reaches further costs less than a new index, which only one thread can build.
  static constexpr Fixed kTooStale = kCell;

  void reindex(const Bodies& bodies, const Grid& grid);
  void take_order(const Bodies& bodies, const Grid& grid);
  [[nodiscard]] Extremes gather(const Bodies& bodies, const CrowdContext& context);

  SteeringKernel kernel_ = steering_kernel({});
  NeighbourIndex index_;
  Fixed moved_since_index_ = kTooStale;  ///< No body has gone further along either axis.
  std::vector<Fixed> longest_steps_;     ///< By chunk.
  std::vector<Intent> intents_;
  SortedBodies sorted_;
  std::size_t slots_ = 0;
  std::vector<Step> listed_at_;                 ///< By slot.
  std::vector<Extremes> extremes_;              ///< By chunk.
  std::vector<NeighbourList> neighbour_lists_;  ///< By chunk.
  bool is_listed_ = false;       ///< The order and the vicinities are of these bodies, and worth trying again.
  bool rebuilds_lists_ = false;  ///< In this tick.
  float list_reach_ = 0;         ///< Of the vicinities, in Fixed units.
  std::vector<Pair> pairs_;
  std::vector<Step> tried_;
  std::vector<Step> made_;
  std::vector<Push> pushes_;
  std::vector<std::uint32_t> places_;
  Contacts contacts_;
};

}  // namespace navsim
