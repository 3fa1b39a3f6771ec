// Every change of an NPC that spans more than one of its state machines. A phase that is handed this may ask
// for these changes, and cannot leave the state machines at odds with each other.
#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "npc/state/step_context.hpp"

namespace navsim {

/// On floor, in cells a tick.
[[nodiscard]] float walking_speed(const Rules& rules, const Identity& identity, Fixed pose);

class Transitions {
 public:
  Transitions(const StepContext& step, Npcs& npcs, Crowd& crowd, Events& events,
              std::vector<OrderStatus>& ended_orders)
      : step_(step), npcs_(npcs), crowd_(crowd), events_(events), ended_orders_(ended_orders) {}

  template <class Kind>
  void report(Kind&& event) {
    events_.emplace_back(std::forward<Kind>(event));
  }

  // Orders.

  /// Gives one order to all of `rows`. Unless it is queued, it replaces those of the same priority. `stations`
  /// has one for each row, or none.
  void give_order(std::span<const Row> rows, OrderRecord record, std::span<const Station> stations);
  /// Has one NPC walk to a place, as a part of something else.
  void give_task(Row row, std::int32_t priority, Position goal, const Task& task);
  /// Gives NPCs that have just been spawned their first order. They are shown as idle until it begins.
  void give_first_order(std::span<const Row> rows, OrderRecord record, std::span<const Station> stations);
  void begin_order(Row row);
  void set_control(Row row, Control control) { npcs_.controls.set_control(row, control); }
  /// Ends the order at `index` in the NPC's layers. If it was the top one, the one beneath starts afresh.
  void end_order(Row row, std::size_t index, OrderOutcome outcome);
  /// Ends the top order, and reports that.
  void arrive(Row row);
  void give_up(Row row, GiveUpReason reason);
  /// Stops the NPC, and lets its top order begin afresh in the next orders phase.
  void restart(Row row);

  // Move requests.

  /// Asks for a path to `goal`. Until that is found, the NPC walks on along any path that it has.
  void request_move(Row row, Position goal, double within);
  /// Asks for a new path to the same goal.
  void request_search(Row row) { npcs_.moves.enqueue(row, npcs_.id[row]); }
  /// Asks for a new first stretch of its path.
  void request_repair(Row row) {
    npcs_.moves.mark_stale(row, npcs_.moves.path_status(row) == PathStatus::kComplete);
  }
  /// Asks for a path that leads by way of a spot, or straight to the goal if there is none.
  void request_detour(Row row, std::optional<Position> offset);

  /// The NPC has got where it was asked to go.
  void complete_move(Row row);
  /// Notes that it has arrived for good, so that others with the same goal stop beside it.
  void settle(Row row) { npcs_.moves.settle(row, npcs_.locomotion.cursor(row).goal); }
  /// Limits an NPC to a speed in cells a tick, or to none. At zero it stands.
  void match_speed(Row row, std::optional<float> speed);

  // Posts.

  /// For an NPC that has arrived, and has no other order.
  void take_station(Row row, const Station& station);
  /// Its post, if the settings give it one, will be where it next comes to rest.
  void leave_post(Row row);
  void walk_back_to_post(Row row);
  void end_walk_back(Row row);

  // Interruptions.

  /// The NPC has had the right of way and got nowhere. Returns whether it should now give way. After a few such
  /// times with no gain between them it stands its ground instead, so that recovery can take over. At a dead
  /// end, once is enough.
  [[nodiscard]] bool note_deadlock(Row row, bool is_dead_end);
  void advance_talk(Talk& talk, ConversationState state);
  void begin_push(Row row, const Knockback& knockback);
  void end_push(Row row);
  /// The NPC stays where it is until leave_link().
  void enter_link(Row row, Crossing crossing);
  /// Puts the NPC at its landing, from where it searches again.
  void leave_link(Row row, Position landing);

  // The body.

  /// Puts the NPC somewhere else, at rest. Its order goes on from there.
  void teleport(Row row, Position to);
  /// The same, for one that can no longer stand where it is.
  void displace(Row row, Position to);
  /// Puts an NPC that has climbed a flight of stairs at the far end.
  void leave_stairs(Row row);
  void set_active(Row row, bool active);
  /// Ends the NPC's orders, and leaves its row as a tombstone until `Npcs::edits` is committed.
  void remove(Row row);
  /// Marks the NPC for remove_leavers().
  void leave(Row row) { npcs_.locomotion.signals.raise(row, Signal::kLeaving); }
  /// Removes those that are marked. Rows shift.
  void remove_leavers();

  // Values that follow from the state. Whoever changes what they depend on calls these.

  void update_activity(Row row);
  void update_mover(Row row);
  void update_speed(Row row);
  /// The ground, layer and mass that its role gives it.
  void update_class(Row row);

 private:
  /// Opens the order's record, and returns the layer that each of `rows` is to get.
  [[nodiscard]] OrderLayer open_order(std::span<const Row> rows, OrderRecord record);
  void close_layer(Row row, std::size_t index, OrderOutcome outcome);
  void add_layer(Row row, const OrderLayer& layer);
  /// Ends a crossing where it began, if the NPC is on a link.
  void break_off_crossing(Row row);
  void place(Row row, Position to);
  void reset_post(Row row);

  const StepContext& step_;
  Npcs& npcs_;
  Crowd& crowd_;
  Events& events_;
  std::vector<OrderStatus>& ended_orders_;
};

}  // namespace navsim
