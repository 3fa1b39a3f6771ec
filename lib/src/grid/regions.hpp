// The connected components of a set of sites, stored as labelled runs along the rows. Open ground takes almost
// no memory. An edit that splits or joins regions takes time in proportion to the smaller of them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "grid/bit_string.hpp"
#include "grid/lattice.hpp"

namespace navsim {

class Regions {
 public:
  /// Two sites are connected if their labels are equal. The numbers themselves depend on the order of the
  /// edits, so nothing else may depend on them.
  using Label = std::int64_t;

  /// The columns from `begin` up to `end` of one row.
  struct Run {
    std::int32_t begin;
    std::int32_t end;
    Label label;
  };

  Regions(const Lattice& lattice, const BitString& members);

  /// The site must be in the set.
  [[nodiscard]] Label label(Site site) const;
  /// The runs of a row of the lattice, from west to east.
  [[nodiscard]] std::span<const Run> runs(std::int32_t row) const { return rows_[row]; }

  /// These add a site to the set and remove one. They return whether any other site's label changed.
  bool add(Site site);
  bool remove(Site site);

 private:
  struct Visit {
    Run* run;
    std::int32_t row;
  };
  struct Flood;

  /// The runs of a row that overlap the columns from `begin` up to `end`.
  [[nodiscard]] std::span<Run> overlapping(std::int32_t row, std::int32_t begin, std::int32_t end);
  void for_each_touching(Visit visit, const auto& touch);
  void label_all();
  /// The runs that hold the four neighbours of a site.
  [[nodiscard]] std::vector<Visit> beside(Site site);
  /// Flood-fills from all seeds, a run from each in turn, until at most one component is still growing. That
  /// one is the largest, so it never has to be visited in full.
  [[nodiscard]] std::vector<Flood> race(std::span<const Visit> seeds);

  Lattice lattice_;
  std::vector<std::vector<Run>> rows_;
  Label next_label_ = 1;
};

}  // namespace navsim
