#include "npc/state/orders.hpp"

#include <algorithm>

namespace navsim {

std::span<const OrderLayer> Orders::queue(Row row, std::int32_t priority) const {
  const auto priority_of = [&](const OrderLayer& layer) { return options(layer).priority; };
  const auto found = std::ranges::equal_range(layers_[row], priority, {}, priority_of);
  return {found.begin(), found.end()};
}

std::optional<std::size_t> Orders::find(Row row, std::int32_t priority) const {
  const std::span<const OrderLayer> found = queue(row, priority);
  if (found.empty()) {
    return std::nullopt;
  }
  return &found.back() - layers_[row].data();
}

std::uint32_t Orders::open(OrderRecord record) {
  NAVSIM_ASSERT(!record.group.empty());
  if (free_slots_.empty()) {
    free_slots_.push_back(static_cast<std::uint32_t>(slots_.size()));
    slots_.emplace_back();
  }
  const std::uint32_t slot = free_slots_.back();
  free_slots_.pop_back();
  record.id = OrderId{++last_id_};
  slots_[slot].record = std::make_shared<const OrderRecord>(std::move(record));
  return slot;
}

bool Orders::insert(Row row, const OrderLayer& layer) {
  std::vector<OrderLayer>& layers = layers_[row];
  const auto priority_of = [&](const OrderLayer& each) { return options(each).priority; };
  ++slots_[layer.slot].layers;
  const auto place =
      layers.insert(std::ranges::lower_bound(layers, priority_of(layer), {}, priority_of), layer);
  return place + 1 == layers.end();
}

void Orders::remove(Row row, std::size_t index) {
  const auto layer = layers_[row].begin() + static_cast<std::ptrdiff_t>(index);
  if (Slot& slot = slots_[layer->slot]; --slot.layers == 0) {
    slot.record = nullptr;
    free_slots_.push_back(layer->slot);
  }
  layers_[row].erase(layer);
}

bool Orders::is_table_sound() const {
  // A free slot counts as its own single user, so that it can be neither used nor listed twice.
  std::vector<std::uint32_t> users(slots_.size());
  const auto count = [&](std::uint32_t slot, bool is_free) {
    return slot < slots_.size() && (slots_[slot].record == nullptr) == is_free && ++users[slot] > 0;
  };
  const auto has_records = [&](const std::vector<OrderLayer>& layers) {
    return std::ranges::all_of(layers, [&](const OrderLayer& layer) { return count(layer.slot, false); });
  };
  return std::ranges::all_of(layers_, has_records) &&
         std::ranges::all_of(free_slots_, [&](std::uint32_t slot) { return count(slot, true); }) &&
         std::ranges::equal(slots_, users, [](const Slot& slot, std::uint32_t found) {
           return slot.record != nullptr ? slot.layers == found && found > 0 : slot.layers == 0 && found == 1;
         });
}

}  // namespace navsim
