// A monotone bucket queue: a priority queue whose new keys are never below the last one taken, as in A* with a
// consistent heuristic. Keys are only sorted into buckets, and each bucket gives its newest item first. Keys
// beyond the last bucket wait in an overflow list.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "grid/bit_string.hpp"
#include "math/assert.hpp"
#include "search/costs.hpp"

namespace navsim {

template <class Item>
class BucketQueue {
 public:
  BucketQueue() { heads_.fill(kEnd); }

  /// Empties the queue. Buckets will be 2^shift wide, and no key may be under `lowest`.
  void reset(Cost lowest, unsigned shift) {
    for_each_bit(std::exchange(filled_groups_, 0), [&](int group) {
      for_each_bit(std::exchange(filled_[group], 0), [&](int bit) { heads_[group * 64 + bit] = kEnd; });
    });
    far_.clear();
    used_ = 0;
    free_ = kEnd;
    base_ = lowest;
    shift_ = shift;
    current_ = 0;
  }

  [[gnu::always_inline]] void push(Cost key, const Item& item) {
    NAVSIM_ASSERT(key >= base_);
    const auto bucket = static_cast<std::uint64_t>(key - base_) >> shift_;
    if (bucket >= kBuckets) [[unlikely]] {
      put_far(key, item);
      return;
    }
    const std::uint32_t slot = take_slot();
    slots_[slot] = {item, heads_[bucket]};
    heads_[bucket] = slot;
    filled_[bucket / 64] |= std::uint64_t{1} << bucket % 64;
    filled_groups_ |= std::uint64_t{1} << bucket / 64;
  }

  /// Makes the lowest bucket that holds anything the current one. Returns false if the queue is empty.
  [[nodiscard]] bool advance() {
    if (filled_groups_ == 0 && !bring_near()) [[unlikely]] {
      return false;
    }
    const int group = std::countr_zero(filled_groups_);
    current_ = static_cast<unsigned>(group * 64 + std::countr_zero(filled_[group]));
    return true;
  }

  /// The current bucket holds keys from floor() up to ceiling().
  [[nodiscard]] Cost floor() const { return base_ + (Cost{current_} << shift_); }
  [[nodiscard]] Cost ceiling() const { return base_ + (Cost{current_ + 1} << shift_); }
  [[nodiscard]] bool bucket_is_empty() const { return heads_[current_] == kEnd; }

  /// Takes an item from the current bucket, which must not be empty.
  Item pop() {
    NAVSIM_ASSERT(!bucket_is_empty());
    const std::uint32_t slot = heads_[current_];
    const std::uint32_t next = std::exchange(slots_[slot].next, free_);
    free_ = slot;
    heads_[current_] = next;
    std::uint64_t& group = filled_[current_ / 64];
    group ^= static_cast<std::uint64_t>(next == kEnd) << current_ % 64;
    filled_groups_ ^= static_cast<std::uint64_t>(group == 0) << current_ / 64;
    return slots_[slot].item;
  }

 private:
  static constexpr std::size_t kBuckets = 4096;
  static constexpr std::uint32_t kEnd = ~std::uint32_t{0};

  struct Slot {
    Item item;
    std::uint32_t next;
  };

  std::uint32_t take_slot() {
    if (free_ != kEnd) {
      return std::exchange(free_, slots_[free_].next);
    }
    if (used_ == slots_.size()) [[unlikely]] {
      grow();
    }
    return used_++;
  }

  // The rare cases stay out of line, so that push() is small enough to live in a search's inner loop.
  [[gnu::noinline]] void put_far(Cost key, Item item) { far_.emplace_back(key, item); }
  [[gnu::noinline]] void grow() { slots_.resize(2 * slots_.size() + 64); }

  /// When all buckets are empty, restarts them at the lowest key of the overflow list and sorts that list in.
  [[gnu::noinline]] bool bring_near() {
    if (far_.empty()) {
      return false;
    }
    far_.swap(arriving_);
    base_ = std::ranges::min_element(arriving_, {}, &std::pair<Cost, Item>::first)->first;
    for (const auto& [key, item] : arriving_) {
      push(key, item);
    }
    arriving_.clear();
    return true;
  }

  std::vector<Slot> slots_;
  std::uint32_t used_ = 0;
  std::uint32_t free_ = kEnd;
  Cost base_ = 0;
  unsigned shift_ = 0;
  unsigned current_ = 0;
  std::uint64_t filled_groups_ = 0;
  std::array<std::uint64_t, kBuckets / 64> filled_{};
  std::array<std::uint32_t, kBuckets> heads_{};
  std::vector<std::pair<Cost, Item>> far_;
  std::vector<std::pair<Cost, Item>> arriving_;
};

}  // namespace navsim
