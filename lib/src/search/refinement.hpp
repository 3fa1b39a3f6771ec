// Turns an abstract path into runs over cells, and straightens the bends that its portals put into it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "search/portal_search.hpp"
#include "search/waypoints.hpp"

namespace navsim {

class RefinedPath {
 public:
  /// The end of a straight or diagonal run, or of a link.
  struct Corner {
    Cell cell{};
    Cost cost = 0;  ///< From the start.
    bool by_link = false;
  };

  /// The space must outlive this.
  RefinedPath(const SearchSpace& space, Cell from) : space_(space), corners_{{from}} { corners_.reserve(128); }

  /// These extend the path by one that starts where it ends.
  void append(const Hierarchy& hierarchy, std::span<const Hop> hops);
  void append(std::span<const Corner> refined);

  [[nodiscard]] const std::vector<Corner>& corners() const { return corners_; }
  [[nodiscard]] CellPath finish(std::int64_t expanded) const;

 private:
  void add_stored_walk(const Cluster& cluster, Cell from, Cell to);
  void add_step(Move move);
  /// Ends the run that add_step() has been extending, if there is one.
  void end_run();
  /// Adds a corner, and replaces the last few runs by one or two if that costs no more.
  void add_corner(const Corner& corner);
  /// Where one of the two shortest walks over open ground turns. Swapping the cells gives the other.
  [[nodiscard]] Cell turn_between(Cell near, Cell far) const;
  /// Replaces all that follows a corner by the runs to and from `turn`, if they are cheaper, or fewer and no
  /// dearer.
  [[nodiscard]] bool try_shortcut(std::size_t first, Cell turn);
  /// The cost at the end of a run, if it is clear and that is at most `limit`.
  [[nodiscard]] std::optional<Cost> cost_after(const Corner& from, Cell to, Cost limit) const;

  const SearchSpace& space_;
  std::vector<Corner> corners_;
  std::vector<Move> moves_;  ///< Scratch.
  Move run_move_ = 0;
  Cell run_end_{};
  Cost run_cost_ = 0;  ///< Zero if no run is being extended.
};

}  // namespace navsim
