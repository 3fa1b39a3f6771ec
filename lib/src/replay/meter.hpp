// Measures a run's metrics through the world's public interface, in bounded memory and at a small cost a tick.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <navsim/metrics.hpp>
#include <navsim/session.hpp>

#include "replay/lone_walk.hpp"

namespace navsim {

/// A walk that is being measured: a `go_to`, or one leg of a patrol or a wander. Lengths are in cells.
struct MeteredWalk {
  NpcId npc{};
  std::uint64_t order = 0;  ///< Zero once the walk is over.
  bool is_leg = false;      ///< Its order goes on to other goals.
  Position goal{};
  Tick began = 0;      ///< Moved later by the time that it has spent in conversation.
  Tick routed_at = 0;  ///< When `departure` was taken, or 0 while it waits for its first path.
  bool is_partial = false;
  Departure departure{};  ///< Its `points` are dropped once they have been added to the next two.
  double ticks_alone = 0;
  double length_alone = 0;
  double walked = 0;
  Position seen_at{};
  double heading_x = 0;  ///< Its last move of any size, as a vector of length 1.
  double heading_y = 0;

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.order, Field("order"));
    visit(self.is_leg, Field("is_leg"));
    visit(self.goal, Field("goal"));
    visit(self.began, Field("began"));
    visit(self.routed_at, Field("routed_at"));
    visit(self.is_partial, Field("is_partial"));
    visit(self.departure, Field("departure"));
    visit(self.ticks_alone, Field("ticks_alone"));
    visit(self.length_alone, Field("length_alone"));
    visit(self.walked, Field("walked"));
    visit(self.seen_at, Field("seen_at"));
    visit(self.heading_x, Field("heading_x"));
    visit(self.heading_y, Field("heading_y"));
  }
};

/// What a set of walks adds up to.
struct WalkTotals {
  struct Bin {
    std::int32_t hundredths = 0;
    double walks = 0;

    static void fields(auto& self, auto& visit) {
      visit(self.hundredths, Field("hundredths"));
      visit(self.walks, Field("walks"));
    }
  };

  std::vector<Bin> delays{};  ///< A histogram, in order.
  double walked = 0;
  double length_alone = 0;

  void add_delay(double delay, double walks);
  [[nodiscard]] std::optional<double> delay_quantile(double share) const;
  [[nodiscard]] std::optional<double> detour() const;

  static void fields(auto& self, auto& visit) {
    visit(self.delays, Field("delays"));
    visit(self.walked, Field("walked"));
    visit(self.length_alone, Field("length_alone"));
  }
};

/// All that a meter remembers. A sum of doubles is over the sample, and weighted to stand for every NPC.
struct Readings {
  bool missed_ticks = false;  ///< The run was resumed from a snapshot that had no readings.
  std::int64_t orders_arrived = 0;
  std::int64_t orders_gave_up = 0;
  std::int32_t halvings = 0;         ///< The sample is one NPC in 2 to this power.
  Tick edited_at = 0;                ///< The last tick in which a command may have changed the way to a goal.
  std::vector<MeteredWalk> walks{};  ///< By NPC.
  std::vector<NpcId> closing{};      ///< Those who may reach their goals before the next sample.
  WalkTotals arrived{};
  WalkTotals all{};  ///< With the walks that did not arrive, at the least that they would have come to.
  double walks_begun = 0;
  double walks_arrived = 0;
  double turn_backs = 0;
  double ticks_stuck = 0;
  double overlap = 0;
  double overlap_samples = 0;
  Tick busy_ticks = 0;

  static void fields(auto& self, auto& visit) {
    visit(self.missed_ticks, Field("missed_ticks"));
    visit(self.orders_arrived, Field("orders_arrived"));
    visit(self.orders_gave_up, Field("orders_gave_up"));
    visit(self.halvings, Field("halvings"));
    visit(self.edited_at, Field("edited_at"));
    visit(self.walks, Field("walks"));
    visit(self.closing, Field("closing"));
    visit(self.arrived, Field("arrived"));
    visit(self.all, Field("all"));
    visit(self.walks_begun, Field("walks_begun"));
    visit(self.walks_arrived, Field("walks_arrived"));
    visit(self.turn_backs, Field("turn_backs"));
    visit(self.ticks_stuck, Field("ticks_stuck"));
    visit(self.overlap, Field("overlap"));
    visit(self.overlap_samples, Field("overlap_samples"));
    visit(self.busy_ticks, Field("busy_ticks"));
  }
};

/// Whether a meter could have taken these readings, as far as it matters for using them safely.
[[nodiscard]] bool are_plausible(const Readings& readings);

class Meter {
 public:
  explicit Meter(Readings earlier = {});

  /// Call it after every step, with the commands of that tick.
  void observe(const World& world, std::span<const TimedCommand> commands);
  /// The metrics, if the run were to end now. It looks at every NPC.
  [[nodiscard]] Metrics metrics(const World& world) const;
  [[nodiscard]] const Readings& readings() const { return now_; }

 private:
  [[nodiscard]] const World& world() const { return ground_.world(); }
  [[nodiscard]] bool is_sampled(NpcId npc) const;
  [[nodiscard]] double weight() const { return static_cast<double>(std::int64_t{1} << now_.halvings); }
  /// Null unless it is on a walk that is being measured.
  [[nodiscard]] MeteredWalk* walk_of(NpcId npc);

  void note_ended_orders();
  void note_commands(std::span<const TimedCommand> commands);
  void note_events();
  void note_waiting();
  void review_all(std::vector<NpcId>& npcs);
  void review(NpcId id);
  MeteredWalk& begin(const NpcState& npc, const OrderRecord& record, Position goal);
  void route(MeteredWalk& walk, const NpcState& npc, const NpcDetails& details, const OrderRecord& record);
  void time_route(MeteredWalk& walk) const;
  void end(MeteredWalk& walk, OrderOutcome outcome);
  void add_unfinished(const MeteredWalk& walk, LoneWalk left, WalkTotals& totals) const;

  void sample();
  void sample(MeteredWalk& walk, const NpcState& npc);
  void watch_if_closing(const MeteredWalk& walk, const NpcState& npc);
  void sample_overlap();

  Readings now_;
  std::size_t under_way_ = 0;  ///< The walks that are not over.
  Ground ground_;
  std::vector<NpcId> due_;  ///< Scratch.
};

}  // namespace navsim
