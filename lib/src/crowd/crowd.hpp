// One tick of a crowd: index, steer, move, part bodies. It holds scratch memory only, and no state.
#pragma once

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
  Ground ground;
  const Settings& settings;
  std::int32_t tick_rate;
  std::uint64_t seed;
  Tick tick;
  const Executor& executor;
};

class Crowd {
 public:
  void use_kernel(SteeringKernel kernel) { kernel_ = kernel; }

  /// To be called when a body was placed, added, removed, or made active or inactive.
  void note_change() { is_indexed_ = false; }
  /// Brings the index up to date if need be.
  const NeighbourIndex& index(const Bodies& bodies, const Grid& grid);

  /// By row; to be filled for every active body before steer().
  [[nodiscard]] std::vector<Intent>& intents() { return intents_; }

  void steer(const Bodies& bodies, const CrowdContext& context, bool report_pushes);
  /// Makes the steps, as far as walls and other bodies allow.
  void move(Bodies& bodies, const CrowdContext& context);

  /// By row, after steer(). Those of inactive bodies mean nothing.
  [[nodiscard]] std::span<const Step> tried() const { return tried_; }
  [[nodiscard]] std::span<const Push> pushes() const { return pushes_; }
  /// After move().
  [[nodiscard]] std::span<const Pair> touches() const { return contacts_.touches(); }

 private:
  [[nodiscard]] float sort_bodies(const Bodies& bodies, const CrowdContext& context);

  SteeringKernel kernel_ = steering_kernel({});
  NeighbourIndex index_;
  bool is_indexed_ = false;
  std::vector<Intent> intents_;
  SortedBodies sorted_;
  std::vector<float> widest_sweeps_;  ///< By chunk.
  std::vector<std::vector<Pair>> chunk_pairs_;
  std::vector<Pair> pairs_;
  std::vector<Step> tried_;
  std::vector<Step> made_;
  std::vector<Push> pushes_;
  std::vector<std::uint32_t> places_;
  Contacts contacts_;
};

}  // namespace navsim
