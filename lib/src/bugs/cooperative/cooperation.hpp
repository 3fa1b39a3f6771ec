// The `cooperative` planner. In each tick it searches for as many guide paths as its budget allows, and then
// chooses the steps of all the bugs that are ready, together.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bugs/context.hpp"
#include "bugs/cooperative/guide_search.hpp"
#include "bugs/cooperative/manoeuvre.hpp"
#include "bugs/cooperative/survey.hpp"
#include "bugs/exits.hpp"

namespace navsim {

/// The bugs of one tick. The three spans have one row for each.
struct BugRound {
  const BugContext& context;
  const Lattice& lattice;
  const Exits& exits;  ///< With its fields up to date.
  std::span<const BugId> ids;
  std::span<const Participant> bugs;
  std::span<Guide> guides;
};

struct GuidedStep {
  Row row;
  Move move;
};

class Cooperation {
 public:
  /// The steps that the bugs are to make at once, in id order. Their guides have already followed them.
  [[nodiscard]] std::vector<GuidedStep> plan(const BugRound& round);
  /// For a tick in which there is nothing to plan.
  void rest();

  /// Call it before a bug goes, and when the meaning of its target changes.
  void forget(Guide& guide);
  void note_change(Cell cell);

  void drop_caches();
  /// The first broken invariant. The guides must be valid.
  [[nodiscard]] std::optional<std::string> validate(const Grid& grid, const Lattice& lattice,
                                                    std::span<const Guide> guides) const;
  [[nodiscard]] static bool is_valid(const Guide& guide, const Grid& grid, const Lattice& lattice, Cell cell);

  static void fields(auto& self, auto& visit) {
    visit(self.survey_, Field("survey"));
    visit(self.overdraft_, Field("overdraft"));
    visit(self.manoeuvres_, Field("manoeuvres"));
  }

 private:
  struct Memory {
    Board board;
    GuideSearch search;
  };

  // The tick, and the steps: cooperation.cpp.
  void restart(Guide& guide, const Participant& bug, Tick tick);
  void catch_up_with_map(const BugRound& round);
  void untangle_one(const BugRound& round, Board& board, std::span<const Row> movers);
  [[nodiscard]] std::vector<GuidedStep> take_steps(const BugRound& round, const Board& board);

  // Whose path is searched for, and when: guide_schedule.cpp.
  /// The rows that are due for a search, the most urgent first. It reports the bugs that have no way.
  [[nodiscard]] std::vector<Row> schedule(const BugRound& round);
  [[nodiscard]] bool may_search(const BugRound& round, Row row, bool is_surveyed);
  void search_paths(const BugRound& round, const Board& board, std::span<const Row> due);
  void search_path(const BugRound& round, const Board& board, Row row, std::int64_t share);
  void give_up(const BugRound& round, Row row);
  static void report(const BugRound& round, Row row, BugStuckReason reason);

  Survey survey_;
  std::int64_t overdraft_ = 0;  ///< The work that searches have done beyond the budgets of the ticks so far.
  std::vector<Manoeuvre> manoeuvres_;

  CopyOnWrite<FlowMap> map_;
  std::vector<Cell> changes_;  ///< Edited cells that `map_` has yet to be told of.
  bool is_edited_ = false;     ///< Whether any cell was edited in this tick.
  Scratch<Memory> memory_;
};

}  // namespace navsim
