// Two holders that keep a copy of a world cheap: one for tables that the copies share, and one for scratch
// memory that is not copied at all.
#pragma once

#include <memory>
#include <utility>

namespace navsim {

/// A table that copies share until one of them edits it.
template <class Table>
class CopyOnWrite {
 public:
  template <class... Arguments>
  void emplace(Arguments&&... arguments) {
    table_ = std::make_shared<Table>(std::forward<Arguments>(arguments)...);
  }
  void reset() { table_.reset(); }

  explicit operator bool() const { return table_ != nullptr; }
  const Table& operator*() const { return *table_; }
  const Table* operator->() const { return table_.get(); }

  /// The table for writing. It is copied first if it is shared.
  Table& edit() {
    if (table_.use_count() > 1) {
      table_ = std::make_shared<Table>(std::as_const(*table_));
    }
    // use_count() is a relaxed load, so it does not order our writes after the reads of a holder on another
    // thread that has just let go. Copying the pointer changes the count, which does.
    const std::shared_ptr<Table> ordered = table_;
    return *ordered;
  }

 private:
  std::shared_ptr<Table> table_;
};

/// Scratch memory that is allocated at its first use. A copy starts without any, and an assignment keeps the
/// target's own.
template <class Memory>
class Scratch {
 public:
  Scratch() = default;
  Scratch(const Scratch& /*other*/) {}
  Scratch(Scratch&&) noexcept = default;
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment,cert-oop54-cpp): it takes nothing from anyone.
  Scratch& operator=(const Scratch& /*other*/) { return *this; }
  Scratch& operator=(Scratch&&) noexcept = default;
  ~Scratch() = default;

  Memory& get() {
    if (!memory_) {
      memory_ = std::make_unique<Memory>();
    }
    return *memory_;
  }
  void reset() { memory_.reset(); }

 private:
  std::unique_ptr<Memory> memory_;
};

}  // namespace navsim
