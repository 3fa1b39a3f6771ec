#include "queries/bug_ways.hpp"

#include <algorithm>

#include "bugs/cooperative/flow_map.hpp"
#include "grid/placement.hpp"
#include "grid/regions.hpp"

namespace navsim {
namespace {

BitString without_area(BitString open, const Lattice& lattice, const Area& area) {
  for_each_cell(area, [&](Cell cell) { open.set(lattice.site(cell), false); });
  return open;
}

/// The connected regions with and without the wall. It serves the bugs with goals, which have no distance
/// fields.
class RegionsAroundWall {
 public:
  RegionsAroundWall(const Grid& grid, const Area& area)
      : area_(area),
        lattice_(grid, 1),
        open_(open_cells(grid, lattice_)),
        before_(lattice_, open_),
        after_(lattice_, without_area(open_, lattice_, area)) {}

  /// Whether there is a way from a bug's cell to a goal, and would be none.
  [[nodiscard]] bool parts(Cell from, Cell to) const {
    const Site one = lattice_.site(from);
    const Site other = lattice_.site(to);
    return open_.test(other) && before_.label(one) == before_.label(other) &&
           (area_.contains(to) || after_.label(one) != after_.label(other));
  }

 private:
  Area area_;
  Lattice lattice_;
  BitString open_;
  Regions before_;
  Regions after_;
};

}  // namespace

const CutOffCells& BugWays::lost_to(Exits::List list) {
  const BugView view = swarm_.refreshed_view(grid_, list);
  return lost_.try_emplace(list, view.field, view.occupancy.lattice(), area_).first->second;
}

std::optional<Row> BugWays::first_cut_off() {
  for (Exits::List list = 0; list < swarm_.exits().list_count(); ++list) {
    if (!swarm_.exits().cells(list).empty() && lost_to(list).empty()) {
      lost_.erase(list);
    }
  }
  std::optional<RegionsAroundWall> regions;
  for (Row row = 0; (!lost_.empty() || swarm_.has_itineraries()) && row < swarm_.bugs().id.size(); ++row) {
    const Itinerary& itinerary = swarm_.itinerary(row);
    const Cell cell = swarm_.cell(row);
    const auto is_parted = [&](Cell goal) {
      return (regions ? *regions : regions.emplace(grid_, area_)).parts(cell, goal);
    };
    const auto pocket = lost_.find(itinerary.exits);
    if ((pocket != lost_.end() && pocket->second.contains(cell)) ||
        std::ranges::any_of(itinerary.goals, is_parted) || (itinerary.goal && is_parted(*itinerary.goal))) {
      return row;
    }
  }
  return std::nullopt;
}

}  // namespace navsim
