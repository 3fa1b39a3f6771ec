#include "npc/groups/assignment.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace navsim {
namespace {

constexpr std::size_t kMostCompared = 256;

/// Splits the bodies and the slots at their medians, along the axis in which the slots spread furthest, and so
/// on in each half. That leaves partners at the same place in both lists, and neighbours near each other.
// NOLINTNEXTLINE(misc-no-recursion): each call halves the lists.
void pair_by_halves(std::span<const Vec2> bodies, std::span<const Vec2> slots,
                    std::span<std::uint32_t> body_order, std::span<std::uint32_t> slot_order) {
  if (slot_order.size() < 2) {
    return;
  }
  const auto spread = [&](int axis) {
    const auto [low, high] =
        std::ranges::minmax(slot_order, {}, [&](std::uint32_t i) { return slots[i][axis]; });
    return slots[high][axis] - slots[low][axis];
  };
  const int axis = spread(0) >= spread(1) ? 0 : 1;
  const std::size_t half = slot_order.size() / 2;
  for (const auto& [points, order] : {std::pair{bodies, body_order}, {slots, slot_order}}) {
    std::ranges::nth_element(
        order, order.begin() + static_cast<std::ptrdiff_t>(half), {},
        [axis, at = points](std::uint32_t i) { return std::tuple{at[i][axis], at[i][1 - axis], i}; });
  }
  pair_by_halves(bodies, slots, body_order.first(half), slot_order.first(half));
  pair_by_halves(bodies, slots, body_order.subspan(half), slot_order.subspan(half));
}

}  // namespace

void swap_slots(std::span<const Vec2> bodies, std::span<const Vec2> slots, std::span<std::uint32_t> assigned,
                float least_gain) {
  constexpr int kMostSweeps = 24;
  for (std::size_t first = 0; first < bodies.size(); first += kMostCompared) {
    const std::size_t end = std::min(first + kMostCompared, bodies.size());
    bool has_swapped = true;
    for (int pass = 0; pass < kMostSweeps && std::exchange(has_swapped, false); ++pass) {
      for (std::size_t a = first; a < end; ++a) {
        for (std::size_t b = a + 1; b < end; ++b) {
          if (-2 * dot(bodies[a] - bodies[b], slots[assigned[a]] - slots[assigned[b]]) > least_gain) {
            std::swap(assigned[a], assigned[b]);
            has_swapped = true;
          }
        }
      }
    }
  }
}

std::vector<std::uint32_t> assign_slots(std::span<const Vec2> bodies, std::span<const Vec2> slots) {
  std::vector<std::uint32_t> body_order(bodies.size());
  std::iota(body_order.begin(), body_order.end(), 0);
  std::vector<std::uint32_t> slot_order = body_order;
  pair_by_halves(bodies, slots, body_order, slot_order);
  std::vector<Vec2> sorted(bodies.size());
  std::ranges::transform(body_order, sorted.begin(), [&](std::uint32_t i) { return bodies[i]; });
  swap_slots(sorted, slots, slot_order, 0.001F);
  std::vector<std::uint32_t> assigned(bodies.size());
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    assigned[body_order[i]] = slot_order[i];
  }
  return assigned;
}

}  // namespace navsim
