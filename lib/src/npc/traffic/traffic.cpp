#include "npc/traffic/traffic.hpp"

#include <algorithm>
#include <utility>

#include "npc/traffic/detours.hpp"
#include "npc/traffic/rank.hpp"

namespace navsim {
namespace {

// Times are in seconds.

/// How long the rules of traffic go on applying to an NPC that is no longer held up.
constexpr float kLinger = 0.4F;
constexpr float kOpposedFor = 3;
/// An NPC that has had the right of way and been blocked for this long is deadlocked.
constexpr float kDeadlockedAfter = 3;
/// The same, if those in its way have nowhere to go.
constexpr float kCorneredAfter = 0.4F;
constexpr float kDemotedFor = 2.5F;
constexpr float kStaysDemotedFor = 0.7F;
/// An NPC that has lost this much time, and is losing more, looks for a way round the jam.
constexpr float kJammedAfter = 1.3F;
constexpr float kJamReplanEvery = 6.5F;

/// Frees those who have not been held up lately, and returns the rest.
std::vector<Row> begin_round(const StepContext& step, Traffic& traffic, Transitions& transitions) {
  constexpr float kOwedAfter = 2;  // Cells.
  constexpr float kPastAfter = 3;
  std::vector<Row> crowded;
  for_each_match(traffic.not_free(), [&](Row row) {
    TrafficRecord& record = traffic.record[row];
    if (step.tick > record.yielded_at + step.half_second()) {
      record.backed_off = 0;
      record.heading = {0, 0};
      if (std::exchange(record.is_shown_yielding, false)) {
        transitions.update_activity(row);
      }
    }
    // One that has lost time keeps its claim to a turn until it is past the place. Otherwise a lull in a stream
    // of oncoming NPCs would send it to the back again.
    const bool is_owed_turn =
        record.lost > kOwedAfter && record.gained < kPastAfter && step.npcs.is_walking(row);
    if (step.tick > record.crowded_until && !record.is_shown_yielding && !is_owed_turn) {
      traffic.release(row);
    } else {
      traffic.go_own_way(row);
      crowded.push_back(row);
    }
  });
  return crowded;
}

/// Acts on one NPC's ruling.
struct Outcomes {
  const StepContext& step;
  Traffic& traffic;
  Transitions& transitions;
  const Ruling& ruling;
  Row row = ruling.row;
  TrafficRecord& record = traffic.record[row];

  void wait_for(Row other) const {
    const bool is_slowed = traffic.state(row) != TrafficState::kFollowing ||
                           record.speed_limit < 0.9F * step.intents()[row].preferred_speed;
    if (is_slowed) {
      traffic.hold_up(row, step.tick + step.ticks_in(kLinger));
      traffic.hold_up(other, step.tick + step.ticks_in(kLinger));
    }
  }

  /// A step aside in the open is too common to report. The host hears of making way in a narrow place.
  void note_yield(Row other) const {
    record.yielded_at = step.tick;
    if (!ruling.backs_off && traffic.record[other].to_refuge == 0) {
      return;
    }
    if (ruling.backs_off &&
        record.demoted_until > step.tick) {  // It keeps its low rank until it is out of the way.
      record.demoted_until = std::max(record.demoted_until, step.tick + step.ticks_in(kStaysDemotedFor));
    }
    const Tick after = std::min<Tick>(step.rules.ticks(step.settings.crowd.yield_after), 1 << 20);
    record.backed_off =
        static_cast<std::int32_t>(std::min(record.backed_off + traffic_period(step.rules), after));
    if (record.backed_off == after && !std::exchange(record.is_shown_yielding, true)) {
      transitions.report(Yielded{step.npcs.id[row], step.npcs.id[other]});
      transitions.update_activity(row);
    }
  }

  void look_for_detour(bool is_deadlocked) const {
    constexpr std::int32_t kMostCounted = 8;
    const MoveRequests& moves = step.npcs.moves;
    const bool is_first_standing = ruling.meets_standing && record.detour != Detour::kRoundStanding;
    const bool is_stopped = ruling.meets_standing && record.blocked >= step.half_second();
    const bool is_jammed =
        ruling.meets_anyone && record.lost > 0.5F * record.gained &&
        record.lost > step.npcs.locomotion.speed(row) * static_cast<float>(step.ticks_in(kJammedAfter));
    const bool is_due =
        is_first_standing || (step.tick >= record.replans_at && (is_stopped || is_jammed || is_deadlocked));
    if (!is_due || moves.state(row) != MoveState::kPlanned) {
      return;
    }
    // An idle NPC that has had its chances to make way counts as one that will not move.
    const bool goes_round = ruling.meets_standing || moves.request(row).headway.deadlocks > 1;
    record.detour = std::max(record.detour, goes_round ? Detour::kRoundStanding : Detour::kRoundJams);
    // The searches get rarer, as each that has not helped makes it likelier that there is no better way.
    const float slowing = 1 + 0.3F * static_cast<float>(record.replans);
    record.replans = std::min(record.replans + 1, kMostCounted);
    record.replans_at = step.tick + step.ticks_in((ruling.meets_standing ? 1 : kJamReplanEvery) * slowing);
    if (ruling.meets_standing) {
      transitions.request_search(row);
    } else {
      transitions.request_repair(row);
    }
  }

