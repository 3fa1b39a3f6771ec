#include "formats/levels/paint.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include <fmt/format.h>

#include "formats/text.hpp"

namespace navsim::levels {
namespace {

/// 0 for none, or else 1 + a rule's index. So the last rule that matches is the greatest.
using RuleNumber = std::uint16_t;

/// The rules that decide the things of one layer.
struct Verdicts {
  const Layer* layer = nullptr;
  std::vector<RuleNumber> of_tiles{0};  ///< By a chunk's number for the tile.
  std::vector<RuleNumber> of_objects{};
  bool is_used = false;  ///< A rule names the layer, or matches something on it.
  bool is_named = false;
};

class Painter {
 public:
  Painter(const Level& level, std::span<const Rule> rules, const std::filesystem::path& file)
      : level_(&level), rules_(rules), file_(&file), work_(file), painting_{.uses{rules.size(), RuleUse{}}} {}

  Painting run(char unmatched) {
    for (const Layer& layer : level_->layers) {
      verdicts_.push_back(judge(layer));
    }
    lay_raster();
    std::ranges::for_each(verdicts_, [&](const Verdicts& verdicts) { count_work(verdicts); });
    winners_.resize(static_cast<std::size_t>(painting_.raster.x.count) * painting_.raster.y.count);
    for (const Verdicts& verdicts : verdicts_) {
      for (std::size_t i = 0; verdicts.is_used && i < verdicts.layer->chunks.size(); ++i) {
        paint_chunk(verdicts, verdicts.layer->chunks[i]);
      }
      for (std::size_t i = 0; i < verdicts.of_objects.size(); ++i) {
        paint_object(verdicts.layer->objects[i], verdicts.of_objects[i]);
      }
    }
    painting_.cells.reserve(winners_.size());
    for (const RuleNumber winner : winners_) {
      painting_.cells += winner == 0 ? unmatched : rules_[winner - 1].cell;
    }
    return std::move(painting_);
  }

 private:
  Verdicts judge(const Layer& layer) {
    Verdicts verdicts{.layer = &layer};
    std::vector<RuleNumber> applying;
    for (std::size_t i = 0; i < rules_.size(); ++i) {
      if (applies_to(rules_[i], layer)) {
        applying.push_back(static_cast<RuleNumber>(i + 1));
        verdicts.is_named = verdicts.is_named || rules_[i].layer;
      }
    }
    verdicts.is_used = verdicts.is_named;
    work_.add({.steps = std::ssize(applying) * (std::ssize(layer.palette) + std::ssize(layer.objects)) / 4});
    const auto winner_for = [&](const Traits& traits) {
      RuleNumber winner = 0;
      for (const RuleNumber number : applying) {
        if (matches(rules_[number - 1], traits)) {
          painting_.uses[number - 1].has_matched = verdicts.is_used = true;
          winner = number;
        }
      }
      return winner;
    };
    for (const SharedTraits& traits : layer.palette) {
      verdicts.of_tiles.push_back(winner_for(*traits));
    }
    for (const Object& object : layer.objects) {
      verdicts.of_objects.push_back(winner_for(*object.traits));
    }
    return verdicts;
  }

  /// In LDtk each layer has a grid of its own. The map takes the finest of those that the rules use, so that a
  /// new layer of art changes nothing. If they use only entities, an IntGrid layer stands in.
  void lay_raster() {
    const auto rank = [](const Verdicts& one) {
      const LayerKind kind = one.layer->kind;
      const bool is_used_grid = one.is_used && kind != LayerKind::kObjects;
      return std::tuple(!is_used_grid, !is_used_grid && kind != LayerKind::kIntGrid, !one.is_used,
                        one.layer->tile_size.x);
    };
    const Pixels cell =
        verdicts_.empty() ? level_->tile_size : std::ranges::min_element(verdicts_, {}, rank)->layer->tile_size;
    const double width = std::ceil(level_->size.x / cell.x);
    const double height = std::ceil(level_->size.y / cell.y);
    check_size(*file_, width, height);
    painting_.raster = {{level_->corner.x, cell.x, static_cast<std::int32_t>(width)},
                        {level_->corner.y, cell.y, static_cast<std::int32_t>(height)}};
    painting_.refining_layer = find_refining_layer(cell.x);
  }

