// All that the NPCs' phases and commands work on, lent by the world for one tick.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include <navsim/setup.hpp>
#include <navsim/world.hpp>

#include "crowd/crowd.hpp"
#include "grid/obstacles.hpp"
#include "math/parallel.hpp"
#include "math/random.hpp"
#include "npc/affairs.hpp"
#include "npc/directory.hpp"
#include "npc/npcs.hpp"
#include "search/planner.hpp"

namespace navsim {

/// What stays the same for the life of a world.
struct Rules {
  std::uint64_t seed = 0;
  std::int32_t tick_rate = 60;
  Settings settings;
  std::vector<Role> roles;  ///< The built-in ones too.
  std::vector<Route> routes;

  [[nodiscard]] Tick ticks(Duration duration) const { return duration.to_ticks(tick_rate); }
  [[nodiscard]] const Role* role_named(std::string_view name) const {
    const auto found = std::ranges::find(roles, name, &Role::name);
    return found == roles.end() ? nullptr : &*found;
  }

  static void fields(auto& self, auto& visit) {
    visit(self.seed, Field("seed"));
    visit(self.tick_rate, Field("tick_rate").in(1, 1000));
    visit(self.settings, Field("settings"));
    visit(self.roles, Field("roles"));
    visit(self.routes, Field("routes"));
  }
};

struct Scene {
  const Rules& rules;
  const Settings& settings;
  Tick tick;
  Grid& grid;
  Planner& planner;
  Npcs& npcs;
  Affairs& affairs;
  Crowd& crowd;
  Directory& directory;
  std::vector<Event>& events;
  WorkCounts& work;
  const Executor& executor;
  std::function<bool(Cell)> holds_bug;
  std::function<void(Cell)> door_changed;

  [[nodiscard]] Obstacles obstacles(Row row) const {
    const Mind& mind = npcs.mind[row];
    return {grid, npcs.radius[row], filter(row), mind.ladder.clears};
  }
  [[nodiscard]] QueryFilter filter(Row row) const {
    const Identity& identity = *npcs.mind[row].identity;
    return {npcs.movement(row), identity.role, identity.keys};
  }
  /// Where a search for this NPC starts.
  [[nodiscard]] Cell waypoint(Row row) const { return waypoint_of(npcs.position(row), npcs.radius[row]); }
  [[nodiscard]] Random draws(Row row, Purpose purpose) const {
    return {rules.seed, static_cast<std::uint32_t>(npcs.id[row]), tick, purpose};
  }
  [[nodiscard]] Tick half_second() const { return (rules.tick_rate + 1) / 2; }

  /// The active NPCs whose centres are within `reach` of a point on the map, in id order.
  [[nodiscard]] std::vector<Row> near(Position centre, Fixed reach) const {
    return crowd.near(npcs, grid, centre, reach);
  }

  /// Calls `visit(row)` for every active NPC, on the executor's threads. It may write only to that row.
  template <class Visit>
  void for_each_active(const Visit& visit) const {
    for_chunks(executor, npcs.size(), 4 * kBodiesPerChunk,
               [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end) {
                 for (auto row = static_cast<Row>(begin); row < end; ++row) {
                   if (npcs.active[row] != 0) {
                     visit(row);
                   }
                 }
               });
  }
};

/// Each NPC looks at its way every few ticks, and each in a tick of its own, which spreads the work.
class LookRota {
 public:
  explicit LookRota(const Scene& scene)
      : period_(static_cast<std::uint32_t>(
            std::min<Tick>(scene.rules.ticks(scene.settings.path.check_every), 1 << 30))),
        phase_(static_cast<std::uint32_t>(scene.tick % period_)),
        reciprocal_(UINT64_MAX / period_ + 1) {}

  /// Whether (id + tick) is a multiple of the period, found without dividing.
  [[nodiscard]] bool is_due(NpcId id) const {
    return (static_cast<std::uint32_t>(id) + phase_) * reciprocal_ <= reciprocal_ - 1;
  }
  [[nodiscard]] bool is_first_tick() const { return phase_ == 1 % period_; }

 private:
  std::uint32_t period_;
  std::uint32_t phase_;
  std::uint64_t reciprocal_;
};

}  // namespace navsim
