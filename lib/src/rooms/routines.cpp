#include "rooms/routines.hpp"

#include <algorithm>
#include <limits>

#include "grid/placement.hpp"
#include "npc/errands.hpp"
#include "npc/goals.hpp"
#include "rooms/duties.hpp"
#include "rooms/footholds.hpp"

namespace navsim {
namespace {

using Points = std::vector<Cell> Room::*;

class Routine {
 public:
  Routine(const Scene& scene, const Premises& premises, Footholds& footholds, Row row)
      : scene_(scene),
        premises_(premises),
        footholds_(footholds),
        row_(row),
        mind_(scene.npcs.mind[row]),
        room_(premises.layout->numbered(premises.layout->number_at(cell_of(scene.npcs.position(row))))) {}

  void follow() const {
    OrderLayer* layer = duty_layer(mind_, kRoutinePriority);
    if (layer != nullptr &&
        (mind_.layers.size() > 1 || (layer->duty->until > 0 && scene_.tick >= layer->duty->until))) {
      // After an order it starts afresh, as it may be in another room by then.
      drop_duty(scene_, row_, kRoutinePriority);
      mind_.routine_at = 0;
    } else if (layer != nullptr && layer->duty->is_there) {
      stay(*layer->duty);
    }
    if (mind_.layers.empty() && scene_.npcs.active[row_] != 0 && scene_.tick >= mind_.routine_at) {
      mind_.routine_at = scene_.tick + scene_.rules.tick_rate;  // If nothing comes of it, it tries again then.
      begin();
      show_activity(scene_.npcs, row_);
    }
  }

 private:
  void stay(Duty& duty) const {
    const RoomSettings& settings = scene_.settings.rooms;
    if (duty.until > 0) {
      hold_post(scene_, row_);
    } else if (duty.activity == Activity::kIdleWandering) {
      duty.until = end_of_stay(scene_, row_, Duration::ticks(scene_.rules.ticks(settings.pause_max) / 4 + 1),
                               settings.pause_max);
    } else if (duty.activity == Activity::kGettingCoffee) {
      duty.until = end_of_stay(scene_, row_, settings.dwell_min, settings.dwell_max);
    } else {
      duty.until = std::numeric_limits<Tick>::max();
      duty.activity = duty.activity == Activity::kSleepingWalking ? Activity::kSleeping : Activity::kWorking;
      show_activity(scene_.npcs, row_);
    }
  }

  void begin() const {
    const NpcStatus status = mind_.identity->status;
    if (status == NpcStatus::kIdle) {
      stroll();
    } else if (status == NpcStatus::kActive) {
      go_to_free(points(&Room::work), Activity::kWalking);
    } else if (status == NpcStatus::kSleeping) {
      go_to_bed();
    }
  }

  void go(Position goal, Activity activity) const {
    const Room* room = premises_.layout->numbered(premises_.layout->number_at(cell_of(goal)));
    take_duty(scene_, row_, kRoutinePriority, goal,
              {.activity = activity,
               .pace = static_cast<float>(scene_.settings.rooms.routine_speed_factor),
               .room = room != nullptr ? std::optional(room->area) : std::nullopt});
  }

  /// Nearest first: those of its room, or of all rooms if that has none.
  [[nodiscard]] std::vector<Cell> points(Points kind) const {
    const bool has_own = room_ != nullptr && !(room_->*kind).empty();
    std::vector<Cell> cells;
    for (const Room& room : has_own ? std::span(room_, 1) : std::span(premises_.layout->rooms)) {
      std::ranges::transform(room.*kind, std::back_inserter(cells),
                             [&](Cell own) { return on_map(room, own); });
    }
    std::ranges::stable_sort(cells, {},
                             [&](Cell cell) { return remoteness(area_of(cell), scene_.npcs.position(row_)); });
    return cells;
  }

  void go_to_free(const std::vector<Cell>& cells, Activity activity) const {
    if (const auto free = std::ranges::find_if(cells, [&](Cell cell) { return footholds_.is_free(cell); });
        free != cells.end()) {
      go(standing_on(*free, scene_.npcs.radius[row_]), activity);
    }
  }

  /// Beside the sleep point if that is taken, and where it stands if there is none.
  void go_to_bed() const {
    const std::vector<Cell> beds = points(&Room::sleep);
    const Layout& layout = *premises_.layout;
    const std::optional<Cell> bed =
        beds.empty() ? std::nullopt
                     : footholds_.first_free(beds, *layout.numbered(layout.number_at(beds.front())));
    go(bed ? standing_on(*bed, scene_.npcs.radius[row_]) : scene_.npcs.position(row_),
       Activity::kSleepingWalking);
  }

  void stroll() const {
    constexpr std::int32_t kAroundHome = 6;
    constexpr std::uint32_t kSteps = 1000;
    if (room_ != nullptr && !room_->coffee.empty() &&
        scene_.draws(row_, Purpose::kRoutine).below(kSteps) < scene_.settings.rooms.coffee_chance * kSteps) {
      go_to_free(points(&Room::coffee), Activity::kGettingCoffee);
    }
    if (!mind_.layers.empty()) {
      return;
    }
    const Area map{0, 0, scene_.grid.width() - 1, scene_.grid.height() - 1};
    const Area range =
        room_ != nullptr ? floor_of(*room_) : shared_by(grown(area_of(cell_of(mind_.home)), kAroundHome), map);
    if (const std::optional<Position> spot = wander_spot(scene_, row_, range)) {
      // It rests once more, rather than shove someone off a chair or a bed.
      const bool is_taken = !scene_.near(*spot, 3 * scene_.npcs.radius[row_]).empty();
      go(is_taken ? scene_.npcs.position(row_) : *spot, Activity::kIdleWandering);
    }
  }

  const Scene& scene_;
  const Premises& premises_;
  Footholds& footholds_;
  Row row_;
  Mind& mind_;
  const Room* room_;
};

}  // namespace

void follow_routines(const Scene& scene, const Premises& premises) {
  Footholds footholds(scene, premises);
  for_each_flagged(scene.npcs, kHasStatus, [&](Row row) {
    footholds.serve(row, [&] { Routine(scene, premises, footholds, row).follow(); });
  });
}

}  // namespace navsim