  [[nodiscard]] const Layer* find_refining_layer(double cell_size) const {
    const Layer* found = nullptr;
    bool has_coarser = false;
    for (const Verdicts& one : verdicts_) {
      const bool is_int_grid = one.layer->kind == LayerKind::kIntGrid;
      if (one.layer->tile_size.x > cell_size) {
        has_coarser = has_coarser || one.is_used || is_int_grid;
      } else if (one.is_used && one.layer->kind != LayerKind::kObjects) {
        // An IntGrid is used for the values that it defines, whether or not they are drawn.
        if (one.is_named || is_int_grid) {
          return nullptr;
        }
        found = one.layer;
      }
    }
    return has_coarser ? found : nullptr;
  }

  /// The columns and the rows whose centres the chunk holds.
  [[nodiscard]] std::pair<CellRange, CellRange> cells_under(const Chunk& chunk, Pixels tile) const {
    return {painting_.raster.x.between(chunk.corner.x, chunk.corner.x + chunk.width * tile.x),
            painting_.raster.y.between(chunk.corner.y, chunk.corner.y + chunk.height * tile.y)};
  }

  void count_work(const Verdicts& verdicts) {
    for (std::size_t i = 0; verdicts.is_used && i < verdicts.layer->chunks.size(); ++i) {
      const auto [columns, rows] = cells_under(verdicts.layer->chunks[i], verdicts.layer->tile_size);
      work_.add({.cells = columns.size() * rows.size()});
    }
    for (std::size_t i = 0; i < verdicts.of_objects.size(); ++i) {
      if (verdicts.of_objects[i] != 0) {
        work_.add(cost_of(verdicts.layer->objects[i].shape, painting_.raster));
      }
    }
  }

  std::span<RuleNumber> winners_in(std::int32_t row, CellRange columns) {
    return std::span(winners_).subspan(static_cast<std::size_t>(row) * painting_.raster.x.count + columns.begin,
                                       columns.size());
  }

  void paint_chunk(const Verdicts& verdicts, const Chunk& chunk) {
    const Pixels tile = verdicts.layer->tile_size;
    const auto [columns, rows] = cells_under(chunk, tile);
    if (columns.size() == 0 || rows.size() == 0) {
      return;
    }
    const Axis own_x{chunk.corner.x, tile.x, chunk.width};
    const Axis own_y{chunk.corner.y, tile.y, chunk.height};
    const auto tile_under = [](const Axis& own, const Axis& map, std::int32_t cell) {
      return std::clamp(own.cell_at(map.centre(cell)), 0, own.count - 1);
    };
    std::vector<std::int32_t> own_columns;
    for (std::int32_t column = columns.begin; column < columns.end; ++column) {
      own_columns.push_back(tile_under(own_x, painting_.raster.x, column));
    }
    for (std::int32_t row = rows.begin; row < rows.end; ++row) {
      const std::size_t first =
          static_cast<std::size_t>(tile_under(own_y, painting_.raster.y, row)) * chunk.width;
      const std::span<RuleNumber> winners = winners_in(row, columns);
      for (std::size_t i = 0; i < winners.size(); ++i) {
        winners[i] = std::max(winners[i], verdicts.of_tiles[chunk.tiles[first + own_columns[i]]]);
      }
    }
  }

  void paint_object(const Object& object, RuleNumber number) {
    if (number == 0) {
      return;
    }
    bool is_empty = true;
    for_each_span(object.shape, painting_.raster, [&](std::int32_t row, CellRange columns) {
      is_empty = false;
      for (RuleNumber& winner : winners_in(row, columns)) {
        winner = std::max(winner, number);
      }
    });
    if (RuleUse& use = painting_.uses[number - 1]; is_empty && use.empty_objects++ == 0) {
      use.first_empty = &object;
    }
  }

  const Level* level_;
  std::span<const Rule> rules_;
  const std::filesystem::path* file_;
  WorkLimit work_;
  Painting painting_;
  std::vector<Verdicts> verdicts_;
  std::vector<RuleNumber> winners_;  ///< For each cell.
};

}  // namespace

void WorkLimit::add(ShapeCost cost) {
  constexpr std::int64_t kMaxWork = std::int64_t{1} << 31;
  constexpr std::int64_t kCellsInAStep = 64;
  total_ += cost.cells + kCellsInAStep * cost.steps;
  if (total_ > kMaxWork) {
    fail_in(file_,
            fmt::format("the level's shapes and rules are over the limit on work, which is that of filling "
                        "{} cells; use fewer or smaller ones",
                        kMaxWork));
  }
}

Painting paint(const Level& level, std::span<const Rule> rules, char unmatched,
               const std::filesystem::path& file) {
  return Painter(level, rules, file).run(unmatched);
}

}  // namespace navsim::levels
