#include "npc/commands/name_index.hpp"

#include <algorithm>

namespace navsim {

void NameIndex::note_added(const Npcs& npcs, Row row) {
  if (!is_built_) {
    return;
  }
  if (++noted_ > 2 * npcs.size() + 1000) {
    *this = {};
    return;
  }
  const Identity& identity = *npcs.identity[row];
  if (!identity.name.empty()) {
    ids_[identity.name].push_back(npcs.id[row]);
  }
  for (const std::string& tag : identity.tags) {
    ids_[tag].push_back(npcs.id[row]);
  }
}

std::vector<Row> NameIndex::called(const Npcs& npcs, const std::string& word) {
  if (!std::exchange(is_built_, true)) {
    for (Row row = 0; row < npcs.size(); ++row) {
      note_added(npcs, row);
    }
  }
  std::vector<Row> rows;
  if (const auto entry = ids_.find(word); entry != ids_.end()) {
    // An id may have gone, or have come back as someone else.
    std::erase_if(entry->second, [&](NpcId id) {
      const auto row = npcs.find(id);
      const Identity* identity = row ? npcs.identity[*row].get() : nullptr;
      if (identity == nullptr || (identity->name != word && std::ranges::count(identity->tags, word) == 0)) {
        return true;
      }
      rows.push_back(*row);
      return false;
    });
  }
  return rows;
}

std::optional<Row> NameIndex::find_one(const Npcs& npcs, const NpcRef& who) {
  if (const auto* id = std::get_if<NpcId>(&who)) {
    return npcs.find(*id);
  }
  const auto& name = std::get<std::string>(who);
  for (const Row row : called(npcs, name)) {
    if (npcs.identity[row]->name == name) {
      return row;
    }
  }
  return std::nullopt;
}

Outcome NameIndex::find_squad(const Npcs& npcs, const Squad& squad, std::vector<Row>& rows,
                              bool skips_missing) {
  Outcome outcome;
  if (squad.empty()) {
    outcome =
        Refusal{Rejection::kBadValue, "npc", "no NPC is named; give an id, a name, a tag or a list of them"};
  }
  for (const NpcRef& member : squad) {
    const std::size_t before = rows.size();
    if (const auto* word = std::get_if<std::string>(&member)) {
      const std::vector<Row> found = called(npcs, *word);
      rows.insert(rows.end(), found.begin(), found.end());
    } else if (const auto row = find_one(npcs, member)) {
      rows.push_back(*row);
    }
    if (rows.size() == before && !outcome) {
      outcome = nobody_is(member, "npc");
    }
  }
  std::ranges::sort(rows, {}, [&](Row row) { return npcs.id[row]; });
  rows.erase(std::ranges::unique(rows).begin(), rows.end());
  return skips_missing && !rows.empty() ? std::nullopt : outcome;
}

Refusal nobody_is(const NpcRef& who, std::string key) {
  const auto* id = std::get_if<NpcId>(&who);
  return {Rejection::kNotFound, std::move(key),
          id != nullptr ? "there is no NPC " + std::to_string(static_cast<std::uint32_t>(*id))
                        : "no NPC is called '" + std::get<std::string>(who) + "'"};
}

}  // namespace navsim
