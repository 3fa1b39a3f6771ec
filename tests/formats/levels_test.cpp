#include "support/levels.hpp"

#include <random>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <yaml-cpp/binary.h>
#include <zstd.h>

#include <navsim/scenario.hpp>

#include "support/folder.hpp"

namespace navsim::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kAllWall = "cells: [{cell: '#'}]";

/// As LDtk 0.9 saves it: the entities have no `iid` and no `__tags`.
constexpr const char* kOldLdtk =
    R"({"jsonVersion": "0.9.3", "defs": {"entities": [{"uid": 9, "tags": ["wood", "solid"]}]},
"levels": [{"identifier": "L", "pxWid": 48, "pxHei": 16, "layerInstances": [
  {"__identifier": "Low", "__type": "Entities", "__gridSize": 16, "entityInstances": [
    {"__identifier": "Crate", "defUid": 9, "px": [0, 0]},
    {"__identifier": "Coin", "defUid": 8, "px": [16, 0], "fieldInstances": [{"__identifier": "k", "__value": ["A", "B"]}]}]},
  {"__identifier": "High", "__type": "Entities", "__gridSize": 16, "entityInstances": [
    {"__identifier": "Crate", "defUid": 9, "px": [32, 0]}]}]}]})";

std::string base64_of(const std::string& bytes) {
  return YAML::EncodeBase64(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

/// A map of tiles of 10 pixels, with one tileset.
std::string tmx_of(std::string_view attributes, std::string_view layers) {
  return fmt::format(
      R"(<map {} tilewidth="10" tileheight="10"><tileset firstgid="1" source="town.tsx"/>{}</map>)", attributes,
      layers);
}

class Levels : public testing::Test {
 protected:
  Levels() {
    folder.write("town.tsx", kTileset);
    folder.write("boulder.tx", kTemplate);
    use("a.tmx", kTmx);
  }

  void use(const std::string& name, const std::string& content) {
    folder.write(name, content);
    level = name;
  }
  void use_ldtk() { use("a.ldtk", ldtk_project(fmt::format(R"("levels": [{}])", kLdtkLevel))); }

  [[nodiscard]] Scenario load(std::string_view grid, std::string_view rest = "") const {
    folder.write("s.yaml", fmt::format("ticks: 1\ngrid: {{file: {}, {}}}\n{}", level, grid, rest));
    return load_scenario(folder / "s.yaml");
  }
  /// With a blank between the rows.
  [[nodiscard]] std::string rows(std::string_view grid) const {
    const Map map = load(grid).setup.map;
    std::string text;
    for (std::size_t at = 0; at < map.cells.size(); at += map.width) {
      text += (at == 0 ? "" : " ") + map.cells.substr(at, map.width);
    }
    return text;
  }
  [[nodiscard]] std::string walls(std::string_view keys) const {
    return rows(fmt::format("cells: [{{{}, cell: '#'}}]", keys));
  }
  [[nodiscard]] std::string refusal(std::string_view grid = kAllWall, std::string_view rest = "") const {
    return message_of<InputError>([&] { return load(grid, rest); });
  }
  [[nodiscard]] std::string refusal_of(const std::string& name, const std::string& content) {
    use(name, content);
    return refusal();
  }
  [[nodiscard]] std::vector<std::string> warnings(std::string_view grid) const {
    std::vector<std::string> messages;
    for (const Mistake& warning : load(grid).warnings) {
      messages.push_back(warning.message);
    }
    return messages;
  }
  [[nodiscard]] Cell cell_called(std::string_view name, std::string_view grid = kAllWall) const {
    return load(grid, fmt::format("exits: ['{}']", name)).setup.exits.at(0);
  }
  [[nodiscard]] Area area_called(std::string_view name, std::string_view more = "") const {
    return load(fmt::format("{}, indoor: ['{}'], {}", kAllWall, name, more)).setup.map.indoor.at(0);
  }

  Folder folder;
  std::string level;
};

TEST_F(Levels, EachKeyOfARuleNarrowsItAlikeInXmlAndJson) {
  for (const auto& [name, content] : {std::pair{"a.tmx", kTmx}, {"a.TMJ", kTmj}, {"a.json", kTmj}}) {
    use(name, content);
    for (const auto& [keys, expected] : {std::pair{"layer: null", "###. #.## ##.."},
                                         {"layer: Ground", "###. ..## ...."},
                                         {"layer: Things", ".... #... ##.."},
                                         {"layer: Things/Props, class: house", ".... #... ...."},
                                         {"layer: Ground, tile: 2", ".#.. ..## ...."},
                                         {"tile: 2, tileset: town", ".#.. ...# ##.."},
                                         {"tile: [1, 0]", "#.#. .... ...."},
                                         {"class: rock", ".#.. ...# ##.."},
                                         {"property: solid", ".#.. ...# ##.."},
                                         {"property: solid, equals: False", "#... .... ...."},
                                         {"property: depth, equals: 2.0", "#... .... ...."},
                                         {"property: body.mass, equals: 7, layer: Props", ".... .... ##.."}}) {
      EXPECT_EQ(walls(keys), expected) << name << ": " << keys;
    }
  }
}

TEST_F(Levels, TheLastRuleWinsWhateverTheOrderOfTheLayers) {
  EXPECT_EQ(rows("cells: [{cell: '#'}, {layer: Ground, cell: ','}, {class: water, cell: .}]"),
            ".,,. #.,, ##..");
  EXPECT_EQ(rows("cells: [{layer: Ground, cell: ','}, {cell: '#'}]"), "###. #.## ##..");
  EXPECT_EQ(rows("unmatched: '#', legend: {w: {}}, cells: [{layer: Ground, cell: w}]"), "www# ##ww ####");
}

TEST_F(Levels, IncludedRulesServeAnotherLevelAndGiveWayToRows) {
  folder.write("rules.yaml", "grid: {file: other.tmx, cells: [{class: water, cell: '#'}]}");
  EXPECT_EQ(load("", "include: rules.yaml").setup.map.cells, "#...........");
  folder.write("s.yaml", "ticks: 1\ninclude: rules.yaml\ngrid: {rows: ['.,']}");
  EXPECT_EQ(load_scenario(folder / "s.yaml").setup.map.cells, ".,");
}

TEST_F(Levels, AMapReadsTheSameHoweverItWasSaved) {
  for (const std::string original : {kTmx, kTmj}) {
    for (const std::string& text :
         {replaced(original, "\n", "\r\n"), replaced(original, "\n", " \n\n"), "\uFEFF" + original,
          "\n" + original, utf16(original, false),
          replaced(original, "boulder.tx", original == kTmx ? ".\\boulder.tx" : "./boulder.tx")}) {
      use("a.tmx", text);
      EXPECT_EQ(rows(kAllWall), "###. #.## ##..") << text;
    }
  }
  use("a.tmx", replaced(replaced(kTmx, "Ground", "Pre\u0301"), "Gate", "Caf\u00e9"));
  EXPECT_EQ(cell_called("Cafe\u0301", "cells: [{layer: Pr\u00e9, cell: '#'}]"), (Cell{3, 2}));
}

TEST_F(Levels, EveryEncodingGivesTheSameCells) {
  std::minstd_rand random(3);
  std::vector<std::uint32_t> gids(35);
  std::string bytes;
  std::string elements;
  std::string expected;
  for (std::uint32_t& gid : gids) {
    const auto tile = static_cast<std::uint32_t>(random() % 4);
    gid = tile | static_cast<std::uint32_t>(random() % 16) << 28U;
    const std::string word = big_endian(gid);
    bytes.append(word.rbegin(), word.rend());
    elements += fmt::format(R"(<tile gid="{}"/>)", gid);
    expected += tile == 3 ? '#' : '.';
  }
  std::string zstd(ZSTD_compressBound(bytes.size()), '\0');
  zstd.resize(ZSTD_compress(zstd.data(), zstd.size(), bytes.data(), bytes.size(), 1));
  const auto check = [&](const std::string& text) {
    use("a.tmx", text);
    EXPECT_EQ(load("cells: [{tile: 2, cell: '#'}]").setup.map.cells, expected) << text;
  };
  const auto xml = [](const std::string& data) {
    return tmx_of(R"(width="7" height="5")", "<layer><data " + data + "</data></layer>");
  };
  check(xml(">" + elements));
  check(xml(fmt::format(R"(encoding="csv">{})", fmt::join(gids, ",\n"))));
  for (const auto& [name, packed] :
       {std::pair{"", bytes}, {"zlib", deflated(bytes)}, {"gzip", deflated(bytes, true)}, {"zstd", zstd}}) {
    const std::string start = fmt::format(R"(encoding="base64" compression="{}">)", name);
    check(xml(start + "\n " + base64_of(packed) + "\n "));
    check(
        fmt::format(R"({{"orientation": "orthogonal", "width": 7, "height": 5, "tilewidth": 8, "tileheight": 8,
      "tilesets": [{{"firstgid": 1, "source": "town.tsx"}}],
      "layers": [{{"type": "tilelayer", "encoding": "base64", "compression": "{}", "data": "{}"}}]}})",
                    name, base64_of(packed)));
    EXPECT_THAT(refusal_of("a.tmx", xml(start + base64_of(packed.substr(0, packed.size() - 5)))),
                HasSubstr("cut short"));
    EXPECT_THAT(refusal_of("a.tmx", replaced(xml(start + base64_of(packed)), R"(height="5")", R"(height="2")")),
                HasSubstr("more than the 14 tiles"));
  }
}

