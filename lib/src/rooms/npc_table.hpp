// A list with at most one entry for each NPC, in id order.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include <navsim/types.hpp>

namespace navsim {

/// Entries that commands add or erase are kept aside until commit(), so that thousands of commands move the
/// list once. `NpcOf` is the member that gives an entry's NPC.
template <class Entry, auto NpcOf>
class NpcTable {
 public:
  std::vector<Entry> entries;  ///< Whole only after commit().

  [[nodiscard]] Entry* find(NpcId npc) {
    if (const auto change = changes_.find(npc); change != changes_.end()) {
      std::optional<Entry>& entry = change->second;
      return entry ? &*entry : nullptr;
    }
    const auto found = std::ranges::lower_bound(entries, npc, {}, NpcOf);
    return found != entries.end() && std::invoke(NpcOf, *found) == npc ? &*found : nullptr;
  }
  /// Replaces any entry that the NPC has.
  Entry& put(Entry entry) { return changes_[std::invoke(NpcOf, entry)].emplace(std::move(entry)); }
  void erase(NpcId npc) { changes_[npc].reset(); }

  void commit() {
    if (changes_.empty()) {
      return;
    }
    std::erase_if(entries, [&](const Entry& entry) { return changes_.contains(std::invoke(NpcOf, entry)); });
    const auto kept = std::ssize(entries);
    for (auto& [npc, entry] : std::exchange(changes_, {})) {
      if (entry) {
        entries.push_back(std::move(*entry));
      }
    }
    std::ranges::inplace_merge(entries, entries.begin() + kept, {}, NpcOf);
  }

 private:
  std::map<NpcId, std::optional<Entry>> changes_;  ///< None for an entry that was erased.
};

}  // namespace navsim
