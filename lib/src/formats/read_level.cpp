#include "formats/read_level.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "formats/levels/advice.hpp"
#include "formats/levels/ldtk.hpp"
#include "formats/levels/paint.hpp"
#include "formats/levels/places.hpp"
#include "formats/levels/png.hpp"
#include "formats/levels/tiled.hpp"
#include "formats/reader.hpp"
#include "formats/text.hpp"

namespace navsim {
namespace {

struct LevelExtension {
  std::string_view extension;
  std::string_view refusal{};  ///< Empty if navsim reads it.
};

constexpr std::string_view kIsTileset = "this is a Tiled tileset; name the map that uses it";
constexpr std::string_view kIsTemplate = "this is a Tiled template; name the map that uses it";
constexpr std::string_view kIsOtherPicture = "navsim reads only PNG pictures; export this one as PNG";

constexpr std::array kLevelExtensions = std::to_array<LevelExtension>(
    {{".tmx"},
     {".tmj"},
     {".json"},
     {".ldtk"},
     {".png"},
     {".tsx", kIsTileset},
     {".tsj", kIsTileset},
     {".tx", kIsTemplate},
     {".tj", kIsTemplate},
     {".world", "this is a Tiled world; name one of its maps"},
     {".ldtkl",
      "this is one level of an LDtk project; name the `.ldtk` file, and choose the level with `level`"},
     {".jpg", kIsOtherPicture},
     {".jpeg", kIsOtherPicture},
     {".gif", kIsOtherPicture},
     {".bmp", kIsOtherPicture},
     {".webp", kIsOtherPicture}});

std::string extension_of(const std::filesystem::path& file) { return lower_case(file.extension().string()); }

void check_level_extension(const std::filesystem::path& file) {
  for (const auto& [extension, refusal] : kLevelExtensions) {
    if (extension == extension_of(file) && !refusal.empty()) {
      fail_in(file, refusal);
    }
  }
}

/// The one that `grid.level` names. Without that key there must be only one, unless `any_will_do`.
const levels::LdtkEntry& choose_level(const std::vector<levels::LdtkEntry>& all, std::optional<Node> grid,
                                      bool any_will_do) {
  const std::optional<Node> given = grid ? grid->find("level") : std::nullopt;
  const std::string name = given ? composed(given->text()) : "";
  std::vector<const levels::LdtkEntry*> found;
  for (const levels::LdtkEntry& entry : all) {
    if (!given || entry.is_called(name)) {
      found.push_back(&entry);
    }
  }
  if (found.size() == 1 || (!given && any_will_do)) {
    return *found.front();
  }
  const std::string choices = levels::listed(found.empty() ? all.size() : found.size(), [&](std::size_t i) {
    return shown((found.empty() ? all[i] : *found[i]).full_name(), levels::kLongestName);
  });
  if (!given) {
    grid->find_nearest("file").fail(
        fmt::format("the project has {} levels; add `level` to `grid`, with one of {}", all.size(), choices));
  }
  given->fail(fmt::format("the project has {} level {}; use one of {}", found.empty() ? "no" : "more than one",
                          shown(name), choices));
}

void refuse_level_key(std::optional<Node> grid) {
  if (const std::optional<Node> level = grid ? grid->find("level") : std::nullopt) {
    level->fail("`level` chooses among the levels of an LDtk project, and this file is not one; remove it");
  }
}

levels::Level open_level(const std::filesystem::path& file, std::optional<Node> grid, bool any_will_do) {
  std::set<std::filesystem::path> unused;
  levels::LevelFiles files(grid ? grid->document().named : unused);
  const levels::Element root = files.open(file);
  if (!levels::is_ldtk(root)) {
    refuse_level_key(grid);
    return levels::read_tiled(files, root);
  }
  const std::vector<levels::LdtkEntry> entries = levels::ldtk_levels(root);
  const levels::LdtkEntry& entry = choose_level(entries, grid, any_will_do);
  levels::Level level = levels::read_ldtk(files, root, entry);
  level.name = entries.size() > 1 ? entry.full_name() : "";
  return level;
}

/// A key with no value counts as left out, which widens the rule.
void warn_of_empty_keys(Node rule) {
  for (const std::string_view key :
       spellings("layer", "tile", "tileset", "value", "class", "property", "equals", "colour")) {
    if (const std::optional<Node> given = rule.find_even_null(key); given && given->is_omitted()) {
      rule.warn(
          fmt::format("`{}` has no value, so it does not narrow this rule; give it one, or remove it", key));
    }
  }
}

/// The rules with their names in the form that a level's have. Reports the mistakes that need no level to find.
std::vector<levels::Rule> prepared_rules(Node grid, const GridKeys& keys) {
  const Node list = grid.find_nearest("cells");
  if (keys.cells.size() > levels::kMaxRules) {
    list.fail(fmt::format("`cells` is over the limit of {} rules; one rule's `tile` may be a list",
                          levels::kMaxRules));
  }
  std::string symbols(kBuiltInCells);
  std::ranges::transform(keys.legend, std::back_inserter(symbols), &Terrain::symbol);
  const auto check_symbol = [&](char symbol, Node node) {
    if (symbols.find(symbol) == std::string::npos) {
      node.report(fmt::format("unknown map character {}; use one of {}, or add an ASCII one to `legend`",
                              shown({&symbol, 1}), shown(symbols)));
      grid.poison("grid");
    }
  };
  check_symbol(keys.unmatched, grid.find_nearest("unmatched"));
  std::vector<levels::Rule> rules = keys.cells;
  for (std::size_t i = 0; i < rules.size(); ++i) {
    levels::Rule& rule = rules[i];
    check_symbol(rule.cell, list.item(i).find_nearest("cell"));
    warn_of_empty_keys(list.item(i));
    if (rule.equals && !rule.property) {
      list.item(i).find_nearest("equals").report("`equals` is the value of a property; add `property`");
      grid.poison("grid");
    }
    for (auto* const name :
         {&rule.layer, &rule.tileset, &rule.value, &rule.class_name, &rule.property, &rule.equals}) {
      *name = *name ? std::optional(composed(**name)) : std::nullopt;
    }
  }
  return rules;
}

bool has_room_for_warnings(Node node) { return node.document().warnings.size() < kMaxWarnings; }

void warn_of_idle_rule(Node node, const levels::Rule& rule, const levels::RuleUse& use,
                       const levels::Level& level) {
  if (!use.has_matched && rule.asks_for_traits()) {
    node.warn("this rule matches nothing in the level" + levels::describe_choices(rule, level));
  } else if (const std::string idle = levels::idle_tiles(rule, level); !idle.empty()) {
    node.warn(fmt::format("in this rule's `tile`, nothing in the level matches {}{}", idle,
                          levels::describe_choices(rule, level)));
  }
  if (const levels::Object* const first = use.first_empty) {
    node.warn(fmt::format(
        "this rule matches {} object{} that no cell's centre is in, such as {}. A point, a line, or a shape "
        "that "
        "is thin or off the map changes no cell",
        use.empty_objects, use.empty_objects == 1 ? "" : "s", shown(first->name + '#' + first->id)));
  }
}

Map read_layers(Node grid, const GridKeys& keys, const std::filesystem::path& file) {
  const std::vector<levels::Rule> rules = prepared_rules(grid, keys);
  const levels::Level level = open_level(file, grid, rules.empty());
  if (rules.empty()) {
    grid.find_nearest("file").fail("`grid` needs `cells`: rules that say what in this level is wall. " +
                                   levels::describe_layers(level));
  }
  const Node list = grid.find_nearest("cells");
  for (std::size_t i = 0; i < rules.size(); ++i) {
    if (const std::string fault = levels::find_fault(rules[i], level); !fault.empty()) {
      list.item(i).report(fault);
      grid.poison("grid");
    }
  }
  levels::Painting painting = levels::paint(level, rules, keys.unmatched, file);
  if (const levels::Layer* const layer = painting.refining_layer) {
    list.warn(fmt::format(
        "the map has {} x {} cells of {} pixels only because a rule matches tiles on the finer layer {}. "
        "To pin the size, name that layer with `layer` in a rule, or give the rules a `layer` that leaves it "
        "out",
        painting.raster.x.count, painting.raster.y.count, layer->tile_size.x,
        shown(levels::path_text(layer->path))));
  }
  for (std::size_t i = 0; i < rules.size() && has_room_for_warnings(grid); ++i) {
    if (!list.item(i).is_faulty()) {
      warn_of_idle_rule(list.item(i), rules[i], painting.uses[i], level);
    }
  }
  grid.document().places = std::make_shared<const levels::Places>(level, painting.raster, keys.scale, file);
  return {
      .width = painting.raster.x.count, .height = painting.raster.y.count, .cells = std::move(painting.cells)};
}

void warn_of_idle_unmatched(Node grid, const GridKeys& keys, const levels::Picture& picture) {
  if (keys.cells.empty() && keys.unmatched != '.' &&
      std::ranges::all_of(picture.pixels, &levels::Pixel::is_drawn)) {
    grid.find_nearest("unmatched")
        .warn(
            "`unmatched` changes nothing: with no `cells` it is only for transparent pixels, and the picture "
            "has none. " +
            levels::describe_colours(picture));
  }
}

Map read_picture(Node grid, const GridKeys& keys, const std::filesystem::path& file) {
  refuse_level_key(grid);
  const std::vector<levels::Rule> rules = prepared_rules(grid, keys);
  const levels::Picture picture = levels::read_png(file);
  const Node list = grid.find_nearest("cells");
  struct ColourUse {
    std::size_t rule = 0;  ///< The last that has the colour.
    bool is_seen = false;
  };
  std::map<std::uint32_t, ColourUse> colours;
  std::optional<std::size_t> for_any;  // The last rule that has no colour.
  for (std::size_t i = 0; i < rules.size(); ++i) {
    if (rules[i].layer || rules[i].value || rules[i].asks_for_traits()) {
      list.item(i).fail("a picture has no layers or tiles, so a rule takes only `colour` and `cell`. " +
                        levels::describe_colours(picture));
    }
    if (rules[i].colour) {
      colours[read_colour(list.item(i).find_nearest("colour"))].rule = i;
    } else {
      for_any = i;
    }
  }
  const auto cell_for = [&](levels::Pixel pixel) {
    if (rules.empty()) {
      return pixel.is_dark() ? '#' : '.';
    }
    std::optional<std::size_t> winner = for_any;
    if (const auto found = colours.find(pixel.colour()); found != colours.end()) {
      found->second.is_seen = true;
      winner = std::max(found->second.rule, for_any.value_or(0));
    }
    return winner ? rules[*winner].cell : keys.unmatched;
  };
  Map map{.width = picture.width, .height = picture.height};
  map.cells.reserve(picture.pixels.size());
  for (const levels::Pixel pixel : picture.pixels) {
    map.cells += pixel.is_drawn() ? cell_for(pixel) : keys.unmatched;
  }
  warn_of_idle_unmatched(grid, keys, picture);
  std::string present;
  for (const auto& [colour, use] : colours) {
    if (!use.is_seen) {
      present = present.empty() ? levels::describe_colours(picture) : present;
      list.item(use.rule).warn(fmt::format("the picture has no pixel of \"#{:06x}\". {}", colour, present));
    }
  }
  return map;
}

/// A scenario may be called `.json` too, so only the content tells.
bool is_json_level(const std::filesystem::path& file) {
  if (std::error_code ignored;
      extension_of(file) != ".json" || !std::filesystem::is_regular_file(file, ignored)) {
    return false;
  }
  try {
    std::set<std::filesystem::path> unused;
    levels::LevelFiles files(unused);
    const levels::Element root = files.open(file);
    return !root.has("ticks") &&
           (root.has("jsonVersion") || (root.has("orientation") && root.has("tilewidth")));
  } catch (const InputError&) {
    return false;  // The reader of scenarios says what is wrong with it.
  }
}

}  // namespace

bool is_level_file(const std::filesystem::path& file) {
  return std::ranges::count(kLevelExtensions, extension_of(file), &LevelExtension::extension) != 0;
}

Map read_level(Node grid, const GridKeys& keys, const std::filesystem::path& file) {
  check_level_extension(file);
  return extension_of(file) == ".png" ? read_picture(grid, keys, file) : read_layers(grid, keys, file);
}

void refuse_level_as_scenario(const std::filesystem::path& file) {
  check_level_extension(file);
  if (std::ranges::count(spellings(".tmx", ".tmj", ".ldtk", ".png"), extension_of(file)) == 0 &&
      !is_json_level(file)) {
    return;
  }
  std::string message = "this is a level and not a scenario; write one that has `ticks` and `grid: {file: ";
  append_quoted(message, file.filename().string());
  message += "}`";
  if (extension_of(file) != ".png") {
    message += ", with rules in `grid.cells`. " + levels::describe_layers(open_level(file, std::nullopt, true));
  }
  fail_in(file, message);
}

}  // namespace navsim
