// Error recovery: collects mistakes so that `navsim check` can list them all in one pass.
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

/// An InputError that keeps its file, line and column as data.
class LocatedError : public InputError {
 public:
  explicit LocatedError(Mistake found) : InputError(to_string(found)), mistake(std::move(found)) {}

  Mistake mistake;
};

class MistakeLog {
 public:
  /// Thrown to stop reading once the log has as many mistakes as it may.
  struct Full : std::exception {};

  /// Throws Full.
  void add(Mistake mistake);
  /// Adds a mistake that reading could not go on from, such as a syntax error.
  void add_last(Mistake mistake);
  /// Includes repeats: a mistake under an anchor is found again at each alias.
  [[nodiscard]] std::size_t count() const { return count_; }

  /// Records that a value under a key of this name could not be read. Checks that depend on it would only
  /// report follow-on errors.
  void poison(std::string_view key) { poisoned_.emplace(key); }
  /// Whether a check that depends on these keys must be skipped. If so, the findings are marked incomplete.
  [[nodiscard]] bool skip_if_poisoned(std::initializer_list<std::string_view> keys);
  void mark_incomplete() { findings_.is_complete = false; }

  /// The mistakes in order of file and line, with those of `file` first.
  [[nodiscard]] Findings findings(const std::filesystem::path& file) const;

 private:
  Findings findings_;
  std::size_t count_ = 0;
  std::set<std::string, std::less<>> poisoned_;
};

}  // namespace navsim
