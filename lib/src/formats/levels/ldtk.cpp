#include "formats/levels/ldtk.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <navsim/scenario.hpp>

#include "formats/levels/tile_data.hpp"
#include "formats/text.hpp"

namespace navsim::levels {
namespace {

constexpr std::int64_t kLargestInt = std::numeric_limits<std::int32_t>::max();

/// LDtk numbers its definitions, and instances refer to them by that number.
using Definitions = std::map<std::string_view, Element>;

Definitions by_uid(const std::vector<Element>& list) {
  Definitions definitions;
  for (const Element definition : list) {
    definitions.emplace(definition.text("uid"), definition);
  }
  return definitions;
}

/// An element that does not exist, if there is no such definition.
Element definition_of(const Definitions& definitions, std::string_view uid) {
  const auto found = definitions.find(uid);
  return found == definitions.end() ? Element() : found->second;
}

/// The items of a list of identifiers or of numbers.
std::vector<std::string_view> items_of(std::string_view list) {
  std::vector<std::string_view> items;
  while (!list.empty()) {
    items.push_back(list.substr(0, list.find(',')));
    list.remove_prefix(std::min(list.size(), items.back().size() + 1));
  }
  return items;
}

class LdtkReader {
 public:
  LdtkReader(LevelFiles& files, Element project)
      : files_(&files),
        layer_definitions_(by_uid(project.child("defs").children("layers"))),
        entity_definitions_(by_uid(project.child("defs").children("entities"))),
        tileset_definitions_(by_uid(project.child("defs").children("tilesets"))) {}

  Layer read_layer(Element instance) {
    files_->add_layer(instance);
    const auto grid = static_cast<double>(instance.whole("__gridSize", 1, kLargestInt));
    const Pixels offset{instance.number("__pxTotalOffsetX", 0), instance.number("__pxTotalOffsetY", 0)};
    Layer layer{.path = {instance.name("__identifier")}, .tile_size = {grid, grid}};
    const std::string_view type = instance.text("__type");
    if (type == "IntGrid") {
      layer.kind = LayerKind::kIntGrid;
      add_values(layer, instance, offset);
    } else if (type == "Entities") {
      layer.kind = LayerKind::kObjects;
      for (const Element entity : instance.children("entityInstances")) {
        layer.objects.push_back(read_entity(entity, offset, grid));
      }
    } else if (type == "Tiles" || type == "AutoLayer") {
      add_tiles(layer, instance, instance.children(type == "Tiles" ? "gridTiles" : "autoLayerTiles"), offset);
    } else {
      instance.fail(fmt::format("navsim does not know the type of layer {}", shown(type)));
    }
    return layer;
  }

 private:
  /// The tiles that rules paint on an IntGrid layer are only its art, and are left out.
  void add_values(Layer& layer, Element instance, Pixels offset) {
    if (!instance.has("intGridCsv")) {
      instance.fail("the layer has no `intGridCsv`; save the project with LDtk 0.8 or later");
    }
    if (const std::string_view csv = instance.text("intGridCsv"); csv.starts_with("-1,") ||
                                                                  csv.ends_with(",-1") || csv == "-1" ||
                                                                  csv.find(",-1,") != std::string_view::npos) {
      instance.fail(
          "the layer has -1 for an empty cell, where LDtk now writes 0; save the project again with a current "
          "LDtk");
    }
    const Element definition = definition_of(layer_definitions_, instance.text("layerDefUid"));
    const Definitions groups = by_uid(definition.children("intGridValuesGroups"));
    Element described;
    PaletteIndex index(layer, [&](std::uint32_t value) {
      files_->add_thing(instance);
      Traits traits{.value = static_cast<std::int32_t>(value), .value_name = described.name("identifier")};
      if (const Element group = definition_of(groups, described.text("groupUid")); group.has("identifier")) {
        traits.classes.push_back(group.name("identifier"));
      }
      return std::make_shared<const Traits>(std::move(traits));
    });
    // The palette gets every defined value, so that a rule may name one that this level does not use.
    std::int64_t position = 0;
    for (const Element value : definition.children("intGridValues")) {
      described = value;
      index(static_cast<std::uint32_t>(value.whole("value", 1, kLargestInt, ++position)));
    }
    described = {};
    Chunk chunk{.corner = offset,
                .width = static_cast<std::int32_t>(instance.whole("__cWid", 1, kLargestInt)),
                .height = static_cast<std::int32_t>(instance.whole("__cHei", 1, kLargestInt))};
    check_size(instance.file(), chunk.width, chunk.height);
    const std::int64_t count = std::int64_t{chunk.width} * chunk.height;
    files_->add_tiles(instance, count);
    chunk.tiles = decode_csv(instance, instance.text("intGridCsv"), count);
    for (std::uint32_t& tile : chunk.tiles) {
      tile = index(tile);
    }
    layer.chunks.push_back(std::move(chunk));
  }

  /// The enum values that a tileset tags its tiles with, by tile.
  const std::map<std::uint64_t, std::vector<std::string>>& tags_of(Element tileset) {
    const auto [tags, is_new] = tags_.try_emplace(tileset.text("uid"));
    for (const Element tag : is_new ? tileset.children("enumTags") : std::vector<Element>()) {
      for (const std::string_view id : items_of(tag.text("tileIds"))) {
        files_->add_thing(tag);
        tags->second[parse_unsigned(id).value_or(kLargestInt + 1)].push_back(tag.name("enumValueId"));
      }
    }
    return tags->second;
  }

