#include "formats/levels/advice.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include <navsim/scenario.hpp>

#include "formats/text.hpp"

namespace navsim::levels {
namespace {

/// As a rule would give it.
std::string value_text(const Traits& traits) {
  return traits.value_name.empty() ? std::to_string(*traits.value) : traits.value_name;
}

std::string layer_text(const Layer& layer) {
  constexpr auto kNouns = spellings("tiles", "IntGrid", "objects", "an image");
  const auto value = [&](std::size_t i) { return shown(value_text(*layer.palette[i])); };
  return fmt::format("{} ({}{})", shown(path_text(layer.path), kLongestName),
                     kNouns.at(static_cast<std::size_t>(layer.kind)),
                     layer.kind == LayerKind::kIntGrid ? " of " + listed(layer.palette.size(), value) : "");
}

bool sounds_solid(std::string_view name) {
  const std::string lower = lower_case(name);
  return std::ranges::any_of(spellings("wall", "colli", "solid", "block", "obstacle"),
                             [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

/// A guess at the rule for the walls. Empty if there is no layer to guess from.
std::string starter_rule(const Level& level) {
  const auto score = [](const Layer& layer) {
    const int of_name = sounds_solid(layer.path.back()) ? 4 : 0;
    const int of_kind = (layer.kind == LayerKind::kIntGrid ? 2 : 0) + (layer.palette.empty() ? 0 : 1);
    return layer.kind == LayerKind::kImage ? -1 : of_name + of_kind;
  };
  const auto best = std::ranges::max_element(level.layers, {}, score);
  if (best == level.layers.end() || score(*best) < 0) {
    return "";
  }
  std::string rule = "{layer: ";
  append_quoted(rule, path_text(best->path));
  for (const SharedTraits& traits : best->palette) {
    if (sounds_solid(traits->value_name)) {
      append_quoted(rule += ", value: ", traits->value_name);
      break;
    }
  }
  return rule + R"(, cell: "#"})";
}

/// Visits the traits of all that is on the rule's layers, and what they inherit, each once.
void for_traits(const Rule& rule, const Level& level, const std::function<void(const Traits&)>& visit) {
  std::set<const Traits*> seen;
  const auto visit_new = [&](const Traits& traits) {
    if (seen.insert(&traits).second) {
      visit(traits);
    }
    return false;
  };
  for (const Layer& layer : level.layers) {
    if (applies_to(rule, layer)) {
      std::ranges::for_each(layer.palette, [&](const SharedTraits& tile) { visit_new(*tile); });
      std::ranges::for_each(layer.objects,
                            [&](const Object& one) { std::ignore = one.traits->find(visit_new); });
    }
  }
}

std::string names_text(const std::set<std::string>& names) {
  auto next = names.begin();
  return listed(names.size(), [&](std::size_t /*index*/) { return shown(*next++); });
}

std::string unknown_layer(const std::string& name, const Level& level) {
  std::vector<std::string_view> names;
  for (const Layer& layer : level.layers) {
    names.insert(names.end(), layer.path.begin(), layer.path.end());
  }
  const std::string_view nearest = nearest_word(name, names);
  return fmt::format("the level has no layer {}{} {}", shown(name),
                     nearest.empty() ? "." : "; did you mean " + shown(nearest) + "?", describe_layers(level));
}

std::string find_value_fault(const Rule& rule, const Level& level) {
  const Rule value_alone{.value = rule.value};
  for (const Layer& layer : level.layers) {
    if (layer.kind == LayerKind::kIntGrid && applies_to(rule, layer) &&
        std::ranges::any_of(layer.palette,
                            [&](const SharedTraits& one) { return matches(value_alone, *one); })) {
      return "";
    }
  }
  if (parse_number(*rule.value) == 0) {
    return "the value 0 is an empty cell, which no rule matches; `grid.unmatched` gives those a character";
  }
  return fmt::format("{} has no IntGrid value {}. {}", rule.layer ? shown(*rule.layer) : "the level",
                     shown(*rule.value), describe_layers(level));
}

}  // namespace

std::string describe_layers(const Level& level) {
  if (level.layers.empty()) {
    return "It has no layers";
  }
  const std::string rule = starter_rule(level);
  std::string text = "Its layers are " +
                     listed(level.layers.size(), [&](std::size_t i) { return layer_text(level.layers[i]); });
  if (!rule.empty()) {
    text += ". To start from: ";
    if (!level.name.empty()) {
      append_quoted(text += "level: ", level.name);
      text += ", ";
    }
    text += fmt::format("cells: [{}]", rule);
  }
  return text;
}

std::string find_fault(const Rule& rule, const Level& level) {
  bool has_layer = false;
  bool has_content = false;
  for (const Layer& layer : level.layers) {
    if (applies_to(rule, layer)) {
      has_layer = true;
      has_content = has_content || layer.kind != LayerKind::kImage;
    }
  }
  if (rule.layer && !has_layer) {
    return unknown_layer(*rule.layer, level);
  }
  if (rule.layer && !has_content) {
    return fmt::format("{} is an image layer, which navsim cannot use; a PNG mask can be `grid.file` itself",
                       shown(*rule.layer));
  }
  if (rule.colour) {
    return "`colour` is for a PNG picture. " + describe_layers(level);
  }
  return rule.value ? find_value_fault(rule, level) : "";
}

std::string describe_choices(const Rule& rule, const Level& level) {
  std::set<std::string> tiles;
  std::set<std::string> tilesets;
  std::set<std::string> classes;
  std::set<std::string> properties;
  for_traits(rule, level, [&](const Traits& traits) {
    if (traits.tile) {
      tiles.insert(std::to_string(*traits.tile));
      tilesets.insert(traits.tileset);
    }
    classes.insert(traits.classes.begin(), traits.classes.end());
    for (const auto& [name, value] : traits.properties) {
      properties.insert(name == rule.property ? fmt::format("{}: {}", name, value) : name);
    }
  });
  return fmt::format("{}{}{}{}", rule.tile ? "; the tiles drawn are " + names_text(tiles) : "",
                     rule.tileset ? "; the tilesets are " + names_text(tilesets) : "",
                     rule.class_name ? "; the classes are " + names_text(classes) : "",
                     rule.property ? "; the properties are " + names_text(properties) : "");
}

std::string idle_tiles(const Rule& rule, const Level& level) {
  if (!rule.tile) {
    return "";
  }
  std::set<std::int32_t> idle(rule.tile->sorted.begin(), rule.tile->sorted.end());
  const auto strike = [&](const Traits& traits) {
    if (matches(rule, traits)) {
      idle.erase(*traits.find([](const Traits& one) { return one.tile.has_value(); })->tile);
    }
  };
  for (const Layer& layer : level.layers) {
    if (applies_to(rule, layer)) {
      std::ranges::for_each(layer.palette, [&](const SharedTraits& tile) { strike(*tile); });
      std::ranges::for_each(layer.objects, [&](const Object& one) { strike(*one.traits); });
    }
  }
  auto next = idle.begin();
  return idle.empty()
             ? ""
             : listed(idle.size(), [&](std::size_t /*index*/) { return shown(std::to_string(*next++)); });
}

std::string describe_colours(const Picture& picture) {
  constexpr std::size_t kMostCounted = 4096;  // A photograph has millions.
  std::map<std::uint32_t, std::int64_t> counts;
  for (const Pixel pixel : picture.pixels) {
    if (pixel.is_drawn()) {
      ++counts[pixel.colour()];
    }
    if (counts.size() > kMostCounted) {
      return fmt::format("It has over {} colours; draw it without smoothing", kMostCounted);
    }
  }
  std::vector<std::pair<std::int64_t, std::uint32_t>> commonest;
  commonest.reserve(counts.size());
  for (const auto& [colour, count] : counts) {
    commonest.emplace_back(-count, colour);
  }
  std::ranges::sort(commonest);
  return "Its colours are " + listed(commonest.size(), [&](std::size_t i) {
           return fmt::format("\"#{:06x}\"", commonest[i].second);
         });
}

}  // namespace navsim::levels
