// What a Tiled map's layers refer to: tilesets, their tiles, objects and templates.
#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <map>
#include <string>

#include "formats/levels/element.hpp"
#include "formats/levels/level.hpp"

namespace navsim::levels {

/// The top four bits of a global tile id (gid) flip and rotate the tile.
inline constexpr std::uint32_t kGidMask = 0x0FFF'FFFF;

/// The children that XML calls `tag` and JSON lists under `key`.
[[nodiscard]] std::vector<Element> tiled_list(Element parent, std::string_view tag, std::string_view key);

/// Each external tileset and template is read once. Throws InputError.
class TiledObjects {
 public:
  TiledObjects(LevelFiles& files, Element map);

  /// `gid` has no flips. `at` is for errors.
  [[nodiscard]] SharedTraits tile(std::uint32_t gid, Element at) const;
  [[nodiscard]] Object object(Element element, Pixels layer_offset);

 private:
  struct Tile {
    SharedTraits traits{};
    Pixels size{};
  };
  struct Tileset {
    std::string name{};
    Pixels tile_size{};
    Pixels offset{};
    Pixels alignment{};                    ///< Where a tile object's position is in its box, from 0 to 1.
    std::map<std::int32_t, Tile> tiles{};  ///< Only those that the tileset says something about.
    Element missing{};                     ///< The entry that names its file, if there is no such file.
  };
  /// By their first gid.
  using Tilesets = std::map<std::uint32_t, const Tileset*>;
  /// An object before it is placed. A template is one too, which its instances start from.
  struct Draft {
    std::string name{};
    Shape shape{};
    bool is_text = false;
    const Tileset* tileset = nullptr;  ///< Of a tile object.
    Tile tile{};
    std::vector<SharedTraits> traits{};  ///< Its own, then its template's.
  };

  [[nodiscard]] static Tileset read_tileset(Element element);
  [[nodiscard]] static std::pair<const Tileset*, Tile> find_tile(const Tilesets& tilesets, std::uint32_t gid,
                                                                 Element at);
  /// Overrides whatever the element gives.
  static void amend(Draft& draft, Element element, const Tilesets& tilesets);
  [[nodiscard]] Tilesets tilesets_of(Element parent);
  [[nodiscard]] const Draft& template_of(Element instance);

  LevelFiles* files_;
  std::deque<Tileset> embedded_;
  std::map<std::filesystem::path, Tileset> external_;
  std::map<std::filesystem::path, Draft> templates_;
  Tilesets of_map_;
};

}  // namespace navsim::levels
