// Extra path costs on a few cells, laid over the map: for what the map does not hold, such as a standing NPC
// or a jam. An overlay changes which path is found, so it is state, and is saved with whatever holds it.
#pragma once

#include <algorithm>
#include <limits>
#include <tuple>
#include <vector>

#include <navsim/types.hpp>

namespace navsim {

/// A step pays the highest extra cost among the cells that the body covers where the step ends. A diagonal step
/// also counts the two corners that it brushes, so it cannot slip between two costly cells. The cells under
/// the body at the start of a search cost nothing, so a body is never trapped by an entry for itself.
struct CostOverlay {
  /// The extra cost of a cell that no path may enter.
  static constexpr Fixed kBlocked = std::numeric_limits<Fixed>::max();

  struct Entry {
    Cell cell{};
    Fixed extra = 0;  ///< The length of level floor that costs as much: kCell makes a detour of one cell pay.

    friend constexpr bool operator==(const Entry&, const Entry&) = default;

    static void fields(auto& self, auto& visit) {
      visit(self.cell, Field("cell"));
      visit(self.extra, Field("extra").in(1, kBlocked));
    }
  };

  /// Sorted by level, row and column, with no cell twice and no cost of zero. So two overlays with the same
  /// costs are equal, and save to the same bytes.
  std::vector<Entry> entries;

  /// Builds an overlay from entries in any order. The costs given for one cell add up, as far as kBlocked.
  [[nodiscard]] static CostOverlay sum_of(std::vector<Entry> entries);

  [[nodiscard]] Fixed extra_at(Cell cell) const;
  /// A cost of zero removes the cell. This shifts the later entries, so use sum_of() for many cells.
  void set(Cell cell, Fixed extra);
  /// Whether `entries` is as described above, which one that was loaded from a snapshot has yet to prove.
  [[nodiscard]] bool is_canonical() const;

  /// Whether `test` holds for an entry inside `area`. Entries are tried in order, up to the first that passes.
  [[nodiscard]] bool any_in(const Area& area, const auto& test) const {
    auto entry = entries.begin();
    for (std::int32_t y = area.y0; y <= area.y1; y = std::max(y + 1, entry->cell.y)) {
      entry = std::ranges::lower_bound(entry, entries.end(), key_of({area.x0, y, area.z}), {}, key_of_entry);
      for (; entry != entries.end() && entry->cell.y == y && area.contains(entry->cell); ++entry) {
        if (test(*entry)) {
          return true;
        }
      }
      if (entry == entries.end() || entry->cell.z != area.z) {
        break;
      }
    }
    return false;
  }

  [[nodiscard]] std::vector<Entry> entries_in(const Area& area) const {
    std::vector<Entry> found;
    static_cast<void>(any_in(area, [&](const Entry& entry) {
      found.push_back(entry);
      return false;
    }));
    return found;
  }

  friend bool operator==(const CostOverlay&, const CostOverlay&) = default;

  static void fields(auto& self, auto& visit) { visit(self.entries, Field("entries")); }

 private:
  using Key = std::tuple<std::int32_t, std::int32_t, std::int32_t>;
  [[nodiscard]] static Key key_of(Cell cell) { return {cell.z, cell.y, cell.x}; }
  [[nodiscard]] static Key key_of_entry(const Entry& entry) { return key_of(entry.cell); }
};

}  // namespace navsim
