// Finding NPCs by name or tag. It is a cache, which is built on the first lookup.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include <navsim/commands.hpp>

#include "grid/refusal.hpp"
#include "npc/state/npcs.hpp"

namespace navsim {

class NameIndex {
 public:
  /// To be called for each NPC that is added. Removals need no call: stale entries are dropped when they are
  /// met, and the whole index when most of it may be stale.
  void note_added(const Npcs& npcs, Row row);

  /// The one NPC with this id or name.
  [[nodiscard]] std::optional<Row> find_one(const Npcs& npcs, const NpcRef& who);
  /// Fills `rows`, in id order, with everyone that is found. Refuses if a member stands for nobody or, if
  /// missing members are skipped, if they all do.
  Outcome find_squad(const Npcs& npcs, const Squad& squad, std::vector<Row>& rows, bool skips_missing);

 private:
  /// The rows of those that carry the word as a name or a tag.
  [[nodiscard]] std::vector<Row> called(const Npcs& npcs, const std::string& word);

  std::map<std::string, std::vector<NpcId>, std::less<>> ids_;
  bool is_built_ = false;
  std::size_t noted_ = 0;  ///< NPCs, since it was built.
};

[[nodiscard]] Refusal nobody_is(const NpcRef& who, std::string key);

}  // namespace navsim
