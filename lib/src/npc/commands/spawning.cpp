#include "npc/commands/spawning.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "math/angle.hpp"
#include "npc/commands/order_checks.hpp"
#include "npc/commands/placer.hpp"
#include "npc/groups/formations.hpp"

namespace navsim {
namespace {

bool is_group(const SpawnNpc& entry) { return !entry.at; }
std::uint32_t first_id(const SpawnNpc& entry) { return static_cast<std::uint32_t>(entry.id); }
std::uint32_t head_count(const SpawnNpc& entry) { return static_cast<std::uint32_t>(entry.count.value_or(1)); }

/// Checks and places all the entries, and only then adds them.
class Spawner {
 public:
  Spawner(const CommandContext& context, std::span<const SpawnNpc> entries)
      : context_(context),
        step_(context.step),
        entries_(entries),
        by_id_(entries.size()),
        plans_(entries.size()) {
    std::iota(by_id_.begin(), by_id_.end(), 0);
    std::ranges::sort(by_id_, {}, [&](std::size_t i) { return std::pair{entries[i].id, i}; });
  }

  Outcome plan(std::size_t& at_fault) {
    // Groups are placed after the NPCs that have a place of their own, so that they keep clear of them.
    for (const auto stage :
         {&Spawner::check_entry, &Spawner::place_single, &Spawner::place_group, &Spawner::plan_order}) {
      for (const std::size_t index : by_id_) {
        if (Outcome refused = (this->*stage)(index)) {
          at_fault = index;
          return refused;
        }
      }
    }
    return std::nullopt;
  }

  void add() {
    Npcs& npcs = context_.npcs;
    Row row = npcs.size();
    append_rows(npcs, total_);
    std::vector<std::vector<Row>> added(entries_.size());
    for (const std::size_t index : by_id_) {
      const SpawnNpc& entry = entries_[index];
      const auto identity =
          std::make_shared<const Identity>(Identity{entry.name, entry.role, entry.tags, entry.keys,
                                                    entry.mobility, entry.speed, entry.mover, entry.status});
      std::uint32_t id = first_id(entry);
      for (const Position at : plans_[index].places) {
        npcs.id[row] = NpcId{id++};
        npcs.edits.note_appended(npcs.id, row);
        npcs.identity[row] = identity;
        fill_row(row, entry, at);
        added[index].push_back(row++);
      }
    }
    // A formation looks at all the bodies, so each has to be in its place first.
    for (const std::size_t index : by_id_) {
      if (std::optional<OrderRecord>& order = plans_[index].order) {
        const std::vector<Station> stations = stations_for(step_, context_.bodies, added[index], order->order);
        context_.transitions.give_first_order(added[index], std::move(*order), stations);
      }
      std::ranges::for_each(added[index], [&](Row each) { context_.transitions.update_mover(each); });
    }
    context_.crowd.note_change();
  }

 private:
  struct Plan {
    std::vector<Position> places;
    std::optional<OrderRecord> order;
  };

  [[nodiscard]] Obstacles obstacles_of(const SpawnNpc& entry) const {
    const Role& role = *step_.rules.role_named(entry.role);
    const Fixed radius = to_fixed(entry.radius.value_or(role.radius.value_or(step_.settings.radius)));
    return {step_.grid, radius, {{width_for(radius), step_.grid.terrain_of(role)}, entry.role, entry.keys}};
  }

  Outcome check_entry(std::size_t index) {
    const SpawnNpc& entry = entries_[index];
    if (entry.at && (entry.area || head_count(entry) > 1)) {
      return Refusal{Rejection::kBadValue, "at",
                     "give either `at` for one NPC, or `count` and `area` for a group"};
    }
    if (!entry.at && !entry.area && !entry.count) {
      return Refusal{Rejection::kBadValue, "", "an NPC needs `at`, or `count` to be placed by the seed"};
    }
    if (!entry.name.empty() && head_count(entry) > 1) {
      return Refusal{Rejection::kBadValue, "name", "a name is for one NPC; give a group `tags`"};
    }
    if (!entry.name.empty() &&
        (!names_.emplace(entry.name, entry.id).second || context_.names.find_one(step_.npcs, entry.name))) {
      return Refusal{Rejection::kDuplicate, "name", "another NPC is already called '" + entry.name + "'"};
    }
    if (entry.home && !step_.grid.contains(cell_of(*entry.home))) {
      return off_the_map(step_.grid, area_of(cell_of(*entry.home)), "home");
    }
    if (Outcome refused = check_ids(entry)) {
      return refused;
    }
    total_ += head_count(entry);
    return check_role(step_.rules, entry.role, "role");
  }

