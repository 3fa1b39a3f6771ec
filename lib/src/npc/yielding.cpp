#include "npc/yielding.hpp"

#include <algorithm>

#include "npc/arrival.hpp"
#include "npc/errands.hpp"
#include "npc/lanes.hpp"
#include "search/smoothing.hpp"

namespace navsim {
namespace {

constexpr Fixed kRefugeWithin = kCell / 16;
constexpr Fixed kAroundLane = 7 * kCell;
constexpr std::int32_t kMostFailures = 3;
constexpr std::int32_t kNobody = INT32_MAX;

bool can_make_way(const Scene& scene, Row row) {
  const Npcs& npcs = scene.npcs;
  return npcs.stride[row].speed > 0 && !npcs.has(row, kMakingWay | kInTalk | kOnStairs | kNewOrder) &&
         npcs.mind[row].ladder.no_yield_until <= scene.tick;
}

bool is_under_way(const Npcs& npcs, Row row) {
  return npcs.has(row, kFollowing) && !npcs.has(row, kHolding | kMakingWay | kInTalk) &&
         npcs.stride[row].speed > 0;
}

/// One passage, and what is to be done about it in this tick.
class Marshal {
 public:
  Marshal(const Scene& scene, RightOfWay& right) : scene_(scene), npcs_(scene.npcs), right_(right) {}

  /// Has an NPC step off the lane, if it can.
  void make_wait(Row row, std::int32_t side, NpcId for_whom) {
    if (can_make_way(scene_, row)) {
      Waiter waiter{npcs_.id[row], side, {}};
      if (seek_refuge(row, waiter)) {
        right_.waiters.push_back(waiter);
        scene_.events.emplace_back(Yielded{waiter.id, for_whom});
      }
    }
  }

  /// Returns false once the passage is two-way again.
  bool tend() {
    std::erase_if(right_.waiters, [&](const Waiter& waiter) {
      const auto row = row_of(npcs_.id, waiter.id);
      return !row || !npcs_.has(*row, kMakingWay);
    });
    survey();
    if (rearmost_ == kNobody) {
      // Whoever has just stepped aside stays so for a moment, or it would start and stop with every touch.
      return (!is_awaited() && scene_.tick < right_.since + scene_.half_second()) || change_direction();
    }
    for (const auto& [row, side] : in_the_way_) {
      if (side > 0 || place_of(row).index > rearmost_ + 2 * side) {
        make_wait(row, side, leader_);
      }
    }
    std::erase_if(right_.waiters, [&](Waiter& waiter) { return !keep_waiting(waiter); });
    if (scene_.tick - right_.last_progress > 4 * scene_.half_second()) {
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
    const std::vector<Position> walk = walk_to_refuge(scene_, right_.lane, row, waiter.side, right_.waiters);
    if (walk.empty()) {
      return false;
    }
    halt(npcs_, row);
    if (!npcs_.has(row, kMakingWay)) {
      npcs_.progress[row] = {};
    }
    npcs_.set(row, kMakingWay);
    show_activity(npcs_, row);
    waiter.refuge = walk.back();
    if (walk.size() > 1) {
      const Obstacles obstacles = scene_.obstacles(row);
      take_way(npcs_, row,
               std::make_shared<const Way>(
                   way_through(obstacles, pull_string(obstacles, walk, PathCost::kDistance))),
               kRefugeWithin);
    }
    return true;
  }

  void release(Row row) {
    halt(npcs_, row);
    npcs_.clear(row, kMakingWay);
    npcs_.progress[row] = {};
    show_activity(npcs_, row);
    request_search(scene_, row);
  }

  /// A turn lasts long enough to be worth the time that it takes to empty the passage.
  [[nodiscard]] bool is_turn_over(Row row) const {
    const float crossing = static_cast<float>(right_.lane.points.size()) / (2 * npcs_.stride[row].speed);
    return is_awaited() && static_cast<float>(scene_.tick - right_.since) >
                               static_cast<float>(16 * scene_.half_second()) + 2 * crossing;
  }

  /// Sorts those nearby into those who have the right of way and those who are in it.
  void survey() {
    const std::vector<LanePoint>& points = right_.lane.points;
    const Position middle = points[points.size() / 2].at;
    for (const Row row : scene_.near(middle, static_cast<Fixed>(points.size()) * (kCell / 4) + kAroundLane)) {
      const LanePlace place = place_of(row);
      const std::int32_t side = is_under_way(npcs_, row) ? side_of(scene_, right_.lane, row) : 0;
      if (side > 0 && (place.is_inside || !is_turn_over(row))) {
        if (place.index < rearmost_) {
          rearmost_ = place.index;
          leader_ = npcs_.id[row];
        }
        note_progress(row);
      } else if (side != 0 || (place.is_inside && !npcs_.has(row, kFollowing | kQueued | kMakingWay))) {
        in_the_way_.emplace_back(row, side);
      }
    }
  }

  void note_progress(Row row) {
    if (npcs_.progress[row].stall < 2 * scene_.half_second()) {
      right_.last_progress = scene_.tick;
    }
  }

  bool keep_waiting(Waiter& waiter) {
    const Row row = row_for(waiter);
    const LanePlace place = place_of(row);
    if (waiter.side <= 0 && place.index < rearmost_ - 2) {  // They have all gone by.
      release(row);
      return false;
    }
    if (!npcs_.has(row, kFollowing)) {
      if (place.is_inside) {  // It was pushed back in.
        seek_refuge(row, waiter);
      }
    } else if (!place.is_in_the_way && npcs_.has(row, kTouched)) {
      halt(npcs_, row);  // Off the lane is good enough, where others are already waiting.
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
      release(row_for(waiter));
      return true;
    });
    reverse(right_.lane);
    right_.since = right_.last_progress = scene_.tick;
    return is_wanted;
  }

