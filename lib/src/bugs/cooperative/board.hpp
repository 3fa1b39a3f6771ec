// The bugs of one tick as the cooperative planner's parts see them: who stands where, and what a step costs.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "bugs/cooperative/flow_map.hpp"
#include "math/columns.hpp"
#include "search/site_array.hpp"

namespace navsim {

class Board {
 public:
  static constexpr Row kNobody = ~Row{0};
  static constexpr std::int32_t kStepCost = 16;

  /// The arguments must stay where they are until clear().
  void lay_out(const FlowMap& map, std::span<const Participant> bugs, std::span<const Guide> guides, Tick tick);
  void clear();

  [[nodiscard]] const FlowMap& map() const { return *map_; }
  [[nodiscard]] const Lattice& lattice() const { return map_->lattice(); }
  [[nodiscard]] Site beside(Site site, Move move) const { return site + lattice().offset(move); }
  [[nodiscard]] const Participant& bug(Row row) const { return bugs_[row]; }
  [[nodiscard]] const Guide& guide(Row row) const { return guides_[row]; }
  [[nodiscard]] Row occupant(Site site) const { return marks_[site].occupant - 1; }

  /// What it costs a bug to make a move from a site, as step number `steps` of its path.
  [[nodiscard]] std::int32_t cost(Row row, Site from, Move move, std::int32_t steps) const {
    const Site to = beside(from, move);
    const FlowMap::Flows& flows = map_->flows(to);
    const Mark mark = marks_[to];
    std::int32_t extra =
        kOncomingCost * flows[opposite(move)] + (flows[0] + flows[1] + flows[2] + flows[3]) / kPathsForACost;
    if (const std::int32_t late = steps + kMostHomeCost - mark.home;
        mark.home != 0 && late >= -2 && to != guides_[row].target.place) {
      extra += std::min(2 * (kStepCost + late), kMostHomeCost);
    }
    if (steps < kNearSteps && mark.occupant != 0) {
      extra += cost_of_meeting(row, mark.occupant - 1);
    }
    return kStepCost + std::min(extra, kMostExtraCost);
  }

  /// Whether the one bug would gain by going round the other, as that is slower or will not make way.
  [[nodiscard]] bool should_overtake(Row row, Row other) const {
    return bugs_[other].target.aim == Aim::kUnguided || bugs_[other].step > bugs_[row].step;
  }

  // The steps of this tick. A bug has decided once it has a next site, which may be its own.

  [[nodiscard]] Site next(Row row) const { return next_[row]; }
  [[nodiscard]] bool has_decided(Row row) const { return next_[row] != 0; }
  [[nodiscard]] bool can_step(Row row) const {
    return bugs_[row].is_ready && bugs_[row].target.aim != Aim::kUnguided;
  }
  [[nodiscard]] bool is_reserved(Site site) const { return marks_[site].is_reserved; }
  void reserve(Site site) {
    marks_[site].is_reserved = true;
    reserved_.push_back(site);
  }
  void decide(Row row, Site to) {
    next_[row] = to;
    reserve(to);
  }

 private:
  static constexpr std::int32_t kOncomingCost = 4;
  static constexpr std::int32_t kPathsForACost = 6;
  static constexpr std::int32_t kNearSteps = 8;  ///< Further on, a bug that stands there now may have left.
  static constexpr std::int32_t kMostHomeCost = 16 * kStepCost;
  static constexpr std::int32_t kMostExtraCost = 64 * kStepCost;

  struct Mark {
    Row occupant;  ///< One more than the row.
    /// If it is some bug's `goal`: kMostHomeCost, plus the steps until that bug is there or less those that it
    /// has been there. To drive a bug off its goal undoes the time that it has spent on it.
    std::int16_t home;
    bool is_reserved;
  };

  [[nodiscard]] std::int32_t cost_of_meeting(Row row, Row other) const {
    if (bugs_[other].target.aim == Aim::kUnguided) {
      return kMostExtraCost;
    }
    return should_overtake(row, other) ? 4 * kStepCost : kStepCost;
  }

  const FlowMap* map_ = nullptr;
  std::span<const Participant> bugs_;
  std::span<const Guide> guides_;
  SiteArray<Mark> marks_;  ///< All zero between ticks.
  std::vector<Site> reserved_;
  std::vector<Site> next_;
};

}  // namespace navsim
