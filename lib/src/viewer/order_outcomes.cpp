#include "viewer/order_outcomes.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace navsim::toolkit {
namespace {

/// A page sends a small group at most, with the priority of `navigate`.
bool may_be_from_page(const OrderStatus& order) {
  constexpr std::size_t kLargestGroup = 100;  // As in web/group.js.
  const auto* const walk = std::get_if<GoTo>(&order.record->order);
  return walk != nullptr && walk->options.priority == Navigate::kPriority &&
         order.record->group.size() <= kLargestGroup;
}

template <class Kind>
bool has_event(const World& world) {
  static const std::size_t index = Event(Kind{}).index();
  return world.event_counts()[index] > 0;
}

}  // namespace

void OrderOutcomes::note(const World& world) {
  const bool has_news =
      has_event<GaveUp>(world) || has_event<BotNavigateArrived>(world) || has_event<BotNavigateCancel>(world);
  std::map<NpcId, std::string_view> reasons;
  for (const Event& event : has_news ? world.events() : std::span<const Event>()) {
    if (const auto* const gave_up = std::get_if<GaveUp>(&event)) {
      reasons.emplace(gave_up->npc, name_of(gave_up->reason));
    } else if (const auto* const cancel = std::get_if<BotNavigateCancel>(&event)) {
      reasons.emplace(cancel->npc, name_of(cancel->reason));
    } else if (const auto* const arrived = std::get_if<BotNavigateArrived>(&event)) {
      // A visit's order goes on for as long as the NPC stays at the prop.
      for (const OrderStatus& order : world.orders_of(arrived->npc)) {
        add(order, OrderOutcome::kArrived, "");
      }
    }
  }
  for (const OrderStatus& order : world.ended_orders()) {
    const auto found = reasons.find(order.npc);
    const std::string_view reason = found == reasons.end() ? "" : found->second;
    // A visit is stopped to make way for the next one.
    const bool is_replaced =
        order.outcome == OrderOutcome::kReplaced ||
        (order.outcome == OrderOutcome::kStopped && reason == name_of(CancelReason::kNewNavigation));
    // A page knows an order by its NPC and its tick, and would take this one for the one that replaced it.
    if (!is_replaced || order.record->given_at != world.tick()) {
      add(order, is_replaced ? OrderOutcome::kReplaced : order.outcome, reason);
    }
  }
}

void OrderOutcomes::add(const OrderStatus& order, OrderOutcome outcome, std::string_view reason) {
  constexpr std::size_t kMostKept = 1000;
  if (!may_be_from_page(order)) {
    return;
  }
  recent_.push_back(fmt::format(R"({{"npc":{},"givenAt":{},"outcome":"{}","reason":"{}"}})",
                                static_cast<std::uint32_t>(order.npc), order.record->given_at, name_of(outcome),
                                reason));
  if (recent_.size() > kMostKept) {
    recent_.pop_front();
  }
  untaken_ = std::min(untaken_ + 1, recent_.size());
}

std::string OrderOutcomes::take(bool wants_all) {
  const auto untaken = static_cast<std::ptrdiff_t>(std::exchange(untaken_, 0));
  return fmt::format("[{}]",
                     fmt::join(wants_all ? recent_.begin() : recent_.end() - untaken, recent_.end(), ","));
}

}  // namespace navsim::toolkit
