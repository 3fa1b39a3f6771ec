// The Moving AI benchmark formats: `.map` and `.scen`.
#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include <navsim/scenario.hpp>

#include "formats/text.hpp"

namespace navsim {
namespace {

constexpr std::size_t kMaxListBytes = std::size_t{128} << 20U;

/// Steps through a file's lines, skipping blank ones.
class Lines {
 public:
  Lines(std::string bytes, std::filesystem::path file)
      : text_(as_utf8(std::move(bytes))), rest_(text_), file_(std::move(file)) {}
  Lines(const Lines&) = delete;
  Lines& operator=(const Lines&) = delete;
  ~Lines() = default;

  bool next() {
    line_ = {};
    while (trim(line_).empty() && !rest_.empty()) {
      line_ = take_line(rest_);
      ++number_;
    }
    return !text().empty();
  }
  [[nodiscard]] std::string_view text() const { return trim(line_); }
  [[nodiscard]] std::vector<std::string_view> words() const {
    constexpr std::size_t kLongestLine = 8192;
    return split_words(text().substr(0, kLongestLine));
  }

  /// Throws InputError with the caret at `part`, which is a view into the current line.
  [[noreturn]] void fail(std::string_view part, std::string_view message) const {
    fail_at(file_, std::max<std::size_t>(number_, 1), part.empty() ? 1 : part.data() - line_.data() + 1,
            message);
  }

  [[nodiscard]] std::int32_t whole(std::string_view word, std::string_view what, int low, int high) const {
    const std::optional<double> number = parse_number(word);
    if (!number || !(*number >= low && *number <= high) || *number != std::floor(*number)) {
      fail(word, fmt::format("{} must be a whole number from {} to {}, not {}", what, low, high, shown(word)));
    }
    return static_cast<std::int32_t>(*number);
  }

 private:
  std::string text_;
  std::string_view rest_;
  std::filesystem::path file_;
  std::string_view line_;
  std::size_t number_ = 0;
};

Map read_map_header(Lines& lines) {
  Map map;
  while (lines.next() && lower_case(lines.text()) != "map") {
    const std::vector<std::string_view> words = lines.words();
    const std::string key = words.size() == 2 ? lower_case(words[0]) : "";
    if (key == "height" || key == "width") {
      std::int32_t& side = key == "height" ? map.height : map.width;
      if (side != 0) {
        lines.fail(words[0], fmt::format("`{}` is given twice; keep one", key));
      }
      side = lines.whole(words[1], "the " + key, 1, kMaxMapSide);
    } else if (key != "type") {
      break;
    }
  }
  if (lower_case(lines.text()) != "map" || map.width == 0 || map.height == 0) {
    lines.fail(lines.text(),
               "a Moving AI map starts with the lines `type octile`, `height H`, `width W` and `map`");
  }
  if (std::int64_t{map.width} * map.height > kMaxMapCells) {
    lines.fail(lines.text(), fmt::format("the map is over the limit of {} cells", kMaxMapCells));
  }
  return map;
}

/// The navsim cell for each Moving AI map character, or zero if the format has no such character.
constexpr std::array<char, 256> kMovingAiCells = [] {
  std::array<char, 256> cells{};
  for (const auto& [symbols, cell] : {std::pair<std::string_view, char>{".GSgs", '.'}, {"@OTWotw", '#'}}) {
    for (const unsigned char symbol : symbols) {
      cells.at(symbol) = cell;
    }
  }
  return cells;
}();

}  // namespace

Map parse_map(std::string text, const std::filesystem::path& file) {
  Lines lines(std::move(text), file);
  Map map = read_map_header(lines);
  for (std::int32_t y = 0; y < map.height; ++y) {
    if (!lines.next()) {
      lines.fail({}, fmt::format("the map ends after {} rows, and `height` is {}", y, map.height));
    }
    const std::string_view row = lines.text();
    const std::size_t start = map.cells.size();
    map.cells += row;
    std::ranges::transform(row, &map.cells[start], [](unsigned char symbol) { return kMovingAiCells[symbol]; });
    if (const std::size_t odd = map.cells.find('\0', start); odd != std::string::npos) {
      const std::string_view symbol = first_character(row.substr(odd - start));
      lines.fail(symbol,
                 fmt::format("unknown map character {}; `.GS` are floor and `@OTW` are wall", shown(symbol)));
    }
    if (std::ssize(row) != map.width) {
      lines.fail(row, fmt::format("this row has {} cells, and `width` is {}", row.size(), map.width));
    }
  }
  if (lines.next()) {
    lines.fail(lines.text(), fmt::format("the map has more rows than its `height` of {}", map.height));
  }
  return map;
}

std::vector<ListedQuery> parse_queries(std::string text, const std::filesystem::path& file, const Map& map) {
  constexpr std::size_t kNumbers = 7;  // Counted from the end, as the map's name may hold spaces.
  Lines lines(std::move(text), file);
  if (!lines.next() || lower_case(lines.words().front()) != "version") {
    lines.fail(lines.text(), "a Moving AI query file starts with the line `version 1`");
  }
  if (parse_number(lines.words().back()) != 1) {
    lines.fail(lines.words().back(), "only `version 1` of query files is known");
  }
  std::vector<ListedQuery> queries;
  while (lines.next()) {
    const std::vector<std::string_view> all = lines.words();
    if (all.size() < kNumbers + 2) {
      lines.fail(lines.text(),
                 "a query is: bucket, map, width, height, start x, start y, goal x, goal y and "
                 "cost, with tabs or spaces between");
    }
    const std::span<const std::string_view> words = std::span(all).last(kNumbers);
    if (parse_number(words[0]) != map.width || parse_number(words[1]) != map.height) {
      lines.fail(words[0], fmt::format("the query is for a map of {} x {}, and this one is {} x {}",
                                       shown(words[0]), shown(words[1]), map.width, map.height));
    }
    const auto cell = [&](std::size_t at) {
      return Cell{.x = lines.whole(words[at], "x", 0, map.width - 1),
                  .y = lines.whole(words[at + 1], "y", 0, map.height - 1)};
    };
    const std::optional<double> cost = parse_number(words.back());
    if (!cost || !std::isfinite(*cost) || *cost < 0) {
      lines.fail(words.back(),
                 fmt::format("the cost must be a number such as 3.41, not {}", shown(words.back())));
    }
    queries.push_back({.from = cell(2), .to = cell(4), .cost = *cost});
  }
  if (queries.empty()) {
    lines.fail({}, "the file lists no queries");
  }
  return queries;
}

Map load_map(const std::filesystem::path& file) { return parse_map(read_file(file, kMaxListBytes), file); }

std::vector<ListedQuery> load_queries(const std::filesystem::path& file, const Map& map) {
  return parse_queries(read_file(file, kMaxListBytes), file, map);
}

bool ListedQuery::agrees_with(const Path& path) const {
  const bool arrives = path.status == PathStatus::kComplete && path.waypoints.back() == to;
  if (cost == 0 && from != to) {
    return !arrives;
  }
  return arrives && std::abs(path.cost - cost) <= 0.0051 + 1e-5 * cost;  // Some files round to 0.01.
}

}  // namespace navsim
