// A level as its editor draws it: layers of tiles and of objects. Tiled and LDtk files are both read into this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/levels/shapes.hpp"

namespace navsim::levels {

inline constexpr std::size_t kLongestName = 1000;  ///< Bytes.
inline constexpr std::size_t kMaxLayers = 4096;
inline constexpr std::int64_t kMaxTiles = std::int64_t{1} << 28;  ///< Over all layers, empty ones included.
inline constexpr std::size_t kMaxThings = 1'000'000;  ///< Objects, and each layer's distinct tiles and values.

/// What a rule can ask about a tile, an IntGrid value or an object.
struct Traits {
  std::string tileset{};
  std::optional<std::int32_t> tile{};   ///< Its id within `tileset`.
  std::optional<std::int32_t> value{};  ///< Of an IntGrid.
  std::string value_name{};
  std::vector<std::string> classes{};
  std::map<std::string, std::string, std::less<>> properties{};
  /// An object's template, and then its tile. They supply what it does not have itself.
  std::vector<std::shared_ptr<const Traits>> inherited{};

  /// The first of itself and what it inherits that passes the test. Null if none does.
  [[nodiscard]] const Traits* find(const std::function<bool(const Traits&)>& test) const;
};
using SharedTraits = std::shared_ptr<const Traits>;

/// A rectangle of tiles.
struct Chunk {
  Pixels corner{};
  std::int32_t width = 1;
  std::int32_t height = 1;
  std::vector<std::uint32_t> tiles{};  ///< Row after row: 0 for none, or else 1 + an index into the palette.
};

struct Object {
  std::string name{};
  std::string id{};
  Shape shape{};
  Pixels anchor{};  ///< Where it stands, as one point.
  SharedTraits traits{};
  std::string own_name{};  ///< Of an LDtk entity, whose `name` is that of all entities of its kind.
};

enum class LayerKind : std::uint8_t { kTiles, kIntGrid, kObjects, kImage };

/// The names of the groups that hold a layer, from the outermost, and then its own name.
using LayerPath = std::vector<std::string>;

/// Its offset, and those of its groups, are already added to the positions in it.
struct Layer {
  LayerPath path{};
  LayerKind kind = LayerKind::kTiles;
  Pixels tile_size{};
  std::vector<SharedTraits> palette{};
  std::vector<Chunk> chunks{};
  std::vector<Object> objects{};
};

struct Level {
  Pixels corner{};
  Pixels size{};
  Pixels tile_size{};  ///< For a level that has no layers.
  std::vector<Layer> layers{};
  std::string name{};  ///< As `grid.level` gives it. Empty unless the file holds several levels.
};

/// `group/layer`.
[[nodiscard]] std::string path_text(const LayerPath& path);
/// Whether `name` is that of the layer or of a group that holds it, or a run of those joined by `/`.
[[nodiscard]] bool is_within(const LayerPath& path, std::string_view name);

/// Joins the first few items with commas, and says how many of `count` that leaves out.
[[nodiscard]] std::string listed(std::size_t count, const std::function<std::string(std::size_t)>& item);
/// Throws InputError unless a map can have that many cells.
void check_size(const std::filesystem::path& file, double width, double height);

}  // namespace navsim::levels
