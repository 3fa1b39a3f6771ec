#include "npc/state/validate.hpp"

#include <algorithm>
#include <functional>

namespace navsim {
namespace {

/// Each of these returns what is wrong with one part of an NPC, or null.
const char* body_fault(const Npcs& npcs, Row row, const Rules& rules, const Grid& grid) {
  const auto is_a_move = [](Fixed move) { return std::abs(std::int64_t{move}) <= 2 * to_fixed(kLongestStep); };
  const Identity& identity = *npcs.identity[row];
  if (!grid.contains(cell_of(npcs.position(row))) || !grid.contains(cell_of(npcs.home[row]))) {
    return "it or its home is off the map";
  }
  if (npcs.radius[row] < to_fixed(kMinRadius) || npcs.radius[row] > to_fixed(kMaxRadius) ||
      !is_a_move(npcs.vx[row]) || !is_a_move(npcs.vy[row])) {
    return "its radius or velocity is out of range";
  }
  if (rules.role_named(identity.role) == nullptr || !grid.has_terrain(npcs.terrain[row]) ||
      npcs.has_routine[row] != toggle(identity.status != NpcStatus::kNone)) {
    return "its role is unknown, or its routine does not match its status";
  }
  return npcs.has(row, Signal::kReached | Signal::kLeaving) ? "a signal has outlasted its tick" : nullptr;
}

const char* order_fault(const Npcs& npcs, Row row, const Grid& grid) {
  const Orders& orders = npcs.orders;
  const std::span<const OrderLayer> layers = orders.layers(row);
  const auto is_sound = [&](const OrderLayer& layer) {
    const OrderRecord& record = orders.record(layer);
    const auto* patrol = std::get_if<Patrol>(&record.order);
    const auto* wander = std::get_if<Wander>(&record.order);
    return std::ranges::binary_search(record.group, npcs.id[row]) &&
           ((!layer.task && !layer.station) || std::holds_alternative<GoTo>(record.order)) &&
           (patrol == nullptr || layer.point < patrol->points.size()) &&
           (wander == nullptr || !wander->area || grid.contains(*wander->area));
  };
  const auto priority_of = [&](const OrderLayer& layer) { return orders.options(layer).priority; };
  if (!std::ranges::all_of(layers, is_sound) || !std::ranges::is_sorted(layers, {}, priority_of)) {
    return "an order is malformed, or out of order by priority";
  }
  const OrderState state = orders.state(row);
  if ((state == OrderState::kNone) != layers.empty()) {
    return "its order state does not match its orders";
  }
  const bool has_begun = state == OrderState::kRunning || state == OrderState::kWatching;
  if (orders.urgency(row) != (has_begun ? orders.options(layers.back()).urgency : Urgency::kNone)) {
    return "its urgency is not that of its order";
  }
  return !has_begun && npcs.moves.has_request(row) ? "it has a move request without an order" : nullptr;
}

const char* control_fault(const Npcs& npcs, Row row, const Grid& grid) {
  const std::span<const OrderLayer> layers = npcs.orders.layers(row);
  if (npcs.controls.control(row) == Control::kDriven &&
      (layers.empty() || !std::holds_alternative<Drive>(npcs.orders.record(layers.back()).order))) {
    return "it is driven without such an order";
  }
  const PostState post = npcs.posts.state(row);
  const bool matches_orders = post == PostState::kWalkingBack ? layers.size() == 1 && layers[0].task
                                                              : post == PostState::kNone || layers.empty();
  if (!matches_orders ||
      (npcs.posts.has_post(row) && !grid.contains(cell_of(npcs.posts.post(row).station.at)))) {
    return "its post does not match its orders, or is off the map";
  }
  return nullptr;
}

/// Each NPC that is crossing has one entry, and there are no others.
bool are_crossings_sound(const Npcs& npcs, const Grid& grid) {
  std::vector<NpcId> listed;
  for (const Crossing& crossing : npcs.controls.crossings()) {
    listed.push_back(grid.contains(crossing.to) ? crossing.npc : NpcId{});
  }
  std::ranges::sort(listed);
  std::vector<NpcId> marked;
  for_each_match(npcs.controls.with(Interruption::kCrossing), [&](Row row) { marked.push_back(npcs.id[row]); });
  return listed == marked;
}

const char* movement_fault(const Npcs& npcs, Row row, const Grid& grid) {
  const Locomotion& locomotion = npcs.locomotion;
  const MoveState move = npcs.moves.state(row);

  const auto is_on_map = [&](const Corner& corner) { return grid.contains(cell_of(corner.at)); };
  if (!locomotion.is_sound(row) ||
      (locomotion.has_path(row) && !std::ranges::all_of(locomotion.path(row).corners, is_on_map))) {
    return "its path does not match its locomotion, or leaves the map";
  }
  const bool is_planned = move == MoveState::kPlanned || move == MoveState::kStale;
  if (move != MoveState::kQueued && is_planned != locomotion.has_path(row)) {
    return "its move request does not match its locomotion";
  }
  if (npcs.active[row] == 0 && (move != MoveState::kNone || npcs.conversations.is_engaged(row))) {
    return "it is inactive, but busy";
  }
  return npcs.recovery.is_stuck(row) != (npcs.recovery.state(row) == RecoveryState::kRecovering)
             ? "its `stuck` does not match its recovery"
             : nullptr;
}

const char* shared_fault(const Npcs& npcs) {
  std::vector<ConversationState> talking(npcs.size());
  for (const Talk& talk : npcs.conversations.talks) {
    if (const auto row = row_of(npcs.id, talk.talker); row && talk.state != ConversationState::kNone) {
      talking[*row] = talk.state;
    }
  }
  std::vector<NpcId> queue = npcs.moves.queue();
  std::ranges::sort(queue);
  for (Row row = 0; row < npcs.size(); ++row) {
    if (talking[row] != npcs.conversations.state(row)) {
      return "a conversation's state does not match its talker's";
    }
    if (npcs.moves.is_queued(row) && !std::ranges::binary_search(queue, npcs.id[row])) {
      return "an NPC waits for a search, and is not in the queue";
    }
  }
  return nullptr;
}

}  // namespace

std::optional<std::string> validate_npcs(const Npcs& npcs, const Rules& rules, const Grid& grid) {
  if (!has_rows(npcs, npcs.size()) ||
      std::ranges::adjacent_find(npcs.id, std::greater_equal()) != npcs.id.end()) {
    return "the NPCs' columns differ in length, or are not in id order";
  }
  if (!npcs.orders.is_table_sound()) {
    return "the table of orders does not match the NPCs that have them";
  }
  for (Row row = 0; row < npcs.size(); ++row) {
    for (const char* fault : {body_fault(npcs, row, rules, grid), order_fault(npcs, row, grid),
                              control_fault(npcs, row, grid), movement_fault(npcs, row, grid)}) {
      if (fault != nullptr) {
        return "NPC " + std::to_string(static_cast<std::uint32_t>(npcs.id[row])) + ": " + fault;
      }
    }
  }
  if (!are_crossings_sound(npcs, grid)) {
    return "the crossings do not match the NPCs that are on links";
  }
  const char* fault = shared_fault(npcs);
  return fault != nullptr ? std::optional<std::string>(fault) : std::nullopt;
}

}  // namespace navsim
