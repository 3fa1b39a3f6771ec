// Reads a scenario's `grid`.
#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "formats/read_level.hpp"
#include "formats/reader.hpp"

namespace navsim {
namespace {

/// Line `number`, from 1, of the file that the node is in.
std::string_view source_line(Node node, std::size_t number) {
  std::string_view rest = node.source();
  std::string_view line;
  for (std::size_t i = 0; i < number; ++i) {
    line = take_line(rest);
  }
  return line;
}

struct MapRow {
  std::string_view cells;
  Node node;
  std::size_t number = 0;  ///< Its line in the node's text, from 1.

  void report(std::size_t x, std::string_view message) const {
    const Document::Entry& entry = node.entry();
    std::size_t line = entry.line;
    std::size_t column = entry.column;
    if (entry.style == ScalarStyle::kBlock) {
      line += number;
      const std::size_t indent = source_line(node, line).find(cells);
      column = (indent == std::string_view::npos ? 0 : indent) + x + 1;
    } else if (number == 0) {
      column += entry.style == ScalarStyle::kPlain ? x : x + 1;
    }
    node.try_read("", [&] { fail_at(node.file(), line, column, message); });
  }
};

void check_map_size(Node node, std::uint64_t width, std::uint64_t height, std::uint64_t levels) {
  if (std::max({width, height, levels}) > kMaxMapSide || width * height * levels > kMaxMapCells) {
    node.fail(fmt::format("a map of {} x {} x {} cells is over the limit of {} a side and {} in all", width,
                          height, levels, kMaxMapSide, kMaxMapCells));
  }
}

/// A row that starts with a wall is a comment to YAML, unless it is quoted or indented under a `|`.
void check_for_lost_rows(Node node, const MapRow& last, std::size_t width, std::string_view symbols) {
  const std::size_t after = last.node.entry().line + last.number + 1;
  const std::size_t first = node.is(NodeKind::kList) ? node.entry().line - 1 : after;
  std::string_view rest = node.source();
  for (std::size_t number = 1; number <= after && !rest.empty(); ++number) {
    const std::string_view line = take_line(rest);
    std::string_view comment = number >= first ? trim(line) : "";
    comment.remove_suffix(comment.size() == width + 1 && comment.ends_with(',') ? 1 : 0);
    if (comment.starts_with('#') && comment.size() == width &&
        comment.find_first_not_of(symbols) == std::string_view::npos) {
      fail_at(node.file(), number, line.find('#') + 1, kRowTakenForComment);
    }
  }
}

/// The rows of one level, without the blank lines before and after them.
std::vector<MapRow> rows_of(Node node) {
  std::vector<MapRow> rows;
  const auto add = [&](MapRow row) {
    row.cells = trim_end(row.cells);
    if (!row.cells.empty() || (!rows.empty() && rows.size() <= kMaxMapSide)) {
      rows.push_back(row);
      if (!row.cells.empty() && rows.size() > kMaxMapSide) {
        node.fail(fmt::format("the map is over the limit of {} rows", kMaxMapSide));
      }
    }
  };
  if (node.is(NodeKind::kList)) {
    for (std::size_t i = 0; i < node.size(); ++i) {
      const Node item = node.item(i);
      if (!item.is(NodeKind::kScalar)) {
        item.fail("YAML did not read this as a row of the map (`#` starts a comment); put it in quotes");
      }
      add({.cells = item.text(), .node = item});
    }
  } else if (node.entry().style != ScalarStyle::kPlain) {
    std::string_view text = node.text();
    for (std::size_t line = 1; !text.empty(); ++line) {
      add({.cells = take_line(text), .node = node, .number = line});
    }
  }
  while (!rows.empty() && rows.back().cells.empty()) {
    rows.pop_back();
  }
  if (rows.empty()) {
    node.fail(
        "expected the map's rows: a `|` with indented rows under it, or a list of quoted rows. Anywhere else, "
        "`#` starts a comment");
  }
  return rows;
}

/// The length that most rows have. The error then points at the odd row, even if that is the first.
std::int32_t most_common_width(const std::vector<MapRow>& rows) {
  std::map<std::size_t, int> counts;
  std::size_t most_common = rows.front().cells.size();
  for (const MapRow& row : rows) {
    const std::size_t width = row.cells.size();
    most_common = width != 0 && ++counts[width] > counts[most_common] ? width : most_common;
  }
  return static_cast<std::int32_t>(most_common);
}

/// A faulty row is replaced by floor, so that the agents and doors on the other rows can still be checked.
void add_rows(Map& map, const std::vector<MapRow>& rows, std::string_view symbols) {
  std::array<bool, 256> known{};
  for (const unsigned char symbol : symbols) {
    known.at(symbol) = true;
  }
  for (const MapRow& row : rows) {
    const std::size_t odd =
        std::ranges::find_if(row.cells, [&](unsigned char c) { return !known[c]; }) - row.cells.begin();
    if (odd < row.cells.size()) {
      const std::string_view symbol = first_character(row.cells.substr(odd));
      row.report(odd,
                 symbol == " " || symbol == "\t"
                     ? "a row has no blanks in it; line the rows up under a `|`, with `.` for floor"
                     : fmt::format("unknown map character {}; use one of {}, or add an ASCII one to `legend`",
                                   shown(symbol), shown(symbols)));
    } else if (std::ssize(row.cells) != map.width) {
      row.report(0, fmt::format("this row has {} cells, where others have {}; make all rows equally long",
                                row.cells.size(), map.width));
    } else {
      map.cells += row.cells;
      continue;
    }
    map.cells.append(map.width, '.');
  }
}

void add_level(Map& map, Node node) {
  const std::vector<MapRow> rows = rows_of(node);
  std::string symbols(kBuiltInCells);
  std::ranges::transform(map.legend, std::back_inserter(symbols), &Terrain::symbol);
  if (map.cells.empty()) {
    map.width = most_common_width(rows);
    map.height = static_cast<std::int32_t>(rows.size());
    check_map_size(node, map.width, map.height, map.levels);
    if (node.is(NodeKind::kList) || node.entry().style == ScalarStyle::kBlock) {
      // Only the first level needs this. On a later one, a lost row shows in the count of rows.
      check_for_lost_rows(node, rows.back(), map.width, symbols);
    }
  } else if (std::ssize(rows) != map.height) {
    node.fail(
        fmt::format("this level has {} rows, and the first has {}; make them equal", rows.size(), map.height));
  }
  add_rows(map, rows, symbols);
}

void refuse_level_keys(Node grid) {
  for (const std::string_view key : kLevelOnlyKeys) {
    if (const std::optional<Node> given = grid.find(key)) {
      given->report(fmt::format("`{}` is for a `file` from Tiled or LDtk, or a PNG picture; remove it", key));
    }
  }
}

void read_cells(Map& map, const Field& field, Node node) {
  const std::string_view source = field.name;
  if (source == "rows") {
    add_level(map, node);
  } else if (source == "levels") {
    if (!node.is(NodeKind::kList) || node.size() == 0) {
      fail_as(node, field, "a list with the rows of each level");
    }
    map.levels = static_cast<std::int32_t>(node.size());
    for (const Node level : node.items()) {
      add_level(map, level);
    }
  } else {
    Map plain;
    if (source == "size") {
      const auto [width, height] = NodeReader().as<std::array<std::int32_t, 2>>(node, field);
      check_map_size(node, width, height, 1);
      plain = open_map(width, height);
    } else {
      plain = load_map(named_file(node));
    }
    plain.legend = std::move(map.legend);
    map = std::move(plain);
  }
}

void enlarge(Map& map, Node node, std::int32_t scale) {
  const std::size_t width = map.width;
  check_map_size(node, width * scale, static_cast<std::size_t>(map.height) * scale, map.levels);
  std::string cells;
  cells.reserve(map.cells.size() * scale * scale);
  for (std::size_t start = 0; start < map.cells.size(); start += width) {
    std::string row;
    for (const char cell : std::string_view(map.cells).substr(start, width)) {
      row.append(scale, cell);
    }
    for (std::int32_t copy = 0; copy < scale; ++copy) {
      cells += row;
    }
  }
  map.cells = std::move(cells);
  map.width *= scale;
  map.height *= scale;
}

Map make_map(Node grid, const GridKeys& keys, const Field& field, Node source) {
  Map map{.legend = keys.legend};
  if (field.name != kMapFileKey.name || !is_level_file(named_file(source))) {
    refuse_level_keys(grid);
    read_cells(map, field, source);
  } else if (std::ranges::any_of(kLevelOnlyKeys, [&](std::string_view key) {
               return grid.find(key) && grid.find(key)->is_faulty();
             })) {
    grid.poison("grid");  // With a rule missing, the walls and so the checks of the agents would be wrong.
    return {};
  } else {
    map = read_level(grid, keys, named_file(source));
    map.legend = keys.legend;
  }
  if (keys.scale > 1) {
    enlarge(map, grid.find_nearest("scale"), keys.scale);
  }
  return map;
}

}  // namespace

Map read_grid(Node node) {
  Keys keys(node, "grid");
  std::vector<std::pair<Field, Node>> sources;
  for (const Field& source : kGridSources) {
    if (const std::optional<Node> value = keys.take(source)) {
      sources.emplace_back(source, *value);
    }
  }
  if (std::ranges::any_of(sources, [](const auto& source) { return !source.second.is_omitted(); })) {
    std::erase_if(sources, [](const auto& source) { return source.second.is_omitted(); });
  }
  GridKeys more;
  NodeReader().members(keys, more);
  GridPlaceKeys placed;
  for_fields(placed, [&](const auto& /*part*/, const Field& field) { keys.take(field); });
  const bool is_valid = keys.finish();
  if (sources.empty() && !is_valid) {
    node.poison("grid");
    return {};
  }
  if (sources.size() != 1) {
    (sources.empty() ? node : sources.back().second)
        .fail("`grid` takes exactly one of `rows`, `levels`, `size` and `file`");
  }

  Map map;
  node.try_read("grid", [&] { map = make_map(node, more, sources.front().first, sources.front().second); });
  Keys later(node, "grid");
  NodeReader().members(later, placed);
  map.indoor = std::move(placed.indoor);
  return map;
}

}  // namespace navsim
