#include "rooms/routines.hpp"

#include <algorithm>
#include <limits>

#include "grid/placement.hpp"
#include "npc/orders/goals.hpp"
#include "rooms/reservations.hpp"
#include "rooms/tasks.hpp"

namespace navsim {
namespace {

using Points = std::vector<Cell> Room::*;

class Routine {
 public:
  Routine(const StepContext& step, const RoomAccess& rooms, Reservations& reservations, Row row,
          Tick& routine_at)
      : step_(step),
        rooms_(rooms),
        reservations_(reservations),
        row_(row),
        routine_at_(routine_at),
        room_(rooms.state.layout->numbered(rooms.state.layout->number_at(cell_of(step.npcs.position(row))))) {}

  void follow() const {
    OrderLayer* layer = task_layer(rooms_.orders, row_, kRoutinePriority);
    if (layer != nullptr && (rooms_.orders.layers(row_).size() > 1 ||
                             (layer->task->until > 0 && step_.tick >= layer->task->until))) {
      // The task is finished, or an order has interrupted it. An interrupted task is dropped and not resumed,
      // because the order may take the NPC to another room.
      end_task(rooms_, row_, kRoutinePriority);
      routine_at_ = 0;
    } else if (layer != nullptr && layer->task->is_there) {
      stay(*layer->task);
    }
    if (rooms_.orders.layers(row_).empty() && step_.npcs.active[row_] != 0 && step_.tick >= routine_at_) {
      routine_at_ = step_.tick + step_.rules.tick_rate;  // Retry in a second if no task starts.
      begin();
      rooms_.transitions.update_activity(row_);
    }
  }

 private:
  void stay(Task& task) const {
    const RoomSettings& settings = step_.settings.rooms;
    if (task.until > 0) {
      hold_post(step_, rooms_, row_);
    } else if (task.activity == Activity::kIdleWandering) {
      task.until = end_of_stay(step_, row_, Duration::ticks(step_.rules.ticks(settings.pause_max) / 4 + 1),
                               settings.pause_max);
    } else if (task.activity == Activity::kGettingCoffee) {
      task.until = end_of_stay(step_, row_, settings.dwell_min, settings.dwell_max);
    } else {
      task.until = std::numeric_limits<Tick>::max();
      task.activity = task.activity == Activity::kSleepingWalking ? Activity::kSleeping : Activity::kWorking;
      rooms_.transitions.update_activity(row_);
    }
  }

  void begin() const {
    const NpcStatus status = step_.npcs.identity[row_]->status;
    if (status == NpcStatus::kIdle) {
      stroll();
    } else if (status == NpcStatus::kActive) {
      go_to_free(points(&Room::work), Activity::kWalking);
    } else if (status == NpcStatus::kSleeping) {
      go_to_bed();
    }
  }

  void go(Position goal, Activity activity) const {
    const Room* room = rooms_.state.layout->numbered(rooms_.state.layout->number_at(cell_of(goal)));
    rooms_.transitions.give_task(row_, kRoutinePriority, goal,
                                 {.activity = activity,
                                  .speed_factor = static_cast<float>(step_.settings.rooms.routine_speed_factor),
                                  .room = room != nullptr ? std::optional(room->area) : std::nullopt});
  }

  /// The points of this kind in the NPC's room, or in all rooms if it has none, nearest first.
  [[nodiscard]] std::vector<Cell> points(Points kind) const {
    const bool has_own = room_ != nullptr && !(room_->*kind).empty();
    std::vector<Cell> cells;
    for (const Room& room : has_own ? std::span(room_, 1) : std::span(rooms_.state.layout->rooms)) {
      std::ranges::transform(room.*kind, std::back_inserter(cells),
                             [&](Cell own) { return on_map(room, own); });
    }
    std::ranges::stable_sort(cells, {},
                             [&](Cell cell) { return remoteness(area_of(cell), step_.npcs.position(row_)); });
    return cells;
  }

  void go_to_free(const std::vector<Cell>& cells, Activity activity) const {
    if (const auto free = std::ranges::find_if(cells, [&](Cell cell) { return reservations_.is_free(cell); });
        free != cells.end()) {
      go(standing_on(*free, step_.npcs.radius[row_]), activity);
    }
  }

  /// Goes to a free sleep point, or next to one if all are taken. With no sleep point, the NPC stays put.
  void go_to_bed() const {
    const std::vector<Cell> beds = points(&Room::sleep);
    const Layout& layout = *rooms_.state.layout;
    const std::optional<Cell> bed =
        beds.empty() ? std::nullopt
                     : reservations_.first_free(beds, *layout.numbered(layout.number_at(beds.front())));
    go(bed ? standing_on(*bed, step_.npcs.radius[row_]) : step_.npcs.position(row_),
       Activity::kSleepingWalking);
  }

  void stroll() const {
    constexpr std::int32_t kAroundHome = 6;
    constexpr std::uint32_t kSteps = 1000;
    if (room_ != nullptr && !room_->coffee.empty() &&
        step_.random(row_, Purpose::kRoutine).below(kSteps) < step_.settings.rooms.coffee_chance * kSteps) {
      go_to_free(points(&Room::coffee), Activity::kGettingCoffee);
    }
    if (!rooms_.orders.layers(row_).empty()) {
      return;
    }
    const Area map{0, 0, step_.grid.width() - 1, step_.grid.height() - 1};
    const Area range = room_ != nullptr
                           ? floor_of(*room_)
                           : shared_by(grown(area_of(cell_of(step_.npcs.home[row_])), kAroundHome), map);
    if (const std::optional<Position> spot = wander_spot(step_, row_, range)) {
      // If someone is at that spot, pause here again instead of pushing them off their work or sleep point.
      const bool is_taken = !step_.near(*spot, 3 * step_.npcs.radius[row_]).empty();
      go(is_taken ? step_.npcs.position(row_) : *spot, Activity::kIdleWandering);
    }
  }

  const StepContext& step_;
  const RoomAccess& rooms_;
  Reservations& reservations_;
  Row row_;
  Tick& routine_at_;
  const Room* room_;
};

}  // namespace

void follow_routines(const StepContext& step, const RoomAccess& rooms, std::span<Tick> routine_at) {
  Reservations reservations(step);
  for_each_match(rows_in(step.npcs.has_routine, Toggle::kOn), [&](Row row) {
    reservations.serve(row, [&] { Routine(step, rooms, reservations, row, routine_at[row]).follow(); });
  });
}

}  // namespace navsim
