#include "npc/stuck/passages.hpp"

#include <algorithm>

#include "npc/arrivals/arrivals.hpp"
#include "npc/stuck/lanes.hpp"
#include "search/smoothing.hpp"

namespace navsim {
namespace {

constexpr Fixed kAroundLane = 7 * kCell;
constexpr std::int32_t kMostFailures = 3;
constexpr std::int32_t kNobody = INT32_MAX;

bool can_make_way(const StepContext& step, Row row) {
  const Npcs& npcs = step.npcs;
  return npcs.locomotion.speed(row) > 0 && !npcs.yielding.is_yielding(row) &&
         !npcs.conversations.is_engaged(row) && !npcs.locomotion.is_on_link(row) &&
         npcs.orders.state(row) != OrderState::kStarting &&
         npcs.yielding.history[row].refuses_until <= step.tick;
}

bool is_under_way(const Npcs& npcs, Row row) { return npcs.is_walking(row) && !npcs.yielding.is_yielding(row); }

/// One passage, and what is to be done about it in this tick.
class PassageArbiter {
 public:
  PassageArbiter(const StepContext& step, Yielding& yielding, Transitions& transitions, RightOfWay& right)
      : step_(step), npcs_(step.npcs), yielding_(yielding), transitions_(transitions), right_(right) {}

  /// Has an NPC step off the lane, if it can.
  void make_wait(Row row, std::int32_t side, NpcId for_whom) {
    if (can_make_way(step_, row)) {
      Waiter waiter{npcs_.id[row], side, {}};
      if (seek_refuge(row, waiter)) {
        right_.waiters.push_back(waiter);
        transitions_.report(Yielded{waiter.id, for_whom});
      }
    }
  }

  /// Returns false once the passage is two-way again.
  bool tend() {
    std::erase_if(right_.waiters, [&](const Waiter& waiter) {
      const auto row = row_of(npcs_.id, waiter.id);
      return !row || !npcs_.yielding.is_yielding(*row);
    });
    sort_nearby();
    if (rearmost_ == kNobody) {
      // Whoever has just stepped aside stays so for a moment, or it would start and stop with every touch.
      return (!is_awaited() && step_.tick < right_.since + step_.half_second()) || change_direction();
    }
    for (const auto& [row, side] : in_the_way_) {
      if (side > 0 || place_of(row).index > rearmost_ + 2 * side) {
        make_wait(row, side, leader_);
      }
    }
    std::erase_if(right_.waiters, [&](Waiter& waiter) { return !keep_waiting(waiter); });
    if (step_.tick - right_.last_progress > 4 * step_.half_second()) {
      fail();
      return false;
    }
    return true;
  }

 private:
  [[nodiscard]] LanePlace place_of(Row row) const {
    return place_on(right_.lane, npcs_.position(row), npcs_.radius[row]);
  }
  [[nodiscard]] Row row_for(const Waiter& waiter) const { return row_of(npcs_.id, waiter.id).value_or(0); }
  [[nodiscard]] bool is_awaited() const {
    return std::ranges::any_of(right_.waiters, [](const Waiter& waiter) { return waiter.side < 0; });
  }

  bool seek_refuge(Row row, Waiter& waiter) {
    const std::vector<Position> walk = walk_to_refuge(step_, right_.lane, row, waiter.side, right_.waiters);
    if (walk.empty()) {
      return false;
    }
    const Obstacles obstacles = step_.obstacles(row);
    waiter.refuge = walk.back();
    transitions_.begin_yielding(
        row, walk.size() > 1
                 ? std::optional(path_through(obstacles, pull_string(obstacles, walk, PathCost::kDistance)))
                 : std::nullopt);
    return true;
  }

  /// A turn lasts long enough to be worth the time that it takes to empty the passage.
  [[nodiscard]] bool is_turn_over(Row row) const {
    const float crossing = static_cast<float>(right_.lane.points.size()) / (2 * npcs_.locomotion.speed(row));
    return is_awaited() && static_cast<float>(step_.tick - right_.since) >
                               static_cast<float>(16 * step_.half_second()) + 2 * crossing;
  }

  /// Sorts those nearby into those who have the right of way and those who are in it.
  void sort_nearby() {
    const std::vector<LanePoint>& points = right_.lane.points;
    const Position middle = points[points.size() / 2].at;
    for (const Row row : step_.near(middle, static_cast<Fixed>(points.size()) * (kCell / 4) + kAroundLane)) {
      const LanePlace place = place_of(row);
      const std::int32_t side = is_under_way(npcs_, row) ? side_of(step_, right_.lane, row) : 0;
      if (side > 0 && (place.is_inside || !is_turn_over(row))) {
        if (place.index < rearmost_) {
          rearmost_ = place.index;
          leader_ = npcs_.id[row];
        }
        note_progress(row);
      } else if (side != 0 || (place.is_inside && !npcs_.locomotion.has_path(row) &&
                               !npcs_.moves.is_queued(row) && !npcs_.yielding.is_yielding(row))) {
        in_the_way_.emplace_back(row, side);
      }
    }
  }

  void note_progress(Row row) {
    if (npcs_.recovery.progress[row].stall < 2 * step_.half_second()) {
      right_.last_progress = step_.tick;
    }
  }

