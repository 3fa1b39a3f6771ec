#include "npc/spawning.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "math/angle.hpp"
#include "npc/footing.hpp"
#include "npc/movers.hpp"
#include "npc/orders.hpp"
#include "npc/speed.hpp"

namespace navsim {
namespace {

bool is_group(const SpawnNpc& entry) { return !entry.at; }
std::uint32_t first_id(const SpawnNpc& entry) { return static_cast<std::uint32_t>(entry.id); }
std::uint32_t head_count(const SpawnNpc& entry) { return static_cast<std::uint32_t>(entry.count.value_or(1)); }

/// Checks and places all the entries, and only then adds them.
class Spawner {
 public:
  Spawner(const Scene& scene, std::span<const SpawnNpc> entries)
      : scene_(scene), entries_(entries), by_id_(entries.size()), plans_(entries.size()) {
    std::iota(by_id_.begin(), by_id_.end(), 0);
    std::ranges::sort(by_id_, {}, [&](std::size_t i) { return std::pair{entries[i].id, i}; });
  }

  Outcome plan(std::size_t& at_fault) {
    // Groups come after those with a place of their own, and keep clear of them.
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
    Npcs& npcs = scene_.npcs;
    auto row =
        static_cast<Row>(std::ranges::lower_bound(npcs.id, entries_[by_id_.front()].id) - npcs.id.begin());
    insert_rows(npcs, row, total_);
    for (const std::size_t index : by_id_) {
      const SpawnNpc& entry = entries_[index];
      const auto identity =
          std::make_shared<const Identity>(Identity{entry.name, entry.role, entry.tags, entry.keys,
                                                    entry.mobility, entry.speed, entry.mover, entry.status});
      std::uint32_t id = first_id(entry);
      for (const Position at : plans_[index].places) {
        npcs.id[row] = NpcId{id++};
        npcs.mind[row].identity = identity;
        fill_row(row++, index, at);
      }
    }
    scene_.crowd.note_change();
  }

 private:
  struct Plan {
    std::vector<Position> places;
    std::optional<OrderLayer> layer;
  };

  [[nodiscard]] Obstacles obstacles_of(const SpawnNpc& entry) const {
    const double radius =
        entry.radius.value_or(scene_.rules.role_named(entry.role)->radius.value_or(scene_.settings.radius));
    return {scene_.grid, to_fixed(radius), {{width_for(to_fixed(radius))}, entry.role, entry.keys}};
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
        (!names_.emplace(entry.name, entry.id).second || scene_.directory.find_one(scene_.npcs, entry.name))) {
      return Refusal{Rejection::kDuplicate, "name", "another NPC is already called '" + entry.name + "'"};
    }
    if (entry.home && !scene_.grid.contains(cell_of(*entry.home))) {
      return off_the_map(scene_.grid, area_of(cell_of(*entry.home)), "home");
    }
    if (Outcome refused = check_ids(entry)) {
      return refused;
    }
    total_ += head_count(entry);
    return check_role(scene_.rules, entry.role, "role");
  }

  Outcome check_ids(const SpawnNpc& entry) {
    const std::uint32_t last = first_id(entry) + head_count(entry) - 1;
    if (last > kMaxId) {
      return Refusal{Rejection::kBadValue, "id", "the ids would run past " + std::to_string(kMaxId)};
    }
    const auto existing = std::ranges::lower_bound(scene_.npcs.id, entry.id);
    const bool meets_existing = existing != scene_.npcs.id.end() && *existing <= NpcId{last};
    if (meets_existing || first_id(entry) <= std::exchange(last_id_, last)) {
      const auto id = meets_existing ? static_cast<std::uint32_t>(*existing) : first_id(entry);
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
    const Random draws(scene_.rules.seed, first_id(entry), scene_.tick, Purpose::kPlaceNpc);
    return is_group(entry) ? placer_.place_group(obstacles_of(entry), entry.area, head_count(entry), draws,
                                                 plans_[index].places)
                           : Outcome();
  }

  /// Among the NPCs that there are, and those about to be.
  [[nodiscard]] std::optional<NpcId> find(const NpcRef& who) const {
    if (const auto row = scene_.directory.find_one(scene_.npcs, who)) {
      return scene_.npcs.id[*row];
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
    OrderLayer& layer = plans_[index].layer.emplace();
    Outcome refused = make_layer(scene_, *entry.order, [&](const NpcRef& who) { return find(who); }, layer);
    if (!refused && static_cast<std::uint32_t>(layer.target) - first_id(entry) < head_count(entry)) {
      refused = own_target();
    }
    if (refused) {
      refused->key = "order." + refused->key;
    }
    return refused;
  }

  void fill_row(Row row, std::size_t index, Position at) const {
    const SpawnNpc& entry = entries_[index];
    Npcs& npcs = scene_.npcs;
    Mind& mind = npcs.mind[row];
    npcs.x[row] = at.x;
    npcs.y[row] = at.y;
    npcs.z[row] = at.z;
    npcs.radius[row] = obstacles_of(entry).radius;
    npcs.active[row] = 1;
    npcs.angle_offset[row] = wrapped(from_degrees(entry.angle_offset));
    npcs.facing[row] = wrapped(from_degrees(entry.facing) + npcs.angle_offset[row]);
    npcs.stamina[row] = npcs.pose[row] = kCell;
    npcs.stride[row].speed = walking_speed(scene_.rules, *mind.identity, kCell);
    npcs.set(row, kPlaced, !is_group(entry));
    npcs.set(row, kIsPlayer, entry.player);
    npcs.set(row, kIsTalker, entry.talks);
    npcs.set(row, kHasStatus, entry.status != NpcStatus::kNone);
    mind.home = entry.home.value_or(at);
    if (const std::optional<OrderLayer>& layer = plans_[index].layer) {
      mind.layers = {*layer};
      npcs.set(row, kNewOrder);
    }
    choose_mover(scene_, row);
    scene_.directory.note_added(npcs, row);
  }

  const Scene& scene_;
  std::span<const SpawnNpc> entries_;
  std::vector<std::size_t> by_id_;  ///< Indices of the entries.
  std::vector<Plan> plans_;
  std::map<std::string_view, NpcId> names_;
  Placer placer_{scene_};
  std::uint32_t last_id_ = 0;
  std::size_t total_ = 0;
};

}  // namespace

Outcome spawn_npcs(const Scene& scene, std::span<const SpawnNpc> entries, std::size_t& at_fault) {
  Spawner spawner(scene, entries);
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

void remove_leavers(const Scene& scene) {
  std::vector<Row> rows;
  for_each_flagged(scene.npcs, kLeaving, [&](Row row) { rows.push_back(row); });
  if (!rows.empty()) {
    erase_rows(scene.npcs, rows);
    scene.crowd.note_change();
  }
}

}  // namespace navsim