  /// Tiles may be stacked, and may lie off the grid, so each is a chunk of its own.
  void add_tiles(Layer& layer, Element instance, const std::vector<Element>& tiles, Pixels offset) {
    const Element tileset = definition_of(tileset_definitions_, instance.text("__tilesetDefUid"));
    const auto& tags = tags_of(tileset);
    const std::string name = tileset.name("identifier");
    PaletteIndex index(layer, [&](std::uint32_t number) {
      files_->add_thing(instance);
      Traits traits{.tileset = name, .tile = static_cast<std::int32_t>(number - 1)};
      if (const auto tagged = tags.find(number - 1); tagged != tags.end()) {
        std::ranges::for_each(tagged->second, [&](const std::string& /*tag*/) { files_->add_thing(instance); });
        traits.classes = tagged->second;
      }
      return std::make_shared<const Traits>(std::move(traits));
    });
    for (const Element tile : tiles) {
      const Pixels at = tile.point("px");
      layer.chunks.push_back(
          {.corner = {offset.x + at.x, offset.y + at.y},
           .tiles = {index(static_cast<std::uint32_t>(tile.whole("t", 0, kLargestInt) + 1))}});
    }
  }

  Object read_entity(Element entity, Pixels offset, double grid) {
    files_->add_thing(entity);
    const Pixels at = entity.point("px");
    const Pixels pivot = entity.point("__pivot", Pixels{});
    const Pixels size{entity.number("width", grid), entity.number("height", grid)};
    // The editor's own cell for it: a tall figure that stands on its pivot is in the cell of its feet.
    const Pixels cell = entity.point("__grid", Pixels{std::floor(at.x / grid), std::floor(at.y / grid)});
    Traits traits{.classes = {entity.name("__identifier")}};
    // Before LDtk 1.0, only the definition has the tags, and an entity has no iid.
    const std::string tags = entity.has("__tags")
                                 ? entity.name("__tags")
                                 : definition_of(entity_definitions_, entity.text("defUid")).name("tags");
    ++entities_;
    for (const std::string_view tag : items_of(tags)) {
      if (!entity.has("__tags")) {
        files_->add_thing(entity);  // The file has the tag once, and each entity gets a copy.
      }
      traits.classes.emplace_back(tag);
    }
    for (const Element field : entity.children("fieldInstances")) {
      if (field.has("__value")) {
        traits.properties[field.name("__identifier")] = composed(field.text("__value"));
      }
    }
    return {.name = entity.name("__identifier"),
            .id = entity.text("iid").empty() ? std::to_string(entities_) : entity.name("iid"),
            .shape = {.origin = {offset.x + at.x, offset.y + at.y},
                      .corner = {-pivot.x * size.x, -pivot.y * size.y},
                      .size = size},
            .anchor = {offset.x + (cell.x + 0.5) * grid, offset.y + (cell.y + 0.5) * grid},
            .traits = std::make_shared<const Traits>(std::move(traits)),
            .own_name = own_name_of(entity)};
  }

  /// LDtk gives an entity no name of its own, so projects give it a field for one.
  static std::string own_name_of(Element entity) {
    for (const Element field : entity.children("fieldInstances")) {
      if (lower_case(field.text("__identifier")) == "name") {
        return field.name("__value");
      }
    }
    return "";
  }

  LevelFiles* files_;
  Definitions layer_definitions_;
  Definitions entity_definitions_;
  Definitions tileset_definitions_;
  std::size_t entities_ = 0;  ///< Those read so far, over all layers.
  std::map<std::string_view, std::map<std::uint64_t, std::vector<std::string>>> tags_;
};

}  // namespace

bool is_ldtk(Element root) { return root.is_json() && (root.has("jsonVersion") || root.child("defs")); }

std::vector<LdtkEntry> ldtk_levels(Element project) {
  std::vector<LdtkEntry> entries;
  std::vector<Element> worlds = project.children("worlds");
  worlds.push_back(project);  // A project of one world holds the levels itself.
  for (const Element world : worlds) {
    const std::string name = world.name("identifier");
    for (const Element level : world.children("levels")) {
      if (entries.size() == kMaxThings) {
        project.fail(fmt::format("the project is over the limit of {} levels", kMaxThings));
      }
      entries.push_back({.world = name, .identifier = level.name("identifier"), .element = level});
    }
  }
  if (entries.empty()) {
    project.fail("the project has no levels");
  }
  return entries;
}

Level read_ldtk(LevelFiles& files, Element project, const LdtkEntry& entry) {
  Element source = entry.element;
  if (!source.child("layerInstances") && source.has("externalRelPath")) {
    source = files.follow(source, "externalRelPath", "level file");
  }
  const auto grid = static_cast<double>(project.whole("defaultGridSize", 1, kLargestInt, 16));
  Level level{.size = {static_cast<double>(source.whole("pxWid", 1, kLargestInt)),
                       static_cast<double>(source.whole("pxHei", 1, kLargestInt))},
              .tile_size = {grid, grid}};
  LdtkReader reader(files, project);
  for (const Element instance : source.children("layerInstances")) {
    level.layers.push_back(reader.read_layer(instance));
  }
  return level;
}

}  // namespace navsim::levels
