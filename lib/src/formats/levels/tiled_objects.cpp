#include "formats/levels/tiled_objects.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <navsim/scenario.hpp>

#include "formats/text.hpp"

namespace navsim::levels {
namespace {

void add_property(Traits& traits, Element at, const std::string& name, std::string_view value) {
  if (name.size() > kLongestName) {
    at.fail(fmt::format("the name of a property is over the limit of {} bytes", kLongestName));
  }
  traits.properties[composed(name)] = composed(value);
}

/// The members of a JSON object. Those of an object inside it are named `outer.inner`.
void add_members(Traits& traits, Element object, const std::string& prefix) {
  for (const auto& [name, value] : object.attributes()) {
    add_property(traits, object, prefix + std::string(name), value);
  }
  for (const Element inner : object.children()) {
    add_members(traits, inner, fmt::format("{}{}.", prefix, inner.tag()));
  }
}

void add_properties(Traits& traits, Element owner, const std::string& prefix = "") {
  const Element list = owner.child("properties");
  for (const Element property : owner.is_json() ? owner.children("properties") : list.children("property")) {
    const Element members = property.child(owner.is_json() ? "value" : "properties");
    if (owner.is_json() && !(property.has("name") && (property.has("value") || members))) {
      add_members(traits, property, prefix);  // Before Tiled 1.2, `properties` was an object of the values.
      continue;
    }
    const std::string name = prefix + property.name("name");
    if (name.size() > kLongestName || !members) {
      add_property(traits, property, name, property.has("value") ? property.text("value") : property.content());
    } else if (owner.is_json()) {
      add_members(traits, members, name + '.');
    } else {
      add_properties(traits, property, name + '.');
    }
  }
}

/// Tiled 1.9 wrote the class as `class`. All other versions write `type`.
Traits own_traits(Element element) {
  Traits traits;
  if (std::string name = element.name(element.text("class").empty() ? "type" : "class"); !name.empty()) {
    traits.classes.push_back(std::move(name));
  }
  add_properties(traits, element);
  return traits;
}

Pixels alignment_of(Element tileset) {
  constexpr auto kAlignments =
      spellings("topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright");
  std::string_view given = tileset.text("objectalignment");
  given = given.empty() || given == "unspecified" ? "bottomleft" : given;
  const auto index = std::ranges::find(kAlignments, given) - kAlignments.begin();
  if (index == std::ssize(kAlignments)) {
    tileset.fail(fmt::format("navsim does not know the object alignment {}", shown(given)));
  }
  const auto row = index / 3;
  return {static_cast<double>(index % 3) / 2, static_cast<double>(row) / 2};
}

/// Before Tiled 1.2, JSON kept a tile's class and properties in two objects that had the tile's id as a key.
std::map<std::int32_t, Traits> tiles_by_key(Element tileset) {
  std::map<std::int32_t, Traits> tiles;
  for (const char* const key : {"tiles", "tileproperties"}) {
    for (const Element tile : tileset.child(key).children()) {
      if (const auto id = parse_unsigned(tile.tag()); id && *id <= kGidMask) {
        Traits& traits = tiles[static_cast<std::int32_t>(*id)];
        if (key == std::string_view("tiles")) {
          traits = own_traits(tile);
        } else {
          add_members(traits, tile, "");
        }
      }
    }
  }
  return tiles;
}

void amend_outline(Shape& shape, Element element) {
  using Mark = std::pair<const char*, ShapeKind>;
  for (const auto& [tag, kind] : {Mark{"ellipse", ShapeKind::kEllipse}, Mark{"capsule", ShapeKind::kCapsule},
                                  Mark{"point", ShapeKind::kPoint}}) {
    if (element.child(tag) || element.flag(tag)) {
      shape.kind = kind;
    }
  }
  for (const auto& [tag, kind] :
       {Mark{"polygon", ShapeKind::kPolygon}, Mark{"polyline", ShapeKind::kPolyline}}) {
    if (element.child(tag)) {
      std::vector<Pixels> points = element.child(tag).points("points");
      for (const Element point : element.is_json() ? element.children(tag) : std::vector<Element>()) {
        points.push_back({point.number("x"), point.number("y")});
      }
      shape.kind = kind;
      set_points(shape, std::move(points));
    }
  }
  if (!shape.points && shape.kind != ShapeKind::kPoint) {
    shape.size = {element.number("width", shape.size.x), element.number("height", shape.size.y)};
  }
  shape.rotation = element.number("rotation", shape.rotation);
}

}  // namespace

std::vector<Element> tiled_list(Element parent, std::string_view tag, std::string_view key) {
  return parent.children(parent.is_json() ? key : tag);
}

TiledObjects::TiledObjects(LevelFiles& files, Element map) : files_(&files) { of_map_ = tilesets_of(map); }

TiledObjects::Tileset TiledObjects::read_tileset(Element element) {
  if (!element.has("tilewidth")) {
    element.fail("this is not a tileset: it has no `tilewidth`");
  }
  const Element offset = element.child("tileoffset");
  Tileset tileset{.name = element.name("name"),
                  .tile_size = {element.number("tilewidth"), element.number("tileheight")},
                  .offset = {offset.number("x", 0), offset.number("y", 0)},
                  .alignment = alignment_of(element)};
  const auto add = [&](std::int32_t id, Traits traits, Pixels size) {
    traits.tileset = tileset.name;
    traits.tile = id;
    tileset.tiles[id] = {std::make_shared<const Traits>(std::move(traits)), size};
  };
  for (auto& [id, traits] : tiles_by_key(element)) {
    add(id, std::move(traits), tileset.tile_size);
  }
  for (const Element tile : tiled_list(element, "tile", "tiles")) {
    if (tile.has("id")) {
      // In a collection of images, each tile has a size of its own.
      const Element image = tile.child("image");
      const Pixels whole{image.number("width", tile.number("imagewidth", tileset.tile_size.x)),
                         image.number("height", tile.number("imageheight", tileset.tile_size.y))};
      add(static_cast<std::int32_t>(tile.whole("id", 0, kGidMask)), own_traits(tile),
          {tile.number("width", whole.x), tile.number("height", whole.y)});
    }
  }
  return tileset;
}

TiledObjects::Tilesets TiledObjects::tilesets_of(Element parent) {
  Tilesets tilesets;
  for (const Element entry : parent.children()) {
    if (entry.tag() != "tileset" && entry.tag() != "tilesets") {
      continue;
    }
    files_->add_thing(entry);
    const Tileset*& tileset = tilesets[static_cast<std::uint32_t>(entry.whole("firstgid", 1, kGidMask))];
    if (entry.text("source") == ":/automap-tiles.tsx") {  // It is built into Tiled, and is no file.
      tileset = &embedded_.emplace_back(Tileset{.name = "automap-tiles", .alignment = {0, 1}});
    } else if (entry.has("source") && names_missing_file(entry, "source")) {
      tileset = &embedded_.emplace_back(Tileset{.missing = entry});  // An error only if a tile is from it.
    } else if (entry.has("source")) {
      const Element root = files_->follow(entry, "source", "tileset");
      const auto known = external_.find(root.file());
      tileset = &(known != external_.end() ? known : external_.emplace(root.file(), read_tileset(root)).first)
                     ->second;
    } else {
      tileset = &embedded_.emplace_back(read_tileset(entry));
    }
  }
  return tilesets;
}

std::pair<const TiledObjects::Tileset*, TiledObjects::Tile> TiledObjects::find_tile(const Tilesets& tilesets,
                                                                                    std::uint32_t gid,
                                                                                    Element at) {
  const auto after = tilesets.upper_bound(gid);
  if (after == tilesets.begin()) {
    at.fail(fmt::format("the tileset of tile {} is missing: none has a `firstgid` that low", gid));
  }
  const auto [first, tileset] = *std::prev(after);
  if (tileset->missing) {
    fail_as_missing(tileset->missing, "source", "tileset");
  }
  const auto id = static_cast<std::int32_t>(gid - first);
  if (const auto described = tileset->tiles.find(id); described != tileset->tiles.end()) {
    return {tileset, described->second};
  }
  return {tileset,
          {std::make_shared<const Traits>(Traits{.tileset = tileset->name, .tile = id}), tileset->tile_size}};
}

SharedTraits TiledObjects::tile(std::uint32_t gid, Element at) const {
  return find_tile(of_map_, gid, at).second.traits;
}

void TiledObjects::amend(Draft& draft, Element element, const Tilesets& tilesets) {
  if (element.has("name")) {
    draft.name = element.name("name");
  }
  draft.is_text = draft.is_text || element.child("text");
  amend_outline(draft.shape, element);
  if (const auto gid = static_cast<std::uint32_t>(element.whole("gid", 0, 0xFFFF'FFFF, 0)) & kGidMask;
      gid != 0) {
    std::tie(draft.tileset, draft.tile) = find_tile(tilesets, gid, element);
  }
  draft.traits.insert(draft.traits.begin(), std::make_shared<const Traits>(own_traits(element)));
}

const TiledObjects::Draft& TiledObjects::template_of(Element instance) {
  const Element root = files_->follow(instance, "template", "template");
  const auto [known, is_new] = templates_.try_emplace(root.file());
  if (is_new) {
    if (!root.child("object")) {
      root.fail("this is not a template: it has no `object`");
    }
    amend(known->second, root.child("object"), tilesets_of(root));
  }
  return known->second;
}

Object TiledObjects::object(Element element, Pixels layer_offset) {
  files_->add_thing(element);
  Draft draft = element.text("template").empty() ? Draft() : template_of(element);
  amend(draft, element, of_map_);
  Shape& shape = draft.shape;
  shape.origin = {layer_offset.x + element.number("x", 0), layer_offset.y + element.number("y", 0)};
  if (const Tileset* const tileset = draft.tileset) {
    const Pixels natural = draft.tile.size;
    shape.size = {shape.size.x != 0 ? shape.size.x : natural.x, shape.size.y != 0 ? shape.size.y : natural.y};
    // The tileset's drawing offset is stretched with the tile.
    shape.corner = {shape.size.x * (tileset->offset.x / std::max(natural.x, 1.0) - tileset->alignment.x),
                    shape.size.y * (tileset->offset.y / std::max(natural.y, 1.0) - tileset->alignment.y)};
    draft.traits.push_back(draft.tile.traits);
  }
  shape.kind = draft.is_text ? ShapeKind::kPoint : shape.kind;  // A label covers nothing.
  return {.name = std::move(draft.name),
          .id = element.name("id"),
          .shape = shape,
          .anchor = middle_of(shape),
          .traits = std::make_shared<const Traits>(Traits{.inherited = std::move(draft.traits)})};
}

}  // namespace navsim::levels
