// The simulation: commands go in, events come out.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <navsim/commands.hpp>
#include <navsim/events.hpp>
#include <navsim/path.hpp>
#include <navsim/queries.hpp>
#include <navsim/setup.hpp>
#include <navsim/views.hpp>

namespace navsim {

/// Rises whenever a correction changes a digest.
inline constexpr std::uint32_t kEngineRevision = 2;
/// Of World::save(); load() reads every earlier one too. To add a field to the state, the settings or a
/// command, raise this and mark the field `.since(the new version)`: older snapshots then leave it at its
/// default, which must give the old behaviour. Never drop, reorder or retype a field, and add to an enum or a
/// variant only at its end.
inline constexpr std::uint32_t kWorldSnapshotVersion = 3;

/// Calls `job(0)` to `job(count - 1)`, in any order and on any threads, and returns when all are done.
using Executor = std::function<void(std::size_t count, const std::function<void(std::size_t)>& job)>;

/// How a host runs a world. None of it changes a digest, and none of it is saved.
struct HostOptions {
  Executor executor{};          ///< Serial if empty.
  std::string vector_target{};  ///< One of vector_targets(); the best if empty.
  bool time_phases = false;     ///< Fill phase_times().
  bool report_avoided = false;  ///< Yield Avoided events.
  bool validate = false;        ///< Call validate() after each tick, and throw InvariantError on a fault.
};

/// The vector instruction sets that this build has and this CPU runs, best first.
[[nodiscard]] std::vector<std::string> vector_targets();

/// Bytes that are not a snapshot which this engine can read.
class SnapshotError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A tick has left the world in a state that it should never be in. See HostOptions::validate.
class InvariantError : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

struct Simulation;

/// One world serves one thread at a time, for its const calls too. Copies are independent.
class World {
 public:
  /// Throws SetupError.
  explicit World(const Setup& setup);
  World(const World& other);
  World(World&& other) noexcept;
  /// A rollback: either assignment takes the other's state, and keeps this world's HostOptions.
  World& operator=(const World& other);
  World& operator=(World&& other) noexcept;
  ~World();

  /// Throws std::invalid_argument for a vector target that is not on offer.
  void configure(HostOptions options);

  /// Queues a command for the start of the next tick.
  void apply(Command command);
  /// The commands that wait for the next tick, in the order that they will act.
  [[nodiscard]] std::span<const Command> queued_commands() const;
  void step();
  /// Runs the whole ticks that fit into `elapsed` plus the remainder of earlier calls; returns how many.
  Tick advance(std::chrono::nanoseconds elapsed);

  [[nodiscard]] Tick tick() const;
  [[nodiscard]] std::int32_t tick_rate() const;
  [[nodiscard]] std::uint64_t seed() const;
  [[nodiscard]] const Settings& settings() const;
  /// The built-in ones too.
  [[nodiscard]] std::span<const Role> roles() const;

  /// What happened in the last step(), or in all ticks of the last advance().
  [[nodiscard]] std::span<const Event> events() const;
  /// How many of each kind events() holds, by index in Event. It spares a host the reading of a swarm's.
  [[nodiscard]] std::span<const std::int64_t> event_counts() const;

  /// The part of events() that command number `index` of the queue yielded at once, such as its rejection.
  [[nodiscard]] std::span<const Event> events_of_command(std::size_t index) const;

  /// In id order.
  [[nodiscard]] std::vector<NpcState> npcs() const;
  [[nodiscard]] std::vector<BugState> bugs() const;
  [[nodiscard]] std::optional<NpcState> npc(NpcId id) const;
  [[nodiscard]] std::optional<BugState> bug(BugId id) const;
  [[nodiscard]] std::optional<NpcDetails> details(NpcId id) const;
  /// The corners that an NPC still has ahead of it.
  [[nodiscard]] std::vector<Position> path_of(NpcId id) const;
  /// An NPC's open orders, by rising priority. The last is the one that it is carrying out. The walks of visits
  /// and routines are listed too, as `go_to` orders.
  [[nodiscard]] std::vector<OrderStatus> orders_of(NpcId id) const;
  /// The orders that ended in the last step() or advance(), with an entry for each NPC.
  [[nodiscard]] std::span<const OrderStatus> ended_orders() const;
  /// The NPCs that these ids, names and tags stand for, in id order.
  [[nodiscard]] std::vector<NpcId> find_npcs(const Squad& squad) const;
  /// The active NPCs whose centres are within `radius` cells of a point, on its level, in id order.
  [[nodiscard]] std::vector<NpcId> npcs_near(Position point, double radius) const;
  [[nodiscard]] NpcCounts count_npcs() const;
  /// The same state as npcs() and bugs(), by field and without a copy.
  [[nodiscard]] Table npc_table() const;
  [[nodiscard]] Table bug_table() const;

