// The names and ids that a scenario defines, at the start or by a later command, and the check that its
// references resolve to them.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <navsim/scenario.hpp>

namespace navsim {

/// A set of ids, kept as ranges because one spawn entry may define millions.
class IdSet {
 public:
  struct Span {
    std::int64_t first;
    std::int64_t last;
  };

  void add(Span span) { spans_.push_back(span); }
  /// Sorts the spans and joins those that touch. Call it after the last add() and before contains().
  void merge_spans();
  [[nodiscard]] bool contains(std::int64_t id) const;
  [[nodiscard]] const std::vector<Span>& spans() const { return spans_; }

 private:
  std::vector<Span> spans_;
};

/// A name or id that the scenario uses but never defines.
struct UnresolvedReference {
  std::string key;  ///< Where it is used, as a path such as `order.target`.
  std::string message;
  /// What is missing: "NPC", "NPC or tag", "bug", "door", "link", "room", "role" or "label".
  std::string_view kind;
};

class SymbolTable {
 public:
  explicit SymbolTable(const Scenario& scenario);

  [[nodiscard]] IdSet ids_of(const Squad& squad) const;
  [[nodiscard]] bool is_tag(const NpcRef& npc) const;

  [[nodiscard]] std::vector<UnresolvedReference> check(const SpawnNpc& npc) const;
  [[nodiscard]] std::vector<UnresolvedReference> check(const AddDoor& door) const;
  [[nodiscard]] std::vector<UnresolvedReference> check(const TimedCommand& timed) const;
  [[nodiscard]] std::vector<UnresolvedReference> check(const Expectation& expectation) const;

 private:
  using Words = std::set<std::string, std::less<>>;
  class Checker;

  void add(const SpawnNpc& npc);
  void add(const SpawnBug& bug);
  void add(const AddDoor& door) { doors_.insert(door.id); }
  void add(const AddLink& link) { links_.insert(link.id); }

  void add(const Room& room);

  IdSet npcs_;
  IdSet bugs_;
  std::map<std::string, IdSet, std::less<>> squads_;  ///< By name and by tag.
  Words tags_;
  Words doors_;
  Words links_;
  Words roles_;
  Words rooms_;
  Words labels_;
};

}  // namespace navsim
