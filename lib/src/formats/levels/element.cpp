#include "formats/levels/element.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <navsim/scenario.hpp>

#include "formats/levels/level.hpp"
#include "formats/levels/parsed_file.hpp"
#include "formats/text.hpp"

namespace navsim::levels {
namespace {

std::string written_path(Element from, const char* key) {
  std::string written(from.text(key));
  std::ranges::replace(written, '\\', '/');
  return written;
}

std::filesystem::path resolved_path(Element from, const char* key) {
  return (from.file().parent_path() / written_path(from, key)).lexically_normal();
}

}  // namespace

bool Element::is_json() const { return file_->is_json; }
const std::filesystem::path& Element::file() const { return file_->path; }
std::string_view Element::tag() const { return pugi::xml_node(node_).name(); }
std::string_view Element::content() const { return pugi::xml_node(node_).child_value(); }

Element Element::child(const char* tag) const {
  return {file_, pugi::xml_node(node_).child(tag).internal_object()};
}

std::vector<Element> Element::children(std::string_view tag) const {
  std::vector<Element> found;
  for (const pugi::xml_node node : pugi::xml_node(node_).children()) {
    if (node.type() == pugi::node_element && (tag.empty() || tag == node.name())) {
      found.emplace_back(file_, node.internal_object());
    }
  }
  return found;
}

std::vector<std::pair<std::string_view, std::string_view>> Element::attributes() const {
  std::vector<std::pair<std::string_view, std::string_view>> found;
  for (const pugi::xml_attribute attribute : pugi::xml_node(node_).attributes()) {
    found.emplace_back(attribute.name(), attribute.value());
  }
  return found;
}

bool Element::has(const char* key) const { return !pugi::xml_node(node_).attribute(key).empty(); }
std::string_view Element::text(const char* key) const { return pugi::xml_node(node_).attribute(key).value(); }

std::string Element::name(const char* key) const {
  if (text(key).size() > kLongestName) {
    fail(fmt::format("`{}` is over the limit of {} bytes", key, kLongestName));
  }
  return composed(text(key));
}

double Element::number(const char* key, std::optional<double> fallback) const {
  const std::optional<double> value = has(key) ? parse_number(text(key)) : fallback;
  if (!value || !(std::abs(*value) <= kFurthestPixel)) {
    fail(has(key) ? fmt::format("`{}` must be a number within {:g} of zero, not {}", key, kFurthestPixel,
                                shown(text(key)))
                  : fmt::format("`{}` is missing", key));
  }
  return *value;
}

std::int64_t Element::whole(const char* key, std::int64_t low, std::int64_t high,
                            std::optional<std::int64_t> fallback) const {
  if (!has(key) && fallback) {
    return *fallback;
  }
  const double value = number(key);
  if (value < static_cast<double>(low) || value > static_cast<double>(high) || value != std::floor(value)) {
    fail(fmt::format("`{}` must be a whole number from {} to {}, not {}", key, low, high, shown(text(key))));
  }
  return static_cast<std::int64_t>(value);
}

std::vector<Pixels> Element::points(const char* key) const {
  std::vector<Pixels> found;
  std::string_view rest = trim(text(key));
  const auto take = [&] {
    const std::optional<double> value = take_number(rest);
    if (!value || !(std::abs(*value) <= kFurthestPixel)) {
      fail(fmt::format("`{}` must be pairs of numbers, not {}", key, shown(text(key))));
    }
    rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(", \t\r\n")));
    return *value;
  };
  while (!rest.empty()) {
    found.push_back({take(), take()});
  }
  return found;
}

Pixels Element::point(const char* key, std::optional<Pixels> fallback) const {
  const std::vector<Pixels> found = points(key);
  if (found.size() != 1 && !(found.empty() && fallback)) {
    fail(fmt::format("`{}` must be a pair of numbers, not {}", key, shown(text(key))));
  }
  return found.empty() ? *fallback : found.front();
}

void Element::fail(std::string_view message) const {
  if (!is_json()) {
    file_->fail_at_byte(std::max<std::ptrdiff_t>(pugi::xml_node(node_).offset_debug(), 1) - 1, message);
  }
  std::string place;
  for (pugi::xml_node node(node_); !node.parent().parent().empty(); node = node.parent()) {
    std::string label;
    for (const char* const key : {"id", "name", "identifier", "__identifier"}) {
      const std::string_view value = node.attribute(key).value();
      label = value.empty() ? label : " " + shown(value);
    }
    const std::string tag = shown(node.name());
    place = fmt::format("{}{}{}{}", tag.substr(1, tag.size() - 2), label, place.empty() ? "" : ", ", place);
  }
  fail_in(file(), place.empty() ? std::string(message) : fmt::format("in {}: {}", place, message));
}

bool names_missing_file(Element from, const char* key) {
  std::error_code ignored;
  return !std::filesystem::is_regular_file(resolved_path(from, key), ignored);
}

void fail_as_missing(Element from, const char* key, std::string_view noun) {
  const std::string written = written_path(from, key);
  const std::filesystem::path file = resolved_path(from, key);
  std::string hint = file_hint(file, written);
  // A file of another kind cannot be the one that is meant, however alike the names are.
  if (hint.starts_with("did you mean") &&
      !lower_case(hint).ends_with(lower_case(file.extension().string()) + "`?")) {
    hint = "a name is relative to the file that gives it";
  }
  from.fail(fmt::format("the {} {} is missing; {}", noun, shown(written), hint));
}

Element LevelFiles::open(const std::filesystem::path& file) {
  constexpr std::size_t kMaxFiles = 10'000;
  std::shared_ptr<const ParsedFile>& parsed = files_[file.lexically_normal()];
  if (!parsed) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    bytes_ += error ? 0 : size;  // Reading gives the reason for an error.
    if (bytes_ > kMaxLevelBytes || files_.size() > kMaxFiles) {
      fail_in(file,
              fmt::format("the level, with the files that it names, is over the limit of {} MiB or {} files",
                          kMaxLevelBytes >> 20U, kMaxFiles));
    }
    parsed = std::make_shared<const ParsedFile>(file, read_file(file, kMaxLevelBytes), nodes_);
  }
  return {parsed.get(), parsed->tree.document_element().internal_object()};
}

Element LevelFiles::follow(Element from, const char* key, std::string_view noun) {
  const std::filesystem::path file = resolved_path(from, key);
  if (!files_.contains(file)) {
    if (names_missing_file(from, key)) {
      fail_as_missing(from, key, noun);
    }
    named_->insert(file);
  }
  return open(file);
}

void LevelFiles::add_thing(Element at) {
  if (++things_ > kMaxThings) {
    at.fail(fmt::format("the level is over the limit of {} objects and kinds of tile", kMaxThings));
  }
}

void LevelFiles::add_layer(Element at) {
  if (++layers_ > kMaxLayers) {
    at.fail(fmt::format("the level is over the limit of {} layers", kMaxLayers));
  }
}

void LevelFiles::add_tiles(Element at, std::int64_t count) {
  tiles_ += count;
  if (tiles_ > kMaxTiles) {
    at.fail(fmt::format("the layers together are over the limit of {} tiles", kMaxTiles));
  }
}

}  // namespace navsim::levels
