// What stands between a file's bytes and yaml-cpp, to make up for its blind spots.
#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <span>
#include <streambuf>
#include <string>
#include <string_view>

namespace navsim {

/// Counts the brackets, and the commas between them: about one for each node in flow style.
struct FlowCounter {
  std::size_t depth = 0;
  std::size_t marks = 0;

  void add(std::string_view text) {
    for (const char c : text) {
      const bool opens = c == '[' || c == '{';
      depth += opens ? 1 : 0;
      depth -= (c == ']' || c == '}') && depth > 0 ? 1 : 0;
      marks += opens || (c == ',' && depth > 0) ? 1 : 0;
    }
  }
};

/// yaml-cpp queues every token of an entry in brackets before it reports one. This ends the input
/// before that queue can fill the memory.
class MeteredInput : public std::streambuf {
 public:
  explicit MeteredInput(std::string& text) : rest_(text) {}

  void note_progress() { pending_.marks = 0; }
  [[nodiscard]] bool is_cut_off() const { return pending_.marks > kMostPending; }

 private:
  static constexpr std::size_t kMostPending = 1'000'000;
  static constexpr std::size_t kChunk = 4096;

  int_type underflow() override {
    if (rest_.empty() || is_cut_off()) {
      return traits_type::eof();
    }
    const std::span<char> chunk = rest_.first(std::min(rest_.size(), kChunk));
    rest_ = rest_.subspan(chunk.size());
    pending_.add({chunk.data(), chunk.size()});
    setg(chunk.data(), chunk.data(), chunk.data() + chunk.size());
    return traits_type::to_int_type(chunk.front());
  }

  std::span<char> rest_;
  FlowCounter pending_;
};

inline constexpr std::string_view kDocumentStart = "--- ";

/// Readies the text for the parser, with no change of meaning. Returns the line, from 0, that was given a
/// kDocumentStart, or -1. Throws InputError for a text that is plainly past a limit.
[[nodiscard]] int prepare_yaml(std::string& text, const std::filesystem::path& file);

}  // namespace navsim
