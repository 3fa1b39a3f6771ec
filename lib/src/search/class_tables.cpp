#include "search/class_tables.hpp"

namespace navsim {

void ClassTables::note_change(Cell cell) {
  if (!clearance_) {
    return;
  }
  changes_.push_back(cell);
  // Repairing a site costs as much as building a few hundred.
  const auto sites = static_cast<std::int64_t>(changes_.size()) * clearance_->width() * clearance_->width();
  if (sites > 1024 + clearance_->lattice().size() / 256) {
    *this = ClassTables(movement_);
  }
}

void ClassTables::catch_up(const Grid& grid) {
  if (!clearance_) {
    clearance_.emplace(grid, movement_);
    connectivity_.emplace(grid, *clearance_);
    return;
  }
  bool changed = false;
  for (const Cell change : changes_) {
    for_each_cell(places_over(grid, change, movement_.width), [&](Cell cell) {
      changed = repair(clearance_->lattice().site(cell), site_flags(grid, cell, movement_)) || changed;
    });
    if (grid.is_link_end(change)) {
      connectivity_.edit().note_link_change();
      changed = true;
    }
  }
  changes_.clear();
  if (changed) {
    connectivity_.edit().refresh_graph(grid, *clearance_);
  }
}

bool ClassTables::repair(Site site, SiteFlags flags) {
  const SiteFlags before = clearance_->at(site);
  if (flags == before) {
    return false;
  }
  clearance_.edit().set(site, flags);
  connectivity_.edit().update(*clearance_, site, before);
  if (jump_table_) {
    jump_table_.edit().update(*clearance_, site);
  }
  return true;
}

}  // namespace navsim
