#include "formats/levels/tiled.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <navsim/scenario.hpp>

#include "formats/levels/tile_data.hpp"
#include "formats/levels/tiled_objects.hpp"
#include "formats/text.hpp"

namespace navsim::levels {
namespace {

constexpr std::int64_t kLargestWhole = std::numeric_limits<std::int32_t>::max();

class TiledReader {
 public:
  TiledReader(LevelFiles& files, Element map)
      : files_(&files), map_(map), objects_(files, map), is_infinite_(map.flag("infinite")) {}

  Level read() {
    level_.tile_size = {static_cast<double>(map_.whole("tilewidth", 1, kLargestWhole)),
                        static_cast<double>(map_.whole("tileheight", 1, kLargestWhole))};
    if (!is_infinite_) {
      width_ = map_.whole("width", 1, kLargestWhole);
      height_ = map_.whole("height", 1, kLargestWhole);
      set_extent({}, {static_cast<double>(width_), static_cast<double>(height_)});
    }
    add_layers(map_, {}, {});
    // Only now is anything inflated, since all the sizes are known to be within the limits.
    for (const Encoded& encoded : encoded_) {
      decode(encoded);
    }
    if (is_infinite_) {
      crop();
    }
    return std::move(level_);
  }

 private:
  /// A tile layer's data, still as text.
  struct Encoded {
    std::size_t layer;
    Element element;
    std::string_view encoding;
    std::string_view compression;
    std::vector<Element> parts;  ///< One for each of the layer's chunks.
  };

  /// Both are in tiles.
  void set_extent(Pixels corner, Pixels size) {
    check_size(map_.file(), size.x, size.y);
    level_.corner = {corner.x * level_.tile_size.x, corner.y * level_.tile_size.y};
    level_.size = {size.x * level_.tile_size.x, size.y * level_.tile_size.y};
  }

  void add_layers(Element parent, const LayerPath& groups, Pixels group_offset) {
    if (groups.size() > kMaxNesting) {
      parent.fail(fmt::format("groups are nested over the limit of {} deep", kMaxNesting));
    }
    for (const Element element : tiled_list(parent, "", "layers")) {
      const std::string_view type = element.is_json() ? element.text("type") : element.tag();
      if (std::ranges::count(spellings("layer", "tilelayer", "objectgroup", "imagelayer", "group"), type) ==
          0) {
        if (element.is_json()) {
          element.fail(fmt::format("navsim does not know the type of layer {}", shown(type)));
        }
        continue;
      }
      files_->add_layer(element);
      Layer layer{.path = groups, .tile_size = level_.tile_size};
      layer.path.push_back(element.name("name"));
      const Pixels offset{group_offset.x + element.number("offsetx", 0),
                          group_offset.y + element.number("offsety", 0)};
      if (type == "group") {
        add_layers(element, layer.path, offset);
        continue;
      }
      if (type == "objectgroup") {
        layer.kind = LayerKind::kObjects;
        for (const Element object : tiled_list(element, "object", "objects")) {
          layer.objects.push_back(objects_.object(object, offset));
        }
      } else if (type == "imagelayer") {
        layer.kind = LayerKind::kImage;
      } else {
        add_chunks(layer, element, offset);
      }
      level_.layers.push_back(std::move(layer));
    }
  }

  static std::string_view data_of(Element part) { return part.is_json() ? part.text("data") : part.content(); }

  void add_chunks(Layer& layer, Element element, Pixels offset) {
    const Element format = element.is_json() ? element : element.child("data");
    Encoded encoded{level_.layers.size(), format, format.text("encoding"), format.text("compression"),
                    tiled_list(format, "chunk", "chunks")};
    const auto add = [&](Element box) {
      const auto place = [&](const char* key) {
        return static_cast<double>(box.whole(key, -kLargestWhole, kLargestWhole, 0));
      };
      const std::int64_t width = box.whole("width", 0, kLargestWhole, width_);
      const std::int64_t height = box.whole("height", 0, kLargestWhole, height_);
      check_size(map_.file(), static_cast<double>(width), static_cast<double>(height));
      files_->add_tiles(box, width * height);
      layer.chunks.push_back(
          {.corner = {offset.x + place("x") * layer.tile_size.x, offset.y + place("y") * layer.tile_size.y},
           .width = static_cast<std::int32_t>(width),
           .height = static_cast<std::int32_t>(height)});
    };
    std::ranges::for_each(encoded.parts, add);
    // An empty layer of an infinite map has neither chunks nor data.
    if (encoded.parts.empty() && (!is_infinite_ || !trim(data_of(format)).empty() || format.child("tile"))) {
      if (!format) {
        element.fail("the layer has no `data`");
      }
      add(element);
      encoded.parts.push_back(format);
    }
    encoded_.push_back(std::move(encoded));
  }