  bool keep_waiting(Waiter& waiter) {
    const Row row = row_for(waiter);
    const LanePlace place = place_of(row);
    if (waiter.side <= 0 && place.index < rearmost_ - 2) {  // They have all gone by.
      transitions_.end_yielding(row);
      return false;
    }
    if (!npcs_.locomotion.has_path(row)) {
      if (place.is_inside) {  // It was pushed back in.
        seek_refuge(row, waiter);
      }
    } else if (!place.is_in_the_way && npcs_.has(row, Signal::kTouched)) {
      transitions_.halt(row);  // Off the lane is good enough, where others are already waiting.
    }
    return true;
  }

  /// Nobody is left with the right of way. Returns false if nobody is waiting for it either.
  bool change_direction() {
    const bool is_wanted = is_awaited();
    std::erase_if(right_.waiters, [&](Waiter& waiter) {
      waiter.side = -waiter.side;
      if (is_wanted && waiter.side < 0) {
        return false;
      }
      transitions_.end_yielding(row_for(waiter));
      return true;
    });
    reverse(right_.lane);
    right_.since = right_.last_progress = step_.tick;
    return is_wanted;
  }

  /// It has not helped. After a few such tries an NPC stands its ground, so that recovery can take over.
  void fail() {
    for (const Waiter& waiter : right_.waiters) {
      const Row row = row_for(waiter);
      transitions_.end_yielding(row);
      YieldHistory& history = yielding_.history[row];
      if (++history.failures % kMostFailures == 0 && step_.settings.recovery != Recovery::kNone) {
        history.refuses_until = step_.tick + 2 * step_.rules.ticks(step_.settings.stuck.give_up_after);
      }
    }
  }

  const StepContext& step_;
  const Npcs& npcs_;
  Yielding& yielding_;
  Transitions& transitions_;
  RightOfWay& right_;
  std::int32_t rearmost_ = kNobody;  ///< The least lane index among those with the right of way.
  NpcId leader_{};                   ///< Who is there.
  std::vector<std::pair<Row, std::int32_t>> in_the_way_;  ///< With their sides.
};

struct Offer {
  Lane lane;
  Row winner = 0;
  Row loser = 0;
  std::size_t steps = 0;  ///< That the loser would have to take.
};

std::optional<Offer> offer_to_yield(const StepContext& step, Row loser, Row winner) {
  // A walk to an offset goal only leads back here, so nobody makes way for it.
  const bool is_worth_it = is_under_way(step.npcs, winner) && !step.npcs.moves.request(winner).offset;
  auto lane = is_worth_it && can_make_way(step, loser) ? trace_lane(step, winner, loser) : std::nullopt;
  if (!lane) {
    return std::nullopt;
  }
  const std::size_t steps = walk_to_refuge(step, *lane, loser, -1, {}).size();
  return steps > 1 ? std::optional(Offer{std::move(*lane), winner, loser, steps}) : std::nullopt;
}

void open_passage(const StepContext& step, Yielding& yielding, Transitions& transitions, Pair pair) {
  const Npcs& npcs = step.npcs;
  const auto covers = [&](const RightOfWay& right) {
    return place_on(right.lane, npcs.position(pair.a), npcs.radius[pair.a] + kCell).is_in_the_way;
  };
  if (std::ranges::any_of(yielding.passages, covers)) {
    return;
  }
  auto offer = offer_to_yield(step, pair.b, pair.a);
  if (auto other = offer_to_yield(step, pair.a, pair.b); other && (!offer || other->steps < offer->steps)) {
    offer = std::move(other);
  }
  if (offer) {
    yielding.passages.push_back({std::move(offer->lane), {}, step.tick, step.tick});
    PassageArbiter(step, yielding, transitions, yielding.passages.back())
        .make_wait(offer->loser, is_under_way(npcs, offer->loser) ? -1 : 0, npcs.id[offer->winner]);
  }
}

/// Whether `row` has now been pressing for long enough on someone who is oncoming, or idle in its way.
bool has_faced_off(const StepContext& step, Yielding& yielding, Row row, Row other) {
  const Npcs& npcs = step.npcs;
  const std::span<const Intent> intents = step.intents();
  const Vec2 want = intents[row].preferred_velocity;
  const Vec2 apart = between(npcs.position(row), npcs.position(other));
  if (dot(want, apart) <= 0 || !is_under_way(npcs, row) || npcs.yielding.is_yielding(other)) {
    return false;
  }
  const bool is_oncoming = dot(intents[other].preferred_velocity, apart) < 0 &&
                           dot(want, intents[other].preferred_velocity) < 0 &&
                           npcs.recovery.progress[row].stall > 0;
  if (!is_oncoming && (intents[other].preferred_speed > 0 || has_same_goal(npcs, row, other))) {
    return false;
  }
  std::int32_t& ticks = yielding.history[row].facing_off;
  ticks = (ticks + 1) %
          static_cast<std::int32_t>(std::min<Tick>(step.rules.ticks(step.settings.crowd.yield_after), 1 << 20));
  return ticks == 0;
}

}  // namespace

void take_turns(const StepContext& step, Yielding& yielding, Transitions& transitions) {
  if (StaggeredUpdate(step).is_first_tick()) {
    std::erase_if(yielding.passages, [&](RightOfWay& right) {
      return step.tick > right.since + 2 && !PassageArbiter(step, yielding, transitions, right).tend();
    });
  }
  for (const Pair pair : step.contacts()) {
    const bool first = has_faced_off(step, yielding, pair.a, pair.b);
    if (has_faced_off(step, yielding, pair.b, pair.a) || first) {
      open_passage(step, yielding, transitions, pair);
    }
  }
}

}  // namespace navsim
