#include "search/class_tables.hpp"

namespace navsim {

void ClassTables::note_change(Cell cell) {
  if (!clearance_) {
    return;
  }
  changes_.push_back(cell);
  // A hierarchy is so much slower to build than the other tables that it is worth many more repairs.
  const bool has_hierarchy = hierarchies_[0] || hierarchies_[1];
  if (has_too_many_changes() && (!has_hierarchy || std::ssize(changes_) > clearance_->lattice().size() / 4)) {
    *this = ClassTables(movement_);
  }
}

bool ClassTables::has_too_many_changes() const {
  // Repairing a site costs as much as building a few hundred.
  const auto sites = static_cast<std::int64_t>(changes_.size()) * clearance_->width() * clearance_->width();
  return sites > 1024 + clearance_->lattice().size() / 256;
}

void ClassTables::catch_up(const Grid& grid) {
  if (!clearance_ || has_too_many_changes()) {
    rebuild(grid);
    return;
  }
  bool changed = false;
  for (const Cell change : changes_) {
    for_each_cell(places_over(grid, change, movement_.width), [&](Cell cell) {
      const bool was_repaired = repair(clearance_->lattice().site(cell), site_flags(grid, cell, movement_));
      update_hierarchies(grid, cell, was_repaired);
      changed = changed || was_repaired;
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

void ClassTables::rebuild(const Grid& grid) {
  const CopyOnWrite<Clearance> before = clearance_;
  clearance_.emplace(grid, movement_);
  connectivity_.emplace(grid, *clearance_);
  jump_table_.reset();
  for (const Cell change : changes_) {
    for_each_cell(places_over(grid, change, movement_.width), [&](Cell cell) {
      const Site site = clearance_->lattice().site(cell);
      update_hierarchies(grid, cell, before->at(site) != clearance_->at(site));
    });
  }
  changes_.clear();
}

void ClassTables::update_hierarchies(const Grid& grid, Cell cell, bool has_new_flags) {
  // A door that opens or shuts changes neither the flags nor the ground, and so drops no cluster.
  for (CopyOnWrite<Hierarchy>& own : hierarchies_) {
    if (own && (has_new_flags || !own->has_same_ground(grid, cell))) {
      own.edit().update(grid, cell);
    }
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
