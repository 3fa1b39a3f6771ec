// Answers "can this body get there?" without searching the map. Plain ground is split into connected regions,
// and a small directed graph joins the regions through gates and links. Only the walk over that graph depends
// on the query's filter, so one Connectivity serves every role and set of keys.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "grid/clearance.hpp"
#include "grid/filtered_grid.hpp"
#include "grid/regions.hpp"

namespace navsim {

class Connectivity {
 public:
  Connectivity(const Grid& grid, const Clearance& clearance);

  /// Call it after one site of the clearance has changed. `before` is what the site was.
  void update(const Clearance& clearance, Site site, SiteFlags before);
  /// Call it when a link may have come or gone, which the clearance does not always show.
  void note_link_change() { is_graph_current_ = false; }
  /// Rebuilds the graph if the changes call for it. Call it after the last of them, before the next query.
  void refresh_graph(const Grid& grid, const Clearance& clearance);

 private:
  friend class Reachability;

  /// Names a node of the graph: it is a region's label, or the negated site of a gate.
  using Place = std::int64_t;

  struct RestrictedEdge {
    Place from;
    Place to;
    Link link;
  };

  [[nodiscard]] Place place(const Clearance& clearance, Site site) const {
    return clearance.gates().test(site) ? -site : regions_.label(site);
  }
  /// The index of a place in `places_`. A region with no gate and no link has none.
  [[nodiscard]] std::optional<std::size_t> node(Place place) const;

  Regions regions_;
  std::vector<Site> portals_;  ///< The gates and the ends of links, sorted.
  bool is_graph_current_ = false;
  std::vector<Place> places_;               ///< The graph's nodes, sorted.
  std::vector<std::size_t> first_edges_;    ///< Where each node's part of `edges_` starts, and then the end.
  std::vector<std::size_t> edges_;          ///< The node that each edge leads to.
  std::vector<RestrictedEdge> restricted_;  ///< The links that only some roles may use, sorted by `from`.
};

/// The cells that one body can get to from one start. It explores the graph only as far as it has to.
class Reachability {
 public:
  /// The body must be able to stand at `from`.
  Reachability(const Connectivity& connectivity, const FilteredGrid& map, Cell from);

  /// The body must be able to stand on the cell.
  [[nodiscard]] bool includes(Cell cell);
  /// Calls `visit(west, east)` with the end columns of each unbroken stretch that the body can get to, among
  /// those that overlap the row of `first` from there to column `last`. The order is not that of the columns.
  void for_each_stretch(Cell first, std::int32_t last, const auto& visit) {
    const std::span<const Regions::Run> runs = graph_.regions_.runs(map_.lattice().row(first));
    for (auto run = std::ranges::upper_bound(runs, first.x, {}, &Regions::Run::end);
         run != runs.end() && run->begin <= last; ++run) {
      if (includes_place(run->label)) {
        visit(run->begin, run->end - 1);
      }
    }
    const Site row = map_.lattice().site(first) - first.x;
    for (auto site = std::ranges::lower_bound(graph_.portals_, row + first.x);
         site != graph_.portals_.end() && *site <= row + last; ++site) {
      if (map_.clearance().gates().test(*site) && map_.can_stand(*site) && includes_place(-*site)) {
        visit(*site - row, *site - row);
      }
    }
  }

 private:
  [[nodiscard]] bool includes_place(Connectivity::Place wanted);

  void visit_node(std::size_t node);

  const Connectivity& graph_;
  const FilteredGrid& map_;
  Connectivity::Place origin_;
  std::vector<bool> seen_;
  std::vector<std::size_t> pending_;
};

}  // namespace navsim
