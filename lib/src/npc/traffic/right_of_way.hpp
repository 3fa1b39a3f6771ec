// Priority inheritance, after PIBT (Okumura and others, 2019), for discs. NPCs act in order of rank. Each
// claims the ground just ahead of it. Whoever stands there steps aside or back, and in doing so claims ground
// with the same priority. One that is going the same way is followed instead, and inherits the priority too.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "npc/state/step_context.hpp"
#include "npc/traffic/surroundings.hpp"

namespace navsim {

/// What became of one NPC in a round of traffic.
struct Ruling {
  enum class Part : std::uint8_t {
    kLeads,     ///< It goes its own way, perhaps behind another.
    kChoosing,  ///< It has been claimed, and those in its own way are being claimed in turn.
    kYields,
  };

  Row row = 0;
  Part part = Part::kLeads;
  std::optional<Row> waits_for{};  ///< The NPC that it follows or yields to.
  std::optional<Row> held_by{};    ///< Of the walkers in its way that it did not claim, the least stalled.
  bool prevails = false;           ///< Someone was told to yield to it, or to an NPC that it follows.
  bool backs_off = false;          ///< It yields where walls leave no room to step aside.
  bool is_cornered = false;        ///< It, or those that it told to back off, have nowhere to go.
  bool meets_anyone = false;
  bool meets_standing = false;  ///< An NPC that will not move is in its way.
  bool is_opposed = false;      ///< It meets an NPC that is going the opposite way, or yields to one that does.
};

/// Memory that is kept from one round to the next only to spare allocations.
struct TrafficScratch {
  std::vector<Ruling> rulings;
  std::vector<std::uint32_t> places;  ///< By row: the index of its ruling, if the ruling there names the row.
  std::vector<Neighbour> neighbours;  ///< A stack, with a part for each NPC that is being decided.
  std::vector<Row> leaders;
};

/// Ticks from one round to the next: as many as a walker of the base speed needs for a third of a cell, up to
/// a twelfth of a second. Deciding more often would cost time, and change little.
[[nodiscard]] Tick traffic_period(const Rules& rules);

/// Puts each of `ranked`, best first, and each NPC that those claim, into its state for this round. Returns a
/// ruling for every one of them.
[[nodiscard]] std::span<const Ruling> give_right_of_way(const StepContext& step, TrafficScratch& scratch,
                                                        Traffic& traffic, std::span<const Row> ranked);

}  // namespace navsim
