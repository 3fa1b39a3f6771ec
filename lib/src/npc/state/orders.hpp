// The orders of every NPC. An NPC holds a stack of them by priority, and carries out the top one.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <navsim/views.hpp>

#include "math/assert.hpp"
#include "math/columns.hpp"
#include "npc/state/posts.hpp"

namespace navsim {

struct Version1;

/// The state of an NPC's top order.
enum class OrderState : std::uint8_t {
  kNone,      ///< It has no order.
  kStarting,  ///< The order begins in the next orders phase.
  kRunning,   ///< The order needs nothing until its walk ends.
  /// The order is updated in every tick: it follows a target, guards a post, keeps with its group or pauses.
  kWatching,
};
constexpr auto names_of(OrderState /*tag*/) { return spellings("none", "starting", "running", "watching"); }

/// No command can give a lower one.
inline constexpr std::int32_t kLowestPriority = -1'000'000;

/// Makes a `go_to` part of a visit, a routine or the return to a post. The order then stays open at its goal
/// until its giver ends it.
struct Task {
  Activity activity = Activity::kWalking;
  bool is_there = false;
  float speed_factor = 1;      ///< Times walking speed.
  Tick until = 0;              ///< The end of its stay; 0 before it first got there.
  std::optional<Area> room{};  ///< The room of its goal. Once inside, the NPC takes no path that leaves it.

  static void fields(auto& self, auto& visit) {
    visit(self.activity, Field("activity"));
    visit(self.is_there, Field("is_there"));
    visit(self.speed_factor, Field("speed_factor").in(0, 1));
    visit(self.until, Field("until"));
    visit(self.room, Field("room"));
  }
};

/// One NPC's part in an order, and how far it has got.
struct OrderLayer {
  std::uint32_t slot = 0;  ///< Where the order's record is kept.
  Position start{};        ///< Where the NPC stood when it got the order.
  /// The patrol point that it is heading for, the walks of a flight from one spot, or its changes of station.
  std::uint32_t point = 0;
  bool backward = false;  ///< Whether a patrol is on its way back.
  Position target_was{};  ///< Where the order's target stood at the last search.
  Tick resume_at = 0;     ///< The end of a wanderer's pause.
  std::optional<Task> task{};
  Fixed stopped_short = 0;           ///< How far from its goal the last walk ended.
  std::optional<Station> station{};  ///< Where a `go_to` takes it, in place of the goal.

  static void fields(auto& self, auto& visit) {
    visit(self.slot, Field("slot"));
    visit(self.start, Field("start"));
    visit(self.point, Field("point"));
    visit(self.backward, Field("backward"));
    visit(self.target_was, Field("target_was"));
    visit(self.resume_at, Field("resume_at"));
    visit(self.task, Field("task"));
    visit(self.stopped_short, Field("stopped_short").in(0, 1 << 30));
    visit(self.station, Field("station").since(3));
  }
};

[[nodiscard]] inline const OrderOptions& options_of(const Order& order) {
  return std::visit([](const auto& kind) -> const OrderOptions& { return kind.options; }, order);
}

/// Whether the order is done by getting near a goal that cannot be reached, if the settings allow that. Nobody
/// leaves the world, or visits a prop, from the wrong side of a wall.
[[nodiscard]] inline bool may_go_near(const Order& order, bool is_task) {
  const auto* go_to = std::get_if<GoTo>(&order);
  return !is_task && (go_to == nullptr || go_to->then == Then::kStay);
}

class Orders {
 public:
  [[nodiscard]] OrderState state(Row row) const { return state_[row]; }
  [[nodiscard]] RowFilter in_state(OrderState state) const { return rows_in(state_, state); }
  /// That of the top order, once it has begun.
  [[nodiscard]] Urgency urgency(Row row) const { return urgency_[row]; }

  /// By rising priority. Of those with one priority, the last runs first.
  [[nodiscard]] std::span<const OrderLayer> layers(Row row) const { return layers_[row]; }
  [[nodiscard]] std::span<OrderLayer> layers(Row row) { return layers_[row]; }
  [[nodiscard]] const OrderLayer& top(Row row) const { return layers_[row].back(); }
  [[nodiscard]] OrderLayer& top(Row row) { return layers_[row].back(); }
  [[nodiscard]] const OrderRecord& record(const OrderLayer& layer) const { return *slots_[layer.slot].record; }
  [[nodiscard]] const OrderOptions& options(const OrderLayer& layer) const {
    return options_of(record(layer).order);
  }
  /// The place in layers() of the first order to run of those with this priority.
  [[nodiscard]] std::optional<std::size_t> find(Row row, std::int32_t priority) const;
  /// Those with this priority.
  [[nodiscard]] std::span<const OrderLayer> queue(Row row, std::int32_t priority) const;
  /// That of the top order, or empty.
  [[nodiscard]] std::string label(Row row) const {
    return layers_[row].empty() ? std::string() : options(top(row)).label;
  }
  [[nodiscard]] OrderStatus status(NpcId npc, const OrderLayer& layer, OrderOutcome outcome) const {
    return {slots_[layer.slot].record, npc, layer.start, outcome,
            layer.station ? std::optional(layer.station->at) : std::nullopt};
  }

  /// Gives a new order its id, and returns its slot. The record is kept until the last layer with it is
  /// removed.
  [[nodiscard]] std::uint32_t open(OrderRecord record);
  /// It goes beneath any others of its priority. Returns whether the new one is on top.
  bool insert(Row row, const OrderLayer& layer);
  void remove(Row row, std::size_t index);

  /// From any state, after the top order has changed or been interrupted.
  void restart(Row row) {
    state_[row] = layers_[row].empty() ? OrderState::kNone : OrderState::kStarting;
    urgency_[row] = Urgency::kNone;
  }
  void begin(Row row) {
    NAVSIM_ASSERT(state_[row] == OrderState::kStarting);
    state_[row] = OrderState::kRunning;
    urgency_[row] = options(top(row)).urgency;
  }
  void set_watching(Row row, bool watches) {
    NAVSIM_ASSERT(state_[row] == OrderState::kRunning || state_[row] == OrderState::kWatching);
    state_[row] = watches ? OrderState::kWatching : OrderState::kRunning;
  }

  /// Whether every layer has a record, and the table counts them rightly.
  [[nodiscard]] bool is_table_sound() const;

  static void fields(auto& self, auto& visit) {
    visit(self.state_, inner("order.state"));
    visit(self.urgency_, inner("order.urgency"));
    visit(self.layers_, inner("order.layers"));
  }
  static void shared_fields(auto& self, auto& visit) {
    visit(self.slots_, Field("order.records"));
    visit(self.free_slots_, Field("order.free_slots"));
    visit(self.last_id_, Field("order.last_id").in(0, 1e18));
  }

 private:
  friend Version1;

  struct Slot {
    std::shared_ptr<const OrderRecord> record;  ///< Null if the slot is free.
    std::uint32_t layers = 0;                   ///< How many NPCs still have the order.

    static void fields(auto& self, auto& visit) {
      visit(self.record, Field("record"));
      visit(self.layers, Field("layers"));
    }
  };

  std::vector<OrderState> state_;
  std::vector<Urgency> urgency_;
  std::vector<std::vector<OrderLayer>> layers_;

  std::vector<Slot> slots_;
  std::vector<std::uint32_t> free_slots_;
  std::uint64_t last_id_ = 0;
};

}  // namespace navsim
