// The connected parts of a set of sites, kept as labelled runs along the rows. Open ground takes next to no
// memory, and an edit costs about as much as the smaller of the parts that it splits or joins.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "grid/bit_string.hpp"
#include "grid/lattice.hpp"

namespace navsim {

class Regions {
 public:
  /// Only equality means anything: the numbers depend on the order of the edits.
  using Label = std::int64_t;

  Regions(const Lattice& lattice, const BitString& members);

  /// The site is a member.
  [[nodiscard]] Label label(Site site) const;

  /// Each returns whether any other site changed its label.
  bool add(Site site);
  bool remove(Site site);

 private:
  struct Run {
    std::int32_t begin;
    std::int32_t end;
    Label label;
  };
  struct Visit {
    Run* run;
    std::int32_t row;
  };
  struct Flood;

  /// The runs of a row that overlap the columns from `begin` up to `end`.
  [[nodiscard]] std::span<Run> overlapping(std::int32_t row, std::int32_t begin, std::int32_t end);
  void for_each_touching(Visit visit, const auto& touch);
  void label_all();
  /// The runs that hold the sites beside this one.
  [[nodiscard]] std::vector<Visit> beside(Site site);
  /// Floods from all seeds in turn, until at most one part is still growing.
  [[nodiscard]] std::vector<Flood> race(std::span<const Visit> seeds);

  Lattice lattice_;
  std::vector<std::vector<Run>> rows_;
  Label next_label_ = 1;
};

}  // namespace navsim
