// The lists of exits that bugs head for, each with its distance field.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "bugs/occupancy_grid.hpp"
#include "grid/refusal.hpp"
#include "search/copy_on_write.hpp"

namespace navsim {

/// Lists have numbers. The world's is 0, and bugs that were given the same exits share one of the others. The
/// cells of a list are in the order of their sites.
class Exits {
 public:
  using List = std::int32_t;
  static constexpr List kOfTheWorld = 0;

  [[nodiscard]] static Outcome check(const Grid& grid, std::span<const Cell> exits);
  /// How many lists the bugs may have of their own. Each takes 4 bytes a cell.
  [[nodiscard]] static std::size_t most_lists(const Grid& grid);
  /// Puts cells in the order of a list, each once.
  [[nodiscard]] static std::vector<Cell> in_order(std::vector<Cell> cells);
  [[nodiscard]] static bool contains(std::span<const Cell> in_order, Cell cell);
  [[nodiscard]] static DistanceField field_for(const Grid& grid, const Lattice& lattice,
                                               std::span<const Cell> in_order);

  [[nodiscard]] List list_count() const { return static_cast<List>(own_.size()) + 1; }
  /// Empty for a list that is not in use.
  [[nodiscard]] std::span<const Cell> cells(List list) const {
    return list == kOfTheWorld ? of_the_world_ : own_[list - 1].cells;
  }

  /// Of all lists. After `fields` was filled from a snapshot, call gather() first.
  [[nodiscard]] std::span<const Cell> all() const { return all_; }
  void gather();

  void set_of_the_world(std::vector<Cell> cells);
  /// The list that has these cells, or one that is free for them. Empty if there are too many lists.
  [[nodiscard]] std::optional<List> find(const Grid& grid, std::span<const Cell> cells) const;
  /// For a list that find() gave.
  void add_users(List list, std::span<const Cell> cells, std::int32_t users);
  void drop_user(List list);

  /// For use after refresh(), for the world's list or one that is in use.
  [[nodiscard]] const DistanceField& field(List list) const { return *fields_[list]; }
  void refresh(const Grid& grid, const Lattice& lattice);
  void note_change(Cell cell, const Lattice& lattice);
  void drop_caches();

  /// `users` has the number of bugs for each list.
  [[nodiscard]] bool is_valid(const Grid& grid, std::span<const std::int32_t> users) const;
  [[nodiscard]] bool has_true_fields(const Grid& grid, const Lattice& lattice) const;

  static void fields(auto& self, auto& visit) {
    visit(self.of_the_world_, Field("exits").input());
    visit(self.own_, Field("own_exits").since(3));
  }

 private:
  struct OwnList {
    std::vector<Cell> cells;
    std::int32_t users = 0;

    static void fields(auto& self, auto& visit) {
      visit(self.cells, Field("cells"));
      visit(self.users, Field("users"));
    }
  };

  void drop_field(List list);

  std::vector<Cell> of_the_world_;
  std::vector<OwnList> own_;

  std::vector<Cell> all_;
  std::vector<CopyOnWrite<DistanceField>> fields_;
  std::vector<Cell> changes_;  ///< Edited cells for which the fields have not been repaired yet.
};

}  // namespace navsim
