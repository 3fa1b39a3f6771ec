#include "formats/levels/places.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include <navsim/scenario.hpp>

#include "formats/levels/paint.hpp"
#include "formats/text.hpp"

namespace navsim::levels {
namespace {

NamedPlace place_of(const Object& object, const Raster& raster) {
  const Cell anchor{raster.x.cell_at(object.anchor.x), raster.y.cell_at(object.anchor.y)};
  NamedPlace place{.name = object.own_name.empty() ? object.name : object.own_name,
                   .id = object.id,
                   .cell = anchor,
                   .area = {anchor.x, anchor.y, anchor.x, anchor.y}};
  constexpr std::int64_t kNoneYet = std::numeric_limits<std::int64_t>::max();
  std::int64_t least = kNoneYet;
  for_each_span(object.shape, raster, [&](std::int32_t row, CellRange columns) {
    const Area before = least == kNoneYet ? Area{columns.begin, row, columns.begin, row} : place.area;
    place.area = {std::min(before.x0, columns.begin), std::min(before.y0, row),
                  std::max(before.x1, columns.end - 1), std::max(before.y1, row)};
    const Cell cell{std::clamp(anchor.x, columns.begin, columns.end - 1), row};
    const std::int64_t dx = cell.x - anchor.x;
    const std::int64_t dy = cell.y - anchor.y;
    if (dx * dx + dy * dy < least) {
      least = dx * dx + dy * dy;
      place.cell = cell;
    }
  });
  return place;
}

void scale_up(NamedPlace& place, std::int32_t scale) {
  // A place that is off the map stays within the range of a Position.
  const auto scaled = [&](std::int32_t cell, std::int32_t within) {
    return std::clamp(cell * scale + within, -kMaxMapSide, 2 * kMaxMapSide - 1);
  };
  place.cell = {scaled(place.cell.x, scale / 2), scaled(place.cell.y, scale / 2)};
  place.area = {scaled(place.area.x0, 0), scaled(place.area.y0, 0), scaled(place.area.x1, scale - 1),
                scaled(place.area.y1, scale - 1)};
}

}  // namespace

Places::Places(const Level& level, const Raster& raster, std::int32_t scale,
               const std::filesystem::path& file) {
  WorkLimit work(file);
  for (const Layer& layer : level.layers) {
    for (const Object& object : layer.objects) {
      if (object.name.empty()) {
        continue;
      }
      work.add({.steps = cost_of(object.shape, raster).steps});
      for (const std::string& name : {object.name, object.own_name == object.name ? "" : object.own_name}) {
        if (!name.empty()) {
          by_name_[name][layers_.size()].push_back(places_.size());
          by_id_.emplace(fmt::format("{}#{}", name, object.id), places_.size());
        }
      }
      NamedPlace& place = places_.emplace_back(place_of(object, raster));
      place.layer = layers_.size();
      scale_up(place, scale);
    }
    layers_.push_back(layer.path);
  }
}

std::vector<const NamedPlace*> Places::find(std::string_view name) const {
  std::vector<const NamedPlace*> found;
  const auto add_named = [&](std::string_view own, std::optional<std::string_view> layer_name) {
    const auto named = by_name_.find(own);
    if (named == by_name_.end()) {
      return;
    }
    for (const auto& [layer, indexes] : named->second) {
      if (!layer_name || is_within(layers_[layer], *layer_name)) {
        std::ranges::for_each(indexes, [&](std::size_t index) { found.push_back(&places_[index]); });
      }
    }
  };
  add_named(name, std::nullopt);
  if (found.empty()) {
    const auto [first, last] = by_id_.equal_range(name);
    std::for_each(first, last, [&](const auto& entry) { found.push_back(&places_[entry.second]); });
  }
  for (std::size_t slash = name.find('/'); found.empty() && slash != std::string_view::npos;
       slash = name.find('/', slash + 1)) {
    add_named(name.substr(slash + 1), name.substr(0, slash));
  }
  return found;
}

std::string Places::explain(std::string_view name, const std::vector<const NamedPlace*>& found) const {
  if (found.empty()) {
    std::vector<std::string_view> names;
    names.reserve(by_name_.size());
    for (const auto& entry : by_name_) {
      names.emplace_back(entry.first);
    }
    return fmt::format("the level has no place called {}; {}", shown(name), suggest(name, names));
  }
  const auto candidate = [&](std::size_t i) {
    const NamedPlace& place = *found[i];
    return fmt::format("{} at [{}, {}] on {}", shown(place.name + '#' + place.id, kLongestName), place.cell.x,
                       place.cell.y, shown(path_text(layers_[place.layer]), kLongestName));
  };
  return fmt::format("{} is ambiguous, as the level has {} places of that name; use one of {}", shown(name),
                     found.size(), listed(found.size(), candidate));
}

}  // namespace navsim::levels
