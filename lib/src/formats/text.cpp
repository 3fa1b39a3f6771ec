#include "formats/text.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <fstream>
#include <numeric>
#include <system_error>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <navsim/scenario.hpp>

namespace navsim {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";
constexpr std::size_t kLongestShown = 60;

/// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return lower;
}

std::string_view trim_end(std::string_view text) { return text.substr(0, text.find_last_not_of(kBlanks) + 1); }

std::string_view trim(std::string_view text) {
  return trim_end(text.substr(std::min(text.find_first_not_of(kBlanks), text.size())));
}

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line(text.begin(),
                              std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  return line;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
    words.push_back(text.substr(0, text.find_first_of(kBlanks)));
  }
  return words;
}

std::string_view without_bom(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::optional<double> parse_number(std::string_view text) {
  text = trim(text);
  text.remove_prefix(text.starts_with('+') ? 1 : 0);
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc{} && end == text.end() ? std::optional(number) : std::nullopt;
}

std::optional<Duration> parse_duration(std::string_view text) {
  const std::string lower = lower_case(trim(text));
  const std::size_t split = lower.find_last_of("0123456789.") + 1;
  const std::optional<double> amount = parse_number(std::string_view(lower).substr(0, split));
  const std::string_view unit = trim(std::string_view(lower).substr(split));
  if (!amount || !(*amount >= 0 && *amount <= kMaxTicks)) {
    return std::nullopt;
  }
  if (unit.empty()) {
    return *amount == std::floor(*amount) ? std::optional(Duration::ticks(std::llround(*amount)))
                                          : std::nullopt;
  }
  using Unit = std::pair<std::string_view, double>;
  for (const auto& [name, microseconds] : {Unit{"ms", 1e3}, Unit{"s", 1e6}, Unit{"min", 60e6}}) {
    if (unit == name && *amount * microseconds <= kMaxTicks) {
      return Duration::time(std::chrono::microseconds(std::llround(*amount * microseconds)));
    }
  }
  return std::nullopt;
}

std::string suggest(std::string_view word, std::span<const std::string_view> valid) {
  constexpr std::size_t kMostListed = 30;
  const std::string lower = lower_case(word.substr(0, kLongestShown));
  std::string_view nearest;
  std::size_t least = lower.size() / 3 + 2;
  for (const std::string_view candidate : valid) {
    const std::size_t distance = edit_distance(lower, lower_case(candidate.substr(0, kLongestShown)));
    if (distance < least && distance < lower.size()) {
      least = distance;
      nearest = candidate;
    }
  }
  if (!nearest.empty()) {
    return fmt::format("did you mean {}?", shown(nearest));
  }
  std::vector<std::string> listed;
  std::ranges::transform(valid.first(std::min(valid.size(), kMostListed)), std::back_inserter(listed), shown);
  return valid.empty() ? "there are none"
                       : fmt::format("use one of {}{}", fmt::join(listed, ", "),
                                     valid.size() > kMostListed ? " and others" : "");
}

std::string shown(std::string_view text) {
  std::string quoted;
  append_quoted(quoted, text.substr(0, kLongestShown));
  return fmt::format("`{}{}`", quoted.substr(1, quoted.size() - 2), text.size() > kLongestShown ? "..." : "");
}

void append_quoted(std::string& out, std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
    out.append(1, '"').append(text) += '"';  // The common case, which fills the logs.
  } else {
    out += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  }
}

void fail_at(const std::filesystem::path& file, std::size_t line, std::size_t column,
             std::string_view message) {
  throw InputError(fmt::format("{}:{}:{}: {}", file.string(), line, column, message));
}

void fail_in(const std::filesystem::path& file, std::string_view message) {
  throw InputError(fmt::format("{}: {}", file.string(), message));
}

void fail_to(std::string_view verb, const std::filesystem::path& file) {
  const std::string reason = std::generic_category().message(errno);
  fail_in(file, fmt::format("cannot {}: {}", verb, reason));
}

std::string read_file(const std::filesystem::path& file, std::size_t max_bytes) {
  std::ifstream in(file, std::ios::binary);
  std::string text;
  std::array<char, std::size_t{1} << 16U> chunk{};
  while (in) {
    in.read(chunk.data(), chunk.size());
    if (text.size() + in.gcount() > max_bytes) {
      fail_at(file, 1, 1, fmt::format("the file is over the limit of {} MiB", max_bytes >> 20U));
    }
    text.append(chunk.data(), in.gcount());
  }
  if (!in.eof()) {
    fail_to("read it", file);
  }
  return text;
}

}  // namespace navsim
