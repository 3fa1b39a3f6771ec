// Everyone and everything that a scenario ever holds, and so may refer to.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <navsim/scenario.hpp>

namespace navsim {

/// Runs of ids.
class IdSet {
 public:
  struct Span {
    std::int64_t first;
    std::int64_t last;
  };

  void add(Span span) { spans_.push_back(span); }
  /// Call it after the last add().
  void settle();
  [[nodiscard]] bool contains(std::int64_t id) const;
  [[nodiscard]] const std::vector<Span>& spans() const { return spans_; }

 private:
  std::vector<Span> spans_;
};

/// A reference to nothing.
struct Dangling {
  std::string key;  ///< Dotted.
  std::string message;
  std::string_view
      kind;  ///< Of what is not there: "NPC", "NPC or tag", "bug", "door", "room", "role" or "label".
};

class Cast {
 public:
  explicit Cast(const Scenario& scenario);

  [[nodiscard]] IdSet ids_of(const Squad& squad) const;
  [[nodiscard]] bool is_tag(const NpcRef& npc) const;

  [[nodiscard]] std::vector<Dangling> check(const SpawnNpc& npc) const;
  [[nodiscard]] std::vector<Dangling> check(const AddDoor& door) const;
  [[nodiscard]] std::vector<Dangling> check(const TimedCommand& timed) const;
  [[nodiscard]] std::vector<Dangling> check(const Expectation& expectation) const;

 private:
  using Words = std::set<std::string, std::less<>>;
  class Checker;

  void add(const SpawnNpc& npc);
  void add(const SpawnBug& bug);
  void add(const AddDoor& door) { doors_.insert(door.id); }

  void add(const Room& room);

  IdSet npcs_;
  IdSet bugs_;
  std::map<std::string, IdSet, std::less<>> squads_;  ///< By name and by tag.
  Words tags_;
  Words doors_;
  Words roles_;
  Words rooms_;
  Words labels_;
};

}  // namespace navsim