  /// The cells as they are now. A solid prop is wall.
  [[nodiscard]] const Map& map() const;
  /// The cells that the last step() or advance() changed.
  [[nodiscard]] std::span<const Cell> changed_cells() const;
  /// In the order of their ids.
  [[nodiscard]] std::span<const Door> doors() const;
  /// In the order of their ids, and with their times in ticks.
  [[nodiscard]] std::span<const NamedLink> links() const;
  [[nodiscard]] std::span<const Cell> exits() const;
  /// The world's exits, together with those that bugs have of their own.
  [[nodiscard]] std::span<const Cell> all_exits() const;
  /// In the order of their ids, each with the props that it has now, by row and then column.
  [[nodiscard]] std::span<const Room> rooms() const;
  /// Changes when rooms() does, so that a host knows when to draw them again.
  [[nodiscard]] std::uint64_t rooms_stamp() const;
  /// One of rooms() in a sentence: its props with their counts and zones, and its doors.
  [[nodiscard]] std::string describe(const Room& room) const;
  [[nodiscard]] std::optional<Location> locate(NpcId id) const;

  /// Throws std::invalid_argument for a radius out of range.
  [[nodiscard]] Path find_path(const PathQuery& query) const;
  /// Builds now the tables that the first query of this kind would build; `from` and `to` are ignored.
  void prepare_paths(const PathQuery& query) const;

  // The queries of queries.hpp. Each throws std::invalid_argument for an unknown role or layer, a value out of
  // range, or a start that is off the map.
  [[nodiscard]] RaycastAnswer raycast(const RaycastQuery& query) const;
  [[nodiscard]] WalkAnswer path(const WalkQuery& query) const;
  [[nodiscard]] ReachableAnswer reachable(const ReachableQuery& query) const;
  [[nodiscard]] NearestAnswer nearest(const NearestQuery& query) const;
  [[nodiscard]] BuildAnswer can_build(const BuildQuery& query) const;
  [[nodiscard]] AgentsAnswer in_circle(const CircleQuery& query) const;
  [[nodiscard]] AgentsAnswer in_box(const BoxQuery& query) const;
  /// Any of them.
  [[nodiscard]] Answer ask(const Query& query) const;

  /// XXH3 of the observable state and the tick's events, chained to the digest of the tick before.
  [[nodiscard]] std::uint64_t digest() const;
  /// A hash of the whole state, inner workings included. It shows a desync in the tick it starts, but may
  /// differ between releases.
  [[nodiscard]] std::uint64_t checksum() const;

  /// The whole state, queued commands included: portable, versioned and checksummed.
  [[nodiscard]] std::vector<std::byte> save() const;
  /// Throws SnapshotError. The loaded world has no events() until it steps.
  [[nodiscard]] static World load(std::span<const std::byte> snapshot);

  /// Checks every invariant of the state, and describes the first that is broken. That would be a fault in the
  /// engine. It reads the whole world, so it is for tests and debug builds.
  [[nodiscard]] std::optional<std::string> validate() const;

  /// Frees every table that can be rebuilt. It costs time, and changes no result.
  void drop_caches();
  /// The phases of the last tick, in order.
  [[nodiscard]] std::span<const PhaseTime> phase_times() const;
  [[nodiscard]] WorkCounts work() const;

 private:
  friend class FlightRecorder;

  explicit World(std::unique_ptr<Simulation> simulation);
  std::unique_ptr<Simulation> simulation_;
};

}  // namespace navsim
