// How the orders that a live page can give have ended, as JSON for web/orders.js.
#pragma once

#include <cstddef>
#include <deque>
#include <string>

#include <navsim/world.hpp>

namespace navsim::toolkit {

/// It keeps the recent outcomes, for a page that was hidden or cut off when its order ended.
class OrderOutcomes {
 public:
  /// Call it after every tick, whether or not there is a viewer.
  void note(const World& world);
  /// A list of those that have not been taken yet, or of all that are kept.
  [[nodiscard]] std::string take(bool wants_all);

 private:
  void add(const OrderStatus& order, OrderOutcome outcome, std::string_view reason);

  std::deque<std::string> recent_;
  std::size_t untaken_ = 0;
};

}  // namespace navsim::toolkit
