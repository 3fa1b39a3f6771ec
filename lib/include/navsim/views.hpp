// Read-only views of a world. A span or string_view into the world is valid until the world next changes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <navsim/commands.hpp>
#include <navsim/path.hpp>
#include <navsim/types.hpp>

namespace navsim {

enum class Activity : std::uint8_t {
  kIdle,
  kWalking,
  kPatrolling,
  kChasing,
  kFleeing,
  kWandering,
  kYielding,
  kQueueing,
  kConversing,
  kInactive,
  kNavigatingToProp,
  kArrivedAtProp,
  kIdleWandering,
  kGettingCoffee,
  kWorking,
  kSleepingWalking,
  kSleeping,
  kOffline,
  kHolding,
  kDriving,
  kPushed,
  kCrossing
};
constexpr auto names_of(Activity /*tag*/) {
  return spellings("idle", "walking", "patrolling", "chasing", "fleeing", "wandering", "yielding", "queueing",
                   "conversing", "inactive", "navigating_to_prop", "arrived_at_prop", "idle_wandering",
                   "getting_coffee", "working", "sleeping_walking", "sleeping", "offline", "holding", "driving",
                   "pushed", "crossing");
}

/// What a renderer needs of an NPC each frame.
struct NpcState {
  NpcId id{};
  Position pos{};
  Fixed vel_x = 0;  ///< The distance moved in the last tick.
  Fixed vel_y = 0;
  Fixed radius = 0;
  MilliDegrees facing = 0;
  Activity activity = Activity::kIdle;
  PathStatus path_status = PathStatus::kNone;
  bool sprinting = false;
  bool stuck = false;
  Fixed stamina = 0;  ///< kCell is full.
  Fixed pose = 0;     ///< 0 crouches, kCell stands.
};

/// The rest of what is known of an NPC.
struct NpcDetails {
  std::string_view name{};
  std::string_view role{};
  std::span<const std::string> tags{};
  std::span<const std::string> keys{};
  bool player = false;
  Fixed longest_move = 0;          ///< The furthest that its speed and contacts can take it in a tick.
  std::optional<Position> goal{};  ///< Where its order is taking it.
  NpcStatus status = NpcStatus::kNone;
  MilliDegrees angle_offset = 0;  ///< Its `facing` less this is where it looks on the map.
  Fixed speed = 0;                ///< How far it walks in a tick, on floor and without sprinting.
  Mover mover = Mover::kSmooth;   ///< The one that it uses now: its order's, its own or the setting's.
  std::string_view layer{};
  bool flies = false;
  double mass = 1;
  std::optional<Position> post{};  ///< Where it goes back to while it is idle.
};

/// An order as it was given. All the NPCs that got it share one record.
struct OrderRecord {
  OrderId id{};
  Order order{};               ///< Its `npc` is empty: see `group`.
  std::vector<NpcId> group{};  ///< Every NPC that was given it, in id order.
  NpcId target{};              ///< Whom a chase or a flight is about.
  Tick given_at = 0;

  static void fields(auto& self, auto& visit) {
    visit(self.id, Field("id").required());
    visit(self.order, Field("order"));
    visit(self.group, Field("group"));
    visit(self.target, Field("target"));
    visit(self.given_at, Field("given_at").in(0, kMaxTicks));
  }
};

enum class OrderOutcome : std::uint8_t {
  kOpen,
  kArrived,
  kGaveUp,
  kReplaced,  ///< By a later order of the same priority.
  kStopped,
  kRemoved,  ///< The NPC left the world first.
};
constexpr auto names_of(OrderOutcome /*tag*/) {
  return spellings("open", "arrived", "gave_up", "replaced", "stopped", "removed");
}

/// One NPC's part in an order.
struct OrderStatus {
  std::shared_ptr<const OrderRecord> record{};
  NpcId npc{};
  Position start{};  ///< Where the NPC stood when it got the order.
  OrderOutcome outcome = OrderOutcome::kOpen;
  std::optional<Position> slot{};  ///< Its place in the formation, if the order has one.
};

struct NpcCounts {
  std::size_t moving = 0;
  std::size_t sprinting = 0;
  std::size_t stuck = 0;
};

struct BugState {
  BugId id{};
  Cell cell{};
  Cell next{};                            ///< Its own cell, if it has nowhere to go.
  Fixed progress = 0;                     ///< Toward `next`: 0 to kCell.
  bool ready = false;                     ///< Whether it may step in the next tick.
  std::optional<std::uint32_t> colour{};  ///< 0xRRGGBB.
  std::optional<Cell> goal{};             ///< The next of its `goals`, or else its `goal`.
};

/// A door, with its present state.
using Door = AddDoor;
/// A link, with its present state.
using NamedLink = AddLink;

/// One observable field of every agent of a kind, in id order.
struct Column {
  enum class Kind : std::uint8_t {
    kInteger,
    kReal,  ///< The value is the stored integer times `scale`.
    kFlag,
    kChoice,  ///< The stored integer is an index into `choices`. An empty choice means none.
    kColour,  ///< The stored integer is 0 for none, or else kHasColour + 0xRRGGBB.
  };

  static constexpr std::int32_t kHasColour = 1 << 24;

  std::string_view name{};  ///< Parts of a vector share a stem: "pos.x", "pos.y", "pos.z".
  Kind kind = Kind::kInteger;
  double scale = 1;
  std::span<const std::string_view> choices{};
  std::size_t width = 4;  ///< Bytes a value: 1 (unsigned) or 4 (signed), little-endian.
  std::span<const std::byte> bytes{};

  /// The stored integer.
  [[nodiscard]] std::int32_t at(std::size_t row) const;
};

/// The observable state of every agent of a kind, field by field.
struct Table {
  std::string_view part{};  ///< "npc" or "bug".
  std::size_t rows = 0;
  std::vector<Column> columns{};  ///< The first is "id".
};

struct PhaseTime {
  std::string_view name{};
  std::int64_t nanoseconds = 0;
};

/// Work done since the world was built or loaded. The same on every machine and thread count.
struct WorkCounts {
  std::int64_t searches = 0;
  std::int64_t expanded = 0;
  std::int64_t npc_steps = 0;
  std::int64_t contacts = 0;
  std::int64_t bug_steps = 0;
  std::int64_t bug_expanded = 0;

  static void fields(auto& self, auto& visit) {
    visit(self.searches, Field("searches", "Path searches by NPCs."));
    visit(self.expanded, Field("expanded", "Nodes that those searches expanded."));
    visit(self.npc_steps, Field("npc_steps", "NPCs, summed over the ticks."));
    visit(self.contacts, Field("contacts", "Pairs of bodies that had to be parted."));
    visit(self.bug_steps, Field("bug_steps", "Steps that bugs took."));
    visit(self.bug_expanded, Field("bug_expanded", "Cells that the searches for guide paths expanded."));
  }
};

}  // namespace navsim
