// Small levels in each format, and the encoders that tests need to make more.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <zlib.h>

namespace navsim::test {

inline constexpr const char* kTileset = R"(<tileset name="town" tilewidth="10" tileheight="10" tilecount="9">
 <tile id="1" type="water"><properties>
  <property name="depth" type="float" value="2"/><property name="solid" type="bool" value="false"/>
 </properties></tile>
 <tile id="2" class="rock"><properties>
  <property name="solid" type="bool" value="true"/>
  <property name="body" type="class"><properties><property name="mass" value="7"/></properties></property>
 </properties></tile>
</tileset>)";

inline constexpr const char* kTemplate = R"(<template><tileset firstgid="5" source="town.tsx"/>
 <object name="Boulder" gid="7" width="20" height="10"/></template>)";

/// Ground is `water, rock, plain, -` over `-, -, sign, flipped rock`. It needs `town.tsx` and `boulder.tx`.
inline constexpr const char* kTmx = R"(<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="4" height="3" tilewidth="10" tileheight="10" infinite="0">
 <tileset firstgid="1" source="town.tsx"/>
 <tileset firstgid="10" name="signs" tilewidth="10" tileheight="10"/>
 <layer name="Ground" width="4" height="3"><data encoding="csv">
2,3,1,0,
0,0,12,3221225475,
0,0,0,0
</data></layer>
 <group name="Things" offsetx="10">
  <objectgroup name="Props" offsety="10" visible="0">
   <object id="1" template="boulder.tx" x="-10" y="20"/>
   <object id="2" name="Gate" x="22" y="13"><point/></object>
   <object id="3" name="Hut" type="house" x="-10" y="0"><polygon points="0,0 20,0 0,8"/></object>
  </objectgroup>
 </group>
 <imagelayer name="Sky"/>
</map>
)";

/// The same map as kTmx.
inline constexpr const char* kTmj = R"({"orientation": "orthogonal", "width": 4, "height": 3, "infinite": false,
"tilewidth": 10, "tileheight": 10, "tilesets": [{"firstgid": 1, "name": "town", "tilewidth": 10, "tileheight": 10,
  "tiles": [{"id": 1, "type": "water", "properties": [{"name": "depth", "value": 2.0}, {"name": "solid", "value": false}]},
    {"id": 2, "class": "rock", "properties": [{"name": "solid", "value": true}, {"name": "body", "value": {"mass": 7}}]}]},
  {"firstgid": 10, "name": "signs", "tilewidth": 10, "tileheight": 10}],
"layers": [{"type": "tilelayer", "name": "Ground", "width": 4, "height": 3, "data": [2,3,1,0, 0,0,12,3221225475, 0,0,0,0]},
  {"type": "group", "name": "Things", "offsetx": 10, "layers": [{"type": "objectgroup", "name": "Props", "offsety": 10,
    "objects": [{"id": 1, "template": "boulder.tx", "x": -10, "y": 20},
      {"id": 2, "name": "Gate", "x": 22, "y": 13, "point": true},
      {"id": 3, "name": "Hut", "type": "house", "x": -10, "y": 0,
       "polygon": [{"x": 0, "y": 0}, {"x": 20, "y": 0}, {"x": 0, "y": 8}]}]}]},
  {"type": "imagelayer", "name": "Sky"}]})";

inline constexpr const char* kLdtkLevel = R"({"identifier": "Cellar", "iid": "c-1", "pxWid": 64, "pxHei": 40,
"layerInstances": [{"__identifier": "Actors", "__type": "Entities", "__gridSize": 16, "entityInstances": [
  {"__identifier": "Player", "iid": "p-1", "px": [24, 32], "__grid": [1, 1], "__pivot": [0.5, 1], "width": 16, "height": 32},
  {"__identifier": "Door", "iid": "d-1", "px": [32, 32], "__grid": [2, 2], "__pivot": [0, 0], "width": 32, "height": 16,
   "__tags": ["wood", "shut"], "fieldInstances": [{"__identifier": "Name", "__value": "Back"}]},
  {"__identifier": "Door", "iid": "d-2", "px": [0, 32], "__grid": [0, 2], "__pivot": [0, 0], "width": 16, "height": 16,
   "fieldInstances": [{"__identifier": "Name", "__value": null}, {"__identifier": "locked", "__value": true}]}]},
 {"__identifier": "Decor", "__type": "Tiles", "__gridSize": 8, "__tilesetDefUid": 5, "__pxTotalOffsetX": 8,
  "gridTiles": [{"px": [0, 0], "t": 0}, {"px": [0, 0], "t": 4}, {"px": [8, 8], "t": 0}]},
 {"__identifier": "Solid", "__type": "IntGrid", "__gridSize": 16, "__cWid": 4, "__cHei": 3, "layerDefUid": 1,
  "intGridCsv": [1,0,0,2, 1,0,0,2, 0,0,0,0], "autoLayerTiles": [{"px": [16, 0], "t": 1}]}]})";

/// A project with these members beside its definitions.
[[nodiscard]] inline std::string ldtk_project(const std::string& members) {
  return R"({"jsonVersion": "1.5.3", "defs": {"layers": [{"uid": 1, "intGridValuesGroups": [{"uid": 1, "identifier": "wet"}],
  "intGridValues": [{"value": 2, "identifier": "water", "groupUid": 1}, {"value": 1, "identifier": "walls"},
                    {"value": 3, "identifier": null}]}],
  "tilesets": [{"uid": 5, "identifier": "Art", "enumTags": [{"enumValueId": "Spikes", "tileIds": [3, 4]}]}]}, )" +
         members + "}";
}

[[nodiscard]] inline std::string deflated(const std::string& bytes, bool as_gzip = false) {
  std::string out(compressBound(bytes.size()) + 32, '\0');
  std::string in = bytes;
  z_stream stream{};
  deflateInit2(&stream, 1, Z_DEFLATED, as_gzip ? MAX_WBITS + 16 : MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
  stream.next_in = reinterpret_cast<Bytef*>(in.data());
  stream.avail_in = static_cast<uInt>(in.size());
  stream.next_out = reinterpret_cast<Bytef*>(out.data());
  stream.avail_out = static_cast<uInt>(out.size());
  deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  return out.substr(0, stream.total_out);
}

[[nodiscard]] inline std::string big_endian(std::uint64_t word) {
  return {static_cast<char>(word >> 24U), static_cast<char>(word >> 16U), static_cast<char>(word >> 8U),
          static_cast<char>(word)};
}

inline constexpr std::string_view kPngMagic = "\x89PNG\r\n\x1a\n";

/// `content` is the chunk's four letters and then its data.
[[nodiscard]] inline std::string png_chunk(const std::string& content) {
  return big_endian(content.size() - 4) + content +
         big_endian(
             crc32(0, reinterpret_cast<const Bytef*>(content.data()), static_cast<uInt>(content.size())));
}

/// A picture of one row. `more` is chunks to put before the pixels.
[[nodiscard]] inline std::string png_row(std::uint32_t width, char depth, char colour_type,
                                         const std::string& row, const std::string& more = "") {
  return std::string(kPngMagic) +
         png_chunk("IHDR" + big_endian(width) + big_endian(1) + std::string{depth, colour_type, 0, 0, 0}) +
         more + png_chunk("IDAT" + deflated('\0' + row)) + png_chunk("IEND");
}

}  // namespace navsim::test
