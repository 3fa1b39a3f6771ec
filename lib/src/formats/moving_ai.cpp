// The Moving AI benchmark formats, `.map` and `.scen`, and the `.scen` and `.patch` of the dynamic track of the
// Grid-based Path Planning Competition (GPPC).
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

  /// Goes to the next line, which must start with `key`, and returns the text after that.
  std::string_view value_of(std::string_view key) {
    if (!next() || lower_case(words().front()) != key) {
      fail(text(), fmt::format("expected a line that starts with `{}`", key));
    }
    return trim(text().substr(key.size()));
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

char cell_for(unsigned char symbol) { return kMovingAiCells[symbol]; }

/// A header and its rows. The cells are left as the file spells them.
Map read_symbols(Lines& lines) {
  Map map = read_map_header(lines);
  for (std::int32_t y = 0; y < map.height; ++y) {
    if (!lines.next()) {
      lines.fail({}, fmt::format("the map ends after {} rows, and `height` is {}", y, map.height));
    }
    const std::string_view row = lines.text();
    map.cells += row;
    if (const std::size_t odd = std::ranges::find(row, '\0', cell_for) - row.begin(); odd < row.size()) {
      const std::string_view symbol = first_character(row.substr(odd));
      lines.fail(symbol,
                 fmt::format("unknown map character {}; `.GS` are floor and `@OTW` are wall", shown(symbol)));
    }
    if (std::ssize(row) != map.width) {
      lines.fail(row, fmt::format("this row has {} cells, and `width` is {}", row.size(), map.width));
    }
  }
  return map;
}

Map with_own_cells(Map map) {
  std::ranges::transform(map.cells, map.cells.begin(), cell_for);
  return map;
}

Map parse_symbols(std::string text, const std::filesystem::path& file) {
  Lines lines(std::move(text), file);
  Map map = read_symbols(lines);
  if (lines.next()) {
    lines.fail(lines.text(), fmt::format("the map has more rows than its `height` of {}", map.height));
  }
  return map;
}

int read_list_version(Lines& lines) {
  if (!lines.next() || lower_case(lines.words().front()) != "version") {
    lines.fail(lines.text(), "a Moving AI query file starts with the line `version 1`");
  }
  const std::optional<double> version = parse_number(lines.words().back());
  if (version != 1 && version != 2) {
    lines.fail(lines.words().back(), "only `version 1` and `version 2` of query files are known");
  }
  return version == 1 ? 1 : 2;
}

/// `ends` are the words for the start's x and y, and the goal's.
ListedQuery read_query(const Lines& lines, std::span<const std::string_view> ends, std::string_view cost,
                       const Map& map) {
  const auto cell = [&](std::size_t at) {
    return Cell{.x = lines.whole(ends[at], "x", 0, map.width - 1),
                .y = lines.whole(ends[at + 1], "y", 0, map.height - 1)};
  };
  const std::optional<double> number = parse_number(cost);
  if (!number || !std::isfinite(*number) || *number < 0) {
    lines.fail(cost, fmt::format("the cost must be a number such as 3.41, not {}", shown(cost)));
  }
  return {.from = cell(0), .to = cell(2), .cost = *number};
}

std::vector<ListedQuery> read_static_queries(Lines& lines, const Map& map) {
  constexpr std::size_t kNumbers = 7;  // Counted from the end, as the map's name may hold spaces.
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
    queries.push_back(read_query(lines, words.subspan(2), words.back(), map));
  }
  return queries;
}

/// A list of version 2 starts on open floor, of the size that it gives.
Map read_open_floor(Lines& lines) {
  const std::int32_t height = lines.whole(lines.value_of("height"), "the height", 1, kMaxMapSide);
  const std::int32_t width = lines.whole(lines.value_of("width"), "the width", 1, kMaxMapSide);
  if (std::int64_t{width} * height > kMaxMapCells) {
    lines.fail(lines.text(), fmt::format("the map is over the limit of {} cells", kMaxMapCells));
  }
  return open_map(width, height);
}

using Patches = std::vector<std::shared_ptr<const Map>>;

/// Reads the line that names the `.patch` file, and then that file.
Patches read_patches(Lines& list, const std::filesystem::path& folder) {
  const std::string_view name = list.value_of("patch");
  const std::filesystem::path file = folder / name;
  if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) {
    list.fail(name, fmt::format("there is no file {}; it belongs beside this list", shown(name)));
  }
  Lines lines(read_file(file, kMaxListBytes), file);
  if (lower_case(lines.value_of("type")) != "patch") {
    lines.fail(lines.text(), "a file of patches starts with the line `type patch`");
  }
  const std::int32_t count = lines.whole(lines.value_of("patches"), "the count", 0, kMaxMapCells);
  Patches patches;
  for (std::int32_t number = 0; number < count; ++number) {
    if (const std::string_view given = lines.value_of("patch"); parse_number(given) != number) {
      lines.fail(given, fmt::format("patches are numbered in order, so this must be {}", number));
    }
    patches.push_back(std::make_shared<const Map>(with_own_cells(read_symbols(lines))));
  }
  return patches;
}

