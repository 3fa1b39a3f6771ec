// A scenario's `grid`.
#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "formats/reader.hpp"

namespace navsim {
namespace {

struct Row {
  std::string_view cells;
  Node node;
  std::size_t line_in_block = 0;  ///< From 1; 0 for a row that is a node of its own.

  [[noreturn]] void fail(std::size_t x, std::string_view message) const {
    const Document::Entry& entry = node.entry();
    if (line_in_block == 0) {
      fail_at(node.file(), entry.line, entry.column + (entry.is_plain ? x : x + 1), message);
    }
    std::string_view rest = node.source();
    std::string_view line;
    for (std::size_t i = 0; i < entry.line + line_in_block; ++i) {
      line = take_line(rest);
    }
    const std::size_t indent = line.find(cells);
    fail_at(node.file(), entry.line + line_in_block, (indent == std::string_view::npos ? 0 : indent) + x + 1,
            message);
  }
};

void check_map_size(Node node, std::size_t width, std::size_t height, std::size_t levels) {
  if (std::max({width, height, levels}) > kMaxMapSide || width * height * levels > kMaxMapCells) {
    node.fail(fmt::format("a map of {} x {} x {} cells is over the limit of {} a side and {} in all", width,
                          height, levels, kMaxMapSide, kMaxMapCells));
  }
}

/// Without the blank lines around the map.
std::vector<Row> rows_of(Node node) {
  std::vector<Row> rows;
  const auto add = [&](Row row) {
    row.cells = trim_end(row.cells);
    if (!row.cells.empty() || (!rows.empty() && rows.size() <= kMaxMapSide)) {
      rows.push_back(row);
      check_map_size(node, 0, row.cells.empty() ? 0 : rows.size(), 1);
    }
  };
  if (node.is(NodeKind::kList)) {
    for (const Node item : node.items()) {
      if (!item.is(NodeKind::kScalar)) {
        item.fail("YAML did not read this as a row of the map (`#` starts a comment); put it in quotes");
      }
      add({.cells = item.text(), .node = item});
    }
  } else if (!node.entry().is_plain) {
    std::string_view text = node.text();
    for (std::size_t line = 1; !text.empty(); ++line) {
      add({.cells = take_line(text), .node = node, .line_in_block = line});
    }
  }
  while (!rows.empty() && rows.back().cells.empty()) {
    rows.pop_back();
  }
  if (rows.empty()) {
    node.fail("expected the map's rows: a `|` with indented rows under it, or a list of quoted rows");
  }
  return rows;
}

void add_level(Map& map, Node node) {
  const std::vector<Row> rows = rows_of(node);
  if (map.cells.empty()) {
    map.width = static_cast<std::int32_t>(rows.front().cells.size());
    map.height = static_cast<std::int32_t>(rows.size());
    check_map_size(node, map.width, map.height, map.levels);
  } else if (std::ssize(rows) != map.height) {
    node.fail(
        fmt::format("this level has {} rows, and the first has {}; make them equal", rows.size(), map.height));
  }
  std::string symbols(kBuiltInCells);
  std::ranges::transform(map.legend, std::back_inserter(symbols), &Terrain::symbol);
  std::array<bool, 256> known{};
  for (const unsigned char symbol : symbols) {
    known.at(symbol) = true;
  }
  for (const Row& row : rows) {
    const auto* const odd = std::ranges::find_if(row.cells, [&](unsigned char c) { return !known.at(c); });
    if (odd != row.cells.end()) {
      row.fail(odd - row.cells.begin(),
               fmt::format("unknown map character {}; use one of {}, or add it to `legend`", shown({odd, 1}),
                           shown(symbols)));
    }
    if (std::ssize(row.cells) != map.width) {
      row.fail(0, fmt::format("this row has {} cells, and the first has {}; make all rows equally long",
                              row.cells.size(), map.width));
    }
    map.cells += row.cells;
  }
}

void read_cells(Map& map, std::string_view source, Node node) {
  if (source == "rows") {
    add_level(map, node);
  } else if (source == "levels") {
    if (!node.is(NodeKind::kList) || node.size() == 0) {
      fail_as(node, Field(source), "a list with the rows of each level");
    }
    map.levels = static_cast<std::int32_t>(node.size());
    for (const Node level : node.items()) {
      add_level(map, level);
    }
  } else {
    Map plain;
    if (source == "size") {
      const auto [width, height] =
          NodeReader().as<std::array<std::int32_t, 2>>(node, Field(source).in(1, kMaxMapSide));
      check_map_size(node, width, height, 1);
      plain = open_map(width, height);
    } else {
      plain = load_map(named_file(node));
    }
    plain.legend = std::move(map.legend);
    map = std::move(plain);
  }
}

void enlarge(Map& map, Node node) {
  const auto scale = NodeReader().as<std::int32_t>(node, Field("scale").in(1, kMaxMapSide));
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

}  // namespace

Map read_grid(Node node) {
  constexpr std::string_view kOneSource = "`grid` takes exactly one of `rows`, `levels`, `size` and `file`";
  Keys keys(node, "grid");
  std::vector<std::pair<std::string_view, Node>> sources;
  for (const std::string_view source : {"rows", "levels", "size", "file"}) {
    if (const std::optional<Node> value = keys.take(source)) {
      sources.emplace_back(source, *value);
    }
  }
  const std::optional<Node> scale = keys.take("scale");
  const std::optional<Node> legend = keys.take("legend");
  std::vector<Area> indoor;
  NodeReader().member(keys, indoor, Field("indoor"));
  keys.finish();
  if (sources.size() != 1) {
    (sources.empty() ? node : sources.back().second).fail(kOneSource);
  }

  Map map;
  if (legend) {
    NodeReader().named(*legend, map.legend, Field("legend"), "symbol");
  }
  read_cells(map, sources.front().first, sources.front().second);
  if (scale) {
    enlarge(map, *scale);
  }
  map.indoor = std::move(indoor);
  return map;
}

}  // namespace navsim
