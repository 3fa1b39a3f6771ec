#include "grid/cost_overlay.hpp"

#include <functional>

#include "math/assert.hpp"

namespace navsim {

CostOverlay CostOverlay::sum_of(std::vector<Entry> entries) {
  std::ranges::sort(entries, {}, key_of_entry);
  CostOverlay sum;
  for (const Entry& entry : entries) {
    NAVSIM_ASSERT(entry.extra >= 0);
    if (!sum.entries.empty() && sum.entries.back().cell == entry.cell) {
      Fixed& total = sum.entries.back().extra;
      total += std::min(entry.extra, kBlocked - total);
    } else if (entry.extra > 0) {
      sum.entries.push_back(entry);
    }
  }
  return sum;
}

Fixed CostOverlay::extra_at(Cell cell) const {
  const auto found = std::ranges::lower_bound(entries, key_of(cell), {}, key_of_entry);
  return found != entries.end() && found->cell == cell ? found->extra : 0;
}

void CostOverlay::set(Cell cell, Fixed extra) {
  NAVSIM_ASSERT(extra >= 0);
  const auto old = std::ranges::equal_range(entries, key_of(cell), {}, key_of_entry);
  const auto place = entries.erase(old.begin(), old.end());
  if (extra > 0) {
    entries.insert(place, {cell, extra});
  }
}

bool CostOverlay::is_canonical() const {
  return std::ranges::adjacent_find(entries, std::greater_equal{}, key_of_entry) == entries.end() &&
         std::ranges::all_of(entries, [](const Entry& entry) { return entry.extra > 0; });
}

}  // namespace navsim
