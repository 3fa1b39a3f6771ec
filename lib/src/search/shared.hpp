// A table that copies of a world share until one of them changes it.
#pragma once

#include <memory>
#include <utility>

namespace navsim {

template <class Table>
class Shared {
 public:
  template <class... Arguments>
  void emplace(Arguments&&... arguments) {
    table_ = std::make_shared<Table>(std::forward<Arguments>(arguments)...);
  }
  void reset() { table_.reset(); }

  explicit operator bool() const { return table_ != nullptr; }
  const Table& operator*() const { return *table_; }
  const Table* operator->() const { return table_.get(); }

  /// The table, now this holder's alone.
  Table& edit() {
    if (table_.use_count() > 1) {
      table_ = std::make_shared<Table>(std::as_const(*table_));
    }
    // Reading the count orders nothing. Changing it puts our writes after the reads of a holder that has
    // just let go on another thread.
    const std::shared_ptr<Table> ordered = table_;
    return *ordered;
  }

 private:
  std::shared_ptr<Table> table_;
};

}  // namespace navsim