  /// Where two cannot pass, one that has turned back from a standing NPC tells the other of it. Otherwise the
  /// file behind it would drive it on again.
  void share_detour(Row other) const {
    for (const auto& [knows, learns] : {std::pair{row, other}, {other, row}}) {
      if (traffic.record[knows].detour == Detour::kRoundStanding &&
          traffic.record[learns].detour != Detour::kRoundStanding &&
          step.npcs.moves.state(learns) == MoveState::kPlanned) {
        traffic.record[learns].detour = Detour::kRoundStanding;
        transitions.request_search(learns);
      }
    }
  }

  void run(StuckRecovery& recovery) const {
    count_progress(step, record, ruling);
    record.has_right_of_way = ruling.prevails;
    record.is_in_queue = ruling.held_by || ruling.waits_for;
    if (ruling.is_opposed) {
      record.opposed_until = step.tick + step.ticks_in(kOpposedFor);
    }
    // Waiting for one that is getting somewhere is not being stuck.
    if (const std::optional<Row> other = ruling.held_by ? ruling.held_by : ruling.waits_for) {
      recovery.progress[row].stall = std::min(recovery.progress[row].stall, recovery.progress[*other].stall);
    }
    if (ruling.waits_for) {
      wait_for(*ruling.waits_for);
      if (traffic.is_yielding(row)) {
        note_yield(*ruling.waits_for);
      }
      if (ruling.backs_off) {
        share_detour(*ruling.waits_for);
      }
    }
    const bool is_deadlocked =
        ruling.prevails &&
        record.blocked >= step.ticks_in(ruling.is_cornered ? kCorneredAfter : kDeadlockedAfter);
    if (is_deadlocked && transitions.note_deadlock(row, ruling.is_cornered)) {
      record.demoted_until = step.tick + step.ticks_in(kDemotedFor);
      record.blocked = 0;
    }
    look_for_detour(is_deadlocked);
  }
};

/// A standing NPC is easily pushed, and a ring of chasers would carry it off.
void brace_target(const StepContext& step, Traffic& traffic, Row chaser) {
  const Npcs& npcs = step.npcs;
  const std::optional<Row> target = chased_by(npcs, chaser);
  if (target && npcs.active[*target] != 0 && !npcs.locomotion.has_path(*target) &&
      !traffic.is_yielding(*target) &&
      is_within(npcs.position(chaser), npcs.position(*target),
                npcs.radius[chaser] + npcs.radius[*target] + kCell)) {
    traffic.hold_up(*target, step.tick + traffic_period(step.rules));
    traffic.brace(*target);
  }
}

}  // namespace

void direct_traffic(const StepContext& step, TrafficScratch& scratch, Traffic& traffic, StuckRecovery& recovery,
                    Transitions& transitions) {
  if (step.tick % traffic_period(step.rules) != 0) {
    return;
  }
  const std::vector<Row> crowded = begin_round(step, traffic, transitions);
  for (const Ruling& ruling : give_right_of_way(step, scratch, traffic, by_rank(step, crowded))) {
    Outcomes{step, traffic, transitions, ruling}.run(recovery);
  }
  for (const Row row : crowded) {
    brace_target(step, traffic, row);
  }
}

void note_hold_ups(const StepContext& step, Traffic& traffic) {
  if (step.settings.avoidance == Avoidance::kNone) {
    return;
  }
  const Tick until = step.tick + step.ticks_in(kLinger);
  for_each_match(step.npcs.locomotion.signals.with(Signal::kTouched | Signal::kSlowed), [&](Row row) {
    // Steering can bring a walker to a stop in front of another without a touch.
    bool is_held_up = step.npcs.has(row, Signal::kTouched);
    if (!is_held_up) {
      for_each_neighbour(step, row, 0.5F, [&](const Neighbour& /*other*/) { is_held_up = true; });
    }
    if (is_held_up) {
      traffic.hold_up(row, until);
    }
  });
}

}  // namespace navsim
