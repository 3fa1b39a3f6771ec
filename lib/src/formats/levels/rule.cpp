#include "formats/levels/rule.hpp"

#include <algorithm>

#include "formats/levels/level.hpp"
#include "formats/text.hpp"

namespace navsim::levels {
namespace {

/// `2` is `2.0`, and `True` is `true`.
bool is_same_value(std::string_view found, std::string_view wanted) {
  if (found == "true" || found == "false") {
    return found == lower_case(wanted);
  }
  return found == wanted || (parse_number(wanted) && parse_number(wanted) == parse_number(found));
}

bool has_property(const Rule& rule, const Traits& traits) {
  const Traits* const owner =
      traits.find([&](const Traits& one) { return one.properties.contains(*rule.property); });
  if (owner == nullptr) {
    return false;
  }
  const std::string& value = owner->properties.at(*rule.property);
  return rule.equals ? is_same_value(value, *rule.equals) : !value.empty() && value != "false" && value != "0";
}

bool has_class(const Rule& rule, const Traits& traits) {
  const Traits* const owner = traits.find([](const Traits& one) { return !one.classes.empty(); });
  return owner != nullptr && std::ranges::count(owner->classes, *rule.class_name) != 0;
}

bool has_tile(const Rule& rule, const Traits& traits) {
  const Traits* const owner = traits.find([](const Traits& one) { return one.tile.has_value(); });
  return owner != nullptr && (!rule.tileset || owner->tileset == *rule.tileset) &&
         (!rule.tile || std::ranges::binary_search(rule.tile->sorted, *owner->tile));
}

bool has_value(const Rule& rule, const Traits& traits) {
  return traits.value && (traits.value_name == *rule.value || parse_number(*rule.value) == *traits.value);
}

}  // namespace

bool applies_to(const Rule& rule, const Layer& layer) {
  return !rule.layer || is_within(layer.path, *rule.layer);
}

bool matches(const Rule& rule, const Traits& traits) {
  return (!(rule.tile || rule.tileset) || has_tile(rule, traits)) && (!rule.value || has_value(rule, traits)) &&
         (!rule.class_name || has_class(rule, traits)) && (!rule.property || has_property(rule, traits));
}

}  // namespace navsim::levels
