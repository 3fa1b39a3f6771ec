#include "formats/mistakes.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

namespace navsim {

std::string to_string(const Mistake& mistake) {
  const std::string place = mistake.line == 0 ? "" : fmt::format(":{}:{}", mistake.line, mistake.column);
  std::string line = fmt::format("{}{}: {}", mistake.file.string(), place, mistake.message);
  std::ranges::replace_if(line, [](unsigned char c) { return c < ' '; }, '?');  // A file name may hold these.
  return line;
}

void MistakeLog::add(Mistake mistake) {
  constexpr std::size_t kMaxRepeats = 10 * kMaxMistakes;
  std::vector<Mistake>& mistakes = findings_.mistakes;
  if (std::ranges::find(mistakes, mistake) == mistakes.end()) {
    mistakes.push_back(std::move(mistake));
  }
  if (++count_ >= kMaxRepeats || mistakes.size() >= kMaxMistakes) {
    throw Full();
  }
}

void MistakeLog::add_last(Mistake mistake) {
  findings_.mistakes.push_back(std::move(mistake));
  mark_incomplete();
}

bool MistakeLog::skip_if_poisoned(std::initializer_list<std::string_view> keys) {
  const bool is_poisoned =
      std::ranges::any_of(keys, [&](std::string_view key) { return poisoned_.contains(key); });
  findings_.is_complete = findings_.is_complete && !is_poisoned;
  return is_poisoned;
}

Findings MistakeLog::findings(const std::filesystem::path& file) const {
  Findings sorted = findings_;
  std::ranges::sort(sorted.mistakes, {}, [&](const Mistake& one) {
    return std::tuple(one.file != file, one.file.string(), one.line, one.column, one.message);
  });
  return sorted;
}

}  // namespace navsim
