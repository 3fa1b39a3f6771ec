#include "display/frame_view.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace navsim::toolkit {
namespace {

/// Fills one member of each record from the column of that name.
template <class Record>
class RecordFiller {
 public:
  explicit RecordFiller(const Table& table) : table_(&table), records_(table.rows) {}

  template <class Member>
  void fill(std::string_view name, Member member_of) {
    const auto column = std::ranges::find(table_->columns, name, &Column::name);
    if (column == table_->columns.end()) {
      throw InputError(fmt::format("the run has no `{}` for its {}s", name, table_->part));
    }
    for (std::size_t row = 0; row < records_.size(); ++row) {
      auto& member = std::invoke(member_of, records_[row]);
      member = static_cast<std::remove_reference_t<decltype(member)>>(column->at(row));
    }
  }

  template <class Point>
  void fill_point(const std::string& stem, Point Record::* point) {
    fill(stem + ".x", [&](Record& record) -> auto& { return (record.*point).x; });
    fill(stem + ".y", [&](Record& record) -> auto& { return (record.*point).y; });
    fill(stem + ".z", [&](Record& record) -> auto& { return (record.*point).z; });
  }

  [[nodiscard]] std::vector<Record> take() { return std::move(records_); }

 private:
  const Table* table_;
  std::vector<Record> records_;
};

Plans plans_of(const World& world, NpcId id) {
  Plans plans{.post = world.details(id)->post};
  const std::vector<OrderStatus> orders = world.orders_of(id);
  for (std::size_t above = orders.size(); above > 1; --above) {
    plans.waiting.push_back(orders[above - 2].record);
  }
  return plans;
}

}  // namespace

FrameView view_of(const World& world) {
  const auto path_of = [&world](const NpcState& npc) {
    return RemainingPath{world.path_of(npc.id), is_under_way(npc) ? world.details(npc.id)->goal : std::nullopt};
  };
  return {.frame = frame_of(world),
          .label = [&world](NpcId id) { return label_of(world, id); },
          .path = path_of,
          .plans = [&world](NpcId id) { return plans_of(world, id); }};
}

std::vector<NpcState> npcs_in(const Frame& frame) {
  RecordFiller<NpcState> npcs(frame.npcs);
  npcs.fill("id", &NpcState::id);
  npcs.fill_point("pos", &NpcState::pos);
  npcs.fill("vel.x", &NpcState::vel_x);
  npcs.fill("vel.y", &NpcState::vel_y);
  npcs.fill("radius", &NpcState::radius);
  npcs.fill("facing", &NpcState::facing);
  npcs.fill("activity", &NpcState::activity);
  npcs.fill("path_status", &NpcState::path_status);
  npcs.fill("sprinting", &NpcState::sprinting);
  npcs.fill("stuck", &NpcState::stuck);
  npcs.fill("stamina", &NpcState::stamina);
  npcs.fill("pose", &NpcState::pose);
  return npcs.take();
}

std::vector<BugState> bugs_in(const Frame& frame) {
  RecordFiller<BugState> bugs(frame.bugs);
  bugs.fill("id", &BugState::id);
  bugs.fill_point("cell", &BugState::cell);
  bugs.fill_point("next", &BugState::next);
  bugs.fill("progress", &BugState::progress);
  std::vector<BugState> states = bugs.take();
  // A trace of release 1 has no colours.
  if (const auto colours = std::ranges::find(frame.bugs.columns, "colour", &Column::name);
      colours != frame.bugs.columns.end()) {
    for (std::size_t row = 0; row < states.size(); ++row) {
      if (const auto stored = static_cast<std::uint32_t>(colours->at(row)); stored != 0) {
        states[row].colour = stored % Column::kHasColour;
      }
    }
  }
  return states;
}

std::optional<NpcId> jumper_of(const Event& event) {
  if (const auto* const teleported = std::get_if<Teleported>(&event)) {
    return teleported->npc;
  }
  if (const auto* const landed = std::get_if<LinkLeft>(&event)) {
    return landed->npc;
  }
  const auto* const displaced = std::get_if<Displaced>(&event);
  return displaced != nullptr ? std::optional(displaced->npc) : std::nullopt;
}

bool is_under_way(const NpcState& npc) {
  return npc.path_status != PathStatus::kNone && npc.path_status != PathStatus::kInvalid &&
         npc.activity != Activity::kInactive;
}

Position position_of(const BugState& bug) {
  const auto along = [&](std::int64_t from, std::int64_t to) {
    return static_cast<Fixed>(from * kCell + (to - from) * bug.progress);
  };
  return {along(bug.cell.x, bug.next.x), along(bug.cell.y, bug.next.y), bug.cell.z};
}

}  // namespace navsim::toolkit
