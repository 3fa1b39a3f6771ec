// Going on past a mistake, so that one reading finds them all.
#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <navsim/scenario.hpp>

namespace navsim {

/// An InputError whose place is known.
class PlacedError : public InputError {
 public:
  explicit PlacedError(Mistake found) : InputError(to_string(found)), mistake(std::move(found)) {}

  Mistake mistake;
};

class MistakeLog {
 public:
  /// Ends the reading.
  struct Full : std::exception {};

  /// Throws Full.
  void add(Mistake mistake);
  /// One that ended the reading.
  void add_last(Mistake mistake);
  /// Counts repeats too, which aliases make.
  [[nodiscard]] std::size_t count() const { return count_; }

  /// The value under a key of this name was lost, so what rests on it cannot be judged.
  void doubt(std::string_view key) { doubts_.emplace(key); }
  /// Whether a check that rests on these keys must be left out.
  [[nodiscard]] bool skips(std::initializer_list<std::string_view> keys);
  void mark_incomplete() { findings_.is_complete = false; }

  /// The mistakes of `file` come first.
  [[nodiscard]] Findings findings(const std::filesystem::path& file) const;

 private:
  Findings findings_;
  std::size_t count_ = 0;
  std::set<std::string, std::less<>> doubts_;
};

}  // namespace navsim