  static std::vector<std::uint32_t> gids_of(const Encoded& encoded, Element part, std::size_t count) {
    const std::string_view encoding = encoded.encoding;
    if (encoding == "base64") {
      return decode_base64(part, data_of(part), encoded.compression, count);
    }
    if (encoding == "csv" || (encoding.empty() && part.is_json())) {
      return decode_csv(part, data_of(part), count);
    }
    if (!encoding.empty()) {
      part.fail(fmt::format("navsim cannot read the encoding {}; use CSV or base64", shown(encoding)));
    }
    std::vector<std::uint32_t> gids;
    for (const Element tile : part.children("tile")) {
      gids.push_back(static_cast<std::uint32_t>(tile.whole("gid", 0, 0xFFFF'FFFF, 0)));
    }
    check_tile_count(part, gids.size(), count);
    return gids;
  }

  void decode(const Encoded& encoded) {
    Layer& layer = level_.layers[encoded.layer];
    PaletteIndex index(layer, [&](std::uint32_t gid) {
      files_->add_thing(encoded.element);
      return objects_.tile(gid, encoded.element);
    });
    for (std::size_t i = 0; i < layer.chunks.size(); ++i) {
      Chunk& chunk = layer.chunks[i];
      chunk.tiles = gids_of(encoded, encoded.parts[i], static_cast<std::size_t>(chunk.width) * chunk.height);
      for (std::uint32_t& tile : chunk.tiles) {
        tile = index(tile & kGidMask);
      }
    }
  }

  /// To the bounding box of the tiles of all layers.
  void crop() {
    constexpr double kNowhere = std::numeric_limits<double>::max();
    Pixels low{kNowhere, kNowhere};
    Pixels high{-kNowhere, -kNowhere};
    for (const Layer& layer : level_.layers) {
      for (const Chunk& chunk : layer.chunks) {
        // The cell whose centre the chunk's first tile holds.
        const Pixels first{std::ceil(chunk.corner.x / layer.tile_size.x - 0.5),
                           std::ceil(chunk.corner.y / layer.tile_size.y - 0.5)};
        for (std::int32_t i = 0; i < std::ssize(chunk.tiles); ++i) {
          if (chunk.tiles[i] != 0) {
            const std::int32_t row = i / chunk.width;
            const Pixels cell{first.x + i % chunk.width, first.y + row};
            low = {std::min(low.x, cell.x), std::min(low.y, cell.y)};
            high = {std::max(high.x, cell.x), std::max(high.y, cell.y)};
          }
        }
      }
    }
    if (low.x > high.x) {
      map_.fail("this infinite map has no tiles, so it has no size; draw some, or give the map a fixed size");
    }
    set_extent(low, {high.x - low.x + 1, high.y - low.y + 1});
  }

  LevelFiles* files_;
  Element map_;
  TiledObjects objects_;
  bool is_infinite_;
  std::int64_t width_ = 0;  ///< In tiles. 0 in an infinite map.
  std::int64_t height_ = 0;
  std::vector<Encoded> encoded_;
  Level level_;
};

}  // namespace

Level read_tiled(LevelFiles& files, Element map) {
  if (map.is_json() ? !map.has("orientation") : map.tag() != "map") {
    map.fail("this is neither a Tiled map nor an LDtk project");
  }
  if (const std::string_view orientation = map.text("orientation");
      !orientation.empty() && orientation != "orthogonal") {
    map.fail(fmt::format("this map is {}, and navsim reads only orthogonal maps", shown(orientation)));
  }
  return TiledReader(files, map).read();
}

}  // namespace navsim::levels
