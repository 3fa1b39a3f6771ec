// One entry of `grid.cells`, and what it matches.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <navsim/types.hpp>

namespace navsim::levels {

inline constexpr std::size_t kMaxRules = 1000;

/// A file may give one id in place of a list.
struct TileIds {
  std::vector<std::int32_t> sorted{};
};

/// It matches what is drawn and fits every key that it has.
struct Rule {
  std::optional<std::string> layer{};
  std::optional<TileIds> tile{};
  std::optional<std::string> tileset{};
  std::optional<std::string> value{};
  std::optional<std::string> class_name{};
  std::optional<std::string> property{};
  std::optional<std::string> equals{};
  std::optional<std::string> colour{};
  char cell = '#';

  static void fields(auto& self, auto& visit) {
    visit(self.layer, Field("layer", "A layer, a group of layers, or a path such as `group/layer`."));
    visit(self.tile,
          Field("tile", "A tile's id within its tileset, or a list of them. Flips are ignored.").in(0, kMaxId));
    visit(self.tileset, Field("tileset", "The name of the tile's tileset."));
    visit(self.value, Field("value", "An LDtk IntGrid value, by name or number."));
    visit(self.class_name,
          Field("class", "The class of a tile or object. In LDtk: an entity, a tag, or a group of values."));
    visit(
        self.property,
        Field("property", "A custom property, or an entity's field. Alone, it must not be false, 0 or empty."));
    visit(self.equals, Field("equals", "The value that `property` must have."));
    visit(self.colour, Field("colour", "A picture's colour, as `\"#rrggbb\"`."));
    visit(self.cell, Field("cell", "The map character that the matching cells get.").required());
  }

  /// Whether it asks about a tile or an object, which may be missing from one level and present in the next.
  [[nodiscard]] bool asks_for_traits() const { return tile || tileset || class_name || property; }
};

struct Layer;
struct Traits;

[[nodiscard]] bool applies_to(const Rule& rule, const Layer& layer);
/// Leaves `layer` and `colour` aside.
[[nodiscard]] bool matches(const Rule& rule, const Traits& traits);

}  // namespace navsim::levels