  Outcome check_ids(const SpawnNpc& entry) {
    const std::uint32_t last = first_id(entry) + head_count(entry) - 1;
    if (last > kMaxId) {
      return Refusal{Rejection::kBadValue, "id", "the ids would run past " + std::to_string(kMaxId)};
    }
    const std::optional<Row> existing = step_.npcs.edits.find(step_.npcs.id, entry.id, NpcId{last});
    if (existing || first_id(entry) <= std::exchange(last_id_, last)) {
      const auto id = existing ? static_cast<std::uint32_t>(step_.npcs.id[*existing]) : first_id(entry);
      return Refusal{Rejection::kDuplicate, "id",
                     "id " + std::to_string(id) + " is already an NPC's; each needs its own"};
    }
    return std::nullopt;
  }

  Outcome place_single(std::size_t index) {
    const SpawnNpc& entry = entries_[index];
    return entry.at ? placer_.place_one(obstacles_of(entry), *entry.at, plans_[index].places.emplace_back())
                    : Outcome();
  }

  Outcome place_group(std::size_t index) {
    const SpawnNpc& entry = entries_[index];
    const Random random(step_.rules.seed, first_id(entry), step_.tick, Purpose::kPlaceNpc);
    return is_group(entry) ? placer_.place_group(obstacles_of(entry), entry.area, head_count(entry), random,
                                                 plans_[index].places)
                           : Outcome();
  }

  /// Looks among the NPCs that exist, and those that are about to be spawned.
  [[nodiscard]] std::optional<NpcId> find(const NpcRef& who) const {
    if (const auto row = context_.names.find_one(step_.npcs, who)) {
      return step_.npcs.id[*row];
    }
    if (const auto* name = std::get_if<std::string>(&who)) {
      const auto found = names_.find(*name);
      return found == names_.end() ? std::nullopt : std::optional(found->second);
    }
    const auto id = static_cast<std::uint32_t>(std::get<NpcId>(who));
    const auto after =
        std::ranges::upper_bound(by_id_, id, {}, [&](std::size_t i) { return first_id(entries_[i]); });
    const bool is_coming =
        after != by_id_.begin() && id - first_id(entries_[after[-1]]) < head_count(entries_[after[-1]]);
    return is_coming ? std::optional(NpcId{id}) : std::nullopt;
  }

  Outcome plan_order(std::size_t index) {
    const SpawnNpc& entry = entries_[index];
    if (!entry.order) {
      return std::nullopt;
    }
    OrderRecord& record = plans_[index].order.emplace();
    Outcome refused = make_record(step_, *entry.order, [&](const NpcRef& who) { return find(who); }, record);
    if (!refused && static_cast<std::uint32_t>(record.target) - first_id(entry) < head_count(entry)) {
      refused = own_target();
    }
    if (refused) {
      refused->key = "order." + refused->key;
    }
    return refused;
  }

  void fill_row(Row row, const SpawnNpc& entry, Position at) const {
    Npcs& npcs = context_.npcs;
    npcs.x[row] = at.x;
    npcs.y[row] = at.y;
    npcs.z[row] = at.z;
    npcs.radius[row] = obstacles_of(entry).radius;
    npcs.active[row] = 1;
    npcs.facings.offset[row] = wrapped(from_degrees(entry.angle_offset));
    npcs.facings.angle[row] = wrapped(from_degrees(entry.facing) + npcs.facings.offset[row]);
    npcs.sprints.stamina[row] = npcs.pose[row] = kCell;
    npcs.locomotion.signals.set(row, Signal::kPlaced, !is_group(entry));
    npcs.is_player[row] = toggle(entry.player);
    npcs.is_talker[row] = toggle(entry.talks);
    npcs.has_routine[row] = toggle(entry.status != NpcStatus::kNone);
    npcs.home[row] = entry.home.value_or(at);
    context_.transitions.update_speed(row);
    context_.transitions.update_class(row);
    context_.transitions.leave_post(row);
    context_.names.note_added(npcs, row);
    context_.bodies.note_placed(row);
  }

  const CommandContext& context_;
  const StepContext& step_;
  std::span<const SpawnNpc> entries_;
  std::vector<std::size_t> by_id_;  ///< Indices of the entries.
  std::vector<Plan> plans_;
  std::map<std::string_view, NpcId> names_;
  Placer placer_{step_, context_.bodies};
  std::uint32_t last_id_ = 0;
  std::size_t total_ = 0;
};

}  // namespace

Outcome spawn_npcs(const CommandContext& context, std::span<const SpawnNpc> entries, std::size_t& at_fault) {
  Spawner spawner(context, entries);
  Outcome refused = spawner.plan(at_fault);
  if (!refused && !entries.empty()) {
    spawner.add();
  }
  return refused;
}

Outcome check_role(const Rules& rules, const std::string& role, const char* key) {
  if (rules.role_named(role) != nullptr) {
    return std::nullopt;
  }
  std::string known;
  for (const Role& each : rules.roles) {
    known += (known.empty() ? "" : ", ") + each.name;
  }
  return Refusal{Rejection::kNotFound, key, "there is no role '" + role + "'; the roles are " + known};
}

}  // namespace navsim
