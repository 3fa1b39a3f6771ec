// Adds and removes many rows in time proportional to their number. Opening or closing a row in the middle of
// the columns moves all that follow. So a new row is appended, a removed one stays as a tombstone, and commit()
// restores id order in one pass. Until then no row shifts, and only find() can tell an id's row.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "math/columns.hpp"

namespace navsim {

template <class Id>
class RowEdits {
 public:
  [[nodiscard]] bool is_removed(Row row) const { return row < is_removed_.size() && is_removed_[row]; }

  /// The ids that were removed, in turn. Some may be in use again.
  [[nodiscard]] std::span<const Id> removals() const { return removals_; }

  /// The row of the lowest id from `first` to `last`, if any of them is in use.
  [[nodiscard]] std::optional<Row> find(std::span<const Id> ids, Id first, Id last) const {
    if (const auto late = appended_.lower_bound(first); late != appended_.end() && late->first <= last) {
      return find_sorted(ids, first, late->first).value_or(late->second);
    }
    return find_sorted(ids, first, last);
  }
  [[nodiscard]] std::optional<Row> find(std::span<const Id> ids, Id id) const { return find(ids, id, id); }

  /// Call it for each row that was appended to the columns, in turn. Its id must not be in use.
  void note_appended(std::span<const Id> ids, Row row) {
    if (!sorted_rows_ && row > 0 && ids[row] <= ids[row - 1]) {
      sorted_rows_ = row;
    }
    if (sorted_rows_) {
      appended_.emplace(ids[row], row);
    }
  }

  void remove(std::span<const Id> ids, Row row) {
    is_removed_.resize(ids.size());
    is_removed_[row] = true;
    removals_.push_back(ids[row]);
    if (appended_.erase(ids[row]) == 0) {
      removed_.push_back(row);
    }
  }

  /// Drops the tombstones and merges the appended rows in. `ids` is a column of one of the components.
  template <class... Components>
  void commit(std::span<const Id> ids, Components&... components) {
    if (!sorted_rows_ && removed_.empty()) {
      return;
    }
    const std::span<const Id> sorted = sorted_part(ids);
    std::ranges::sort(removed_);
    std::vector<Merge> merges;
    for (const auto& [id, row] : appended_) {
      const auto next = static_cast<Row>(std::ranges::lower_bound(sorted, id) - sorted.begin());
      const auto gone = static_cast<Row>(std::ranges::lower_bound(removed_, next) - removed_.begin());
      merges.push_back({.from = row, .before = next - gone});
    }
    auto settle = [&](auto& column, const Field& /*field*/) { merge(column, sorted.size(), merges); };
    (Components::fields(components, settle), ...);
    *this = {};
  }

 private:
  struct Merge {
    Row from;
    Row before;  ///< Counted among the sorted rows that are kept.
  };

  [[nodiscard]] std::span<const Id> sorted_part(std::span<const Id> ids) const {
    return sorted_rows_ ? ids.first(*sorted_rows_) : ids;
  }

  [[nodiscard]] std::optional<Row> find_sorted(std::span<const Id> ids, Id first, Id last) const {
    const std::span<const Id> sorted = sorted_part(ids);
    for (auto row = static_cast<Row>(std::ranges::lower_bound(sorted, first) - sorted.begin());
         row < sorted.size() && sorted[row] <= last; ++row) {
      if (!is_removed(row)) {
        return row;
      }
    }
    return std::nullopt;
  }

  template <class T>
  void merge(std::vector<T>& column, std::size_t sorted_rows, std::span<const Merge> merges) const {
    if (column.empty()) {  // It is sparse.
      return;
    }
    std::vector<T> arriving(merges.size());
    for (std::size_t i = 0; i < merges.size(); ++i) {
      arriving[i] = std::move(column[merges[i].from]);
    }
    column.resize(sorted_rows);
    erase_from(column, removed_);
    column.resize(column.size() + merges.size());
    // From the back, so that each kept row moves once.
    auto filled = column.end();
    auto kept = column.end() - std::ssize(merges);
    for (std::size_t i = merges.size(); i-- > 0;) {
      const auto block = column.begin() + merges[i].before;
      filled = std::move_backward(block, kept, filled);
      *--filled = std::move(arriving[i]);
      kept = block;
    }
  }

  std::optional<Row> sorted_rows_;  ///< How many rows are in id order, if not all are.
  std::map<Id, Row> appended_;      ///< The rows after those, without the tombstones.
  std::vector<Row> removed_;        ///< The tombstones among the sorted rows.
  std::vector<bool> is_removed_;    ///< By row. It may be shorter than the columns.
  std::vector<Id> removals_;
};

}  // namespace navsim