TEST_F(Levels, AnInfiniteMapIsCroppedToItsTilesAndItsObjectsMoveWithIt) {
  use("a.tmx", tmx_of(R"(infinite="1" width="99999" height="1")", R"(
    <layer name="A"><data encoding="csv"><chunk x="-4" y="-2" width="2" height="2">0,0,0,1</chunk></data></layer>
    <layer name="Empty"><data encoding="csv"/></layer>
    <layer name="B" offsetx="-9"><data encoding="csv"><chunk x="0" y="0" width="2" height="2">0,1,0,0</chunk></data></layer>
    <objectgroup><object name="Start" x="-15" y="5"/></objectgroup>)"));
  EXPECT_EQ(rows(kAllWall), "#... ...#");
  EXPECT_EQ(walls("layer: A"), "#... ....");
  EXPECT_EQ(cell_called("Start"), (Cell{1, 1}));
  EXPECT_THAT(refusal_of("a.tmx", tmx_of(R"(infinite="1")", "")), HasSubstr("has no tiles"));
}

TEST_F(Levels, AnInstanceOverridesItsTemplateAndATileObjectFollowsItsAlignment) {
  const auto place = [&](std::string_view object) {
    use("a.tmx",
        tmx_of(R"(width="4" height="2")", fmt::format("<objectgroup><object {}</objectgroup>", object)));
  };
  place(R"(template="boulder.tx" x="10" y="0" rotation="90" type="statue">
    <properties><property name="solid" value="false"/></properties></object>)");
  EXPECT_EQ(walls("class: statue"), ".#.. .#..");
  EXPECT_EQ(walls("class: rock"), ".... ....");
  EXPECT_EQ(walls("property: solid"), ".... ....");
  place(R"(template="boulder.tx" x="10" y="10" width="30" gid="2"/>)");
  EXPECT_EQ(walls("class: water"), ".### ....");
  folder.write("town.tsx", replaced(kTileset, "tilecount", R"(objectalignment="topright" tilecount)"));
  place(R"(gid="1" x="30" y="10"/>)");
  EXPECT_EQ(rows(kAllWall), ".... ..#.");
}

TEST_F(Levels, OldJsonKeepsItsClassesAndProperties) {
  use("a.json", R"({"orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 8, "tileheight": 8,
    "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "tiles": {"0": {"type": "rock"}},
                  "tileproperties": {"1": {"solid": true}}}],
    "layers": [{"type": "tilelayer", "data": [1, 2, 0]},
               {"type": "objectgroup", "objects": [{"x": 16, "width": 8, "height": 8, "properties": {"solid": true}}]}]})");
  EXPECT_EQ(walls("class: rock"), "#..");
  EXPECT_EQ(walls("property: solid"), ".##");
}