/// A line `P bucket patch x y`.
MapPatch read_placed_patch(const Lines& lines, const Patches& patches, const Map& map) {
  const std::vector<std::string_view> words = lines.words();
  const auto& cells = patches[lines.whole(words[2], "the patch", 0, static_cast<int>(patches.size()) - 1)];
  return {.at = {.x = lines.whole(words[3], "this patch's x", 0, map.width - cells->width),
                 .y = lines.whole(words[4], "this patch's y", 0, map.height - cells->height)},
          .cells = cells};
}

std::vector<ListedQuery> read_dynamic_queries(Lines& lines, const std::filesystem::path& folder,
                                              const Map& map) {
  const auto floor = std::make_shared<const Map>(read_open_floor(lines));
  if (floor->width != map.width || floor->height != map.height) {
    lines.fail(lines.text(), fmt::format("the list is for a map of {} x {}, and this one is {} x {}",
                                         floor->width, floor->height, map.width, map.height));
  }
  // The line gives the number of costs that each query has, and then their names.
  const std::vector<std::string_view> costs = split_words(lines.value_of("cost"));
  const std::size_t octile = std::ranges::find(costs, "octile", lower_case) - costs.begin();
  if (octile == costs.size() || parse_number(costs.front()) != static_cast<double>(costs.size() - 1)) {
    lines.fail(lines.text(), "expected the number of costs and their names, with `octile` among them");
  }
  const Patches patches = read_patches(lines, folder);
  static_cast<void>(lines.value_of("commands"));

  constexpr std::size_t kBeforeCosts = 5;
  std::vector<ListedQuery> queries;
  std::vector<MapPatch> pending(floor->cells == map.cells ? 0 : 1, {.cells = floor});
  while (lines.next()) {
    const std::vector<std::string_view> words = lines.words();
    const std::string command = lower_case(words.front());
    if (command == "p" && words.size() == 5) {
      pending.push_back(read_placed_patch(lines, patches, map));
    } else if (command == "q" && words.size() == kBeforeCosts + costs.size()) {
      queries.push_back(read_query(lines, std::span(words).subspan(2), words[kBeforeCosts + octile], map));
      queries.back().patches = std::exchange(pending, {});
    } else {
      lines.fail(lines.text(), "a command is `P bucket patch x y`, or `Q bucket x y x y` and its costs");
    }
  }
  return queries;
}

}  // namespace

Map parse_map(std::string text, const std::filesystem::path& file) {
  return with_own_cells(parse_symbols(std::move(text), file));
}

std::vector<ListedQuery> parse_queries(std::string text, const std::filesystem::path& file, const Map& map) {
  Lines lines(std::move(text), file);
  std::vector<ListedQuery> queries = read_list_version(lines) == 1
                                         ? read_static_queries(lines, map)
                                         : read_dynamic_queries(lines, file.parent_path(), map);
  if (queries.empty()) {
    lines.fail({}, "the file lists no queries");
  }
  return queries;
}

std::string load_map_symbols(const std::filesystem::path& file) {
  return parse_symbols(read_file(file, kMaxListBytes), file).cells;
}

Map load_query_map(const std::filesystem::path& file) {
  Lines lines(read_file(file, kMaxListBytes), file);
  if (read_list_version(lines) == 1) {
    lines.fail(lines.text(), "a list of version 1 needs its map: use `navsim path MAP --scen FILE`");
  }
  return read_open_floor(lines);
}

void apply_patch(World& world, const MapPatch& patch) {
  const Map& map = world.map();
  const Map& cells = *patch.cells;
  for (std::int32_t row = 0; row < cells.height; ++row) {
    const std::int32_t y = patch.at.y + row;
    const auto wanted =
        std::string_view(cells.cells).substr(static_cast<std::size_t>(row) * cells.width, cells.width);
    const auto present =
        std::string_view(map.cells).substr(static_cast<std::size_t>(y) * map.width + patch.at.x, cells.width);
    // One command for each run of cells that change alike.
    for (std::int32_t x = 0; x < cells.width; ++x) {
      const std::int32_t first = x;
      if (wanted[x] == present[x]) {
        continue;
      }
      while (x + 1 < cells.width && wanted[x + 1] == wanted[x] && wanted[x + 1] != present[x + 1]) {
        ++x;
      }
      world.apply(SetCell{.area = Area{patch.at.x + first, y, patch.at.x + x, y}, .cell = wanted[x]});
    }
  }
  world.step();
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
