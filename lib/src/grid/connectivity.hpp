// Who can get where, without searching the map. Plain ground falls into regions, which a small graph of
// gates and stairs joins; only the walk over that graph depends on the traveller.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "grid/clearance.hpp"
#include "grid/filtered_grid.hpp"
#include "grid/regions.hpp"

namespace navsim {

class Connectivity {
 public:
  explicit Connectivity(const Clearance& clearance);

  /// After one site of the clearance changed from `before`.
  void update(const Clearance& clearance, Site site, Footing before);
  /// After the last update, before the next Reach.
  void relink(const Clearance& clearance);

 private:
  friend class Reach;

  /// A region's label, or a gate's site negated.
  using Place = std::int64_t;

  [[nodiscard]] Place place(const Clearance& clearance, Site site) const {
    return clearance.gates().test(site) ? -site : regions_.label(site);
  }
  [[nodiscard]] std::optional<std::size_t> node(Place place) const;

  Regions regions_;
  std::vector<Site> portals_;  ///< Gates and stairs, sorted.
  bool linked_ = false;
  std::vector<Place> places_;             ///< The graph's nodes, sorted.
  std::vector<std::size_t> first_links_;  ///< Where each node's links start, and where the last one's end.
  std::vector<std::size_t> links_;
};

/// The places that a traveller can walk to. It explores the graph only as far as it is asked.
class Reach {
 public:
  /// The traveller can stand at `from`.
  Reach(const Connectivity& connectivity, const FilteredGrid& map, Cell from);

  [[nodiscard]] bool includes(Cell cell);

 private:
  const Connectivity& graph_;
  const FilteredGrid& map_;
  Connectivity::Place origin_;
  std::vector<bool> seen_;
  std::vector<std::size_t> pending_;
};

}  // namespace navsim