  /// It has not helped. After a few such tries an NPC stands its ground, so that recovery can take over.
  void fail() {
    for (const Waiter& waiter : right_.waiters) {
      const Row row = row_for(waiter);
      release(row);
      Ladder& ladder = npcs_.mind[row].ladder;
      if (++ladder.failed_yields % kMostFailures == 0 && scene_.settings.recovery != Recovery::kNone) {
        ladder.no_yield_until = scene_.tick + 2 * scene_.rules.ticks(scene_.settings.stuck.give_up_after);
      }
    }
  }

  const Scene& scene_;
  Npcs& npcs_;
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

std::optional<Offer> offer_to_yield(const Scene& scene, Row loser, Row winner) {
  // A walk to an offset goal only leads back here, so nobody makes way for it.
  const bool is_worth_it = is_under_way(scene.npcs, winner) && !scene.npcs.mind[winner].errand.offset;
  auto lane = is_worth_it && can_make_way(scene, loser) ? trace_lane(scene, winner, loser) : std::nullopt;
  if (!lane) {
    return std::nullopt;
  }
  const std::size_t steps = walk_to_refuge(scene, *lane, loser, -1, {}).size();
  return steps > 1 ? std::optional(Offer{std::move(*lane), winner, loser, steps}) : std::nullopt;
}

void open_passage(const Scene& scene, Pair pair) {
  const Npcs& npcs = scene.npcs;
  const auto covers = [&](const RightOfWay& right) {
    return place_on(right.lane, npcs.position(pair.a), npcs.radius[pair.a] + kCell).is_in_the_way;
  };
  if (std::ranges::any_of(scene.affairs.passages, covers)) {
    return;
  }
  auto offer = offer_to_yield(scene, pair.b, pair.a);
  if (auto other = offer_to_yield(scene, pair.a, pair.b); other && (!offer || other->steps < offer->steps)) {
    offer = std::move(other);
  }
  if (offer) {
    scene.affairs.passages.push_back({std::move(offer->lane), {}, scene.tick, scene.tick});
    Marshal(scene, scene.affairs.passages.back())
        .make_wait(offer->loser, is_under_way(npcs, offer->loser) ? -1 : 0, npcs.id[offer->winner]);
  }
}

/// Whether `row` has now been pressing for long enough on someone who is oncoming, or idle in its way.
bool has_faced_off(const Scene& scene, Row row, Row other) {
  Npcs& npcs = scene.npcs;
  const std::vector<Intent>& intents = scene.crowd.intents();
  const Vec2 want = intents[row].preferred_velocity;
  const Vec2 apart = between(npcs.position(row), npcs.position(other));
  if (dot(want, apart) <= 0 || !is_under_way(npcs, row) || npcs.has(other, kMakingWay)) {
    return false;
  }
  const bool is_oncoming = dot(intents[other].preferred_velocity, apart) < 0 &&
                           dot(want, intents[other].preferred_velocity) < 0 && npcs.progress[row].stall > 0;
  if (!is_oncoming && (intents[other].preferred_speed > 0 || has_same_goal(npcs, row, other))) {
    return false;
  }
  std::int32_t& ticks = npcs.mind[row].errand.facing_off;
  ticks = (ticks + 1) % static_cast<std::int32_t>(
                            std::min<Tick>(scene.rules.ticks(scene.settings.crowd.yield_after), 1 << 20));
  return ticks == 0;
}

}  // namespace

void take_turns(const Scene& scene) {
  if (LookRota(scene).is_first_tick()) {
    std::erase_if(scene.affairs.passages, [&](RightOfWay& right) {
      return scene.tick > right.since + 2 && !Marshal(scene, right).tend();
    });
  }
  for (const Pair pair : scene.crowd.contacts()) {
    const bool first = has_faced_off(scene, pair.a, pair.b);
    if (has_faced_off(scene, pair.b, pair.a) || first) {
      open_passage(scene, pair);
    }
  }
}

}  // namespace navsim