TEST_F(Levels, LdtkRulesMatchValuesEntitiesAndTiles) {
  use_ldtk();
  EXPECT_EQ(walls("layer: Solid"), "#..# #..# ....");
  EXPECT_EQ(walls("value: walls"), "#... #... ....");
  EXPECT_EQ(walls("layer: Solid, value: 2"), "...# ...# ....");
  EXPECT_EQ(walls("class: wet"), "...# ...# ....");
  EXPECT_EQ(walls("value: 3"), ".... .... ....");
  EXPECT_EQ(walls("class: Door"), ".... .... #.##");
  EXPECT_EQ(walls("class: shut"), ".... .... ..##");
  EXPECT_EQ(walls("property: locked"), ".... .... #...");
  // A rule that uses the finer layer makes the cells that fine.
  EXPECT_EQ(rows("cells: [{value: water, cell: ','}, {tile: 0, cell: '#'}, {class: Spikes, cell: '!'}]"),
            ".!....,, ..#...,, ......,, ......,, ........");
  EXPECT_THAT(refusal("cells: [{value: wals, cell: '#'}]"),
              AllOf(HasSubstr("no IntGrid value `wals`"), HasSubstr("IntGrid of `water`, `walls`, `3`")));
  EXPECT_THAT(refusal("cells: [{value: 0, cell: '#'}]"), HasSubstr("`grid.unmatched`"));
}

