// What keeps a copy of a world cheap: tables that the copies share, and scratch memory that they do not copy.
#pragma once

#include <memory>
#include <utility>

namespace navsim {

/// Shared until one holder changes it.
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

/// Made at its first use. A copy starts without, and an assignment keeps what it had.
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
