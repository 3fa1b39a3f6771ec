#include "grid/connectivity.hpp"

#include <algorithm>
#include <utility>

namespace navsim {

Connectivity::Connectivity(const Grid& grid, const Clearance& clearance)
    : regions_(clearance.lattice(), clearance.plain()) {
  clearance.lattice().for_each_word([&](Site first) {
    for_each_bit(clearance.gates().word(first) | clearance.link_ends().word(first),
                 [&](int bit) { portals_.push_back(first + bit); });
  });
  refresh_graph(grid, clearance);
}

void Connectivity::update(const Clearance& clearance, Site site, SiteFlags before) {
  const SiteFlags now = clearance.at(site);
  bool stale = now.plain != before.plain && (now.plain ? regions_.add(site) : regions_.remove(site));

  if (before.gate || before.link_end) {
    portals_.erase(std::ranges::lower_bound(portals_, site));
    stale = true;
  }
  if (now.gate || now.link_end) {
    portals_.insert(std::ranges::lower_bound(portals_, site), site);
    stale = true;
  }
  for (Move move = 0; move < kStraightMoves; ++move) {
    stale = stale || clearance.gates().test(site + clearance.lattice().offset(move));
  }
  is_graph_current_ = is_graph_current_ && !stale;
}

void Connectivity::refresh_graph(const Grid& grid, const Clearance& clearance) {
  if (std::exchange(is_graph_current_, true)) {
    return;
  }
  const Lattice& lattice = clearance.lattice();
  std::vector<std::pair<Place, Place>> pairs;
  restricted_.clear();
  for (const Site site : portals_) {
    const Place here = place(clearance, site);
    for (Move move = 0; move < kStraightMoves && clearance.gates().test(site); ++move) {
      if (const Site next = site + lattice.offset(move); clearance.fits(next)) {
        pairs.emplace_back(here, place(clearance, next));
        pairs.emplace_back(pairs.back().second, here);
      }
    }
    if (clearance.link_ends().test(site)) {
      if (pairs.empty() || pairs.back().first != here) {
        pairs.emplace_back(here, here);  // This makes it a node even if links only arrive here.
      }
      grid.for_each_link_from(lattice.cell(site), [&](const Link& link) {
        if (const Site next = lattice.site(link.to); clearance.fits(next)) {
          if (link.allow) {
            restricted_.push_back({here, place(clearance, next), link});
          } else {
            pairs.emplace_back(here, place(clearance, next));
          }
        }
      });
    }
  }
  std::ranges::sort(restricted_, {}, &RestrictedEdge::from);
  std::ranges::sort(pairs);
  pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());

  places_.clear();
  first_edges_.clear();
  edges_.clear();
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (places_.empty() || places_.back() != pairs[i].first) {
      places_.push_back(pairs[i].first);
      first_edges_.push_back(i);
    }
  }
  first_edges_.push_back(pairs.size());
  for (const auto& pair : pairs) {
    edges_.push_back(std::ranges::lower_bound(places_, pair.second) - places_.begin());
  }
}

std::optional<std::size_t> Connectivity::node(Place place) const {
  const auto found = std::ranges::lower_bound(places_, place);
  if (found == places_.end() || *found != place) {
    return std::nullopt;
  }
  return found - places_.begin();
}

Reachability::Reachability(const Connectivity& connectivity, const FilteredGrid& map, Cell from)
    : graph_(connectivity), map_(map), origin_(connectivity.place(map.clearance(), map.lattice().site(from))) {
  NAVSIM_ASSERT(connectivity.is_graph_current_ && map.can_stand(from));
}

bool Reachability::includes(Cell cell) {
  NAVSIM_ASSERT(map_.can_stand(cell));
  return includes_place(graph_.place(map_.clearance(), map_.lattice().site(cell)));
}

bool Reachability::includes_place(Connectivity::Place wanted) {
  if (wanted == origin_) {
    return true;
  }
  const std::optional<std::size_t> source = graph_.node(origin_);
  const std::optional<std::size_t> target = graph_.node(wanted);
  if (!source || !target) {
    return false;
  }
  if (seen_.empty()) {
    seen_.resize(graph_.places_.size());
    visit_node(*source);
  }
  while (!seen_[*target] && !pending_.empty()) {
    const std::size_t node = pending_.back();
    pending_.pop_back();
    if (const Connectivity::Place place = graph_.places_[node];
        place < 0 && !map_.can_stand(static_cast<Site>(-place))) {
      continue;
    }
    for (std::size_t i = graph_.first_edges_[node]; i < graph_.first_edges_[node + 1]; ++i) {
      visit_node(graph_.edges_[i]);
    }
    for (const auto& edge : std::ranges::equal_range(graph_.restricted_, graph_.places_[node], {},
                                                     &Connectivity::RestrictedEdge::from)) {
      if (map_.may_use(edge.link)) {
        visit_node(*graph_.node(edge.to));
      }
    }
  }
  return seen_[*target];
}

void Reachability::visit_node(std::size_t node) {
  if (!seen_[node]) {
    seen_[node] = true;
    pending_.push_back(node);
  }
}

}  // namespace navsim