TEST_F(Levels, AnLdtkLevelIsChosenAmongWorldsAndFiles) {
  folder.write("a/cellar.ldtkl", replaced(kLdtkLevel, "1,0,0,2, 1", "0,0,0,2, 1"));
  use("a.ldtk", ldtk_project(fmt::format(R"("levels": [], "worlds": [{{"identifier": "Day", "levels": [{}]}},
    {{"identifier": "Night", "levels": [
      {{"identifier": "Cellar", "iid": "c-2", "layerInstances": null, "externalRelPath": "a/cellar.ldtkl"}},
      {{"identifier": "Attic", "externalRelPath": "a/attic.ldtkl"}}]}}])",
                                         kLdtkLevel)));
  const std::string rule = "cells: [{value: walls, cell: '#'}], level: ";
  EXPECT_EQ(rows(rule + "Day/Cellar"), "#... #... ....");
  EXPECT_EQ(rows(rule + "c-2"), ".... #... ....");
  EXPECT_THAT(load(rule + "Night/Cellar").files, testing::Contains(folder / "a/cellar.ldtkl"));
  EXPECT_THAT(refusal(rule + "Cellar"), testing::EndsWith("use one of `Day/Cellar`, `Night/Cellar`"));
  EXPECT_THAT(refusal(rule + "Hall"), AllOf(HasSubstr("no level `Hall`"), HasSubstr("`Night/Attic`")));
  EXPECT_THAT(refusal(rule + "null"), HasSubstr("has 3 levels; add `level`"));
  EXPECT_THAT(refusal(rule + "Attic"), HasSubstr("the level file `a/attic.ldtkl` is missing"));
  EXPECT_THAT(refusal(""),
              HasSubstr(R"(level: "Day/Cellar", cells: [{layer: "Solid", value: "walls", cell: "#"}])"));
}

TEST_F(Levels, DarkPixelsAreWallInEveryKindOfPng) {
  using namespace std::string_literals;
  const std::string palette = png_chunk("PLTE\xff\xff\xff\x20\x20\x20\0\0\0"s) + png_chunk("tRNS\xff\xff\0"s);
  for (const std::string& png :
       {png_row(3, 1, 0, "\xa0"), png_row(3, 8, 0, "\x80\x7f\xff"), png_row(3, 16, 0, "\xf0\0\x70\0\x90\0"s),
        png_row(3, 8, 2, "\0\xff\0\0\0\xff\xff\xff\xff"s), png_row(3, 8, 3, "\0\1\2"s, palette),
        png_row(3, 8, 4, "\0\0\0\xff\xff\xff"s), png_row(3, 8, 6, "\0\0\0\x7f\0\0\0\x80\xff\xff\xff\xff"s),
        png_row(3, 8, 0, "\x80\x7f\xff", png_chunk("gAMA" + big_endian(100'000)))}) {
    use("a.png", png);
    EXPECT_EQ(rows(""), ".#.");
  }
}

TEST_F(Levels, RulesMatchAPicturesColours) {
  using namespace std::string_literals;
  use("a.PNG", png_row(4, 8, 6, "\0\0\0\xff\x30\x60\xff\xff\xff\xff\xff\xff\x30\x60\xff\0"s));
  EXPECT_EQ(walls("colour: '#3060FF'"), ".#..");
  EXPECT_EQ(rows("cells: [{colour: '000000', cell: H}, {cell: '#'}, {colour: ffffff, cell: ','}]"), "##,.");
  EXPECT_THAT(load("cells: [{colour: '#3060fe', cell: '#'}]").warnings.at(0).message, HasSubstr("\"#3060ff\""));
  EXPECT_THAT(refusal("cells: [{colour: bluish, cell: '#'}]"), HasSubstr("six hex digits"));
  EXPECT_THAT(refusal("cells: [{layer: A, cell: '#'}]"), HasSubstr("a picture has no layers"));
}

TEST_F(Levels, ANameStandsWhereverACellOrAnAreaDoes) {
  const auto written = [&](std::string_view gate, std::string_view boulder, std::string_view in_room,
                           std::string_view on_map) {
    const std::string text = R"(
rooms: [{id: den, area: [2, 1, 3, 2], center: IN_ROOM, props: [{id: box, at: IN_ROOM, solid: false}]}, {id: b, area: AREA}]
doors: [{id: d, at: GATE}]
routes: [{id: r, points: [GATE, ON_MAP]}]
exits: [GATE]
links: [{id: l, from: GATE, to: ON_MAP, time: 1s}]
npcs: [{id: 1, at: GATE, home: ON_MAP, order: {do: patrol, points: [ON_MAP, GATE]}}, {id: 2, count: 2, area: AREA}]
bugs: [{id: 1, at: ON_MAP}]
commands: [{do: set_cell, area: AREA, cell: ','}, {do: add_prop, room: den, prop: cup, at: IN_ROOM}]
expect: [{npc: 1, near: GATE}, {npc: 1, pos: GATE}, {bug: 1, cell: GATE}])";
    return to_yaml(
        load("cells: [{class: water, cell: '#'}]",
             replaced(replaced(replaced(replaced(text, "GATE", gate), "AREA", boulder), "IN_ROOM", in_room),
                      "ON_MAP", on_map)));
  };
  EXPECT_EQ(written("Gate", "Boulder", "Gate", "Boulder"),
            written("[3, 2]", "[0, 2, 1, 2]", "[1, 1]", "[1, 2]"));

  Scenario scenario = load(kAllWall);
  Names names;
  names.unify(scenario);
  EXPECT_EQ(std::get<Teleport>(names.read_command("{do: teleport, npc: 1, to: Gate}", "")).to,
            centre_of({3, 2}));
}

TEST_F(Levels, APlaceIsACellThatItsShapeCoversAndGrowsWithTheScale) {
  EXPECT_EQ(cell_called("Hut"), (Cell{0, 1})) << "the middle of its box is in a cell that it does not cover";
  EXPECT_EQ(area_called("Gate"), (Area{3, 2, 3, 2}));
  EXPECT_EQ(area_called("Boulder", "scale: 3"), (Area{0, 6, 5, 8}));
  EXPECT_EQ(cell_called("Gate", "cells: [{cell: '#'}], scale: 3"), (Cell{10, 7}));
  use_ldtk();
  const std::string rule = "cells: [{layer: Solid, cell: '#'}]";
  EXPECT_EQ(cell_called("Player", rule), (Cell{1, 1}));
  EXPECT_EQ(cell_called("Back", rule), (Cell{2, 2}));
  EXPECT_EQ(cell_called("Door#d-2", rule), (Cell{0, 2}));
}

TEST_F(Levels, AnAmbiguousOrUnknownNameListsTheCandidates) {
  use("a.tmx", replaced(kTmx, "<imagelayer",
                        R"(<objectgroup name="Top"><object id="9" name="Gate"/></objectgroup><imagelayer)"));
  EXPECT_THAT(refusal(kAllWall, "exits: [Gate]"),
              AllOf(HasSubstr("s.yaml:3:9: `Gate` is ambiguous"),
                    HasSubstr("`Gate#2` at [3, 2] on `Things/Props`, `Gate#9` at [0, 0] on `Top`")));
  EXPECT_EQ(cell_called("Gate#9"), (Cell{0, 0}));
  EXPECT_EQ(cell_called("Things/Gate"), (Cell{3, 2}));
  EXPECT_THAT(refusal(kAllWall, "exits: [hut]"), HasSubstr("no place called `hut`; did you mean `Hut`?"));
}

TEST_F(Levels, AMistakeInTheRulesSaysWhatTheLevelHas) {
  const auto layers = AllOf(HasSubstr("`Ground` (tiles), `Things/Props` (objects), `Sky` (an image)"),
                            HasSubstr(R"(cells: [{layer: "Ground", cell: "#"}])"));
  EXPECT_THAT(refusal(""), layers);
  EXPECT_THAT(refusal("cells: []"), layers);
  EXPECT_THAT(refusal("cells: [{layer: ground, cell: '#'}]"),
              AllOf(layers, HasSubstr("did you mean `Ground`?")));
  EXPECT_THAT(message_of<InputError>([&] { return load_scenario(folder / "a.tmx"); }), layers);
  for (const auto& [grid, message] : {std::pair{"cells: [{layer: Sky, cell: '#'}]", "`Sky` is an image layer"},
                                      {"cells: [{value: 1, cell: '#'}]", "no IntGrid value"},
                                      {"cells: [{colour: '#000000', cell: '#'}]", "is for a PNG picture"},
                                      {"cells: [{equals: 1, cell: '#'}]", "add `property`"},
                                      {"cells: [{cell: w}]", "unknown map character `w`"},
                                      {"cells: [{layer: Ground}]", "`cell` is missing"},
                                      {"cells: [{cell: '#'}], level: One", "levels of an LDtk project"}}) {
    EXPECT_THAT(refusal(grid), HasSubstr(message));
  }
  EXPECT_THAT(load("cells: [{class: rok, cell: '#'}]").warnings.at(0).message,
              HasSubstr("the classes are `house`, `rock`, `water`"));
  EXPECT_THAT(load(kAllWall).warnings.at(0).message,
              HasSubstr("1 object that no cell's centre is in, such as `Gate#2`"));
  use("a.map", "type octile\nheight 1\nwidth 1\nmap\n.\n");
  EXPECT_THAT(refusal(), HasSubstr("`cells` is for a `file` from Tiled"));
}

TEST_F(Levels, CheckDoesNotBlameTheNamesForALevelThatItCouldNotRead) {
  for (const char* const grid :
       {"file: b.tmx", "file: a.tmx, cells: [{layer: 1, cell: '#'}]", "file: a.tmx, cells: [7]"}) {
    folder.write("s.yaml",
                 fmt::format("ticks: 1\ngrid: {{{}, indoor: [Hut]}}\nnpcs: [{{id: 1, at: Gate}}]", grid));
    EXPECT_EQ(check_file(folder / "s.yaml").mistakes.size(), 1U) << grid;
  }
}

TEST_F(Levels, WhatCannotBeUsedIsRefusedByName) {
  for (const auto& [old, fresh, message] :
       {std::tuple{"orthogonal", "hexagonal", "a.tmx:2:1: this map is `hexagonal`"},
        {"orthogonal", "isometric", "`isometric`"},
        {"town.tsx", "Town.tsx", "a.tmx:3:2: the tileset `Town.tsx` is missing; did you mean `town.tsx`?"},
        {"town.tsx", "boulder.tx", "this is not a tileset"},
        {"boulder.tx", "rock.tx", "the template `rock.tx` is missing"},
        {"boulder.tx", "a.tmx", "this is not a template"},
        {R"(firstgid="1")", R"(firstgid="4")", "the tileset of tile 2 is missing"},
        {R"("csv")", R"("hex")", "the encoding `hex`"},
        {R"("csv">)", R"("base64" compression="lz4">AAAA</data><data>)", "the compression `lz4`"},
        {"2,3,1", "2,x,1", "`x` in the layer's data"},
        {R"(x="22")", R"(x="nan")", "`x` must be a number"},
        {"0,0 20,0", "0,0 20", "must be pairs of numbers"},
        {"</group>", "</grope>", "not valid XML"}}) {
    EXPECT_THAT(refusal_of("a.tmx", replaced(kTmx, old, fresh)), HasSubstr(message));
  }
  EXPECT_THAT(refusal_of("a.tmj", replaced(kTmj, "2,3,1,0,", "")),
              HasSubstr("in layers `Ground`: the layer's data is cut"));
  EXPECT_THAT(refusal_of("a.json", "{}"), HasSubstr("neither a Tiled map nor an LDtk project"));
  EXPECT_THAT(refusal_of("a.ldtkl", kLdtkLevel), HasSubstr("name the `.ldtk` file"));
  EXPECT_THAT(refusal_of("a.jpg", "x"), HasSubstr("only PNG"));
  EXPECT_THAT(refusal_of("a.png", "GIF89a"), HasSubstr("not a PNG"));
}

TEST_F(Levels, AnOldLdtkEntityHasTheTagsOfItsDefinition) {
  use("a.ldtk", kOldLdtk);
  EXPECT_EQ(walls("class: solid"), "#.#");
}

TEST_F(Levels, AnLdtkEntityWithoutAnIidIsNumbered) {
  use("a.ldtk", kOldLdtk);
  EXPECT_THAT(refusal(kAllWall, "exits: [Crate]"),
              HasSubstr("`Crate#1` at [0, 0] on `Low`, `Crate#3` at [2, 0]"));
  EXPECT_EQ(cell_called("Crate#1"), (Cell{0, 0}));
  EXPECT_EQ(cell_called("Crate#3"), (Cell{2, 0}));
}

TEST_F(Levels, WithNoRulesUnmatchedIsOnlyForTransparentPixels) {
  using namespace std::string_literals;
  use("a.png", png_row(3, 8, 4, "\0\xff\xff\xff\xff\0"s));
  EXPECT_EQ(rows("unmatched: '#'"), "#.#");
  EXPECT_THAT(warnings("unmatched: '#'"), IsEmpty());
  use("a.png", png_row(2, 8, 0, "\0\xff"s));
  EXPECT_EQ(rows("unmatched: '#'"), "#.");
  EXPECT_THAT(warnings("unmatched: '#'"), ElementsAre(HasSubstr("`unmatched` changes nothing")));
  EXPECT_EQ(rows("unmatched: '#', cells: [{colour: '000000', cell: .}]"), ".#");
}

TEST_F(Levels, CheckTellsTheFilesOfAnEditorFromScenarios) {
  for (const auto& [name, content, message] :
       {std::tuple<const char*, std::string, const char*>{
            "a.json", replaced(kTmj, R"("infinite")", R"("version": "1.10", "infinite")"),
            "Its layers are `Ground`"},
        {"b.json", kOldLdtk, "Its layers are `Low`"},
        {"a.ldtkl", kLdtkLevel, "name the `.ldtk` file"},
        {"a.world", R"({"maps": [], "type": "world"})", "name one of its maps"},
        {"b.tsx", kTileset, "name the map that uses it"}}) {
    folder.write(name, content);
    EXPECT_THAT(check_file(folder / name).mistakes,
                ElementsAre(testing::Field(&Mistake::message, HasSubstr(message))))
        << name;
  }
  for (const char* const text :
       {R"({"ticks": 1, "grid": {"size": [2, 2]}})", "{ticks: 1, grid: {size: [2, 2]}}"}) {
    folder.write("s.json", text);
    EXPECT_THAT(check_file(folder / "s.json").mistakes, IsEmpty()) << text;
  }
}

TEST_F(Levels, AFinerLayerThatNoRuleNamesGivesAWarning) {
  use_ldtk();
  EXPECT_THAT(warnings("cells: [{value: walls, cell: '#'}, {class: Spikes, cell: '#'}]"),
              ElementsAre(AllOf(HasSubstr("8 x 5 cells of 8 pixels"), HasSubstr("the finer layer `Decor`"))));
  EXPECT_THAT(warnings("cells: [{value: walls, cell: '#'}]"), IsEmpty());
  const std::string pinned = "cells: [{value: walls, cell: '#'}, {layer: Decor, class: Spikes, cell: '#'}]";
  EXPECT_THAT(warnings(pinned), IsEmpty());
  use("a.ldtk", replaced(folder.read("a.ldtk"), R"("t": 4)", R"("t": 0)"));
  EXPECT_EQ(load(pinned).setup.map.width, 8) << "though the rule now matches no tile";
}

TEST_F(Levels, AMissingTilesetIsRefusedOnlyIfATileIsFromIt) {
  const auto map = [](std::string_view source, int tile, std::string_view more = "") {
    return tmx_of(
        R"(width="2" height="1")",
        fmt::format(R"(<tileset firstgid="100" source="{}"/><layer><data encoding="csv">1,{}</data></layer>{})",
                    source, tile, more));
  };
  use("a.tmx", map("art/flowers.tsx", 0));
  EXPECT_EQ(rows(kAllWall), "#.");
  use("a.tmx", map(":/automap-tiles.tsx", 101));
  EXPECT_EQ(walls("tileset: automap-tiles"), ".#");
  for (const std::string& text :
       {map("art/flowers.tsx", 100),
        map("art/flowers.tsx", 0, R"(<objectgroup><object gid="100"/></objectgroup>)")}) {
    EXPECT_THAT(refusal_of("a.tmx", text), HasSubstr("the tileset `art/flowers.tsx` is missing"));
  }
}

TEST_F(Levels, AnEmptyKeyOrAnIdleTileInAListGivesAWarning) {
  EXPECT_THAT(warnings("cells: [{layer: Ground, class: , cell: '#'}]"),
              ElementsAre(HasSubstr("`class` has no value")));
  EXPECT_THAT(warnings("cells: [{tile: [2, 77], cell: '#'}]"),
              ElementsAre(HasSubstr("nothing in the level matches `77`; the tiles drawn are `0`, `1`, `2`")));
  EXPECT_THAT(warnings("cells: [{layer: Props, tile: [1, 2], cell: '#'}]"),
              ElementsAre(HasSubstr("matches `1`;")));
  EXPECT_THAT(warnings("cells: [{tile: [1, 2], cell: '#'}]"), IsEmpty());
}

TEST_F(Levels, ALayersOwnTraitsAreNotMatchedAndAnArrayIsMatchedWhole) {
  use("a.tmx", tmx_of(R"(width="1" height="1")", R"(<layer class="wall">
    <properties><property name="collides" value="true"/></properties><data encoding="csv">1</data></layer>)"));
  EXPECT_EQ(walls("class: wall"), ".");
  EXPECT_EQ(walls("property: collides"), ".");
  use("a.ldtk", kOldLdtk);
  EXPECT_EQ(walls("property: k, equals: 'A,B'"), ".#.");
  EXPECT_THAT(warnings("cells: [{property: k, equals: B, cell: '#'}]"), ElementsAre(HasSubstr("`k: A,B`")));
}

TEST_F(Levels, AFileOfAnotherKindIsNotSuggestedForATileset) {
  EXPECT_THAT(refusal_of("a.tmx", replaced(kTmx, "town.tsx", "a.tsx")),
              testing::EndsWith("`a.tsx` is missing; a name is relative to the file that gives it"));
}

TEST_F(Levels, AnIntGridWithMinusOneForEmptySaysToSaveAgain) {
  use_ldtk();
  EXPECT_THAT(refusal_of("a.ldtk", replaced(folder.read("a.ldtk"), "[1,0,0,2,", "[0,-1,-1,1,")),
              HasSubstr("save the project again"));
}

TEST_F(Levels, AFileThatIsCutAnywhereSaysSo) {
  for (const auto& [name, content] : {std::pair<const char*, std::string>{"a.tmx", kTmx},
                                      {"a.tmj", kTmj},
                                      {"a.png", png_row(3, 8, 0, "abc")}}) {
    for (std::size_t size = 5; size + 1 < content.size(); size += 7) {
      ASSERT_THAT(refusal_of(name, content.substr(0, size)), HasSubstr("cut short")) << name << ' ' << size;
    }
  }
}

TEST_F(Levels, ASmallFileCannotAskForUnboundedWork) {
  const auto repeated = [](std::string_view part, int count) {
    std::string text;
    for (int i = 0; i < count; ++i) {
      text += part;
    }
    return text;
  };
  const std::string large = R"(width="8192" height="8192")";
  for (const std::string& text :
       {tmx_of(R"(width="16385" height="1")", ""), tmx_of(R"(width="16384" height="16384")", ""),
        tmx_of(large, repeated(R"(<layer><data encoding="base64" compression="zlib">AAAA</data></layer>)", 5)),
        tmx_of(large,
               "<objectgroup>" + repeated(R"(<object width="1e6" height="1e6"/>)", 40) + "</objectgroup>"),
        tmx_of(large, repeated("<group>", 40) + repeated("</group>", 40)),
        tmx_of(large, repeated("<group/>", 5000)),
        tmx_of(R"(infinite="1")", R"(<layer><data encoding="csv"><chunk width="1" height="1">1</chunk>
          <chunk x="2000000000" width="1" height="1">1</chunk></data></layer>)"),
        repeated(R"({"a":)", 100)}) {
    EXPECT_THAT(refusal_of("a.tmx", text), HasSubstr("over the limit")) << text.substr(0, 200);
  }
  EXPECT_THAT(refusal_of("a.png", png_row(2'000'000'000, 8, 0, "")), HasSubstr("over the limit"));
}

}  // namespace
}  // namespace navsim::test
