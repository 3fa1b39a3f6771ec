#include "npc/groups/keep_groups.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "npc/groups/assignment.hpp"
#include "npc/groups/formations.hpp"

namespace navsim {
namespace {

/// The members of one order who are walking it, in id order.
struct WalkingGroup {
  const StepContext& step;
  Orders& orders;
  Transitions& transitions;
  std::span<const Row> rows;
  const Npcs& npcs = step.npcs;
  const GoTo& order = std::get<GoTo>(orders.record(orders.top(rows[0])).order);

  void send(Row row, const Station& station) const {
    if (std::exchange(*orders.top(row).station, station).at != station.at) {
      transitions.request_move(row, station.at, order.within.value_or(step.settings.arrive_within));
    }
  }

  /// Each is slowed so that it would arrive with the one that needs longest.
  void match_paces() const {
    constexpr float kSlowest = 0.2F;  // A share of that one's speed, so that nobody waits for ever.
    const auto speed_of = [&](Row row) {
      return npcs.locomotion.speed(row) * step.ground_factor(row, npcs.locomotion.cursor(row).along);
    };
    const Row last =
        std::ranges::max(rows, {}, [&](Row row) { return npcs.remaining_length(row) / speed_of(row); });
    const float pace = speed_of(last);
    const float left = std::max(npcs.remaining_length(last), kCellsPerFixed);
    for (const Row row : rows) {
      // One that dawdled in a crowd would hold up those that it is waiting for.
      const float least = npcs.traffic.is_free(row) ? kSlowest : 1;
      const float matched = pace * std::max(npcs.remaining_length(row) / left, least);
      transitions.match_speed(row, row == last ? kLongestStep : std::min(matched, kLongestStep));
    }
  }

  /// Where the NPC would be if the rest of its path were straight, from the goal.
  [[nodiscard]] Vec2 unfolded(Row row) const {
    constexpr float kApproach = 6;
    const Position slot = orders.top(row).station->at;
    const std::span<const Corner> ahead =
        std::span(npcs.locomotion.path(row).corners).subspan(npcs.locomotion.cursor(row).index);
    const auto near = std::ranges::find_if(ahead, [](const Corner& corner) { return corner.rest < kApproach; });
    const Position from = near == ahead.begin() ? npcs.position(row) : near[-1].at;
    return between(order.to, slot) + unit(between(slot, from)) * npcs.remaining_length(row);
  }

  /// Whoever has come to the front takes a slot at the far side. Otherwise it would stop in the others' way.
  void swap_among(std::span<const Row> alike) const {
    std::vector<Vec2> bodies;
    std::vector<Vec2> slots;
    std::vector<Station> stations;
    for (const Row row : alike) {
      bodies.push_back(unfolded(row));
      slots.push_back(between(order.to, stations.emplace_back(*orders.top(row).station).at));
    }
    std::vector<std::uint32_t> assigned(alike.size());
    std::iota(assigned.begin(), assigned.end(), 0);
    const float width = 2 * in_cells(npcs.radius[alike[0]]);
    swap_slots(bodies, slots, assigned, 3 * width * width);
    for (std::size_t i = 0; i < alike.size(); ++i) {
      orders.top(alike[i]).point += bit(assigned[i] != i);
      send(alike[i], stations[assigned[i]]);
    }
  }

  /// It waits until they are near, where a search is cheap and their order will not change much again.
  void swap_near_slots() const {
    constexpr float kNear = 12;
    constexpr std::uint32_t kMostSwaps = 8;  // So that every walk ends.
    std::map<std::pair<Fixed, std::string_view>, std::vector<Row>> kinds;
    for (const Row row : rows) {
      const OrderLayer& layer = orders.top(row);
      if (layer.point < kMostSwaps && !layer.station->falls_short &&
          npcs.moves.state(row) == MoveState::kPlanned && npcs.locomotion.path(row).landings.empty() &&
          npcs.z[row] == order.to.z &&
          npcs.remaining_length(row) < kNear + distance(order.to, layer.station->at)) {
        kinds[{npcs.radius[row], npcs.identity[row]->role}].push_back(row);
      }
    }
    for (const auto& [kind, alike] : kinds) {
      swap_among(alike);
    }
  }

  /// One that cannot get past those who have arrived, as in a corridor, stays where it is.
  void stop_short_if_blocked(Row row) const {
    Station station = *orders.top(row).station;
    const auto has_arrived = [&](Row other) {
      return npcs.is_in_group_of(other, row) && !npcs.moves.has_request(other) &&
             is_within(npcs.position(row), npcs.position(other),
                       npcs.radius[row] + npcs.radius[other] + kCell / 2);
    };
    if (npcs.recovery.progress[row].stall > step.ticks_in(2) &&
        std::ranges::any_of(
            step.solid_near(row, npcs.position(row), npcs.radius[row] + to_fixed(kMaxRadius) + kCell),
            has_arrived)) {
      station.at = npcs.position(row);
      send(row, station);
    }
  }

  void form_again_if_short(BodyIndex& bodies) const {
    const auto can_get_there = [&](Row row) { return can_do_better(step, row, *orders.top(row).station); };
    if (std::ranges::any_of(rows, can_get_there)) {
      const std::vector<Station> stations = form_anew(step, bodies, rows, order);
      for (std::size_t i = 0; i < rows.size(); ++i) {
        send(rows[i], stations[i]);
      }
    }
  }
};

}  // namespace

void keep_groups(const StepContext& step, Orders& orders, Transitions& transitions,
                 std::span<const GridChange> changes) {
  const Tick period = step.ticks_in(0.2F);
  const bool has_opened =
      step.settings.path.take_shortcuts && std::ranges::any_of(changes, [&](const GridChange& change) {
        return change.opens && change.tick == step.tick;
      });
  if (step.tick % period != 0 && !has_opened) {
    return;
  }
  std::map<OrderId, std::vector<Row>> groups;
  for_each_match(orders.in_state(OrderState::kWatching), [&](Row row) {
    if (const OrderRecord& record = orders.record(orders.top(row));
        std::holds_alternative<GoTo>(record.order) && step.npcs.is_walking(row)) {
      groups[record.id].push_back(row);
    }
  });
  BodyIndex bodies(step.npcs, step.grid);
  for (const auto& [id, rows] : groups) {
    const WalkingGroup group{step, orders, transitions, rows};
    if (group.order.together) {
      group.match_paces();
    }
    if (!std::ranges::all_of(rows, [&](Row row) { return orders.top(row).station.has_value(); })) {
      continue;
    }
    if (has_opened) {
      group.form_again_if_short(bodies);
    } else if (step.tick % (3 * period) == 0) {
      std::ranges::for_each(rows, [&](Row row) { group.stop_short_if_blocked(row); });
      group.swap_near_slots();
    }
  }
}

}  // namespace navsim
